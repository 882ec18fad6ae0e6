"""A settlement or a refusal for a terminal."""

from collections.abc import Iterable, Iterator
from itertools import starmap

from django.utils.translation import gettext as _

from calculator.scoring.records import phrases
from calculator.scoring.records.outcome import Outcome, Refused, Settled
from calculator.scoring.wording import words
from rules.core.points import write_points
from rules.core.refusal import Fault
from rules.core.settlement import SettledWin
from rules.core.tiles import write_tiles
from rules.games import GAMES
from rules.referee.readings import Reading


def as_text(outcome: Outcome) -> str:
    if isinstance(outcome, Refused):
        lines = _section(_("Cannot be settled"), map(_fault, outcome.refusal.errors))
    else:
        lines = list(_settled(outcome))
    return "\n".join(lines + _section(_("Other readings"), map(_reading, outcome.readings)))


def _section(title: str, lines: Iterable[str]) -> list[str]:
    indented = [f"  {line}" for line in lines]
    return [title, *indented] if indented else []


def _settled(outcome: Settled) -> Iterator[str]:
    settlement = outcome.settlement
    yield words(GAMES[settlement.variant].name_in(outcome.record.options))
    wins: Iterator[SettledWin] = iter(settlement.wins)
    for headline in phrases.headlines(outcome.record, settlement):
        yield headline
        if win := next(wins, None):
            yield f"  {_split(win)}"
    yield phrases.totals_text(settlement.totals)
    yield from _section(
        _("Who pays whom"), starmap(phrases.payment_text, phrases.payments(settlement))
    )
    yield from _section(_("Step by step"), _workings(outcome))
    yield from _section(
        _("Note"), (f"[{notice.clause}] {words(notice.message)}" for notice in settlement.notices)
    )


def _split(win: SettledWin) -> str:
    if not win.checked:
        return _("Settled by name: the tiles were not checked.")
    groups = [write_tiles(group.tiles) for group in win.groups]
    return " ".join(
        groups + [f"({phrases.stand_ins(win.wild, group)})" for group in win.groups if group.wilds]
    )


def _workings(outcome: Settled) -> Iterator[str]:
    for working in phrases.workings(outcome.settlement):
        yield f"{working.title} {write_points(working.amount)} · {words(working.cause)}"
        for step, change, amount in working.running:
            parts = (f"[{step.clause}]", words(step.message), change, "=", write_points(amount))
            yield "  " + " ".join(filter(None, parts))


def _reading(reading: Reading) -> str:
    result = phrases.totals_text(reading.totals) if reading.totals else _("The hand would not win.")
    return f"[{reading.clause}] {words(reading.message)} → {result}"


def _fault(fault: Fault) -> str:
    where = " ".join(filter(None, (fault.code, fault.clause, ".".join(map(str, fault.path)))))
    return f"{words(fault.message)} [{where}]"
