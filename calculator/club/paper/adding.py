"""From a sheet's hands and the owner's answers to results in the standings."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.utils.functional import cached_property

import rules
from calculator.club.core.members import members_called
from calculator.club.core.sums import Sums, wins_in
from calculator.club.paper.form import PaperForm
from calculator.club.paper.reading import PaperHand
from calculator.club.paper.repeats import are_counted, mark_of, sheets_mark
from calculator.digest import digest
from calculator.models import Club, PaperSheet, Result
from calculator.scoring.records.as_json import exact
from rules.core.settlement import Totals


class Counted(NamedTuple):
    hand: PaperHand
    day: date
    variant: str
    people: list[str]
    figures: Totals


@dataclass
class Addition:
    club: Club
    form: PaperForm  # a valid one

    @cached_property
    def mark(self) -> str:
        hands = self.form.paper.hands
        return sheets_mark(hands, [self.form.written_days[hand.date] for hand in hands])

    @cached_property
    def repeats(self) -> list[bool]:
        return are_counted(self.club, self.form.paper.hands, self.form.days, self.form.people)

    @property
    def is_all_counted(self) -> bool:
        return all(self.repeats) or self.club.sheets.filter(mark=self.mark).exists()

    @cached_property
    def hands(self) -> list[Counted]:
        said, people = self.form.cleaned_data, self.form.people
        rows = zip(self.form.paper.hands, self.form.days, self.repeats, strict=True)
        return [
            Counted(
                hand,
                day,
                hand.record["variant"] if hand.record else said["game"] or self.club.variant,
                [people[name] for name in hand.names],
                hand.paid if hand.adds_up and said["as_recorded"] else hand.due or hand.paid,
            )
            for hand, day, is_a_repeat in rows
            if said["repeats_too"] or not is_a_repeat
        ]

    @property
    def totals(self) -> list[tuple[str, Decimal]]:
        totals: dict[str, Decimal] = defaultdict(Decimal)
        for each in self.hands:
            for person, points in zip(each.people, each.figures, strict=True):
                totals[person] += points
        totals.pop("", None)
        return sorted(totals.items(), key=lambda total: -total[1])

    def save(self, name: str) -> None:
        """On a locked club."""
        days = [each.day for each in self.hands]
        sheet = self.club.sheets.create(
            name=name,
            mark=self.mark if len(days) == len(self.repeats) else "",
            first_day=min(days),
            last_day=max(days),
            hand_count=len(days),
            hands=list(map(_stored, self.hands)),
        )
        Result.objects.bulk_create(self._results(sheet))

    def _results(self, sheet: PaperSheet) -> Iterator[Result]:
        """An evening is a table on a day, whichever sheets it is on."""
        names = [name for name, _total in self.totals]
        members = dict(zip(names, members_called(self.club.pk, names), strict=True))
        sums = defaultdict[tuple[str, date, str, int], Sums](Sums)
        for hand, day, variant, people, figures in self.hands:
            wins = wins_in(rules.parse(hand.record)) if hand.record else None
            for seat, (person, points) in enumerate(zip(people, figures, strict=True)):
                if person:
                    sums[hand.table, day, variant, members[person].pk].add_hand(points, seat, wins)
        for (table, day, variant, member), own in sums.items():
            where = {"club": self.club, "sheet": sheet, "evening": digest(day, table)[:16]}
            yield Result(**where, member_id=member, day=day, variant=variant, **own.stored)


def _stored(counted: Counted) -> dict[str, object]:
    """A released format."""
    hand, day, variant, people, figures = counted
    return {
        "mark": mark_of(hand, day),
        "day": day.isoformat(),
        "table": hand.table,
        "variant": variant,
        "names": people,
        "figures": exact(figures),
        "record": hand.record,
    }
