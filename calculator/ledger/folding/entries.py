"""The ledger's entries, and the sums and the turn that follow from them."""

from collections.abc import Sequence
from dataclasses import replace

from calculator.ledger.entries import ByPlayer, Dispute, Entry, Kind, Revision, Why, void_of
from calculator.ledger.events import Revised, Saved
from calculator.ledger.folding import players, taps
from calculator.ledger.squaring import Due
from calculator.ledger.state import Origin, State
from calculator.ledger.turns import turn_following
from rules.core.settlement import ZERO
from rules.core.transfers import fewest_transfers

MOST_LAST_HANDS = 10


def add(state: State, saved: Saved, origin: Origin, command: str) -> State:
    own = [
        saved.revision,
        *([] if saved.voided is None else [void_of(saved.revision, saved.voided)]),
    ]
    revisions = tuple(replace(each, saved_at=origin.at, command=command) for each in own)
    entry = Entry(
        saved.entry,
        revisions,
        saved.played_at,
        saved.is_a_hand,
        saved.taps,
        origin.phone,
        origin.version,
    )
    place = state.place_of(saved.before) if saved.before else len(state.entries)
    entries = (*state.entries[:place], entry, *state.entries[place:])
    state = replace(state, entries=entries, entry_count=state.entry_count + 1)
    return _counted(state, place, None)


def revise(state: State, revised: Revised, origin: Origin, command: str) -> State:
    """A revision that somebody asked for ends the entry's dispute, and a ruling ends a call."""
    old, revision = state.entries[place := state.place_of(revised.entry)], revised.revision
    if old.dispute and revision.why not in (Why.FOLLOWS, Why.COUNTED_BEFORE):
        revision = replace(revision, dispute=old.dispute.note)
        state = set_dispute(state, old.id, None)
    revision = replace(revision, saved_at=origin.at, command=command)
    new = replace(state.entries[place], revisions=(*old.revisions, revision))
    if revised.taps is not None:
        new = replace(new, taps=revised.taps)
    if revision.why == Why.REDONE:
        new = replace(new, phone=origin.phone, version=origin.version)
    state = replace(_with_entry(state, place, new), call=None if revision.ruling else state.call)
    return _counted(state, place, old)


def set_dispute(state: State, id: str, dispute: Dispute | None) -> State:
    place, others = state.place_of(id), (other for other in state.disputed if other != id)
    state = _with_entry(state, place, replace(state.entries[place], dispute=dispute))
    return replace(state, disputed=(*others, id) if dispute else tuple(others))


def _with_entry(state: State, place: int, entry: Entry) -> State:
    return replace(state, entries=(*state.entries[:place], entry, *state.entries[place + 1 :]))


def _counted(state: State, place: int, old: Entry | None) -> State:
    """With the entry at `place` in the table's sums, instead of what it was."""
    entry, *later = state.entries[place:]
    state = _tally(_tally(state, old.current, -1) if old else state, entry.current, 1)
    state = players.note_seated(state, (*entry.last_standing.seating, *entry.last_standing.figures))
    for player in set(state.removed).intersection(entry.current.figures):
        state = players.bring_back(state, player)
    if not entry.is_void and (not old or old.is_void):
        state = _played(state, entry, later)
    if entry.revisions[0].why == Why.HANDED_OVER:
        state = _handed_over(state, entry)
    if (gain := entry.current.best_gain) > state.record_gain:
        state = replace(state, record_gain=gain, record_holder=entry.id)
    if not old and (mode := _mode_of(entry.current)) is not None:
        state = replace(state, last_modes=(*state.last_modes, mode)[-2:])
    turn, last_hands = turn_following(state.entries), _last_hands(state.entries)
    return replace(state, natural_turn=turn, last_hands=last_hands)


def _handed_over(state: State, entry: Entry) -> State:
    paid = [due for due in state.handed_over if due.entry != entry.id]
    if entry.current.kind == Kind.PAYMENT:
        owed = {player: -points for player, points in entry.current.figures.items()}
        paid += [Due(*transfer, entry.id) for transfer in fewest_transfers(owed)]
    return replace(state, handed_over=tuple(paid))


def _mode_of(revision: Revision) -> str | None:
    """As the entry page's field `m` has it. None for what is no win."""
    if revision.won:
        return "points"
    wins = revision.record.get("wins") if revision.record else None
    return ("tiles" if wins[0].get("hand") else "") if wins else None


def _played(state: State, entry: Entry, later: Sequence[Entry]) -> State:
    """A hand takes its events out of play. The last uses up a dealer who was set for it."""
    state = taps.take_out(state, {tap.id for tap in entry.taps})
    if entry.is_a_hand and not any(each.is_a_hand and not each.is_void for each in later):
        state = replace(state, untapped=(), hand_is_paid_at_once=state.pays_at_once)
    is_last = not any(each.current.moves_the_deal for each in later)
    if entry.current.moves_the_deal and is_last and entry.id != state.dealer_follows:
        state = replace(state, dealer=None)
    return state


def _last_hands(entries: Sequence[Entry]) -> tuple[str, ...]:
    found: list[str] = []
    for entry in (each for each in reversed(entries) if each.is_a_hand):
        found.insert(0, entry.id)
        if not entry.is_void:
            break
    else:
        found.insert(0, "")
    return (found[0], *found[1:][-MOST_LAST_HANDS:])


def _tally(state: State, revision: Revision, sign: int) -> State:
    if revision.kind == Kind.PAYMENT:
        return replace(state, settled=_plus(state.settled, revision, sign))
    if not revision.counts:
        return state
    return replace(
        state,
        hand_count=state.hand_count + sign,
        totals=_plus(state.totals, revision, sign),
        settled=_plus(state.settled, revision, -sign) if revision.paid_at_once else state.settled,
        has_paid_at_once=state.has_paid_at_once or revision.paid_at_once,
    )


def _plus(sums: ByPlayer, revision: Revision, sign: int) -> ByPlayer:
    figures = revision.figures.items()
    return sums | {player: sums.get(player, ZERO) + sign * points for player, points in figures}
