"""An audit's own pages. Its key is the only credential."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from calculator.audit import supervising
from calculator.audit.preview import glimpse_of, taps_in, with_taps
from calculator.audit.report import Report, assumptions, house_of, houses_of, question_of
from calculator.models import Audit, AuditFile
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.rows import rows_context
from calculator.scoring.live import is_partial, render_live
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.stored import from_stored
from calculator.sheets.writing.excel import XLSX
from calculator.table.recents import known_clubs
from calculator.web.problems import problem
from calculator.web.responses import download, keep_private
from rules.core.game import Game
from rules.games import GAMES

AuditView = Callable[Concatenate[HttpRequest, Audit, ...], HttpResponse]


def with_audit(view: AuditView) -> Callable[..., HttpResponse]:
    @wraps(view)
    def found(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        if audit := Audit.objects.filter(key=key, expires_at__gt=timezone.now()).first():
            return keep_private(view(request, audit, **kwargs))
        if is_partial(request):
            return HttpResponseClientRefresh()
        return problem(
            request, 404, _("This check has been deleted or has expired. Hand in the sheet again.")
        )

    return csrf_exempt(found)


@with_audit
@require_safe
def audit(request: HttpRequest, audit: Audit) -> HttpResponse:
    supervising.revive(audit)
    context: dict[str, Any] = {"audit": audit, "rows": audit.reading.get("rows", 0)}
    if is_partial(request):
        if request.GET.get("state") != audit.state:
            return HttpResponseClientRefresh()
        return render(request, "audit/parts.html#progress", context)
    if audit.state == Audit.READ:
        return redirect("audit_confirm", audit.key)
    if audit.state in (Audit.CHECKED, Audit.DONE):
        context |= {"report": Report(audit, request.GET), "houses": houses_of(audit)}
        context |= assumptions(audit) | {"clubs": known_clubs(request)}
        return render(request, "audit/report.html", context)
    return render(request, "audit/waiting.html", context | {"error": from_stored(audit.error)})


@with_audit
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest, audit: Audit) -> HttpResponse:
    if not audit.reading:
        return redirect("audit", audit.key)
    if "answer" in request.POST:
        return _answer(request, audit)
    if audit.state == Audit.READING:
        return redirect("audit", audit.key)
    if request.method == "POST" and (response := _take_answers(request, audit)):
        return response
    if audit.reading["question"] and "point" not in request.GET:
        context = {"audit": audit, "rows": glimpse_of(audit.reading["grids"][0])}
        return render(request, "audit/question.html", context | question_of(audit))
    every = [house_of(audit, id) for id in GAMES]
    context = {
        "audit": audit,
        "reading": audit.reading,
        "houses": [
            (house, audit.reading["games"].get(house.game.id))
            for house in (every if audit.reading["without_game"] else houses_of(audit))
        ],
        "unanswered": request.method == "POST",
        **assumptions(audit),
    }
    return render(request, "audit/confirm.html", context)


def _take_answers(request: HttpRequest, audit: Audit) -> HttpResponse | None:
    """Nothing, while the game has yet to be chosen."""
    game, sent = GAMES.get(request.POST.get("variant", "")), request.POST
    here = reverse("audit_confirm", args=[audit.key])
    _choose(audit, variant=game.id if game else "")
    if (taps := taps_in(sent, audit.reading)) or "start_over" in sent:
        earlier = audit.choices.get("roles", {})
        _read_again(audit, {} if "start_over" in sent else with_taps(earlier, taps))
        return redirect(f"{here}?point#{next(iter(taps))}" if "start_over" not in sent else here)
    if changing := GAMES.get(sent.get("change", "")):
        return redirect("audit_rules", audit.key, changing)
    if audit.reading["question"]:
        return redirect(here)
    return None if audit.reading["without_game"] and not game else _check(audit)


def _answer(request: HttpRequest, audit: Audit) -> HttpResponse:
    """Where there are no rules to confirm, the report follows. A second tap changes nothing."""
    id, question = request.POST["answer"], audit.reading["question"]
    offered = question["answers"] if question and audit.state != Audit.READING else ()
    if answer := next((each for each in offered if each["id"] == id), None):
        has_rules = audit.reading["games"] or audit.reading["without_game"]
        audit.choices["answered"] = id
        _read_again(audit, audit.choices.get("roles", {}) | answer["roles"], at_once=not has_rules)
    elif id != audit.choices.get("answered"):
        said = _("This question has been answered already, so your tap changed nothing.")
        return problem(request, 409, said, request.path, _("See how the sheet is read"))
    return redirect("audit", audit.key)


def _read_again(audit: Audit, roles: dict[str, str], at_once: bool = False) -> None:
    _choose(audit, roles=roles, earlier_roles=audit.choices.get("roles", {}), at_once=at_once)
    supervising.read_again(audit)


def _check(audit: Audit) -> HttpResponse:
    Audit.objects.filter(pk=audit.pk).update(language=get_language())
    supervising.start(audit, Audit.CHECKING)
    return redirect("audit", audit.key)


def _choose(audit: Audit, **choices: object) -> None:
    """Findings made under other choices are no longer shown, and a run that is under way stops."""
    if all((audit.choices.get(name) or None) == (value or None) for name, value in choices.items()):
        return
    audit.choices |= choices
    audit.state, audit.run = Audit.READ, audit.run + 1
    Audit.objects.filter(pk=audit.pk).update(
        **{name: getattr(audit, name) for name in ("choices", "state", "run")}
    )


@with_audit
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest, audit: Audit, game: Game) -> HttpResponse:
    if not audit.reading:
        return redirect("audit", audit.key)
    sent = request.POST if request.method == "POST" else request.GET
    chosen = house_of(audit, game.id)
    form = HouseForm(game, sent if "v" in sent else QueryDict(urlencode(chosen.fields)))
    back = reverse("audit_confirm", args=[audit.key])
    if request.method == "POST" and form.is_valid():
        newly_said = (form.house.chosen.keys() - chosen.chosen.keys()) & set(game.agreed_first)
        if form.house.fields != chosen.fields or newly_said:
            _choose(audit, options=audit.choices["options"] | {game.id: exact(form.house.chosen)})
        is_ready = "check" in sent and not audit.reading["question"] and audit.summary
        return _check(audit) if is_ready else redirect(back)
    return render_live(
        request, "audit/rules.html", rows_context(form) | {"here": request.path, "back": back}
    )


@with_audit
@require_safe
def findings(request: HttpRequest, audit: Audit, kind: str) -> HttpResponse:
    if audit.state != Audit.DONE:
        return redirect("audit", audit.key)
    if not (file := audit.files.filter(kind=kind).first()):
        raise Http404
    stem = audit.name.rpartition(".")[0] or _("Score sheet")
    if kind == AuditFile.WORKBOOK:
        return download(
            bytes(file.content), XLSX, _("%(name)s, checked") % {"name": stem} + ".xlsx"
        )
    name = _("%(name)s, problems") % {"name": stem} + ".csv"
    return download(bytes(file.content), "text/csv; charset=utf-8", name)


@with_audit
@require_POST
def delete(request: HttpRequest, audit: Audit) -> HttpResponse:
    audit.delete()
    return redirect(reverse("audits") + "?deleted=1")
