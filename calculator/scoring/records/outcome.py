"""A record's data taken through the rules: what every way in does first."""

from dataclasses import dataclass
from typing import Any

import rules
from rules import Record, Refusal, Settlement
from rules.referee.readings import Reading, readings_beside


@dataclass(frozen=True)
class Settled:
    record: Record
    settlement: Settlement
    readings: tuple[Reading, ...]


@dataclass(frozen=True)
class Refused:
    refusal: Refusal
    readings: tuple[Reading, ...] = ()
    record: Record | None = None  # unless it is malformed


Outcome = Settled | Refused


def outcome_of(data: Any) -> Outcome:
    """`data` may already be a refusal, where it could not even be decoded."""
    if isinstance(data, Refusal):
        return Refused(data)
    try:
        record = rules.parse(data)
    except Refusal as refusal:
        return Refused(refusal)
    try:
        settlement = rules.settle(record)
    except Refusal as refusal:
        return Refused(refusal, rules.readings(record), record)
    return Settled(record, settlement, readings_beside(record, settlement.totals))
