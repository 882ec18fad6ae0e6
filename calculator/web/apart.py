"""Long work in a child process, so that no table's save waits for the interpreter."""

from collections.abc import Callable
from typing import TypeVar

from django.db import connection

from calculator.processes import Ended, Interrupted, Limits, run_limited
from calculator.scoring.records.stored import from_stored, to_stored
from calculator.scoring.typed import refusal
from rules import Refusal
from rules.core.messages import say

T = TypeVar("T")

TOO_MUCH = say("limit.too_much_work")


def apart(limits: Limits, work: Callable[..., T], *args: object) -> T:
    """Raises the child's `Refusal`, or one that says why it did not finish."""
    if not connection.in_atomic_block:
        connection.close()  # a pooled one is wanted by others meanwhile
    try:
        results, why_not = run_limited(limits, _result_or_why_not, work, *args)
    except Interrupted:
        raise refusal((), say("limit.interrupted")) from None
    except Ended:
        raise refusal((), TOO_MUCH) from None
    if why_not:
        raise refusal((), from_stored(why_not))
    return results[0]


def _result_or_why_not(work: Callable[..., T], *args: object) -> tuple[list[T], object]:
    try:
        return [work(*args)], None
    except Refusal as refused:
        return [], to_stored(refused.errors[0].message)
    except MemoryError:
        return [], to_stored(TOO_MUCH)
