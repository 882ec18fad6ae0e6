from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from calculator.api.replies import api_view, body_of, reply
from calculator.scoring.records.as_json import as_json
from calculator.scoring.records.outcome import Refused, outcome_of


@api_view
@require_POST
def settle(request: HttpRequest) -> HttpResponse:
    outcome = outcome_of(body_of(request))
    return reply(as_json(outcome), 422 if isinstance(outcome, Refused) else 200)
