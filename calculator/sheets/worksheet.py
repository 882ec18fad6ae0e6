"""A worksheet as rows of text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rules.core.messages import Message

Cells = Sequence[str]
Row = tuple[int, Cells]  # with the number that a spreadsheet program shows


@dataclass
class Worksheet:
    name: str | None  # None for text
    rows: list[Row]
    is_hidden: bool = False
    left_out: list[Message] = field(default_factory=list)  # its parts that could not be read

    @property
    def title(self) -> tuple[str | None, str]:
        """Its name and its first cell."""
        return self.name, cell_at(self.rows[0][1], 0) if self.rows else ""


def cell_at(cells: Cells, index: int) -> str:
    return cells[index] if index < len(cells) else ""


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def row_spacing(rows: Sequence[Row]) -> int:
    """It is 2 where a row is left empty after every row. Anything wider is a gap."""
    return min((b - a for (a, _), (b, _) in pairwise(rows)), default=1)
