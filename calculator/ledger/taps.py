"""Taps as the events and payments of a record, and back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import rules
from calculator.digest import digest
from calculator.ledger.entries import Entry, Tap, record_of
from calculator.scoring.hand.events import EnteredEvent, entered_events, read_event, record_events
from calculator.scoring.hand.payments import EnteredPayment, read_payment
from calculator.scoring.house.house import House
from calculator.scoring.typed import Json, refusal
from rules import Settlement
from rules.core.messages import say
from rules.games import GAMES
from rules.pricing import settle_so_far


def entered(house: House, taps: Sequence[Tap]) -> tuple[list[EnteredEvent], list[EnteredPayment]]:
    """The sets and kongs, and the house's payments. Raises a `Refusal` for what is neither."""
    tokens, payments = dict[str, str](), []
    for tap in taps:
        token = f"{tap.token}~{tap.id}"
        if tap.on:
            tokens[tap.on] = f"{tokens.get(tap.on, '')}-{token}"
        elif payment := read_payment(token, house.seats):
            payments.append(payment)
        else:
            tokens[tap.id] = token
    events = [read_event(token, house.game, house.seats) for token in tokens.values()]
    if None in events:
        raise refusal((), say("table.bad_event"))
    return list(filter(None, events)), payments


def so_far(house: House, taps: Sequence[Tap]) -> Settlement:
    events, payments = entered(house, taps)
    laid = {"events": record_events(events, house.game, house.seats)}
    paid = {"payments": [payment.as_record for payment in payments]}
    return settle_so_far(rules.parse(house.record | laid | paid))


def taps_among(events: Iterable[EnteredEvent], payments: Iterable[EnteredPayment]) -> Iterator[Tap]:
    """Those that have an id."""
    for event in events:
        if event.id:
            yield Tap(event.id, replace(event, id=None, fourth=None).token)
        if event.id and event.fourth and event.fourth.id:
            token = replace(event.fourth, id=None).token.partition(".")[2]
            yield Tap(event.fourth.id, token, event.id)
    yield from (Tap(each.id, replace(each, id=None).token) for each in payments if each.id)


def taps_in(entry: Entry) -> tuple[Tap, ...]:
    """All that its hand now has, under the ids that phones know where there are any."""
    if not (hand := entry.last_standing).record:
        return ()
    record, known, taps = record_of(hand), list(entry.taps), list[Tap]()

    def add(token: str, on: str = "") -> str:
        twin = next((x for x in known if x.on == on and kind_of(x.token) == kind_of(token)), None)
        if twin:
            known.remove(twin)
        id = twin.id if twin else digest(entry.id, token, len(taps))[:12]
        taps.append(Tap(id, token, on))
        return id

    for event in entered_events(record):
        id = add(replace(event, fourth=None).token)
        if event.fourth:
            add(event.fourth.token.partition(".")[2], id)
    for made in record.payments:
        add(EnteredPayment(made.name, made.seat, made.other).token)
    return tuple(taps)


def kind_of(token: str) -> list[str]:
    """Its seat and type, with its name for one of the house's payments."""
    name, _colon, event = token.rpartition(":")
    return [name, *event.partition("@")[0].split(".")[:2]]


def without(record: Json, taps: Iterable[Tap]) -> Json:
    """Events are found by what they are, as the hand may have been corrected since."""
    game, payments = GAMES[record["variant"]], list(record.get("payments", ()))
    events = dict(enumerate(record.get("events", ())))
    for tap in taps:
        if (payment := read_payment(tap.token, record["seats"])) and payment.as_record in payments:
            payments.remove(payment.as_record)
        elif event := read_event(tap.token, game, record["seats"]):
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
