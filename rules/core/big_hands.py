"""大胡 that a house lists itself, in a game that is a price list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any

from pydantic import (
    Field,
    GetCoreSchemaHandler,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic_core import CoreSchema

from rules.core.additions import OwnName, list_faults, repeat_faults, unknown_name
from rules.core.messages import Message, Unreadable, say
from rules.core.options import Option
from rules.core.parts import Part, Price, between
from rules.core.refusal import Fault, Path, malformed

PLAIN = "plain"  # the win that is on no row
MOST_ROWS = 24
MOST_TIMES = 4  # that one row counts in one win
MOST_SPELLED_OUT = 3  # a longer list is summed up


class BigHand(Part):
    name: OwnName
    price: Price
    on_discard: Price | None = None
    most: Annotated[int, between(1, MOST_TIMES)] = 1
    needs: OwnName | None = Field(None, alias="with")

    @field_validator("price", "on_discard", "most", "needs", mode="wrap")
    @classmethod
    def _name_the_row(
        cls, value: object, read: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> object:
        try:
            return read(value)
        except ValidationError as error:
            why = error.errors()[0]["ctx"]["error"].message
            name = info.data.get("name", "…")
            raise Unreadable(say("big_hands.in_row", name=name, why=why)) from None

    @property
    def data(self) -> dict[str, object]:
        given = {"name": self.name, "price": self.price, "on_discard": self.on_discard}
        given |= {"most": self.most if self.most > 1 else None, "with": self.needs}
        return {field: value for field, value in given.items() if value is not None}

    def price_on(self, a_discard: bool) -> Decimal:
        return self.on_discard if a_discard and self.on_discard is not None else self.price


@dataclass(frozen=True, eq=False)
class BigHands(Option):
    """The option that holds the whole list."""

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        """Each row is read by itself, so that a fault has its row's place."""
        return handler(source)

    def describe(self, value: Any) -> Message:
        if not value:
            return say("big_hands.none")
        if len(value) <= MOST_SPELLED_OUT:
            rows = tuple(say("option.figure", name=row.name, figure=row.price) for row in value)
            return say("big_hands.listed", rows=rows)
        low, high = min(row.price for row in value), max(row.price for row in value)
        if low == high:
            return say("big_hands.alike", count=len(value), figure=low)
        return say("big_hands.between", count=len(value), low=low, high=high)


def row_faults(path: Path, rows: Sequence[BigHand]) -> Iterator[Fault]:
    names = [row.name for row in rows]
    yield from list_faults(path, names, MOST_ROWS)
    yield from repeat_faults(path, names)
    for index, row in enumerate(rows):
        if row.name == PLAIN:
            yield malformed((*path, index, "name"), say("big_hands.name_taken", name=PLAIN))
        if row.needs is not None and (row.needs == row.name or row.needs not in names):
            message = say("big_hands.needs_no_row", name=row.name, other=row.needs)
            yield malformed((*path, index, "with"), message)


def declared_faults(path: Path, names: Sequence[str], rows: Sequence[BigHand]) -> Iterator[Fault]:
    if not names or (PLAIN in names and names[1:]):
        yield malformed(path, say("big_hands.plain_or_big"))
        return
    by_name = {row.name: row for row in rows}
    for name, count in Counter(name for name in names if name != PLAIN).items():
        at = (*path, names.index(name))
        if not (row := by_name.get(name)):
            yield malformed(at, unknown_name(name, list(by_name)))
        elif count > row.most:
            yield malformed(at, say("big_hands.too_often", name=name, most=row.most))
        elif row.needs is not None and row.needs not in names:
            yield malformed(at, say("big_hands.needs", name=name, other=row.needs))
