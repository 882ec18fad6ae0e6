"""建个牌友圈."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from calculator.club.core.members import is_nobody
from calculator.club.exports.importing import import_club
from calculator.club.forms import ClubForm, rules_by_game
from calculator.club.founding import Founding, bring_along, found, opening_of
from calculator.ledger.rights import Action
from calculator.models import Club, Table
from calculator.models.keys import new_key
from calculator.scoring.house.game_rules import game_rules
from calculator.scoring.house.memory import last_game, own_rules
from calculator.scoring.house.rows import rows_context
from calculator.scoring.live import render_live
from calculator.scoring.wording import first_words
from calculator.table import recents
from calculator.table.access import watching
from calculator.table.exports.importing import LIMITS, SHORT_FILE
from calculator.table.visit import Visit
from calculator.web.apart import apart
from calculator.web.confirmation import Confirmation, NotSaved, ask
from calculator.web.limits import spend, takes_a_file, takes_a_list
from calculator.web.long_imports import import_in_the_background, uploaded_export
from calculator.web.phone import phone_secret, remember_opener
from calculator.web.responses import keep_private
from rules import Refusal


def _enter(request: HttpRequest, club: Club) -> HttpResponse:
    response = redirect("club_wall_codes", club.key)
    recents.remember_club(request, response, club.key)
    return response


def _attempt(request: HttpRequest) -> str:
    """Only the page that drew it knows it, so a second tap may be given the owner's link again."""
    attempt = request.POST.get("attempt", "")
    return attempt if len(attempt) == len(new_key()) else new_key()


@takes_a_list
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_club(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    chosen = game_rules(sent, last_game(request), lambda game: own_rules(request, game))
    form, founding = ClubForm(sent), request.method == "POST" and chosen.is_entered
    secret = phone_secret(request)
    pasted = form.cleaned_data["members"] if founding and form.is_valid() else None
    if pasted and pasted.is_plain and chosen.form.is_valid():
        name, tables = form.cleaned_data["name"], form.cleaned_data["tables"]
        club = Founding(name, chosen.form.game.id, rules_by_game(chosen), tables, pasted.names)
        return _found_unless_owned(request, club, secret + sent.get("attempt", ""))
    context: dict[str, object] = {"club_form": form, "kept": chosen.kept, "posted": founding}
    context |= {"here": reverse("new_club"), "pasted": pasted}
    context["attempt"] = request.POST.get("attempt") or new_key()
    response = render_live(request, "club/new.html", rows_context(chosen.form) | context)
    # Set now, so that a double tap comes from one phone and founds one club.
    remember_opener(response, secret)
    return response


def _found_unless_owned(request: HttpRequest, club: Founding, attempt: str) -> HttpResponse:
    """A second of one name may be meant, or may come of Back, so it is asked about."""
    owned = [x for x in recents.known_clubs(request) if x.owns and x.club.name == club.name]
    if owned and opening_of(club, attempt) not in (each.club.opening for each in owned):
        text = _("This phone already owns a club called %(name)s.") % {"name": club.name}
        title, accept = _("Start a second club of this name?"), _("Start another")
        question = Confirmation(title, accept, text, decline=_("Open that one"))
        if not question.is_confirmed(request):
            return keep_private(ask(request, question, owned[0].url()))
    spend(request, "tables")
    return _enter(request, found(club, attempt))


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
    context |= {
        "names": [x for x in visit.state.present_names if not is_nobody(x)],
        "posted": form.is_bound,
    }
    return render(request, "club/from_a_table.html", context)


def _founding(table: Table, form: ClubForm) -> Founding:
    rules = table.state.earlier_rules | {table.state.variant: table.state.options}
    return Founding(
        form.cleaned_data["name"], table.state.variant, rules, form.cleaned_data["tables"]
    )


@takes_a_file
@require_http_methods(["GET", "HEAD", "POST"])
def from_a_file(request: HttpRequest) -> HttpResponse:
    error, status = "", 200
    if request.method == "POST":
        try:
            return _import(request)
        except NotSaved as refused:
            error, status = refused.text, refused.status
        except Refusal as refusal:
            error, status = first_words(refusal), 422
    context = {"error": error, "attempt": new_key()}
    return keep_private(render(request, "club/import.html", context, status=status))


def _import(request: HttpRequest) -> HttpResponse:
    content, attempt = uploaded_export(request), _attempt(request)
    if len(content) < SHORT_FILE:
        return _enter(request, import_club(content, attempt))

    def work() -> str:
        return reverse("club_wall_codes", args=[apart(LIMITS, import_club, content, attempt).key])

    return import_in_the_background(request, work)
