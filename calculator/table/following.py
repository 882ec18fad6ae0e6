"""Adding a revision, and what follows from it: the table's sums, and the hands around it."""

from dataclasses import asdict, dataclass
from decimal import Decimal

from calculator.models import Entry, Revision, Table
from calculator.scoring.typed import Json
from calculator.table.placing import counted_twice, without_events
from calculator.table.requests import settled_revision
from calculator.table.turns import Turn, hands_among, turn_after, turn_in, turn_of, with_turn
from rules import Refusal
from rules.core.points import write_points


@dataclass(frozen=True)
class Effect:
    """A hand that changes with another. With no `new`, it would be refused, so it stays."""

    old: Revision
    new: Revision | None


def add_revision(table: Table, entry: Entry, revision: Revision) -> None:
    old = entry.current
    revision.entry, revision.table_version = entry, table.version
    revision.number = old.number + 1 if old else 1
    revision.save()
    entry.current = revision
    entry.save()
    table.added_revisions.append(revision)
    if old:
        count(table, old, -1)
    count(table, revision, 1)


def count(table: Table, revision: Revision, sign: int) -> None:
    """Keeps the table's own sums in step with its ledger, so that no page has to add it up."""
    if revision.kind == Revision.PAYMENT:
        _tally(table.settled, revision, sign)
    elif revision.counts:
        table.hand_count += sign
        _tally(table.totals, revision, sign)
        if revision.entry.paid_at_once:
            _tally(table.settled, revision, -sign)
    # A hand from a phone that had no signal can bring back a player who seemed to have none.
    for player in set(table.removed) & set(revision.points):
        table.bring_back(player)


def _tally(sums: dict[str, str], revision: Revision, sign: int) -> None:
    for player, points in revision.points.items():
        sums[str(player)] = write_points(Decimal(sums.get(str(player), 0)) + sign * points)


def count_events_once(table: Table, entry: Entry, unseen: list[Entry]) -> list[Effect]:
    effects = []
    twice = counted_twice(table, entry, unseen)
    for later in hands_among(table.entries.filter(pk__in=twice, ruled=False)) if twice else ():
        assert later.current
        gone = {row.client_id for row in twice[later.pk]}
        later.events = [id for id in later.events if id not in gone]
        record = without_events(later.current.hand_record, twice[later.pk])
        effects += _settle_again(table, later, record, Revision.COUNTED_BEFORE)
    return effects


def carry_forward(
    table: Table, changed: Entry, before: Turn, now_follows: int | None = None
) -> list[Effect]:
    """Settle again each later hand whose dealer or streak followed from the hands before it."""
    assert changed.current
    effects, turn = [], turn_after(changed.current, before)
    for entry in hands_among(table.entries.filter(position__gt=changed.position)):
        assert entry.current
        old = entry.current
        if entry.pk == now_follows:
            old.derived = list(turn_in(old.hand_record))
        keep = {"dealer", "streak"} - set(old.derived)
        record = with_turn(old.hand_record, turn.at(old.seating), keep)
        effects += _settle_again(table, entry, record, Revision.FOLLOWS)
        turn = turn_after(entry.current, turn)
    if not turn_of(table).by_hand:
        table.turn = asdict(turn)
    return effects


def _settle_again(table: Table, entry: Entry, record: Json, cause: str) -> list[Effect]:
    old = entry.current
    if old is None or record == old.hand_record:
        return []
    try:
        new = settled_revision(record, old.seating, old.direct and old.direct["won"])
    except Refusal:
        return [Effect(old, None)]
    new.request, new.derived, new.cause = old.request, old.derived, cause
    add_revision(table, entry, new)
    return [Effect(old, new)]
