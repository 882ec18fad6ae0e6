"""The rules for players' names."""

from collections.abc import Iterator

from calculator.ledger.state import MOST_PLAYERS
from calculator.scoring.typed import LONGEST_NAME, read_text, refusal
from calculator.scoring.wording import SEATS, in_every_language, words
from rules.core.messages import Unreadable, quote, say
from rules.core.refusal import Fault, malformed, refuse


def read_names(names: object) -> list[str]:
    if not isinstance(names, list) or not 2 <= len(names) <= MOST_PLAYERS:
        raise refusal(("players",), say("table.player_count", most=MOST_PLAYERS))
    refuse(_name_faults(names))
    return [read_text(name, LONGEST_NAME) for name in names]


def _name_faults(names: list[object]) -> Iterator[Fault]:
    seen = set()
    for player, given in enumerate(names):
        try:
            name = read_text(given, LONGEST_NAME)
        except Unreadable as error:
            yield malformed(("players", player), error.message)
            continue
        if not name:
            yield malformed(("players", player), say("table.no_name"))
        elif name.casefold() in seen:
            yield malformed(("players", player), say("table.same_name", name=quote(name)))
        seen.add(name.casefold())


def wind_names(seats: int) -> list[str]:
    """What players are called until they are given names."""
    return [words(seat) for seat in SEATS[:seats]]


def is_wind_name(name: str) -> bool:
    return any(name in in_every_language(seat) for seat in SEATS)
