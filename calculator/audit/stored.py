"""Findings as they are kept until an audit expires: exact, and without words."""

from decimal import Decimal
from typing import Any

from calculator.scoring.records.as_json import exact
from calculator.scoring.records.stored import from_stored, to_stored
from calculator.sheets.checking.findings import Error, Finding
from calculator.sheets.checking.summary import Summary
from rules.core.settlement import Totals
from rules.referee.causes import Cause

MOST_LISTED = 200  # players on the page. The workbook has them all
_PLAIN = ("sheet", "row", "labels", "status", "names", "paid", "due", "record", "is_total")


def from_finding(finding: Finding) -> dict[str, Any]:
    fields: dict[str, Any] = exact({name: getattr(finding, name) for name in _PLAIN})
    causes = tuple(
        (cause.code, cause.clause, cause.message, cause.totals, cause.in_doubt)
        for cause in finding.causes
    )
    said = {"causes": causes, "errors": finding.errors, "doubts": finding.doubts}
    fields |= {"blanks": finding.blanks} if finding.blanks else {}
    fields |= {"fee": exact(finding.fee)} if finding.fee else {}
    return fields | {name: to_stored(messages) for name, messages in said.items()}


def to_finding(fields: dict[str, Any]) -> Finding:
    finding = Finding(**{name: fields[name] for name in _PLAIN})
    finding.paid, finding.due = _totals(fields["paid"]), _totals(fields["due"])
    finding.causes = tuple(Cause(*stored) for stored in from_stored(fields["causes"]))
    finding.errors = tuple(Error(*stored) for stored in from_stored(fields["errors"]))
    finding.doubts = from_stored(fields["doubts"])
    finding.blanks = tuple(fields.get("blanks", ()))
    finding.fee = Decimal(fields.get("fee", 0))
    return finding


def _totals(figures: list[str] | None) -> Totals | None:
    return tuple(map(Decimal, figures)) if figures else None


def from_summary(summary: Summary) -> dict[str, Any]:
    """In lists, as PostgreSQL does not keep an object's order."""
    owed = [
        (
            table,
            sorted(((name, n) for name, n in players.items() if n), key=lambda player: -player[1])[
                :MOST_LISTED
            ],
        )
        for table, players in summary.owed.items()
    ]
    return {
        "counts": summary.counts,
        "hands": summary.hands,
        "slips": summary.slips.most_common(),
        "players": exact(summary.players[:MOST_LISTED]),
        "player_count": len(summary.totals),
        "table_count": len(summary.tables - {""}),
        "date_count": len(summary.dates),
        "owed": exact([table for table in owed if table[1]][:MOST_LISTED]),
        "counted": summary.counted,
        "unsaid": [(*rule, count) for rule, count in summary.unsaid.items()],
    }
