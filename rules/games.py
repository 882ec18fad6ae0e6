"""Every game, by its id. A new game is added here and nowhere else in `rules`."""

from rules import enshi, nanxian, penghu
from rules.record import Record
from rules.settlement import Settlement

# Stored with each saved hand. Raise it with any fix that changes an amount: tables then show
# the difference on their older hands, for the players to accept.
VERSION = 1

GAMES = {game.id: game for game in (nanxian.GAME, enshi.GAME, penghu.GAME)}


def settle(record: Record) -> Settlement:
    """Who pays whom for one finished hand. Raises a `Refusal` where the rules refuse it."""
    return GAMES[record.variant].settle(record)
