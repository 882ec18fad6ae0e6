"""Handing in a sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from calculator.audit.handing_in import Rules, hand_in
from calculator.models import Audit, AuditFile
from calculator.models.audit import KEPT_FOR
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.memory import own_rules
from calculator.scoring.records.as_json import exact
from calculator.scoring.wording import words
from calculator.sheets.files.reading import TOO_HEAVY
from calculator.sheets.limits import LARGEST_FILE
from calculator.web.limits import OverQuota, takes_a_file
from rules.core.messages import Unreadable
from rules.games import GAMES


@takes_a_file
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    return take_a_sheet(request, _phones_rules(request))


def take_a_sheet(request: HttpRequest, rules: Rules) -> HttpResponse:
    error, status = "", 200
    if request.method == "POST":
        try:
            return redirect("audit", hand_in(request, rules).key)
        except Unreadable as unreadable:
            error = words(unreadable.message)
            status = 413 if unreadable.message == TOO_HEAVY else 200
            status = 429 if isinstance(unreadable, OverQuota) else status
    context = {
        "error": error,
        "here": request.path,
        "text": _pasted(request),
        "deleted": "deleted" in request.GET,
        "days": KEPT_FOR.days,
    }
    return render(
        request,
        "audit/upload.html",
        context | {"largest": LARGEST_FILE, "too_heavy": TOO_HEAVY},
        status=status,
    )


def _pasted(request: HttpRequest) -> str:
    """What was just sent or, after a paste that could not be read, what that was."""
    files = AuditFile.objects.filter(audit__state=Audit.FAILED, audit__name="").order_by("pk")
    key = request.GET.get("again", "")
    failed = files.filter(audit__key=key).first() if key.isalnum() else None
    return (
        bytes(failed.content).decode(errors="replace") if failed else request.POST.get("text", "")
    )


def _phones_rules(request: HttpRequest) -> Rules:
    return {
        id: exact(HouseForm(game, own_rules(request, game)).house.chosen)
        for id, game in GAMES.items()
    }
