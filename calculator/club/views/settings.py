"""设置: all that only the owner changes, but for members and sheets."""

from urllib.parse import urlencode

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from calculator.club.access import for_the_owner, locked_club
from calculator.club.core.visit import ClubVisit
from calculator.club.exports.archive import club_as_json
from calculator.club.forms import ClubForm, must_agree, rules_by_game
from calculator.club.founding import set_table_count
from calculator.club.links import replace_all_that_the_owner_sees
from calculator.club.tonight import in_sight
from calculator.models import Club, Ruling
from calculator.models.club import club_day
from calculator.models.keys import new_key
from calculator.scoring.house.game_rules import game_rules
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.house.rows import rows_context
from calculator.scoring.links import absolute, qr_code
from calculator.scoring.live import render_live
from calculator.web.confirmation import Confirmation
from calculator.web.housekeeping import clear_away
from rules.core.game import Game
from rules.games import GAMES

CLEARED_AT_ONCE = 50  # tables of a deleted club


@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club = visit.club
    now = {
        name: getattr(club, name) for name in ("name", "variant", "hides_standings", "usual_fee")
    }
    form = ClubForm(request.POST or None, initial=now | {"tables": club.wall_codes.count()})
    if form.is_valid() and _save(club, form):
        if (game := form.cleaned_data["variant"]) and must_agree(club, GAMES[game]):
            return redirect(f"{visit.url('club_rules')}?switch={game}&usual={game}")
        return redirect(visit.url("club_settings") + "?saved=1")
    sheets = club.sheets.filter(unfinished_since=None).exclude(name="")
    context = {
        "visit": visit,
        "tab": "settings",
        "club_form": form,
        "posted": form.is_bound,
        "saved": "saved" in request.GET,
        "houses": [
            House(game, USUAL_SEATS, club.rules[id])
            for id, game in GAMES.items()
            if id in club.rules
        ],
        "member_count": club.members.listed().count(),
        "latest_sheets": sheets.order_by("-pk").values_list("name", flat=True)[:3],
        "replaced": request.GET.get("replaced"),
        "links": [_link(request, club, field) for field in ("watch_key", "referee_key", "key")],
    }
    return render(request, "club/settings.html", context)


def _save(club: Club, form: ClubForm) -> bool:
    said = form.cleaned_data
    with locked_club(club) as club:
        if in_use := club.tables.filter(closed=False, number__gt=said["tables"]).first():
            form.add_error(
                "tables", _("Table %(number)s is still open.") % {"number": in_use.number}
            )
            return False
        club.name, club.hides_standings = said["name"], said["hides_standings"]
        club.usual_fee = said["usual_fee"]
        if said["variant"] and not must_agree(club, GAMES[said["variant"]]):
            club.variant = said["variant"]
            club.rules.setdefault(club.variant, {})
        club.save()
        set_table_count(club, said["tables"])
    return True


def _link(request: HttpRequest, club: Club, field: str) -> dict[str, str]:
    url = absolute(request, ClubVisit(club, getattr(club, field)).url())
    return {"field": field, "url": url, "qr_code": qr_code(url)}


@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    def saved(game: Game) -> QueryDict:
        return QueryDict(
            urlencode(House(game, USUAL_SEATS, visit.club.rules.get(game.id, {})).fields)
        )

    sent = request.POST if request.method == "POST" else request.GET
    chosen = game_rules(sent, GAMES[visit.club.variant], saved)
    saving = request.method == "POST" and chosen.is_entered
    if saving and chosen.form.is_valid():
        with locked_club(visit.club) as club:
            club.rules |= rules_by_game(chosen)
            club.variant = sent["usual"] if sent.get("usual") in club.rules else club.variant
            club.save()
        return redirect(visit.url("club_settings") + "#rules")
    context = {"kept": chosen.kept, "posted": saving, "here": request.path}
    context |= {"back": visit.url("club_settings"), "usual": sent.get("usual", "")}
    return render_live(request, "club/rules.html", rows_context(chosen.form) | context)


@for_the_owner
@require_safe
def export(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    name = content_disposition_header(True, f"suanhu-club-{club_day()}.json")
    return StreamingHttpResponse(  # type: ignore[return-value]
        club_as_json(visit.club), "application/json", headers={"Content-Disposition": name}
    )


@for_the_owner
@require_POST
def delete(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    with locked_club(visit.club) as club:
        _deleting(club).require(request)
        club.deleted, club.opening = True, new_key()
        replace_all_that_the_owner_sees(club)
        club.audits.all().delete()
        Ruling.objects.filter(table__club=club).delete()
    clear_away(club, CLEARED_AT_ONCE)
    return redirect("tables")


def _deleting(club: Club) -> Confirmation:
    text = _(
        "All of %(name)s goes, for everyone: %(members)s members, %(tables)s evenings with "
        "%(hands)s hands, %(sheets)s paper sheets, the standings, and every link and wall code. "
        "It cannot be brought back. Export it first if in doubt."
    ) % {
        "name": club.name,
        "members": club.members.listed().count(),
        "tables": in_sight(club).count(),
        "hands": club.tables.aggregate(hands=Sum("hand_count"))["hands"] or 0,
        "sheets": club.sheets.count(),
    }
    text += "\n" + _("Its rulings go too, and their links stop working.")
    return Confirmation(
        _("Delete this club?"),
        _("Delete it"),
        text,
        decline=_("Never mind"),
        declining_is_likelier=True,
    )
