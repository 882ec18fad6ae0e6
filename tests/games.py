"""The two kinds of game, for tests that only one of them can pass."""

from rules.games import GAMES

BY_TILES = {id: game for id, game in GAMES.items() if game.takes_tiles}
PRICE_LISTS = {id: game for id, game in GAMES.items() if game.price_list}
