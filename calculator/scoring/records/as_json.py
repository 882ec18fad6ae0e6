"""The public JSON of a settlement or a refusal. Fields may be added, never renamed or removed."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from calculator.scoring.records.outcome import Outcome, Refused
from calculator.scoring.wording import words
from rules.core.points import write_points
from rules.core.refusal import Fault
from rules.core.settlement import Line, SettledWin, Step
from rules.core.tiles import write_tiles
from rules.referee.readings import Reading

Json = dict[str, object]


def as_json(outcome: Outcome) -> Json:
    readings = [_reading(reading) for reading in outcome.readings]
    if isinstance(outcome, Refused):
        return {"errors": [_error(fault) for fault in outcome.refusal.errors], "readings": readings}
    settlement = outcome.settlement
    return {
        "variant": settlement.variant,
        "totals": exact(settlement.totals),
        "lines": [_line(line) for line in settlement.lines],
        "wins": [_win(win) for win in settlement.wins],
        "notices": [
            {"code": notice.code, "clause": notice.clause, "text": words(notice.message)}
            for notice in settlement.notices
        ],
        "readings": readings,
        "next": {"dealer": settlement.next.dealer, "streak": settlement.next.streak},
    }


def exact(value: object) -> Any:
    """Data for JSON, with points as strings wherever they are."""
    if isinstance(value, Decimal):
        return (
            write_points(value) if value.is_finite() and abs(value.adjusted()) < 28 else str(value)
        )
    if isinstance(value, Mapping):
        return {key: exact(item) for key, item in value.items()}
    return [exact(item) for item in value] if isinstance(value, list | tuple) else value


def _line(line: Line) -> Json:
    return {
        "payer": line.payer,
        "payee": line.payee,
        "amount": write_points(line.amount),
        "text": words(line.cause),
        "steps": [_step(step) for step in line.steps],
    }


def _step(step: Step) -> Json:
    value = write_points(step.value)
    return {"op": step.op, "value": value, "clause": step.clause, "text": words(step.message)}


def _win(win: SettledWin) -> Json:
    fields: Json = {
        "seat": win.seat,
        "hands": list(win.hands),
        "checked": win.checked,
        "groups": [write_tiles(group.tiles) for group in win.groups],
    }
    if win.soft is not None:
        fields |= {"soft": win.soft, "wilds": [str(face) for face in win.wilds]}
    return fields


def _reading(reading: Reading) -> Json:
    return {
        "options": exact(reading.options),
        "totals": exact(reading.totals),
        "clause": reading.clause,
        "text": words(reading.message),
    }


def _error(fault: Fault) -> Json:
    path = list(fault.path)
    return {"code": fault.code, "clause": fault.clause, "path": path, "text": words(fault.message)}
