"""Clubs over HTTP. Fields may be added, never renamed or removed."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

import rules
from calculator.api.replies import Problem, api_view, body_of, check_fields, reply
from calculator.club.access import locked_club
from calculator.club.core.members import MOST_MEMBERS
from calculator.club.core.visit import ClubVisit, club_visit_of
from calculator.club.evenings import TableInUse, start_evening
from calculator.club.founding import MOST_TABLES, Founding, found
from calculator.club.periods import Days, date_in
from calculator.club.standings import standings
from calculator.club.tonight import tables_on
from calculator.models import Table
from calculator.models.club import club_day
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import LONGEST_NAME, Json, read_text, refusal
from calculator.web.limits import spend, takes_a_list
from rules.core.messages import Unreadable, quote, say
from rules.core.parts import whole_number
from rules.core.refusal import Path


def count_in(body: Json, field: str, least: int, most: int) -> int:
    try:
        return whole_number(body[field], least, most)
    except Unreadable as error:
        raise refusal((field,), error.message) from None


def _name(given: object, path: Path) -> str:
    try:
        if name := read_text(given, LONGEST_NAME):
            return name
    except Unreadable as error:
        raise refusal(path, error.message) from None
    raise refusal(path, say("club.no_name"))


def names_in(body: Json, field: str, most: int) -> list[str]:
    if not isinstance(given := body.get(field, []), list):
        raise refusal((field,), say("format.wrong_type", value=quote(given)))
    if len(given) > most:
        raise refusal((field,), say("club.too_many_names", most=most))
    return [_name(name, (field, place)) for place, name in enumerate(given)]


def visit_to(key: str) -> ClubVisit:
    if visit := club_visit_of(key):
        return visit
    raise Problem(404, "no_club", say("api.no_club"))


def owners_visit(key: str) -> ClubVisit:
    if (visit := visit_to(key)).owns:
        return visit
    raise Problem(403, "owner_only", say("api.club_owner_only"))


@takes_a_list
@api_view
@require_POST
def clubs(request: HttpRequest) -> HttpResponse:
    spend(request, "tables")
    body = check_fields(body_of(request), ("name", "variant", "tables"), ("options", "members"))
    variant, options = body["variant"], body.get("options", {})
    rules.parse({"variant": variant, "options": options})
    name, tables = _name(body["name"], ("name",)), count_in(body, "tables", 1, MOST_TABLES)
    members = names_in(body, "members", MOST_MEMBERS)
    club = found(Founding(name, variant, {variant: exact(options)}, tables, members))
    return reply({name: getattr(club, name) for name in ("key", "referee_key", "watch_key")}, 201)


@api_view
@require_safe
def club(request: HttpRequest, key: str) -> HttpResponse:
    visit = visit_to(key)
    days = Days(_day(request, "from") or date.min, _day(request, "to") or date.max)
    members = visit.club.members.listed().order_by("pk").values_list("name", flat=True)
    return reply(
        {
            "name": visit.club.name,
            "members": list(members),
            "tables": list(map(_table, tables_on(visit.club, club_day()))),
            "standings": _standings(visit, days) if visit.sees_standings else None,
        }
    )


def _day(request: HttpRequest, name: str) -> date | None:
    text = request.GET.get(name, "")
    if text and not date_in(text):
        raise refusal((name,), say("api.not_a_date", value=quote(text)))
    return date_in(text)


def _table(table: Table) -> Json:
    state = table.state
    return {
        "number": table.number,
        "players": state.present_names,
        "hands": table.hand_count,
        "totals": exact(list(map(state.total, state.present))),
        "disputes": len(table.state.disputed),
        "closed": table.closed,
    }


def _standings(visit: ClubVisit, days: Days) -> list[Json]:
    return [
        {"name": name, "total": exact(sums.total), "hands": sums.hands, "wins": sums.wins}
        for _place, _member, name, _evenings, sums in standings(visit.club, days)
    ]


@api_view
@require_POST
def tables(request: HttpRequest, key: str) -> HttpResponse:
    visit = owners_visit(key)
    body = check_fields(body_of(request), ("number", "players"))
    spend(request, "tables")
    with locked_club(visit.club) as club:
        number = count_in(body, "number", 1, club.wall_codes.count())
        try:
            table = start_evening(club, number, body["players"])
        except TableInUse:
            raise Problem(409, "table_in_use", say("api.table_in_use")) from None
    return reply({"key": table.key, "watch_key": table.watch_key}, 201)
