"""The same hand under each disputed way to read a rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from rules.games import GAMES, settle
from rules.messages import Message, say
from rules.options import Choice, merged
from rules.record import Record
from rules.refusal import Refusal

Totals = tuple[Decimal, ...]


@dataclass(frozen=True, slots=True)
class Reading:
    options: Mapping[str, Any]  # a patch; its `values` are merged by id
    totals: Totals | None  # None where the win would be refused
    clause: str
    message: Message


def readings(record: Record) -> tuple[Reading, ...]:
    """The disputed readings that, each tried alone, change how `record` comes out."""
    try:
        totals = settle(record).totals
    except Refusal as refusal:
        if refusal.code not in ("not_a_win", "not_allowed"):
            return ()
        totals = None
    tried = (
        Reading(patch, _totals_with(record, patch), clause, message)
        for patch, clause, message in _alternatives(record)
    )
    return tuple(reading for reading in tried if reading.totals != totals)


def _alternatives(record: Record) -> Iterator[tuple[dict[str, Any], str, Message]]:
    options = record.options
    for price in options.disputed_prices():
        taken = options.price(price.id) == price.alternative
        points = options.printed_prices()[price.id] if taken else price.alternative
        priced = GAMES[record.variant].prices[price.id]
        message = say("option.price", name=priced.name, points=points)
        yield {"values": {price.id: points}}, priced.clause, message
    for id, option in options.declared().items():
        if isinstance(option, Choice) and option.disputed:
            for answer, message in option.answers.items():
                if answer != getattr(options, id):
                    yield {id: answer}, option.clause, message


def _totals_with(record: Record, patch: Mapping[str, Any]) -> Totals | None:
    options = record.options.model_copy(update=merged(dict(record.options), patch))
    try:
        return settle(record.model_copy(update={"options": options})).totals
    except Refusal:
        return None
