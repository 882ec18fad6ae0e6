"""Every game, by its id. A new game is registered here, and named nowhere else in `rules`."""

from collections.abc import Mapping
from typing import Any, TypeVar

from rules.core.features import Column
from rules.core.game import BadDeclaration, Game
from rules.core.judging import SlipKind
from rules.core.parsing import read_record
from rules.core.record import Record
from rules.core.slips import IN_EVERY_GAME
from rules.games import enshi, nanxian, penghu
from rules.games.price_list import price_list_games

T = TypeVar("T")

# Stored with each saved hand. Raise it with any fix that changes an amount: tables then show
# the difference on their older hands, for the players to accept.
VERSION = 1

GAMES: dict[str, Game] = {}
# One sheet and one report serve every game, so an id here must mean the same in all of them.
COLUMNS: dict[str, Column[Any]] = {}
SLIP_KINDS: dict[str, SlipKind] = {kind.code: kind for kind in IN_EVERY_GAME}


def parse(data: Mapping[str, object]) -> Record:
    """Read one hand record. Raises a `Refusal` whose code is `malformed`."""
    return read_record(data, GAMES)


def register(game: Game) -> None:
    """Games may share a column or a kind of slip by declaring the same one."""
    games = _unless_taken(GAMES, {game.id: game})
    columns = _unless_taken(COLUMNS, {column.id: column for column in game.columns})
    slips = _unless_taken(SLIP_KINDS, {kind.code: kind for kind in game.referee.own_slips})
    GAMES.update(games)
    COLUMNS.update(columns)
    SLIP_KINDS.update(slips)


def _unless_taken(known: dict[str, T], new: dict[str, T]) -> dict[str, T]:
    if taken := [id for id, declared in new.items() if known.get(id, declared) != declared]:
        raise BadDeclaration(f"already declared as something else: {', '.join(taken)}")
    return new


register(nanxian.GAME)
register(enshi.GAME)
register(penghu.GAME)
for _game in price_list_games():
    register(_game)
