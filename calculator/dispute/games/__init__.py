"""A check of play, for the games that have one, by the game's id."""

from calculator.dispute.games import penghu

CHECKS = {"penghu": penghu.ChiCheck}
