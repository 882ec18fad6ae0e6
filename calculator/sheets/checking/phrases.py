"""A finding in words, and as the JSON of `suanhu audit`."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from calculator.scoring.records.as_json import Json
from calculator.scoring.wording import listed, seated, signed, words
from calculator.sheets.checking.findings import (
    ASK,
    OK,
    REFUSED,
    UNCHECKED,
    UNREADABLE,
    WRONG,
    Error,
    Finding,
)
from rules.core.messages import say
from rules.core.points import write_points
from rules.core.settlement import Totals
from rules.referee.causes import Cause, without_repeats


def group_names() -> dict[str, str]:
    return {
        WRONG: _("wrong"),
        ASK: _("to ask about"),
        REFUSED: _("not a legal hand"),
        UNREADABLE: _("unreadable"),
        UNCHECKED: _("figures only"),
        OK: _("right"),
    }


def headline(counts: Mapping[str, int], hands: int) -> str:
    figures = {"all": hands, "wrong": counts.get(WRONG, 0)}
    figures["others"] = sum(counts.get(group, 0) for group in (ASK, REFUSED, UNREADABLE))
    if not figures["all"]:
        return _("The sheet has a header, and no hands.")
    if figures["wrong"] and figures["others"]:
        return _("Of %(all)s hands, %(wrong)s paid wrongly and %(others)s to look at") % figures
    if figures["wrong"]:
        return _("Of %(all)s hands, %(wrong)s paid wrongly") % figures
    if figures["others"]:
        return _("Of %(all)s hands, %(others)s to look at") % figures
    return (
        _("Hands: %(all)s, and all are right")
        if OK in counts
        else _("Hands: %(all)s, and all add up")
    ) % figures


def where(finding: Finding) -> str:
    row = _("Row %(row)s") % {"row": finding.row}
    # Where the players run down the side, every hand is reported under the header's row.
    hand = "" if finding.places else finding.labels.get("number", "")
    return " · ".join(filter(None, (finding.sheet, row, hand)))


def figures_text(finding: Finding, figures: Totals | None) -> str:
    return listed(
        f"{name} {signed(points, '-')}"
        for name, points in zip(finding.names, figures or (), strict=False)
        if name
    )


def cause_text(cause: Cause) -> str:
    return words(say("sheet.cause", title=cause.title, how=cause.message))


def error_text(finding: Finding, error: Error) -> str:
    return words(say("sheet.error", row=finding.row, column=error.column, why=error.message))


def reasons(finding: Finding) -> list[str]:
    with seated(finding.names):
        return list(_reasons(finding))


def _reasons(finding: Finding) -> Iterator[str]:
    yield from map(words, finding.doubts)
    if finding.is_total and finding.status == WRONG:
        yield _("The total is not the sum of its hands.")
    elif finding.status == WRONG and not finding.causes and not finding.doubts:
        yield _("No single slip gives these figures.")
    for error in finding.errors:
        yield error_text(finding, error) + (f" [{error.clause}]" if error.clause else "")
    for cause in without_repeats(finding.causes):
        yield cause_text(cause) + (f" [{cause.clause}]" if cause.clause else "")


def as_json(finding: Finding) -> Json:
    """Fields may be added, never renamed or removed."""
    fields: Json = {"sheet": finding.sheet, "row": finding.row, "status": finding.status}
    for name, figures in (("due", finding.due), ("paid", finding.paid)):
        fields[name] = list(map(write_points, figures)) if figures else None
    with seated(finding.names):
        fields["causes"] = [
            {
                "code": cause.code,
                "clause": cause.clause,
                "text": cause_text(cause),
                "in_doubt": cause.in_doubt,
            }
            for cause in finding.causes
        ]
        if finding.doubts:
            fields["doubts"] = list(map(words, finding.doubts))
        if finding.errors:
            fields["errors"] = [
                {
                    "code": error.code,
                    "clause": error.clause,
                    "column": error.column,
                    "text": error_text(finding, error),
                }
                for error in finding.errors
            ]
    return fields
