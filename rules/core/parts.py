"""What the parts of a record are made of."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, PlainValidator

from rules.core.messages import Unreadable, quote, say
from rules.core.points import read_points


class Part(BaseModel):
    """Any part of a record."""

    model_config = ConfigDict(frozen=True, extra="forbid")


Price = Annotated[Decimal, PlainValidator(lambda value: read_points(value))]


def whole_number(value: object, least: int, most: int) -> int:
    if type(value) is not int:
        raise Unreadable(say("format.not_whole", value=quote(value)))
    if not least <= value <= most:
        raise Unreadable(say("format.out_of_range", value=quote(value), least=least, most=most))
    return value


def between(least: int, most: int) -> PlainValidator:
    return PlainValidator(lambda value: whole_number(value, least, most))
