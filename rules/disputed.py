"""The same hand under each disputed way to read a rule."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rules.games import GAMES, settle
from rules.messages import Message, say
from rules.options import Choice, Options
from rules.record import Record
from rules.refusal import Refusal
from rules.settlement import Totals


@dataclass(frozen=True, slots=True)
class Reading:
    options: Mapping[str, Any]  # a patch; its `values` are merged by id
    totals: Totals | None  # None where the win would be refused
    clause: str
    message: Message


class Alternative(NamedTuple):
    """Another listed value of one option."""

    patch: dict[str, Any]
    options: Options  # with the patch
    clause: str
    message: Message
    disputed: bool
    is_a_slip: bool = False  # it gives what forgetting the rule gives


def readings(record: Record) -> tuple[Reading, ...]:
    """The disputed readings that, each tried alone, change how `record` comes out."""
    try:
        totals = settle(record).totals
    except Refusal as refusal:
        if refusal.code not in ("not_a_win", "not_allowed"):
            return ()
        totals = None
    tried = (
        Reading(deepcopy(x.patch), totals_with(record, x.options), x.clause, x.message)
        for x in alternatives(record)
        if x.disputed
    )
    return tuple(reading for reading in tried if reading.totals != totals)


def alternatives(record: Record) -> tuple[Alternative, ...]:
    return _known_alternatives(record.variant, record.options, record.options.given_ids)


@lru_cache(maxsize=128)
def _known_alternatives(variant: str, options: Options, given: object) -> tuple[Alternative, ...]:
    """`given` tells a cap that follows the stake from one that only happens to be the default."""
    return tuple(_alternatives(variant, options))


def _alternatives(variant: str, options: Options) -> Iterator[Alternative]:
    for price in options.disputed_prices():
        taken = options.price(price.id) == price.alternative
        points = options.printed_prices()[price.id] if taken else price.alternative
        priced = GAMES[variant].prices[price.id]
        message = say("option.price", name=priced.name, points=points)
        patch: dict[str, Any] = {"values": {price.id: points}}
        yield Alternative(patch, options.patched(patch), priced.clause, message, disputed=True)
    for id, option in options.declared().items():
        if not isinstance(option, Choice):
            continue
        for answer, message in option.answers.items():
            if answer != getattr(options, id):
                patch, forgotten = {id: answer}, answer in option.like_forgetting
                yield Alternative(
                    patch,
                    options.patched(patch),
                    option.clause,
                    message,
                    option.disputed,
                    forgotten,
                )


def totals_with(record: Record, options: object) -> Totals | None:
    try:
        return settle(record.model_copy(update={"options": options})).totals
    except Refusal:
        return None
