"""A hand in dispute, and all that its page says of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

import rules
from calculator.dispute.verdicts import VerdictView
from calculator.scoring.hand.settlement import TemplateData, reading_row, shown_groups
from calculator.scoring.wording import words
from rules import Record, Settlement
from rules.core.judging import Candidate, RefereeQuestion
from rules.core.messages import Seat
from rules.core.settlement import Totals
from rules.games import GAMES
from rules.referee.false_wins import FalseWin, false_win, without_the_wins_of
from rules.referee.verdicts import Hearing, gain_of, hear


@dataclass(frozen=True)
class Case:
    data: Mapping[str, Any]
    names: Sequence[str] = ()

    @cached_property
    def record(self) -> Record:
        return rules.parse(self.data)

    @cached_property
    def hearing(self) -> Hearing:
        return hear(self.record)

    @cached_property
    def view(self) -> VerdictView:
        return VerdictView(self.record, self.hearing.verdict, self.hearing.settlement)

    @property
    def due(self) -> Totals | None:
        return self.hearing.settlement.totals if self.hearing.settlement else None

    @property
    def seats(self) -> int:
        return self.record.seats

    @cached_property
    def false_win(self) -> FalseWin | None:
        return None if self.hearing.settlement else false_win(self.record)

    @property
    def failing(self) -> tuple[int, ...]:
        """Whose wins fail if any does. A referee may find fault with one that the rules allow."""
        return self.false_win.seats if self.false_win else tuple(x.seat for x in self.record.wins)

    @cached_property
    def rest(self) -> Settlement | None:
        """What stands without those wins, where that is a ruling of its own."""
        rest = without_the_wins_of(self.record, self.failing)
        return rest if rest and (self.failing or rest.lines) else None

    @property
    def owing(self) -> Settlement | None:
        """What the rules have the table pay."""
        return self.false_win.rest if self.false_win else self.hearing.settlement

    @property
    def splits(self) -> list[TemplateData]:
        """Every way to take the tiles, where there is more than one."""
        return [
            row for found in self.hearing.candidates if found[1:] for row in self._splits(found)
        ]

    def _splits(self, found: tuple[Candidate, ...]) -> Iterator[TemplateData]:
        game, best = GAMES[self.record.variant], gain_of(self.record, found[0])
        choosing, tie = game.referee.choosing
        for place, split in enumerate(found):
            gain = gain_of(self.record, split)
            if split.bar:
                why = words(split.bar.message)
            elif not place:
                why = _("This one stands: of those that may win, none pays more.")
            elif gain < best:
                why = _("It would collect %(points)s less.") % {"points": words(best - gain)}
            else:
                why = words(split.loses_tie or tie)
            repeats = place and split.win.groups == found[place - 1].win.groups
            yield {
                "seat": Seat(split.win.seat),
                "hands": split.win.name(game.hand_name),
                "gain": gain,
                "state": "barred" if split.bar else "passed" if place else "chosen",
                "why": why,
                "clause": split.bar.clause if split.bar else choosing,
                "groups": [] if repeats else shown_groups(game, split.win, beside=False),
            }

    @property
    def readings(self) -> list[TemplateData]:
        return list(map(reading_row, rules.readings(self.record)))

    @property
    def questions(self) -> list[RefereeQuestion]:
        """Those that this hand's win hangs on. No answer gives tiles a shape."""
        asked = GAMES[self.record.variant].referee.questions(self.record)
        return [] if self.hearing.verdict.has_no_shape else list(dict.fromkeys(asked))

    @property
    def other_fouls(self) -> list[RefereeQuestion]:
        asked = {question.text.id for question in self.questions}
        fouls = GAMES[self.record.variant].referee.fouls
        return [question for question in fouls if question.text.id not in asked]

    @property
    def is_by_name(self) -> bool:
        return not all(win.hand for win in self.record.wins)


@dataclass(frozen=True)
class AgreedCase:
    """Figures that players agreed on. No rule has anything to say of them."""

    due: Totals
    names: Sequence[str]

    rest = None
    failing = ()

    @property
    def seats(self) -> int:
        return len(self.due)
