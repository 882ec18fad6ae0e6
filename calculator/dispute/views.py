from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from calculator.digest import digest
from calculator.dispute import picture
from calculator.dispute.case import Case
from calculator.dispute.games import CHECKS
from calculator.dispute.page import claim_on, render_dispute
from calculator.dispute.rulings import (
    RulingForm,
    claim_of,
    decided,
    further_note,
    ledger_note,
    sentence,
    to_put_right,
    view_of,
)
from calculator.dispute.start import LinkTo, on_the_keypad, render_start, start_links
from calculator.dispute.verdicts import VerdictView
from calculator.models import EntryRow, Ruling
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.hand.form import DRAWN
from calculator.scoring.house import memory
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import House
from calculator.scoring.links import VERSION, absolute, fields_of, link, qr_code
from calculator.scoring.wording import seated
from calculator.web.limits import spend
from calculator.web.problems import problem
from calculator.web.responses import keep_private
from rules.core.game import Game

MOST_LINES_IN_LARGE_TYPE = 40


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: HttpRequest, game: Game) -> HttpResponse:
    """The hand is in the query, as in the calculator. Posting rules on it."""
    posted = request.method == "POST"
    rules = HouseForm(game, request.POST if posted else memory.rules_query(request, game))
    entry = FORMS[game.id](rules.house, rules.query)
    if not answer(entry).record or not rules.is_valid():
        return _start(request, game, rules.house)
    case, fields = Case(entry.record()), entry.house.fields + entry.hand_fields
    hidden = [("v", VERSION), *fields]
    claim = claim_on(request, case, hidden)
    form = RulingForm(case, claim, request.POST if posted else None)
    if form.is_valid():
        spend(request, "rulings")
        return redirect("ruling", _saved_once(form.ruling, request.POST.get("attempt", "")).key)
    edit = link("calculator", game, fields)
    page = {"form": form, "back": edit, "edit": edit, "hidden": hidden}
    page["share_link"] = absolute(request, link("dispute", game, fields))
    page["keypad"] = link("calculator", game, on_the_keypad(fields))
    return render_dispute(request, case, claim, page)


def _start(request: HttpRequest, game: Game, house: House) -> HttpResponse:
    """With no version in its address, the phone's own rules go on being used."""

    def to(route: str) -> LinkTo:
        return lambda fields: f"{reverse(route, args=[game])}?{urlencode(fields)}".rstrip("?")

    given = [field for field in fields_of(request.GET) if field[0] != "about"]
    links = start_links(given, to("calculator"), to("dispute"))
    if request.GET.get("w", DRAWN) in ("", DRAWN):
        links["keypad"] += "&w=0"  # away from a table, a seat is only a label
    return render_start(request, game, {"links": links, "rules_link": house.rules_link})


def _saved_once(ruling: Ruling, attempt: str) -> Ruling:
    """A double tap sends the same attempt twice."""
    ruling.attempt = digest(attempt or ruling.key, decided(ruling))
    Ruling.objects.bulk_create([ruling], ignore_conflicts=True)
    return Ruling.objects.get(attempt=ruling.attempt)


@require_safe
def ruling(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := Ruling.objects.filter(key=key).first()):
        return problem(
            request,
            404,
            _("This link opens no ruling. It may have been cut short, or its table deleted."),
        )
    view, url = view_of(found), absolute(request, request.path)
    row = EntryRow.objects.filter(table=found.table_id or 0, client_id=found.entry).first()
    entry = row.entry if row else None
    note = ledger_note(entry.current.paid_at_once) if entry and found.claim else ""
    with seated(found.names):
        context = {
            "ruling": found,
            "sentence": sentence(found),
            "overruled": found if found.overrules else None,
            "ruled_claim": claim_of(found),
            "to_put_right": to_put_right(found),
            "further_note": further_note(found),
            "ledger_note": note,
            "signature": picture.signature(found),
            "figures": picture.figures(found),
            "replaced": entry and found.revision != len(entry.revisions),
            "picture": list(picture.cards(found, view, note)),
            "url": url,
            "qr_code": qr_code(url),
        }
        if view:
            context |= {"view": view, "house": view.house, "rules_link": view.house.rules_link}
            context["is_long"] = _takes_small_type(found, view)
        return keep_private(render(request, "dispute/ruling.html", context))


def _takes_small_type(ruling: Ruling, view: VerdictView) -> bool:
    """To print on one page. The decision spans both columns, so each of its lines counts twice."""
    claim = claim_of(ruling)
    decision = len(claim.payments) + len(claim.explanation) + 2 if claim else 2 * ruling.overrules
    return view.printed_lines + 2 * decision > MOST_LINES_IN_LARGE_TYPE


@require_safe
def check(request: HttpRequest, game: Game) -> HttpResponse:
    if game.id not in CHECKS:
        raise Http404
    return CHECKS[game.id].view(request, game)
