"""Paper nights: a night's totals, or a sheet that is checked and added; and taking either back."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TypeVar
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from calculator.audit.views.starting import take_a_sheet
from calculator.club import day_book
from calculator.club.access import for_the_owner
from calculator.club.core.visit import ClubVisit
from calculator.club.paper import adding
from calculator.club.paper.adding import AdditionPreview, PaperAddition
from calculator.club.paper.form import PaperForm
from calculator.club.paper.night import NightForm
from calculator.club.paper.reading import check_size, read_paper
from calculator.club.paper.rows import PaperRow, totals_of
from calculator.club.suggestions import likely_names
from calculator.digest import digest
from calculator.models import Audit
from calculator.models.keys import new_key
from calculator.processes import Limits
from calculator.scoring.links import fields_of
from calculator.scoring.wording import listed, signed, words
from calculator.table import recents
from calculator.web.apart import apart
from calculator.web.confirmation import Confirmation, ask
from calculator.web.limits import takes_a_file, takes_a_list

MOST_SHOWN = 30  # totals in a preview
SHORT_SHEET = 200  # hands
LISTED = 30  # earlier additions on one page
ALL = "all"
LIMITS = Limits("paper", at_once=1, megabytes=380, seconds=3 * 60)

T = TypeVar("T")


def _for_hands(count: int, work: Callable[..., T], *args: object) -> T:
    return work(*args) if count <= SHORT_SHEET else apart(LIMITS, work, *args)


@takes_a_file
@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def hand_in(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    """The check's report offers to add it to each club that this phone owns."""
    response = take_a_sheet(request, visit.club.rules)
    recents.remember_club(request, response, visit.key)
    return response


@takes_a_list
@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest, visit: ClubVisit, check: str) -> HttpResponse:
    audit = get_object_or_404(Audit, key=check, expires_at__gt=timezone.now())
    if audit.state not in (Audit.CHECKED, Audit.DONE):
        return redirect("audit", audit.key)
    check_size(audit)
    paper = _for_hands(audit.summary["hands"], read_paper, audit, visit.club)
    form = PaperForm(visit.club, paper, request.POST if request.method == "POST" else None)
    form.initial.update({} if form.is_bound else request.GET.dict())
    if paper.hands and form.is_valid():
        rows, taken_for = form.rows, {x: y for x, y in form.people.items() if y and y != x}
        let_in = _let_in(request, rows)
        addition = PaperAddition(_request(request), audit.name, rows, let_in, form.mark, taken_for)
        return _add(request, visit, addition, urlencode(form.changed_answers))
    context = {"visit": visit, "audit": audit, "paper": paper, "form": form}
    context["wrong"] = sum(hand.due is not None for hand in paper.hands)
    context["lacks_a_game"] = any(not hand.record for hand in paper.hands)
    context["members"] = likely_names(visit.club)
    return render(request, "club/add_sheet.html", context)


@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def night(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    """What was typed is in the address of its preview, and of the way back, so Back keeps it."""
    club, sent = visit.club, _sent(request)
    form = NightForm(club, sent if "day" in sent else None)
    if (request.method == "POST" or "preview" in sent) and form.is_valid():
        id, is_paid = _request(request), form.cleaned_data["fee_is_paid"]
        rows = [form.row(id[:12])]
        addition = PaperAddition(id, "", rows, _let_in(request, rows), fee_is_paid=is_paid)
        answers = urlencode({name: sent[name] for name in sent if name in form.fields})
        return _add(request, visit, addition, answers)
    sheets = club.sheets.filter(unfinished_since=None).defer("hands").order_by("-pk")
    context = {"visit": visit, "form": form, "members": likely_names(club)}
    context |= {"page": Paginator(sheets, LISTED).get_page(request.GET.get("page"))}
    context |= {"has_fees": day_book.has_fees(club), "here": request.path, "added": "added" in sent}
    return render(request, "club/night.html", context)


def _sent(request: HttpRequest) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def _request(request: HttpRequest) -> str:
    """Each preview has an `attempt` of its own."""
    return digest(request.path, fields_of(_sent(request)))


def _let_in(request: HttpRequest, rows: list[PaperRow]) -> set[int]:
    ticked = set(request.POST.getlist("let_in"))
    return {place for place in range(len(rows)) if ticked & {str(place), ALL}}


def _add(
    request: HttpRequest, visit: ClubVisit, addition: PaperAddition, answers: str
) -> HttpResponse:
    rows, seals = addition.rows, request.POST.getlist("confirmed")
    preview = _for_hands(len(rows), adding.add_if_seen, visit.club, addition, seals)
    if not preview:
        return redirect(visit.url("club_night") + "?added=1")
    own = ("confirmed", "let_in", "attempt")
    fields = [field for field in fields_of(_sent(request)) if field[0] not in own]
    context = {
        "confirmation": _question(preview, rows),
        "fields": [*fields, ("confirmed", preview.seal), ("attempt", new_key())],
        "repeats": [(x, _in_words(rows[x]), x in addition.let_in) for x in preview.repeats],
        "lets_all_in": ALL in request.POST.getlist("let_in"),
        "here": request.path,
        "back": f"{request.path}?{answers}",
    }
    return render(request, "club/paper_preview.html", context)


def _figures(totals: list[tuple[str, Decimal]]) -> str:
    shown = listed(f"{name} {signed(total)}" for name, total in totals[:MOST_SHOWN])
    return shown + "…" * (len(totals) > MOST_SHOWN)


def _in_words(row: PaperRow) -> str:
    where = "" if row.is_a_night else _("Row %(row)s") % {"row": row.number}
    return " · ".join(filter(None, (where, str(row.day), _figures(totals_of([row])))))


def _days(rows: Sequence[PaperRow]) -> str:
    first, last = min(row.day for row in rows), max(row.day for row in rows)
    return str(first) if first == last else f"{first} – {last}"


def _question(preview: AdditionPreview, rows: Sequence[PaperRow]) -> Confirmation:
    is_a_night = rows[0].is_a_night
    over = sum(total for _name, total in preview.totals) if is_a_night else 0
    is_uneven = over not in (0, -preview.fee)  # the fee may have come out of the totals
    said = [] if is_a_night else [_("Hands to add: %(count)s.") % {"count": preview.rows}]
    said = [_days(rows), *said, _figures(preview.totals)]
    if preview.fee:
        said.append(_("The table’s fee is %(amount)s") % {"amount": words(preview.fee)})
    if is_uneven:
        text = _(
            "These add up to %(sum)s, and not to 0. Look for a wrong figure or a missing player."
        )
        said.append(text % {"sum": signed(over)})
    return Confirmation(
        _("Add it to the standings?"),
        _("Add it"),
        "\n".join(said) if preview.rows else _("All of it is in the standings already."),
        decline=_("Put it right"),
        declining_is_likelier=is_uneven or not preview.rows,
    )


@for_the_owner
@require_POST
def take_back(request: HttpRequest, visit: ClubVisit, id: int) -> HttpResponse:
    here = visit.url("club_night") + "#sheets"
    if sheet := visit.club.sheets.filter(pk=id, unfinished_since=None).defer("hands").first():
        text = _("Its %(count)s hands leave the standings. The members stay.")
        text %= {"count": sheet.hand_count}
        text = text if sheet.hand_count else _("Its totals leave the standings. The members stay.")
        question = Confirmation(_("Take it back?"), _("Take it back"), text, decline=_("Keep it"))
        if not question.is_confirmed(request):
            return ask(request, question, here)
        adding.take_back(sheet)
    return redirect(here)
