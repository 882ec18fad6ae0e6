"""The rows of a check that can count in a club's standings."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.audit.stored import to_finding
from calculator.models import Audit, Club
from calculator.scoring.records.as_json import exact
from calculator.sheets.checking.findings import OK, WRONG, Finding
from calculator.sheets.titles import date_in
from calculator.table.visit import visit_of
from calculator.web.confirmation import NotSaved
from rules.core.settlement import ZERO, Totals

MOST_HANDS, MOST_NAMES = 5000, 300


class PaperHand(NamedTuple):
    row: int
    date: str  # as written
    table: str
    names: tuple[str, ...]
    paid: Totals
    due: Totals | None  # where the check is sure that another figure was due
    fee: Decimal
    variant: str = ""  # where the rules allow the hand, and then
    record: str = ""  # as JSON, which passes between processes many times faster

    @property
    def adds_up(self) -> bool:
        return not sum(self.paid)


@dataclass
class Paper:
    hands: list[PaperHand] = field(default_factory=list)
    unusable_rows: list[int] = field(default_factory=list)
    in_a_ledger: int = 0

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for hand in self.hands for name in hand.names))

    @cached_property
    def dates(self) -> Counter[str]:
        return Counter(hand.date for hand in self.hands)


def check_size(audit: Audit) -> None:
    if audit.summary["hands"] > MOST_HANDS or audit.summary["player_count"] > MOST_NAMES:
        text = _("A sheet to be added may have %(hands)s hands and %(names)s names. Split it up.")
        raise NotSaved(text % {"hands": MOST_HANDS, "names": MOST_NAMES}, 422)


def read_paper(audit: Audit, club: Club) -> Paper:
    findings = [to_finding(row.finding) for row in audit.rows.order_by("pk")]
    paper, own = Paper(), _clubs_own_tables(findings, audit, club)
    for finding, date, table in _placed([each for each in findings if not each.is_total], audit):
        due = finding.due if finding.group == WRONG else None
        if _key_in(finding) in own:
            paper.in_a_ledger += 1
        elif not finding.paid or (sum(finding.paid, ZERO) and finding.is_problem and not due):
            paper.unusable_rows.append(finding.row)
        else:
            record = finding.record if finding.status in (OK, WRONG) else None
            names, paid = _those_who_played(finding, finding.paid)
            game = (record["variant"], json.dumps(exact(record))) if record else ("", "")
            paper.hands.append(
                PaperHand(finding.row, date, table, names, paid, due, finding.fee, *game)
            )
    return paper


def _placed(findings: list[Finding], audit: Audit) -> Iterator[tuple[Finding, str, str]]:
    """Each with its date and table. A date is often written once: beside its first hand, in a
    title, or as the name of the worksheet or the file."""
    for sheet, some in groupby(findings, lambda finding: finding.sheet):
        hands, table = list(some), ""
        titles = [(row, text) for name, row, text in audit.summary["titles"] if name == sheet]
        rows = {hand.row for hand in hands}
        titles = [title for title in titles if title[0] not in rows]
        date = date_in(sheet or "") or date_in(audit.name) or sheet or ""
        for hand in hands:
            while titles and titles[0][0] < hand.row:
                date = date_in(table := titles.pop(0)[1])
            date = hand.labels.get("date") or date_in(hand.labels.get("number", "")) or date
            yield hand, date, hand.labels.get("table") or table


def _those_who_played(finding: Finding, paid: Totals) -> tuple[tuple[str, ...], Totals]:
    seats = [seat for seat, points in enumerate(paid) if points or seat not in finding.blanks]
    return tuple(finding.names[seat] for seat in seats), tuple(paid[seat] for seat in seats)


def _key_in(finding: Finding) -> str:
    return finding.labels.get("link", "").removeprefix("/t/").partition("/")[0]


def _clubs_own_tables(findings: list[Finding], audit: Audit, club: Club) -> set[str]:
    """The keys of those whose links were pasted into the check."""
    visits = filter(None, map(visit_of, set(map(_key_in, findings)) if audit.tables else ()))
    return {visit.key for visit in visits if visit.table.club_id == club.pk}
