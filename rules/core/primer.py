"""What a newcomer is told of a game: how it is played, and what its words mean."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.messages import Message, say


class Term(NamedTuple):
    name: Message
    meaning: Message
    clause: str | None = None
    picture: str = ""  # groups of tiles, apart by spaces. One after a + is the tile that came


BySeats = dict[int, Message]  # for what is said differently of two, three and four players


@dataclass(frozen=True)
class Primer:
    how_to_play: tuple[Message, ...] = ()
    # The glossary, in its order.
    tiles: tuple[Term, ...] = ()
    sets: tuple[Term, ...] = ()
    wins: tuple[Term, ...] = ()
    points: tuple[Term, ...] = ()
    # Under the price card's prices: what always holds, or the id of an option to say as it is set.
    on_the_card: tuple[Message | BySeats | str, ...] = ()
    added_prices: tuple[str, ...] = ()  # those that go on top of a hand's own


AT_ANY_TABLE = (
    Term(say("term.seats.name"), say("term.seats")),
    Term(say("term.dealer.name"), say("term.dealer")),
    Term(say("term.drawn.name"), say("term.drawn"), "H5"),
    Term(say("term.waits.name"), say("term.waits")),
    Term(say("term.false_win.name"), say("term.false_win")),
    Term(say("term.passed_win.name"), say("term.passed_win")),
    Term(say("term.share.name"), say("term.share")),
    Term(say("option.multiplier"), say("term.multiplier"), "H1"),
    Term(say("H2.title"), say("term.side_stake"), "H2"),
    Term(say("H3.title"), say("term.extra"), "H3"),
    Term(say("H4.title"), say("term.payment"), "H4"),
    Term(say("term.house.name"), say("term.house")),
    Term(say("term.published.name"), say("term.published")),
    Term(say("term.reading.name"), say("term.reading")),
    Term(say("term.ruling.name"), say("term.ruling")),
)
