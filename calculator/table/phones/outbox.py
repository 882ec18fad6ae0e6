"""Taking a command from a phone's outbox, or from a button on a page without JavaScript."""

from datetime import timedelta
from typing import Annotated
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from calculator.ledger.entries import ID
from calculator.scoring.typed import Json
from calculator.table.access import watching
from calculator.table.phones.news import hands_left_of
from calculator.table.phones.readers import READERS
from calculator.table.phones.snapshot import snapshot
from calculator.table.sending import Sent, give, give_from_a_page
from calculator.table.storage import store
from calculator.table.visit import Visit, visit_of
from calculator.web.confirmation import Confirmation, NotSaved

Id = Annotated[str, Field(pattern=f"^{ID}$")]


class Delivery(BaseModel):
    """What `static/js/table/outbox/sending.js` posts."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Id
    type: str
    args: dict[str, str | list[str]] = {}
    phone: Id
    age: int = Field(0, ge=0, le=10**11)  # in milliseconds, so that its clock may be wrong
    knows: str = ""


@watching
@require_POST
def commands(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.content_type != "application/json":
        read = READERS.get(request.POST.get("do", ""))
        return give_from_a_page(request, visit, read) if read else redirect(visit.url())
    try:
        delivery = Delivery.model_validate_json(request.body)
    except ValidationError:
        raise BadRequest("not a command") from None
    left = hands_left_of(visit.table, delivery.knows)
    visit, outcome = _outcome(request, visit, delivery)
    news = snapshot(visit) | left
    return JsonResponse(outcome | {"news": news}, json_dumps_params={"ensure_ascii": False})


def _outcome(request: HttpRequest, visit: Visit, delivery: Delivery) -> tuple[Visit, Json]:
    sent = Sent(request, visit, QueryDict(urlencode(delivery.args, doseq=True)))
    tapped_at = timezone.now() - timedelta(milliseconds=delivery.age)
    try:
        if delivery.type not in READERS:
            raise BadRequest("no such command")
        after, to = give(sent, READERS[delivery.type], delivery.id, tapped_at, delivery.phone)
        return after, {"outcome": "saved", "to": to}
    except Confirmation as confirmation:
        html = render_to_string("table/question.html", {"confirmation": confirmation})
        outcome = {"outcome": "asked", "html": html}
    except NotSaved as refused:
        outcome = {"outcome": "refused", "text": refused.text, "field": refused.field}
    except BadRequest:
        outcome = {"outcome": "refused", "text": _("That could not be saved.")}
    # A retry may no longer read as it did, because of what it has itself changed.
    if visit.scores and store.is_carried_out(visit.table, delivery.id):
        outcome = {"outcome": "saved", "to": visit.url()}
    return visit_of(visit.key, visit.opener) or visit, outcome
