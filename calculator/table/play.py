"""The hand in play: events that any phone saves as they are tapped."""

from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

import rules
from calculator.digest import digest
from calculator.models import PlayEvent, Table, TrailNote
from calculator.scoring.hand.events import EnteredEvent, read_event, record_events
from calculator.scoring.hand.payments import EnteredPayment, read_payment
from calculator.scoring.typed import refusal
from calculator.table import trail
from calculator.table.creation import house_of
from calculator.table.side_stakes import plays_side_stakes, set_stakes
from calculator.table.turns import turn_of, turn_set_by_hand
from calculator.table.writing import check_open
from rules import Settlement
from rules.core.messages import Unreadable, say
from rules.pricing import settle_so_far

MOST_TAPS = 500  # in one hand, those undone included
# Two players who reach for their phones over one event do so within about this long.
SAME_MOMENT = timedelta(seconds=15)


class Late(Exception):
    """The event's hand has been saved. It must not land in the next."""


class SameEvent(Exception):
    """Another phone has just saved what may be the same event."""

    def __init__(self, told: str) -> None:
        super().__init__(told)
        self.told = told


@dataclass(frozen=True)
class Tap:
    id: str
    round: int
    undo: bool
    names: bool  # gives a saved set its faces
    dealer: int | None  # a seat, where the tap sets the dealer and is no event
    streak: int | None
    staker: int | None  # a seat, where the tap sets its side stake and is no event
    stake: str
    token: str
    on: str
    phone: str
    seen: int  # the table's version on that phone when it was tapped
    sure: bool  # it was shown the other phone's event, and this is another
    at: datetime


def rows_in_play(table: Table) -> list[PlayEvent]:
    return list(table.events.filter(round=table.round).order_by("pk"))


def mid_hand(table: Table) -> str:
    """Why the table cannot be changed or closed just now, if it cannot."""
    if table.events.filter(round=table.round, undone=False).exists():
        return _("A hand is in play. Save it, or undo its sets, and then make this change.")
    return ""


def events_of(table: Table, rows: list[PlayEvent]) -> list[EnteredEvent]:
    """The sets and kongs. Raises a `Refusal` for a row that is no event of this table."""
    rows = [row for row in rows if not _payment_in(table, row)]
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


def _payment_in(table: Table, row: PlayEvent) -> EnteredPayment | None:
    return None if row.on else read_payment(f"{row.token}~{row.client_id}", len(table.seating))


def payments_of(table: Table, rows: list[PlayEvent]) -> list[EnteredPayment]:
    """The house's payments, which phones share just as they do sets."""
    return list(filter(None, (_payment_in(table, row) for row in rows if not row.undone)))


def noted(table: Table, rows: list[PlayEvent]) -> list[str]:
    """All that is in play, in words."""
    events = (event.told(table.game) for event in events_of(table, rows))
    return [*events, *(payment.told for payment in payments_of(table, rows))]


def so_far(table: Table, rows: list[PlayEvent]) -> Settlement:
    record = house_of(table).record | {
        "events": record_events(events_of(table, rows), table.game),
        "payments": [payment.as_record for payment in payments_of(table, rows)],
    }
    return settle_so_far(rules.parse(record))


def apply(table: Table, tap: Tap) -> None:
    """On a `locked` table. Raises `Late`, `SameEvent`, `Closed` or `Refusal`."""
    saved = table.events.filter(client_id=tap.id).first()
    if _is_done(saved, tap):
        return
    check_open(table)
    if tap.round != table.round or (saved and saved.round != table.round):
        raise Late
    if tap.dealer is not None:
        _set_dealer(table, tap.dealer % len(table.seating), tap.streak)
    elif tap.staker is not None:
        _set_stake(table, tap.staker, tap.stake)
    elif tap.undo:
        in_play = table.events.filter(round=table.round)
        (in_play.filter(client_id=tap.id) | in_play.filter(on=tap.id)).update(undone=True)
    elif saved:
        _name(table, saved, tap.token)
    else:
        _add(table, tap)


def _set_dealer(table: Table, seat: int, streak: int | None) -> None:
    if seat != turn_of(table).at(table.seating)["dealer"]:
        trail.note(table, TrailNote.DEALER, name=table.players[table.seating[seat]])
    table.turn = asdict(turn_set_by_hand(table, seat, streak))


def _set_stake(table: Table, seat: int, typed: str) -> None:
    if not plays_side_stakes(table) or seat >= len(table.seating):
        raise refusal((), say("table.bad_event"))
    try:
        set_stakes(table, [table.seating[seat]], [typed or 0])
    except Unreadable as error:
        raise refusal((), error.message) from None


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
    so_far(table, rows_in_play(table))


def _add(table: Table, tap: Tap) -> None:
    rows = rows_in_play(table)
    row = PlayEvent(table=table, round=table.round, table_version=table.version, phone=tap.phone)
    row.client_id, row.token, row.on, row.saved_at = tap.id, tap.token, tap.on, tap.at
    if len(rows) >= MOST_TAPS:
        raise refusal((), say("table.too_many_taps", most=MOST_TAPS))
    for other in [] if tap.sure else rows:
        if _may_be_the_same(other, row, tap.seen):
            raise SameEvent(_told(table, other, rows))
    so_far(table, [*rows, row])
    row.save()


def _told(table: Table, row: PlayEvent, rows: list[PlayEvent]) -> str:
    if payment := _payment_in(table, row):
        return payment.told
    event = next(each for each in events_of(table, rows) if each.id == (row.on or row.client_id))
    return (event if row.on else replace(event, fourth=None)).told(table.game)


def _seat_and_type(token: str) -> list[str]:
    """With its name, for one of the house's payments."""
    name, _colon, event = token.rpartition(":")
    return [name, *event.split(".")[:2]]


def _may_be_the_same(other: PlayEvent, row: PlayEvent, seen: int) -> bool:
    """The same seat and type, whoever is said to have fed it; or a four on the same set."""
    alike = other.on == row.on and (
        row.on or _seat_and_type(other.token) == _seat_and_type(row.token)
    )
    fresh = other.table_version > seen or abs(row.saved_at - other.saved_at) < SAME_MOMENT
    return bool(alike) and fresh and not other.undone and other.phone != row.phone


def setup_of(table: Table) -> str:
    """Changes with who sits where, and with the game and its rules."""
    return digest(table.variant, house_of(table).fields, table.seating)[:8]
