"""A hand belongs where it was played, however late it reaches the server."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F

from calculator.models import Entry, PlayEvent, Table
from calculator.scoring.hand.events import read_event
from calculator.scoring.hand.payments import read_payment
from calculator.scoring.typed import Json
from rules.games import GAMES


@dataclass(frozen=True)
class Played:
    """What a phone knew when a new entry was saved on it."""

    at: datetime
    after: str = ""  # the last hand that it had seen
    since: int = 0  # the table's version when the entry was begun
    phone: str = ""
    events: tuple[str, ...] = ()  # the shared events that are in it, by id
    leaves: tuple[str, ...] = ()  # those in play that belong to the next hand


def unseen_hands(table: Table, played: Played) -> list[Entry]:
    """What other phones have saved since, in the ledger's order."""
    followed = table.entries.filter(client_id=played.after).first()
    later = table.entries.filter(
        position__gt=followed.position if followed else -1,
        revisions__number=1,
        revisions__table_version__gt=played.since,
    )
    if played.phone:
        later = later.exclude(phone=played.phone, played_at__lte=played.at)
    return [
        entry
        for entry in later.select_related("current").order_by("position")
        if entry.current and (entry.current.counts or entry.disputed)
    ]


def first_played_later(unseen: list[Entry], played: Played) -> Entry | None:
    return next((entry for entry in unseen if entry.played_at > played.at), None)


def end_the_hand_in_play(table: Table, played: Played | None) -> None:
    if played and played.leaves:
        left = table.events.filter(round=table.round, client_id__in=played.leaves)
        left.update(round=F("round") + 1)
    table.round += 1


def take_out_of_play(table: Table, played: Played) -> None:
    """A late hand leaves the hand in play alone, but for the events that it took from it."""
    in_play = table.events.filter(round=table.round)
    taken = in_play.filter(client_id__in=played.events) | in_play.filter(on__in=played.events)
    taken.update(undone=True)


def counted_twice(table: Table, entry: Entry, unseen: list[Entry]) -> dict[int, list[PlayEvent]]:
    """Of two hands that took one event, the earlier keeps it. These are by the later one's key."""
    shared: dict[int, set[str]] = {}
    for other in unseen:
        later = other if other.played_at > entry.played_at else entry
        shared.setdefault(later.pk, set()).update(set(other.events) & set(entry.events))
    return {pk: list(table.events.filter(client_id__in=ids)) for pk, ids in shared.items() if ids}


def without_events(record: Json, rows: list[PlayEvent]) -> Json:
    """Events are found by what they are, as the hand may have been corrected since."""
    game, payments = GAMES[record["variant"]], list(record.get("payments", ()))
    events = dict(enumerate(record.get("events", ())))
    for row in rows:
        if (payment := read_payment(row.token, record["seats"])) and payment.as_record in payments:
            payments.remove(payment.as_record)
        elif event := read_event(row.token, game, record["seats"]):
            _remove_set(events, (event.seat, event.type, event.feeder))
    places = {old: new for new, old in enumerate(events)}
    joins = game.wins_on_a_set.event.id if game.wins_on_a_set else "on"
    changed = {
        "events": [_pointing_at(places, event, "on") for event in events.values()],
        "wins": [_pointing_at(places, win, joins) for win in record.get("wins", ())],
        "payments": payments,
    }
    return record | {name: parts for name, parts in changed.items() if name in record}


def _remove_set(events: dict[int, Json], wanted: tuple[int, str, int | None]) -> None:
    """The four that grew from it goes too."""
    for place, event in events.items():
        if (event["seat"], event["type"], event.get("from")) == wanted:
            for gone in [place, *(four for four in events if events[four].get("on") == place)]:
                del events[gone]
            return


def _pointing_at(places: dict[int, int], part: Json, field: str) -> Json:
    return part | {field: places.get(part[field])} if field in part else part
