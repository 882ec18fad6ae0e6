from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from calculator.records.as_json import as_json
from calculator.records.decoding import read_one
from calculator.records.outcome import Outcome, Refused, outcome_of
from rules.messages import say
from rules.refusal import Refusal, malformed


@csrf_exempt  # it stores nothing
@require_POST
def settle(request: HttpRequest) -> JsonResponse:
    outcome = _outcome(request)
    with translation.override(translation.get_language_from_request(request)):
        status = 422 if isinstance(outcome, Refused) else 200
        return JsonResponse(
            as_json(outcome), status=status, json_dumps_params={"ensure_ascii": False}
        )


def _outcome(request: HttpRequest) -> Outcome:
    try:
        return outcome_of(read_one(request.body))
    except RequestDataTooBig:
        most = (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) // 1024
        return Refused(Refusal(malformed((), say("json.body_too_big", kilobytes=most))))
