"""Putting a revision into the ledger, and what then changes around it."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

from calculator.ledger import events, taps
from calculator.ledger.commands import Entered
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.revisions import revision_of, settled_again
from calculator.ledger.entries import Entry, Kind, Revision, Tap, Why, record_of
from calculator.ledger.questions import Consequences, Effect
from calculator.ledger.rights import Action
from calculator.ledger.turns import Turn, turn_after, turn_following, turn_for, with_turn
from calculator.scoring.house.house import house_of_record
from calculator.scoring.typed import Json, refusal
from rules import Refusal
from rules.core.messages import say
from rules.core.transfers import fewest_transfers

MOST_ENTRIES = 2000


def allowed_revision(
    decision: Decision, entered: Entered, turn: Turn, old: Revision | None = None
) -> Revision:
    """One that its sender may give. A correction may keep the seats of the `old` one."""
    state = decision.state
    revision = revision_of(state, entered, turn)
    # Where a house has no prices, giving a win's figure is simply how a hand is entered.
    is_unpriced = revision.kind == Kind.TYPED and not state.house.options.prices_a_win
    if revision.kind in (Kind.POINTS, Kind.TYPED) and not is_unpriced:
        decision.require_role(Action.AGREE_FIGURES)
    if not decision.may(Action.BRING_TERMS):
        if revision.seating not in (state.seating, old and old.seating):
            raise refusal(("seating",), say("tournament.own_seats"))
        if not house_of_record(record_of(revision)).plays_as(state.house):
            raise refusal(("options",), say("tournament.own_rules"))
    return revision


def turn_before(decision: Decision, next_entry: Entry | None) -> Turn:
    """For a new entry that goes in front of `next_entry`, or else last."""
    state = decision.state
    place = state.place_of(next_entry.id) if next_entry else len(state.entries)
    if any(entry.current.moves_the_deal for entry in state.entries[place:]):
        return turn_following(state.entries[:place])
    return state.turn


def turn_at(decision: Decision, entry: Entry) -> Turn:
    return turn_for(entry, decision.state.entries[: decision.state.place_of(entry.id)])


def add(decision: Decision, saved: events.Saved) -> None:
    if decision.state.entry_count >= MOST_ENTRIES:
        raise refusal((), say("table.full", most=MOST_ENTRIES))
    decision.emit(saved)


def revise(
    decision: Decision, entry: Entry, revision: Revision, own_taps: tuple[Tap, ...] | None = None
) -> None:
    """With all that follows from it."""
    turn = turn_at(decision, entry)
    if entry.is_ruled or revision.ruling:
        revision = replace(revision, derived=())  # or correcting the hand before would change it
    decision.emit(events.Revised(entry.id, revision, own_taps))
    if entry.is_void and revision.moves_the_deal:
        count_taps_once(decision, entry.id)
    if entry.current.moves_the_deal or revision.moves_the_deal:
        carry_forward(decision, entry.id, turn)


def count_taps_once(decision: Decision, id: str) -> None:
    """Of two hands that took one event, the earlier keeps it."""
    for other in decision.state.entries:
        mine = decision.entry(id)
        shared = {tap.id for tap in mine.taps}.intersection(tap.id for tap in other.taps)
        if other.id == id or not shared or not other.current.moves_the_deal:
            continue
        later = decision.entry(max(id, other.id, key=decision.state.place_of))
        if later.current.moves_the_deal and later.current.record and not later.is_ruled:
            record = taps.without(later.current.record, (x for x in later.taps if x.id in shared))
            kept = tuple(tap for tap in later.taps if shared.isdisjoint((tap.id, tap.on)))
            _settle_again(decision, later, later.current, record, Why.COUNTED_BEFORE, kept)


def carry_forward(decision: Decision, id: str, before: Turn, now_follows: str = "") -> None:
    """Settles again each later hand whose dealer or streak followed from the hands before it."""
    changed, *later = decision.state.entries[decision.state.place_of(id) :]
    turn = turn_after(changed.current, before)
    for entry in later:
        if (old := entry.current).moves_the_deal and old.record:
            hand = replace(old, derived=("dealer", "streak")) if entry.id == now_follows else old
            keep = {"dealer", "streak"} - set(hand.derived)
            record = with_turn(old.record, turn.at(old.seating), keep)
            turn = turn_after(_settle_again(decision, entry, hand, record, Why.FOLLOWS), turn)
    # A voided hand gives back the dealer who was set by hand for it.
    if turn.by_hand and not decision.state.dealer and turn != decision.state.turn:
        decision.emit(events.DealerSet(turn))


def _settle_again(
    decision: Decision,
    entry: Entry,
    hand: Revision,
    record: Json,
    why: Why,
    kept: tuple[Tap, ...] | None = None,
) -> Revision:
    """Gives what the entry then holds."""
    if record == hand.record:
        return hand
    try:
        new = replace(settled_again(hand, record), why=why)
        decision.emit(events.Revised(entry.id, new, kept))
    except Refusal:
        new = None
    decision.effects.append(
        Effect(entry.id, decision.state.number_of(entry.id), entry.current, new)
    )
    return new or hand


def consequences(decision: Decision, own: tuple[Revision, Revision] | None = None) -> Consequences:
    """`own` is the old and the new revision of the entry that the command is about."""
    before, after = decision.before, decision.state
    accounts = tuple(
        (player, after.balance(player))
        for player in after.left
        if player in before.left
        if (before.total(player), before.balance(player))
        != (after.total(player), after.balance(player))
    )
    pairs = [*((x.old, x.new) for x in decision.effects if x.new), *([own] if own else [])]
    owed = defaultdict[int, Decimal](Decimal)
    for old, new in pairs:
        if old.paid_at_once and new.paid_at_once:  # which the bill never asks for
            for player in old.figures | new.figures:
                owed[player] += new.figures.get(player, 0) - old.figures.get(player, 0)
    return Consequences(tuple(decision.effects), accounts, tuple(fewest_transfers(owed)))
