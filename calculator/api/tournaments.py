"""Tournaments over HTTP. Fields may be added, never renamed or removed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from calculator.api.clubs import count_in, names_in, owners_visit, visit_to
from calculator.api.replies import Problem, api_view, body_of, check_fields, reply
from calculator.club.access import locked_club
from calculator.club.tournaments import entering, schedule
from calculator.club.tournaments.standings import standings
from calculator.ledger.entries import ID
from calculator.models import Club, Tournament
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import LONGEST_NAME, Json, read_text, refusal
from calculator.web.limits import spend, takes_a_list
from rules import Refusal
from rules.core.messages import Unreadable, say


@contextmanager
def _writing(key: str) -> Iterator[Club]:
    try:
        with locked_club(owners_visit(key).club) as club:
            yield club
    except schedule.NotNow as not_now:
        raise Problem(409, not_now.code, not_now.message) from None


def _found(club: Club, id: str) -> Tournament:
    if re.fullmatch(ID, id) and (found := club.tournaments.filter(client_id=id).first()):
        return found
    raise Problem(404, "no_tournament", say("api.no_tournament"))


def _as_json(tournament: Tournament, with_standings: bool = True) -> Json:
    rows = [
        {"place": row.place, "name": row.name, "total": exact(row.total), "wins": row.wins}
        for row in (standings(tournament) if with_standings else ())
    ]
    return {"round": tournament.round, "standings": rows if with_standings else None}


@takes_a_list
@api_view
@require_http_methods(["GET", "HEAD", "PUT", "PATCH"])
def tournament(request: HttpRequest, key: str, id: str) -> HttpResponse:
    if request.method == "PATCH":
        with _writing(key) as club:
            _change(found := _found(club, id), body_of(request))
        return reply(_as_json(found))
    if request.method != "PUT":
        visit = visit_to(key)
        return reply(_as_json(_found(visit.club, id), visit.sees_standings))
    with _writing(key) as club:
        if not re.fullmatch(ID, id):
            raise refusal(("id",), say("api.bad_id"))
        made, is_new = schedule.make(club, id, _plan(body_of(request), id, club))
    return reply(_as_json(made), 201 if is_new else 200)


def _change(tournament: Tournament, sent: object) -> None:
    body = check_fields(sent, (), ("add", "rounds"))
    names = names_in(body, "add", schedule.MOST_PLAYERS)
    if "rounds" in body:
        schedule.set_rounds(tournament, count_in(body, "rounds", 1, schedule.MOST_ROUNDS))
    try:
        entering.join(tournament, names)
    except Refusal as refused:
        raise refusal(("add",), refused.errors[0].message) from None


def _plan(sent: object, id: str, club: Club) -> schedule.Plan:
    body = check_fields(sent, ("players", "rounds", "hands", "seating"), ("seed",))
    if body["seating"] not in (Tournament.MIXED, Tournament.BY_STANDING):
        raise refusal(("seating",), say("tournament.bad_seating"))
    rounds = count_in(body, "rounds", 1, schedule.MOST_ROUNDS)
    hands = count_in(body, "hands", 1, schedule.MOST_HANDS)
    players, seed = names_in(body, "players", schedule.MOST_PLAYERS), _seed(body.get("seed"))
    return schedule.Plan(id, club.variant, players, rounds, hands, body["seating"], seed)


def _seed(given: object) -> str:
    """A whole number, or any short text."""
    try:
        return (
            ""
            if given is None
            else read_text(str(given) if type(given) is int else given, LONGEST_NAME)
        )
    except Unreadable as error:
        raise refusal(("seed",), error.message) from None


@api_view
@require_http_methods(["PUT"])
def round(request: HttpRequest, key: str, id: str, number: int) -> HttpResponse:
    with _writing(key) as club:
        found = _found(club, id)
        check_fields(body_of(request) if request.body else {}, ())
        if not 1 <= number <= found.rounds:
            raise refusal(("round",), say("tournament.no_round", rounds=found.rounds))
        if is_new := schedule.seat_round(found, number):
            spend(request, "tables")
        tables = [
            {"number": table.number, "players": table.state.present_names, "key": table.key}
            for table in schedule.tables_of(found, number)
        ]
    return reply({"tables": tables}, 201 if is_new else 200)
