"""A game's words as the rules page shows them, each with its tiles."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from rules.core.game import Game
from rules.core.primer import AT_ANY_TABLE, Term
from rules.core.tiles import Deck, Tiles


class PicturedGroup(NamedTuple):
    held: Tiles
    came: Tiles


class GlossarySection(NamedTuple):
    title: str
    terms: list[tuple[Term, list[PicturedGroup]]]


def glossary(game: Game) -> Iterator[GlossarySection]:
    primer = game.primer
    for title, terms in (
        (_("Tiles and groups"), primer.tiles),
        (_("What is laid down"), primer.sets),
        (_("Winning"), primer.wins),
        (_("Counting the points"), primer.points),
        (_("At any table, and in Suanhu"), AT_ANY_TABLE),
    ):
        if terms:
            yield GlossarySection(
                title, [(term, pictured(game.deck, term.picture)) for term in terms]
            )


def pictured(deck: Deck, picture: str) -> list[PicturedGroup]:
    groups = (group.partition("+") for group in picture.split())
    return [PicturedGroup(deck.read(held), deck.read(came)) for held, _plus, came in groups]
