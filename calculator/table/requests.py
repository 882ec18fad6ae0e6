"""From what was asked to be saved to a revision, with whatever the table supplies filled in."""

from collections.abc import Iterator, Mapping

import rules
from calculator.models import Revision, Table
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.stored import to_stored
from calculator.scoring.typed import LONGEST_NOTE, Json, read_agreed, read_text, refusal
from calculator.table.direct import settle_direct
from calculator.table.side_stakes import plays_side_stakes, stakes_of
from calculator.table.turns import Turn, turn_in, with_turn
from rules import Refusal
from rules.core.messages import Unreadable, say
from rules.core.points import read_number, write_points
from rules.core.refusal import Fault, malformed, refuse
from rules.games import VERSION


def resolve(table: Table, request: Json, turn: Turn) -> Revision:
    """An unsaved revision, or a `Refusal`."""
    if "void" in request:
        revision = Revision(kind=Revision.VOID, seating=[], figures={})
    elif "record" in request:
        revision = _hand(table, request, turn)
    else:
        revision = _figures(table, request)
    revision.request, revision.rules_version = exact(request), VERSION
    return revision


def read_seating(table: Table, seating: object, least: int = 2) -> list[int]:
    players = range(len(table.players))
    if (
        isinstance(seating, list)
        and all(type(player) is int and player in players for player in seating)
        and least <= len(seating) == len(set(seating)) <= 4
    ):
        return seating
    raise refusal(("seating",), say("table.bad_seating", last=players[-1]))


def _hand(table: Table, request: Json, turn: Turn) -> Revision:
    sent = request["record"]
    if not isinstance(sent, Mapping):
        raise refusal(("record",), say("format.not_a_record"))
    seating = read_seating(table, request.get("seating", table.seating))
    variant = sent.get("variant", table.variant)
    supplied = {"variant": variant, "seats": len(seating)}
    supplied["options"] = table.options if variant == table.variant else {}
    # A record that brings its own rules is whole: it may be an old one, saved again.
    if "options" not in sent and variant == table.variant and plays_side_stakes(table):
        supplied["side_stakes"] = stakes_of(table, seating)
    given = turn_in({**supplied, **sent})
    record = with_turn({**supplied, **sent}, turn.at(seating), keep=given)
    try:
        revision = settled_revision(record, seating, request.get("won"))
    except Refusal as refused:
        if "disputed" not in request or refused.code == "malformed":
            raise
        return Revision(kind=Revision.REFUSED, seating=seating, figures={}, record=exact(record))
    revision.derived = [] if turn.by_hand else _derived(request, record, turn.at(seating), given)
    return revision


def _derived(request: Json, record: Json, turn: Mapping[str, int], given: Json) -> list[str]:
    """A page always sends the dealer and streak that it showed, and says that they may follow."""
    saved = turn_in(record)
    as_offered = request.get("follows") and all(saved[part] == turn[part] for part in saved)
    return [part for part in saved if as_offered or part not in given]


def settled_revision(record: Json, seating: list[int], won: Json | None = None) -> Revision:
    """`won` is a win whose figure was typed, which the ledger holds as agreed figures."""
    parsed = rules.parse(record)
    if parsed.seats != len(seating):
        message = say("table.seats_differ", seats=parsed.seats, seated=len(seating))
        raise refusal(("seats",), message)
    settlement = settle_direct(parsed, won["seat"], won["pays"]) if won else rules.settle(parsed)
    hand = {"record": exact(record), "settlement": to_stored(settlement)}
    return Revision(
        kind=Revision.POINTS if won else Revision.HAND,
        seating=seating,
        figures={
            str(player): write_points(settlement.totals[seat])
            for seat, player in enumerate(seating)
        },
        rules_version=VERSION,
        **({"direct": hand | {"won": won}} if won else hand),
    )


def _figures(table: Table, request: Json) -> Revision:
    field = "payment" if "payment" in request else "points"
    given = request[field]
    if not isinstance(given, list) or len(given) != len(table.players):
        raise refusal((field,), say("table.one_figure_each", count=len(table.players)))
    refuse(_figure_faults(request, field))
    points = list(map(read_number, given))
    if off := sum(points):
        raise Refusal(Fault("impossible", None, (field,), say("table.not_zero", sum=off)))
    return Revision(
        kind=Revision.PAYMENT if field == "payment" else Revision.POINTS,
        seating=read_seating(table, request.get("seating", table.seating), least=1),
        figures={
            str(player): write_points(amount) for player, amount in enumerate(points) if amount
        },
    )


def _figure_faults(request: Json, field: str) -> Iterator[Fault]:
    try:
        read_text(request.get("note") or "", LONGEST_NOTE)
    except Unreadable as error:
        yield malformed(("note",), error.message)
    for player, value in enumerate(request[field]):
        try:
            # A payment is worked out from the ledger, and may be as large as that is.
            read_number(value) if field == "payment" else read_agreed(value)
        except Unreadable as error:
            yield malformed((field, player), error.message)
