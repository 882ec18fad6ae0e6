"""The same hand under each disputed way to read a rule."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from rules.core.messages import Message, say
from rules.core.options import Choice, Options
from rules.core.record import Record
from rules.core.refusal import Refusal
from rules.core.settlement import Totals
from rules.core.slips import changed
from rules.games import GAMES
from rules.pricing import settle, totals_if_allowed


@dataclass(frozen=True, slots=True)
class Reading:
    options: Mapping[str, Any]  # a patch; its `values` are merged by id
    totals: Totals | None  # None where the win would be refused
    clause: str
    message: Message


class Alternative(NamedTuple):
    """Another listed value of one option."""

    id: str  # of the option or the price
    patch: dict[str, Any]
    options: Options  # with the patch
    clause: str
    message: Message
    disputed: bool
    is_a_slip: bool = False  # it gives what forgetting the rule gives


def readings(record: Record) -> tuple[Reading, ...]:
    """The disputed readings that, each tried alone, change how `record` comes out."""
    try:
        return readings_beside(record, settle(record).totals)
    except Refusal as refusal:
        return readings_beside(record, None) if refusal.code in ("not_a_win", "not_allowed") else ()


def readings_beside(record: Record, totals: Totals | None) -> tuple[Reading, ...]:
    tried = (
        (alternative, totals_with(record, alternative.options))
        for alternative in alternatives(record)
        if alternative.disputed
    )
    return tuple(
        Reading(deepcopy(alternative.patch), other, alternative.clause, alternative.message)
        for alternative, other in tried
        if other != totals
    )


def alternatives(record: Record) -> list[Alternative]:
    """Those that can change one of its wins."""
    by_win = [GAMES[record.variant].relevant_options(record, win) for win in record.wins]
    known = _known_alternatives(record.variant, record.options, record.options.given_ids)
    return [other for other in known if any(relevant.get(other.id, True) for relevant in by_win)]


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
        yield Alternative(
            price.id, patch, options.patched(patch), priced.clause, message, disputed=True
        )
    for id, option in options.declared().items():
        if not isinstance(option, Choice):
            continue
        for answer, message in option.answers.items():
            if answer != getattr(options, id):
                patch, forgotten = {id: answer}, answer in option.like_forgetting
                yield Alternative(
                    id,
                    patch,
                    options.patched(patch),
                    option.clause,
                    message,
                    option.disputed,
                    forgotten,
                )


def totals_with(record: Record, options: Options) -> Totals | None:
    return totals_if_allowed(changed(record, options=options))
