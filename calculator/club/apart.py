"""A club's long work, in a child process, so that no table's save waits for the interpreter."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db import connection
from django.utils.translation import gettext as _

from calculator.processes import Ended, Limits, run_limited
from calculator.scoring.records.stored import from_stored, to_stored
from calculator.scoring.typed import refusal
from calculator.web.confirmation import NotSaved
from rules import Refusal

T = TypeVar("T")

LIMITS = Limits("club", at_once=1, megabytes=380, seconds=10 * 60)


def apart(is_long: bool, work: Callable[..., T], *args: object) -> T:
    """A `Refusal` of the child's is raised here."""
    if not is_long:
        return work(*args)
    connection.close()  # a pooled one is wanted by others meanwhile
    try:
        result, why_not = run_limited(LIMITS, _result_or_why_not, work, *args)
    except Ended:
        raise NotSaved(_("That was too much work to finish, and nothing was added."), 422) from None
    if why_not:
        raise refusal((), from_stored(why_not))
    return result  # type: ignore[no-any-return]


def _result_or_why_not(work: Callable[..., object], *args: object) -> tuple[Any, object]:
    try:
        return work(*args), None
    except Refusal as refused:
        return None, to_stored(refused.errors[0].message)
