"""A table of figures alone, once its shape is known."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from calculator.sheets.shape.roles import HAND
from calculator.sheets.shape.stretches import Stretch
from rules.core.messages import Message

START = "start"  # of running totals


class Line(NamedTuple):
    """A hand or a total: a row, a column or a group of rows, by the layout."""

    number: int  # the row that it is reported under
    role: str
    names: tuple[str, ...]
    texts: tuple[str, ...]
    labels: Mapping[str, str]


@dataclass
class Grid:
    stretch: Stretch
    layout: str
    lines: list[Line] = field(default_factory=list)
    # The roles of the stretch's own columns and rows, as a preview shows them.
    columns: dict[int, str] = field(default_factory=dict)
    rows: dict[int, str] = field(default_factory=dict)
    unsure: set[int] = field(default_factory=set)  # the lines that may be hands or totals
    places: tuple[int, ...] = ()  # each player's column, where they have one
    header_rows: int = 1
    is_running: bool = False
    adds_up: bool = False  # in over half its hands
    fit: float = 0  # the share of the stretch's figures that are in hands which add up
    assumed: list[Message] = field(default_factory=list)
    rivals: list[Message] = field(default_factory=list)  # each names two likely readings

    @property
    def hands(self) -> list[Line]:
        return [line for line in self.lines if line.role == HAND]
