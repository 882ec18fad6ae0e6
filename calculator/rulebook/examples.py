"""A game's example hands, settled by one house's rules."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import rules
from calculator.dispute.verdicts import VerdictView
from calculator.scoring.games import FORMS
from calculator.scoring.links import link
from rules import Refusal
from rules.core.examples import Example
from rules.core.messages import Message, Seat
from rules.core.options import Options
from rules.games import GAMES
from rules.mahjong.birds import HITS
from rules.referee.verdicts import hear

MOST_HOUSES_KEPT = 32


class HeardExample(NamedTuple):
    clause: str
    view: VerdictView
    supposes: tuple[Message, ...]  # a custom that it shows, and that the house does not play

    @property
    def totals(self) -> list[tuple[Seat, object]]:
        totals = self.view.settlement.totals if self.view.settlement else ()
        return [(Seat(seat), total) for seat, total in enumerate(totals)]

    @property
    def link(self) -> str:
        house, settlement = self.view.house, self.view.settlement
        answers = FORMS[house.game.id].answers_for(self.view.record, settlement)
        fields = [*house.fields, *answers, ("example", "1")]
        return link("calculator", house.game, fields) + ("#result" if settlement else "")


@lru_cache(MOST_HOUSES_KEPT)
def heard_examples(variant: str, seats: int, options: Options) -> list[HeardExample]:
    """Less any that this house cannot have, such as one with a third player at a table of two."""
    examples = GAMES[variant].examples_in(options)
    return [heard for example in examples for heard in _heard(variant, seats, options, example)]


def _heard(variant: str, seats: int, options: Options, example: Example) -> Iterator[HeardExample]:
    supposed = {
        id: value
        for id, value in example.record.get("options", {}).items()
        if getattr(options, id) == options.default(id)
    }
    house = {"variant": variant, "seats": seats, "options": options.given() | supposed}
    hand = {name: _for_seats(name, value, seats) for name, value in example.record.items()}
    try:
        record = rules.parse(hand | house)
    except Refusal:
        return
    hearing = hear(record)
    view = VerdictView(record, hearing.verdict, hearing.settlement)
    yield HeardExample(example.clause, view, tuple(map(record.options.describe, supposed)))


def _for_seats(name: str, value: Any, seats: int) -> Any:
    """An example counts its birds for four seats."""
    return value[:seats] if name == HITS.id else value
