"""The one way that a table changes: under its row's lock, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace

from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.utils import timezone

from calculator.models import Club, Entry, Revision, Ruling, Table
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import Json, refusal
from calculator.table.following import (
    Effect,
    add_revision,
    carry_forward,
    count_events_once,
)
from calculator.table.in_a_club.results import follow_the_ledger
from calculator.table.in_a_club.rounds import check_rules_and_seats, undoable_last_hand
from calculator.table.placing import (
    Played,
    end_the_hand_in_play,
    first_played_later,
    take_out_of_play,
    unseen_hands,
)
from calculator.table.requests import resolve
from calculator.table.side_stakes import plays_side_stakes, set_stakes
from calculator.table.trail import paid_at_once_at
from calculator.table.turns import (
    Turn,
    turn_after,
    turn_for,
    turn_in,
    turn_of,
)
from rules.core.messages import say

MOST_ENTRIES = 2000


class Closed(Exception):
    """The table is closed, and takes no change but reopening and a ruling."""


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
    played: Played | None = None  # for a new entry from a page
    by_referee: bool = False
    is_late: bool = False  # it is being kept for the referee, at a table that has closed
    dispute: str | None = None  # marks it as disputed, with this note
    claim: list[str | None] = field(default_factory=list)  # with a dispute: what was paid, by seat
    ruling: Ruling | None = None  # not yet saved
    first: "Change | None" = None  # the hand that is ruled on, where that is not in the ledger yet


@dataclass(frozen=True)
class Written:
    revision: Revision
    repeat: bool = False
    old: Revision | None = None
    effects: list[Effect] = field(default_factory=list)
    unseen: list[Entry] = field(default_factory=list)  # saved while this one was being entered


def locked_row(table: Table) -> Table:
    """The table as it now is, held until the transaction ends."""
    if table.club_id:
        Club.lock(table.club_id)
    # By its key too: a scoring link that was replaced a moment ago must not get in.
    fresh = Table.objects.select_for_update().filter(pk=table.pk, key=table.key).first()
    if fresh is None:
        raise Http404
    if fresh.club_id and not table.club_id:  # it has founded one meanwhile
        Club.lock(fresh.club_id)
    return fresh


@contextmanager
def locked(table: Table) -> Iterator[Table]:
    """The table as it now is. Unless the block raises, it is saved as its next version."""
    with transaction.atomic():
        fresh = locked_row(table)
        fresh.version += 1
        yield fresh
        fresh.save()
        if fresh.club_id:
            follow_the_ledger(fresh)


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
    first = (
        write(table, replace(change.first, by_referee=change.by_referee)) if change.first else None
    )
    if saved := earlier_save(table, change):
        return Written(saved, repeat=True)
    if _undoes_a_rounds_last_hand(table, change):
        table.closed = False
    if not _is_for_after_closing(table, change):
        check_open(table)
    if change.replaces:
        written = replace(_revise(table, change), unseen=first.unseen if first else [])
    else:
        written = _add(table, change)
    if table.tournament_id and written.revision.counts and not table.hands_left:
        table.closed = True
    return written


def _is_for_after_closing(table: Table, change: Change) -> bool:
    """A dispute can outlast the evening, and a club's referee can always mend one."""
    mends = bool(table.club_id and change.by_referee and (change.replaces or change.before))
    return mends or bool(change.ruling and change.replaces) or change.is_late


def _undoes_a_rounds_last_hand(table: Table, change: Change) -> bool:
    last = undoable_last_hand(table) if change.request == {"void": True} else None
    return bool(last and last.client_id == change.id and not change.is_late)


def _add(table: Table, change: Change) -> Written:
    unseen = unseen_hands(table, change.played) if change.played else []
    if following := _goes_before(table, change, unseen):
        return _insert(table, change, following, unseen)
    return _append(table, change, unseen)


def _goes_before(table: Table, change: Change, unseen: list[Entry]) -> Entry | None:
    if change.before:
        return table.entries.filter(client_id=change.before).first()
    # The hand in play is the last, unless a phone that had missed a hand has saved a later one.
    is_in_play = change.ends == table.round
    last = [entry for entry in unseen if entry.client_id == table.last_hand]
    if change.played and (not is_in_play or first_played_later(last, change.played)):
        return first_played_later(unseen, change.played)
    return None


def _revise(table: Table, change: Change) -> Written:
    entry = table.entries.filter(client_id=change.id, current__number=change.replaces).first()
    if entry is None:
        raise Http404
    old, turn = entry.current, turn_for(table, entry)
    revision = _put(table, entry, change, turn)
    return Written(revision, old=old, effects=carry_forward(table, entry, turn))


def _insert(table: Table, change: Change, following: Entry, unseen: list[Entry]) -> Written:
    entry = _new_entry(table, change, following)
    turn = turn_for(table, entry)
    revision = _put(table, entry, change, turn)
    effects = count_events_once(table, entry, unseen)
    if change.played and change.ends == table.round:
        end_the_hand_in_play(table, change.played)
    elif change.played:
        take_out_of_play(table, change.played)
    shares_the_turn = bool(change.played) and _had_one_turn(revision, following)
    effects += carry_forward(table, entry, turn, following.pk if shares_the_turn else None)
    return Written(revision, effects=effects, unseen=unseen)


def _had_one_turn(late: Revision, following: Entry) -> bool:
    """A dealer who was set by hand dealt the first of two hands that were both begun with it."""
    mine, theirs = late.hand_record, following.current and following.current.hand_record
    if not mine or not theirs or late.derived or following.ruled:
        return False
    return turn_in(mine) == turn_in(theirs)


def _append(table: Table, change: Change, unseen: list[Entry]) -> Written:
    entry, turn = _new_entry(table, change, None), turn_of(table)
    revision = _put(table, entry, change, turn)
    table.turn = asdict(turn_after(revision, turn))
    if change.ends is not None:
        table.last_hand = entry.client_id
    if change.ends == table.round:
        _end_hand(table, revision, change.played)
    elif change.played:
        take_out_of_play(table, change.played)
    return Written(revision, effects=count_events_once(table, entry, unseen), unseen=unseen)


def _end_hand(table: Table, revision: Revision, played: Played | None) -> None:
    end_the_hand_in_play(table, played)
    table.seating = revision.seating
    stakes = (revision.hand_record or revision.record or {}).get("side_stakes")
    if stakes and plays_side_stakes(table):
        set_stakes(table, revision.seating, stakes)


def _put(table: Table, entry: Entry, change: Change, turn: Turn) -> Revision:
    revision = resolve(table, change.request, turn)
    if table.tournament_id and not change.by_referee:
        check_rules_and_seats(table, revision)
    revision.reason, revision.cause = change.reason, change.cause
    _note_ruling(entry, revision, change)
    add_revision(table, entry, revision)
    if change.ruling:
        table.called_at, table.call = None, ""
    return revision


def _new_entry(table: Table, change: Change, following: Entry | None) -> Entry:
    if table.entry_count >= MOST_ENTRIES:
        raise refusal((), say("table.full", most=MOST_ENTRIES))
    position = following.position if following else table.entry_count
    table.entries.filter(position__gte=position).update(position=F("position") + 1)
    table.entry_count += 1
    played = change.played or Played(following.played_at if following else timezone.now())
    return table.entries.create(
        client_id=change.id,
        position=position,
        variant=table.variant,
        played_at=played.at,
        follows=played.after,
        events=played.events,
        phone=played.phone,
        paid_at_once=paid_at_once_at(table, played.at),
    )


def _note_ruling(entry: Entry, revision: Revision, change: Change) -> None:
    if (entry.ruled or change.ruling) and not change.by_referee:
        raise RefereeOnly
    revision.dispute = entry.dispute
    entry.disputed, entry.dispute = change.dispute is not None, change.dispute or ""
    entry.claim, entry.disputed_at = change.claim, timezone.now() if entry.disputed else None
    if change.ruling:
        change.ruling.save()
        entry.ruled, revision.ruling = True, change.ruling
    if entry.ruled:
        revision.derived = []  # or a scorer could change it by correcting the hand before
