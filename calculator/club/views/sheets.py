"""Paper nights: checking a sheet under the club's rules, adding it, and taking it back."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from calculator.audit.views.starting import take_a_sheet
from calculator.club.access import for_the_owner, locked_club
from calculator.club.core.visit import ClubVisit
from calculator.club.paper.adding import Addition
from calculator.club.paper.form import PaperForm
from calculator.club.paper.reading import read_paper
from calculator.models import Audit, Club
from calculator.scoring.wording import listed, signed
from calculator.table import recents
from calculator.web.confirmation import Confirmation, NotSaved, ask
from calculator.web.limits import takes_a_file

MOST_SHOWN = 30


@takes_a_file
@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def hand_in(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    """The check's report offers to add it to each club that this phone owns."""
    response = take_a_sheet(request, visit.club.rules)
    recents.remember_club(request, response, visit.key)
    return response


@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest, visit: ClubVisit, check: str) -> HttpResponse:
    audit = get_object_or_404(Audit, key=check, expires_at__gt=timezone.now())
    if audit.state not in (Audit.CHECKED, Audit.DONE):
        return redirect("audit", audit.key)
    paper = read_paper(audit, visit.club)
    form = PaperForm(visit.club, paper, request.POST if request.method == "POST" else None)
    form.initial.update({} if form.is_bound else request.GET.dict())
    if paper.hands and form.is_valid():
        try:
            return _add(request, visit, form, audit.name)
        except Confirmation as preview:
            return ask(request, preview, f"{request.path}?{urlencode(form.changed_answers)}")
    context = {"visit": visit, "audit": audit, "paper": paper, "form": form}
    context["wrong"] = sum(hand.due is not None for hand in paper.hands)
    context["lacks_a_game"] = any(not hand.record for hand in paper.hands)
    return render(request, "club/add_sheet.html", context)


def _add(request: HttpRequest, visit: ClubVisit, form: PaperForm, name: str) -> HttpResponse:
    """All the reading is done first, as every save at the club waits for its lock."""
    earlier, addition = _sheets_of(visit.club), Addition(visit.club, form)
    if not addition.is_all_counted:
        _preview(addition).require(request)
        with locked_club(visit.club) as club:
            addition = addition if _sheets_of(club) == earlier else Addition(club, form)
            if not addition.is_all_counted:
                addition.save(name)
    elif "confirmed" not in request.POST:  # or else it is a second tap
        raise NotSaved(_("Every hand of this sheet is in the standings already."))
    return redirect(visit.url("club_settings") + "#sheets")


def _sheets_of(club: Club) -> set[int]:
    return set(club.sheets.values_list("pk", flat=True))


def _preview(addition: Addition) -> Confirmation:
    totals = addition.totals
    said = [_("Hands to add: %(count)s.") % {"count": len(addition.hands)}]
    said.append(
        listed(f"{name} {signed(total)}" for name, total in totals[:MOST_SHOWN])
        + "…" * (len(totals) > MOST_SHOWN)
    )
    other = None
    if (repeats := sum(addition.repeats)) and not addition.form.cleaned_data["repeats_too"]:
        text = _(
            "Left out, as that day already has the same names with the same figures: %(count)s."
        )
        said.append(text % {"count": repeats})
        said.append(
            _("If this corrects figures that were added before, take that sheet back first.")
        )
        other = (_("They are other hands: add those too"), "repeats_too", "1")
    return Confirmation(
        _("Add it to the standings?"),
        _("Add it"),
        "\n".join(said),
        decline=_("Put it right"),
        other=other,
    )


@for_the_owner
@require_POST
def take_back(request: HttpRequest, visit: ClubVisit, id: int) -> HttpResponse:
    with locked_club(visit.club) as club:
        if sheet := club.sheets.filter(pk=id).defer("hands").first():
            text = _("Its %(count)s hands leave the standings. The members stay.")
            title, count = _("Take this sheet back?"), {"count": sheet.hand_count}
            Confirmation(title, _("Take it back"), text % count, decline=_("Keep it")).require(
                request
            )
            sheet.delete()
    return redirect(visit.url("club_settings") + "#sheets")
