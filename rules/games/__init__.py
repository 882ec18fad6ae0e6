"""Every game, by its id. A new game is added here and nowhere else in `rules`."""

from rules.core.record import Record
from rules.core.settlement import Settlement
from rules.games import enshi, nanxian, penghu

# Stored with each saved hand. Raise it with any fix that changes an amount: tables then show
# the difference on their older hands, for the players to accept.
VERSION = 1

GAMES = {game.id: game for game in (nanxian.GAME, enshi.GAME, penghu.GAME)}


def settle(record: Record) -> Settlement:
    """Who pays whom for one finished hand. Raises a `Refusal` where the rules refuse it."""
    return GAMES[record.variant].settle(record)
