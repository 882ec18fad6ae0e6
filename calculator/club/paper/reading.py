"""The rows of a check that can count in a club's standings."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from calculator.audit.stored import to_finding
from calculator.models import Audit, Club
from calculator.sheets.findings import OK, WRONG, Finding
from calculator.table.confirmation import NotSaved
from calculator.table.visit import visit_of
from rules.core.settlement import ZERO, Totals

MOST_HANDS, MOST_NAMES = 5000, 300


class PaperHand(NamedTuple):
    row: int
    date: str  # as written, or the worksheet's name where none is
    table: str
    names: tuple[str, ...]
    paid: Totals
    due: Totals | None  # where the check is sure that another figure was due
    record: Any  # where the rules allow the hand

    @property
    def adds_up(self) -> bool:
        return not sum(self.paid)


@dataclass
class Paper:
    hands: list[PaperHand] = field(default_factory=list)
    unusable_rows: list[int] = field(default_factory=list)
    in_a_ledger: int = 0

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for hand in self.hands for name in hand.names))

    @property
    def dates(self) -> Counter[str]:
        return Counter(hand.date for hand in self.hands)


def read_paper(audit: Audit, club: Club) -> Paper:
    if audit.summary["hands"] > MOST_HANDS or audit.summary["player_count"] > MOST_NAMES:
        text = _("A sheet to be added may have %(hands)s hands and %(names)s names. Split it up.")
        raise NotSaved(text % {"hands": MOST_HANDS, "names": MOST_NAMES}, 422)
    findings = [to_finding(row.finding) for row in audit.rows.order_by("pk")]
    paper, dates, own = Paper(), dict[str | None, str](), _clubs_own_tables(findings, audit, club)
    for finding in (each for each in findings if not each.is_total and not each.is_start):
        # A date is often written once, beside its first hand.
        dates[finding.sheet] = finding.labels.get("date") or dates.get(finding.sheet, "")
        due = finding.due if finding.group == WRONG else None
        if _key_in(finding) in own:
            paper.in_a_ledger += 1
        elif not finding.paid or (sum(finding.paid, ZERO) and not due):
            paper.unusable_rows.append(finding.row)
        else:
            record = finding.record if finding.status in (OK, WRONG) else None
            date, table = (
                dates[finding.sheet] or finding.sheet or "",
                finding.labels.get("table", ""),
            )
            paper.hands.append(
                PaperHand(finding.row, date, table, tuple(finding.names), finding.paid, due, record)
            )
    return paper


def _key_in(finding: Finding) -> str:
    return finding.labels.get("link", "").removeprefix("/t/").partition("/")[0]


def _clubs_own_tables(findings: list[Finding], audit: Audit, club: Club) -> set[str]:
    """The keys of those whose links were pasted into the check."""
    visits = filter(None, map(visit_of, set(map(_key_in, findings)) if audit.tables else ()))
    return {visit.key for visit in visits if visit.table.club_id == club.pk}
