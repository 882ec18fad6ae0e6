"""From what was entered to a revision, with whatever the table supplies filled in."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import rules
from calculator.ledger.commands import Entered, Figures, Hand
from calculator.ledger.entries import Kind, Revision, Seating, void_of
from calculator.ledger.state import State
from calculator.ledger.turns import Turn, turn_in, with_turn
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.stored import to_stored
from calculator.scoring.typed import LONGEST_NOTE, Json, read_agreed, read_text, refusal
from rules import Refusal
from rules.core.messages import Unreadable, say
from rules.core.points import read_number
from rules.core.refusal import Fault, malformed, refuse
from rules.games import VERSION
from rules.pricing import settle_by_figure


def revision_of(state: State, entered: Entered, turn: Turn) -> Revision:
    """Raises a `Refusal`, unless it is a hand that the rules refuse and that is in dispute."""
    if isinstance(content := entered.content, Figures):
        revision = _figures(state, content)
    else:
        revision = _hand(state, content, turn, bool(entered.mark or entered.ruling))
    return replace(revision, paid_at_once=bool(entered.paid_at_once))


def read_seating(state: State, seating: object, least: int = 2) -> Seating:
    players = range(len(state.players))
    if (
        isinstance(seating, list | tuple)
        and all(type(player) is int and player in players for player in seating)
        and least <= len(seating) == len(set(seating)) <= 4
    ):
        return tuple(seating)
    raise refusal(("seating",), say("table.bad_seating", last=players[-1]))


def _hand(state: State, hand: Hand, turn: Turn, may_be_refused: bool) -> Revision:
    if not isinstance(hand.record, Mapping):
        raise refusal(("record",), say("format.not_a_record"))
    if hand.seating is None and not state.can_play:
        raise refusal(("seating",), say("table.seat_is_empty"))
    seating = read_seating(state, state.seating if hand.seating is None else hand.seating)
    record = _supplied(state, hand.record, seating) | dict(hand.record)
    given = {} if hand.turn_is_offered else turn_in(record)
    record = with_turn(record, offered := turn.at(seating), keep=given)
    try:
        revision = settled(record, seating, hand.won)
    except Refusal as refused:
        if not may_be_refused or refused.code == "malformed":
            raise
        return Revision(Kind.REFUSED, record["variant"], seating, record=exact(record))
    saved = turn_in(record)
    follows = hand.may_follow and all(saved[part] == offered[part] for part in saved)
    derived = (part for part in saved if follows or part not in given)
    return replace(revision, derived=() if turn.by_hand else tuple(derived))


def _supplied(state: State, sent: Mapping[str, object], seating: Seating) -> Json:
    variant = sent.get("variant", state.variant)
    is_own_game = variant == state.variant
    supplied: Json = {"variant": variant, "seats": len(seating)}
    supplied["options"] = state.options if is_own_game else {}
    # A record that brings its own rules is whole: it may be an old one, saved again.
    if is_own_game and "options" not in sent and state.plays_side_stakes:
        supplied["side_stakes"] = state.stakes_of(seating)
    return supplied


def settled(record: Json, seating: Seating, won: Json | None = None) -> Revision:
    parsed = rules.parse(record)
    if parsed.seats != len(seating):
        message = say("table.seats_differ", seats=parsed.seats, seated=len(seating))
        raise refusal(("seats",), message)
    if won:
        settlement = settle_by_figure(parsed, won["seat"], list(map(read_agreed, won["pays"])))
    else:
        settlement = rules.settle(parsed)
    return Revision(
        Kind.TYPED if won else Kind.HAND,
        parsed.variant,
        seating,
        dict(zip(seating, settlement.totals, strict=True)),
        record=exact(record),
        settlement=to_stored(settlement),
        won=won,
    )


def settled_again(old: Revision, record: Json) -> Revision:
    """The same hand with a changed record, or under today's rules. Raises a `Refusal`."""
    new = settled(record, old.seating, old.won)
    return replace(new, paid_at_once=old.paid_at_once, derived=old.derived)


def by_todays_rules(saved: Revision) -> Revision | None:
    """What a later fix to the rules makes of a hand, where that is different."""
    if saved.kind != Kind.HAND or not saved.record or saved.rules_version >= VERSION:
        return None
    try:
        today = settled_again(saved, saved.record)
    except Refusal:
        return void_of(saved)
    return today if today.figures != saved.figures else None


def _figures(state: State, figures: Figures) -> Revision:
    if not isinstance(figures.points, list) or len(figures.points) != len(state.players):
        raise refusal(("points",), say("table.one_figure_each", count=len(state.players)))
    refuse(_figure_faults(figures.points, figures.note))
    points = list(map(read_number, figures.points))
    if off := sum(points):
        raise Refusal(Fault("impossible", None, ("points",), say("table.not_zero", sum=off)))
    seating = state.seating if figures.seating is None else figures.seating
    return Revision(
        Kind.POINTS,
        state.variant,
        read_seating(state, seating, least=1),
        {player: amount for player, amount in enumerate(points) if amount},
        note=read_text(figures.note or "", LONGEST_NOTE),
    )


def _figure_faults(points: list[object], note: object) -> Iterator[Fault]:
    try:
        read_text(note or "", LONGEST_NOTE)
    except Unreadable as error:
        yield malformed(("note",), error.message)
    for player, value in enumerate(points):
        try:
            read_agreed(value)
        except Unreadable as error:
            yield malformed(("points", player), error.message)
