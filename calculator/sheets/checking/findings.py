"""What a check finds in each row."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from calculator.sheets.cells import Misread
from rules.core.messages import Message, quote
from rules.core.settlement import ZERO, Totals
from rules.referee.causes import Cause

OK, UNCHECKED, WRONG, REFUSED, UNREADABLE = ("ok", "unchecked", "wrong", "refused", "unreadable")
ASK = "ask"  # wrong, unless the sheet or the rules chosen are


class Error(NamedTuple):
    code: str
    clause: str | None
    column: str  # as the sheet heads it
    message: Message


@dataclass(slots=True)
class Finding:
    sheet: str | None
    row: int
    labels: Mapping[str, str]
    status: str = UNREADABLE
    names: tuple[str, ...] = ()
    places: tuple[int, ...] = ()  # the column of each player's figure
    paid: Totals | None = None
    due: Totals | None = None
    record: Mapping[str, Any] | None = None
    causes: tuple[Cause, ...] = ()
    errors: tuple[Error, ...] = ()
    blanks: tuple[int, ...] = ()  # in a grid of more than four players: who sat this out
    fee: Decimal = ZERO  # what the house took
    is_total: bool = False
    is_start: bool = False  # of running totals
    doubts: tuple[Message, ...] = ()  # why somebody must be asked before any debt is counted
    unsaid: tuple[str, str] | None = None  # the game and the rule that those figures hang on

    @property
    def group(self) -> str:
        in_doubt = self.is_total or self.doubts or any(cause.in_doubt for cause in self.causes)
        # What was paid must add up before it can be compared with what was due.
        is_miswritten = self.due and sum(self.paid or ())
        return ASK if self.status == WRONG and (in_doubt or is_miswritten) else self.status

    @property
    def is_problem(self) -> bool:
        return self.status not in (OK, UNCHECKED)


@contextmanager
def misreadings(finding: Finding, heading: Callable[[str], str] = quote) -> Iterator[None]:
    try:
        yield
    except Misread as misread:
        finding.errors = (Error("malformed", None, heading(misread.column), misread.message),)
