"""The hand in play: events that any phone saves as they are tapped."""

from dataclasses import asdict, dataclass, replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

import rules
from calculator.models import PlayEvent, Table
from calculator.scoring.hand.events import EnteredEvent, read_event, record_events
from calculator.scoring.typed import digest
from calculator.table.creation import house_of
from calculator.table.requests import Json, refusal
from calculator.table.turns import Turn, turn_of
from calculator.table.writing import check_open
from rules import Settlement
from rules.core.messages import say

MOST_TAPS = 500  # in one hand, those undone included
# Two players who reach for their phones over one event do so within about this long.
SAME_MOMENT = timedelta(seconds=15)


class Late(Exception):
    """The event's hand has been saved. It must not land in the next."""


class SameEvent(Exception):
    """Another phone has just saved what may be the same event."""

    def __init__(self, event: EnteredEvent) -> None:
        super().__init__(event)
        self.event = event


@dataclass(frozen=True)
class Tap:
    id: str
    round: int
    undo: bool
    names: bool  # gives a saved set its faces
    dealer: int | None  # a seat, where the tap sets the dealer and is no event
    token: str
    on: str
    phone: str
    seen: int  # the table's version on that phone when it was tapped
    sure: bool  # it was shown the other phone's event, and this is another


def rows_in_play(table: Table) -> list[PlayEvent]:
    return list(table.events.filter(round=table.round).order_by("pk"))


def mid_hand(table: Table) -> str:
    """Why the table cannot be changed or closed just now, if it cannot."""
    if table.events.filter(round=table.round, undone=False).exists():
        return _("A hand is in play. Save it, or undo its sets, and then make this change.")
    return ""


def events_of(table: Table, rows: list[PlayEvent]) -> list[EnteredEvent]:
    """Raises a `Refusal` for a row that is no event of this table."""
    tokens = {
        row.client_id: f"{row.token}~{row.client_id}"
        for row in rows
        if not row.undone and not row.on
    }
    for row in rows:
        if row.on and not row.undone:
            tokens[row.on] = f"{tokens.get(row.on, '')}-{row.token}~{row.client_id}"
    events = [read_event(token, table.game, len(table.seating)) for token in tokens.values()]
    if None in events:
        raise refusal((), say("table.bad_event"))
    return list(filter(None, events))


def so_far(table: Table, events: list[EnteredEvent]) -> Settlement:
    record = {**house_of(table).record, "events": record_events(events, table.game)}
    return rules.settle(rules.parse(record))


def apply(table: Table, tap: Tap) -> None:
    """On a `locked` table. Raises `Late`, `SameEvent`, `Closed` or `Refusal`."""
    saved = table.events.filter(client_id=tap.id).first()
    if _is_done(saved, tap):
        return
    check_open(table)
    if tap.round != table.round or (saved and saved.round != table.round):
        raise Late
    if tap.dealer is not None:
        seat = tap.dealer % len(table.seating)
        table.turn = asdict(Turn(seat, table.seating[seat], by_hand=True))
    elif tap.undo:
        in_play = table.events.filter(round=table.round)
        (in_play.filter(client_id=tap.id) | in_play.filter(on=tap.id)).update(undone=True)
    elif saved:
        _name(table, saved, tap.token)
    else:
        _add(table, tap)


def _is_done(saved: PlayEvent | None, tap: Tap) -> bool:
    """Whether the tap is a retry, or is about an event that is not there."""
    if saved is None:
        return tap.undo or tap.names
    return saved.undone or not (tap.undo or tap.names)


def _name(table: Table, saved: PlayEvent, token: str) -> None:
    """记牌面: give a set its faces, and change nothing else about it."""
    old, new = (read_event(text, table.game, len(table.seating)) for text in (saved.token, token))
    if not old or not new or replace(old, tiles=new.tiles) != new:
        raise refusal((), say("table.bad_event"))
    saved.token = token
    saved.save()
    so_far(table, events_of(table, rows_in_play(table)))


def _add(table: Table, tap: Tap) -> None:
    rows = rows_in_play(table)
    row = PlayEvent(table=table, round=table.round, table_version=table.version, phone=tap.phone)
    row.client_id, row.token, row.on = tap.id, tap.token, tap.on
    if len(rows) >= MOST_TAPS:
        raise refusal((), say("table.too_many_taps", most=MOST_TAPS))
    for other in [] if tap.sure else rows:
        if _may_be_the_same(other, row, tap.seen):
            event = next(
                event
                for event in events_of(table, rows)
                if event.id == (other.on or other.client_id)
            )
            raise SameEvent(event if other.on else replace(event, fourth=None))
    so_far(table, events_of(table, [*rows, row]))
    row.save()


def _may_be_the_same(other: PlayEvent, row: PlayEvent, seen: int) -> bool:
    """The same seat and type, whoever is said to have fed it; or a four on the same set."""
    alike = other.on == row.on and (
        row.on or other.token.split(".")[:2] == row.token.split(".")[:2]
    )
    fresh = other.table_version > seen or timezone.now() - other.saved_at < SAME_MOMENT
    return bool(alike) and fresh and not other.undone and other.phone != row.phone


def setup_of(table: Table) -> str:
    """Changes whenever a new hand's entry would open differently."""
    turn = turn_of(table).at(table.seating)
    names = table.names(table.seating)
    return digest(table.variant, house_of(table).fields, table.seating, names, turn, table.closed)[
        :8
    ]


def snapshot(table: Table) -> Json:
    rows = [
        {"id": row.client_id, "token": row.token, "on": row.on, "undone": row.undone}
        for row in rows_in_play(table)
    ]
    state = {name: getattr(table, name) for name in ("version", "round", "totals")}
    return state | {"setup": setup_of(table), "rows": rows}
