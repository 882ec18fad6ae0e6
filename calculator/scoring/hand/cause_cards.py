"""The slips that would explain a payment, gathered so that none says the same thing twice."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from calculator.scoring.wording import words
from rules.core.points import write_points
from rules.core.settlement import Totals
from rules.referee.causes import Cause, without_repeats


class CauseCard(NamedTuple):
    causes: Sequence[Cause]  # of one kind, and with the same figures
    others: Sequence[Cause] = ()  # folded away under them

    @property
    def title(self) -> str:
        return words(self.causes[0].title)

    @property
    def clause(self) -> str | None:
        return self.causes[0].clause

    @property
    def totals(self) -> Totals | None:
        return self.causes[0].totals

    @property
    def figures(self) -> str:
        """For the page's script to fill in."""
        return " ".join(map(write_points, self.totals or ()))

    @property
    def texts(self) -> list[str]:
        return [words(cause.message) for cause in self.causes]


def cause_cards(causes: Iterable[Cause]) -> list[CauseCard]:
    """One for each kind of slip and the figures that it gives."""
    return [
        CauseCard(alike) for alike in _grouped(without_repeats(list(causes)), _kind_and_figures)
    ]


def cards_by_clause(causes: Iterable[Cause]) -> list[CauseCard]:
    """For a claim that leaves seats out, which many variants of one slip would fit."""
    by_clause = _grouped(without_repeats(list(causes)), lambda cause: cause.clause or cause.code)
    return list(map(one_card, by_clause))


def one_card(causes: Sequence[Cause]) -> CauseCard:
    """Led by the first."""
    lead, *others = _grouped(causes, _kind_and_figures)
    return CauseCard(lead, [cause for alike in others for cause in alike])


def _kind_and_figures(cause: Cause) -> object:
    return cause.code, cause.clause, cause.totals


def _grouped(causes: Iterable[Cause], key: Callable[[Cause], object]) -> list[list[Cause]]:
    groups: dict[object, list[Cause]] = {}
    for cause in causes:
        groups.setdefault(key(cause), []).append(cause)
    return list(groups.values())
