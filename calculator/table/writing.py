"""The one way that a table changes: under its row's lock, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal

from django.db import transaction
from django.db.models import F
from django.http import Http404

from calculator.models import Entry, Revision, Ruling, Table
from calculator.scoring.records.as_json import exact
from calculator.table.requests import Json, refusal, resolve, settled_revision
from calculator.table.side_stakes import plays_side_stakes, set_stakes
from calculator.table.turns import Turn, turn_after, turn_for, turn_of, with_turn
from rules import Refusal
from rules.core.messages import say
from rules.core.points import write_points

MOST_ENTRIES = 2000


class Closed(Exception):
    """The table is closed, and takes no change but reopening."""


class RefereeOnly(Exception):
    """It takes the referee's link."""


class Conflict(Exception):
    """Somebody else's revision got there first."""

    def __init__(self, theirs: Revision) -> None:
        super().__init__(theirs)
        self.theirs = theirs


@dataclass(frozen=True)
class Change:
    id: str
    request: Json
    replaces: int = 0  # the number of the revision that it corrects
    before: str = ""  # the entry that a forgotten hand goes in front of
    reason: str = ""
    cause: str = ""
    ends: int | None = None  # the round that it is the result of, if any
    since: int = 0  # the table's version when it began to be entered
    by_referee: bool = False
    dispute: str | None = None  # marks it as disputed, with this note
    ruling: Ruling | None = None  # not yet saved
    first: "Change | None" = None  # the hand that is ruled on, where that is not in the ledger yet


@dataclass(frozen=True)
class Effect:
    """A later hand whose dealer or streak changes. With no `new`, it would be refused, so stays."""

    old: Revision
    new: Revision | None


@dataclass(frozen=True)
class Written:
    revision: Revision
    repeat: bool = False
    old: Revision | None = None
    effects: list[Effect] = field(default_factory=list)


@contextmanager
def locked(table: Table) -> Iterator[Table]:
    """The table as it now is. Unless the block raises, it is saved as its next version."""
    with transaction.atomic():
        # By its key too: a link that was replaced a moment ago must not get in.
        fresh = Table.objects.select_for_update().filter(pk=table.pk, key=table.key).first()
        if fresh is None:
            raise Http404
        fresh.version += 1
        yield fresh
        fresh.save()


def check_open(table: Table) -> None:
    if table.closed:
        raise Closed


def earlier_save(table: Table, change: Change) -> Revision | None:
    """The revision that this very change made before, if it is a retry."""
    revisions = Revision.objects.filter(entry__table=table, entry__client_id=change.id)
    saved = revisions.filter(number=change.replaces + 1).first()
    if saved and saved.request != exact(change.request):
        raise Conflict(revisions.latest("number"))
    return saved


def write(table: Table, change: Change) -> Written:
    """On a `locked` table. Raises `Conflict`, `Closed`, `RefereeOnly` or `Refusal`."""
    if change.first:
        write(table, replace(change.first, by_referee=change.by_referee))
    if saved := earlier_save(table, change):
        return Written(saved, repeat=True)
    check_open(table)
    entry = _entry_for(table, change)
    appended = not change.replaces and not change.before
    turn = turn_of(table) if appended else turn_for(table, entry)
    old, revision = entry.current, resolve(table, change.request, turn)
    revision.reason, revision.cause = change.reason, change.cause
    _note_ruling(entry, revision, change)
    _add(table, entry, revision)
    turn = turn_after(revision, turn)
    if not appended:
        return Written(revision, old=old, effects=_carry_forward(table, entry, turn))
    table.turn = asdict(turn)
    # A result that comes late must not end the hand that is now in play.
    if change.ends == table.round:
        table.seating, table.round = revision.seating, table.round + 1
        if plays_side_stakes(table) and (stakes := (revision.record or {}).get("side_stakes")):
            set_stakes(table, revision.seating, stakes)
    return Written(revision)


def _entry_for(table: Table, change: Change) -> Entry:
    if change.replaces:
        entry = table.entries.filter(client_id=change.id, current__number=change.replaces).first()
        if entry is None:
            raise Http404
        return entry
    if table.entry_count >= MOST_ENTRIES:
        raise refusal((), say("table.full", most=MOST_ENTRIES))
    following = table.entries.filter(client_id=change.before).first() if change.before else None
    position = following.position if following else table.entry_count
    table.entries.filter(position__gte=position).update(position=F("position") + 1)
    table.entry_count += 1
    return table.entries.create(client_id=change.id, position=position)


def _note_ruling(entry: Entry, revision: Revision, change: Change) -> None:
    if (entry.ruled or change.ruling) and not change.by_referee:
        raise RefereeOnly
    revision.dispute = entry.dispute
    entry.disputed, entry.dispute = change.dispute is not None, change.dispute or ""
    if change.ruling:
        change.ruling.save()
        entry.ruled, revision.ruling = True, change.ruling
    if entry.ruled:
        revision.derived = []  # or a scorer could change it by correcting the hand before


def _add(table: Table, entry: Entry, revision: Revision) -> None:
    old = entry.current
    revision.entry, revision.table_version = entry, table.version
    revision.number = old.number + 1 if old else 1
    revision.save()
    entry.current = revision
    entry.save()
    if old:
        count(table, old, -1)
    count(table, revision, 1)


def count(table: Table, revision: Revision, sign: int) -> None:
    for player, points in revision.points.items() if revision.counts else ():
        total = Decimal(table.totals.get(str(player), 0)) + sign * points
        table.totals[str(player)] = write_points(total)


def _carry_forward(table: Table, changed: Entry, turn: Turn) -> list[Effect]:
    """Settle again each later hand whose dealer or streak followed from the hands before it."""
    effects = []
    later = table.entries.filter(position__gt=changed.position, current__kind=Revision.HAND)
    for entry in later.select_related("current").order_by("position"):
        assert entry.current
        if effect := _follow(entry.current, turn):
            effects.append(effect)
            if effect.new:
                _add(table, entry, effect.new)
        turn = turn_after(entry.current, turn)
    if not turn_of(table).by_hand:
        table.turn = asdict(turn)
    return effects


def _follow(old: Revision, turn: Turn) -> Effect | None:
    keep = {"dealer", "streak"} - set(old.derived)
    record = with_turn(old.record, turn.at(old.seating), keep)
    if record == old.record:
        return None
    try:
        new = settled_revision(record, old.seating)
    except Refusal:
        return Effect(old, None)
    new.request, new.derived, new.cause = old.request, old.derived, Revision.FOLLOWS
    return Effect(old, new)
