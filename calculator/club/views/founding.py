"""建个牌友圈."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from calculator.club.forms import ClubForm, rules_by_game
from calculator.club.founding import Founding, bring_along, found, opening_of
from calculator.ledger.rights import Action
from calculator.models import Club, Table
from calculator.models.keys import new_key
from calculator.scoring.house.game_rules import game_rules
from calculator.scoring.house.memory import last_game, own_rules
from calculator.scoring.house.rows import rows_context
from calculator.scoring.live import render_live
from calculator.table import recents
from calculator.table.access import watching
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved
from calculator.web.limits import spend
from calculator.web.phone import phone_secret, remember_opener


def _enter(request: HttpRequest, club: Club) -> HttpResponse:
    response = redirect("club_wall_codes", club.key)
    recents.remember_club(request, response, club.key)
    return response


def _attempt(request: HttpRequest) -> str:
    """Only the page that drew it knows it, so a second tap may be given the owner's link again."""
    attempt = request.POST.get("attempt", "")
    return attempt if len(attempt) == len(new_key()) else new_key()


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_club(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    chosen = game_rules(sent, last_game(request), lambda game: own_rules(request, game))
    form, founding = ClubForm(sent), request.method == "POST" and chosen.is_entered
    secret = phone_secret(request)
    if founding and form.is_valid() and chosen.form.is_valid():
        said = form.cleaned_data
        spend(request, "tables")
        club = Founding(
            said["name"],
            chosen.form.game.id,
            rules_by_game(chosen),
            said["tables"],
            said["members"],
        )
        return _enter(request, found(club, secret))
    context: dict[str, object] = {"club_form": form, "kept": chosen.kept, "posted": founding}
    context["here"] = reverse("new_club")
    response = render_live(request, "club/new.html", rows_context(chosen.form) | context)
    # Set now, so that a double tap, or Back and another, comes from one phone and founds one club.
    remember_opener(response, secret)
    return response


@watching
@require_http_methods(["GET", "HEAD", "POST"])
def from_a_table(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Its owner will be able to rule on this evening, and to delete it, so not any scorer may."""
    table, form = visit.table, ClubForm(request.POST if request.method == "POST" else None)
    visit.require(Action.PLAY)
    if table.club:
        if form.is_valid() and table.club.opening == opening_of(
            _founding(table, form), _attempt(request)
        ):
            return _enter(request, table.club)
        raise NotSaved(_("This table is in a club already."))
    visit.require(Action.FOUND_CLUB)
    if form.is_valid():
        spend(request, "tables")
        with transaction.atomic():
            club = found(_founding(table, form), _attempt(request))
            bring_along(club, table)
        return _enter(request, club)
    context = {"back": visit.url(), "club_form": form, "attempt": _attempt(request)}
    context |= {"names": visit.state.present_names, "posted": form.is_bound}
    return render(request, "club/from_a_table.html", context)


def _founding(table: Table, form: ClubForm) -> Founding:
    rules = table.state.earlier_rules | {table.state.variant: table.state.options}
    return Founding(
        form.cleaned_data["name"], table.state.variant, rules, form.cleaned_data["tables"]
    )
