"""The same hand under each disputed way to read a rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.core.game import Game
from rules.core.messages import Message, say
from rules.core.options import Choice, Options
from rules.core.record import Record
from rules.core.refusal import Refusal
from rules.core.settlement import Totals
from rules.core.slips import changed
from rules.games import GAMES
from rules.pricing import settle, totals_if_allowed
from rules.referee.false_wins import FALSE_WINS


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
    clause: str
    message: Message
    disputed: bool
    is_a_slip: bool = False  # to pay by it is a plain mistake, and raises no doubt

    def applied_to(self, record: Record) -> Record:
        return changed(record, options=record.options.patched(self.patch))


def readings(record: Record) -> tuple[Reading, ...]:
    """The disputed readings that, each tried alone, change how `record` comes out."""
    try:
        return readings_beside(record, settle(record).totals)
    except Refusal as refusal:
        return readings_beside(record, None) if refusal.code in FALSE_WINS else ()


def readings_beside(record: Record, totals: Totals | None) -> tuple[Reading, ...]:
    """For a caller that has settled the hand already."""
    return tuple(
        Reading(other.patch, other_totals, other.clause, other.message)
        for other in alternatives(record)
        if other.disputed
        and (other_totals := totals_if_allowed(other.applied_to(record))) != totals
    )


def alternatives(record: Record) -> list[Alternative]:
    """Those that can change one of its wins."""
    game = GAMES[record.variant]
    by_win = [game.relevant_options(record, win) for win in record.wins]
    known = every_alternative(game, record.options)
    return [other for other in known if any(relevant.get(other.id, True) for relevant in by_win)]


def every_alternative(game: Game, options: Options) -> tuple[Alternative, ...]:
    return (*_other_prices(game, options), *other_answers(options, customs=False))


def _other_prices(game: Game, options: Options) -> Iterator[Alternative]:
    for price in options.disputed_prices():
        taken = options.price(price.id) == price.alternative
        points = options.printed_prices()[price.id] if taken else price.alternative
        priced = game.prices[price.id]
        message = say("option.price", name=priced.name, points=points)
        patch = {"values": {price.id: points}}
        yield Alternative(price.id, patch, priced.clause, message, disputed=True)


def other_answers(options: Options, customs: bool) -> Iterator[Alternative]:
    """For the options that are a house's customs, or for the rest."""
    for id, option in options.declared().items():
        if not isinstance(option, Choice) or option.custom != customs:
            continue
        for answer, message in option.answers.items():
            if answer != getattr(options, id):
                is_a_slip = option.custom or answer in option.like_forgetting
                patch = {id: answer}
                yield Alternative(id, patch, option.clause, message, option.disputed, is_a_slip)
