"""The extras (H3) and payments (H4) that a house names itself, as a record holds them."""

import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Annotated, ClassVar, Self

from pydantic import PlainValidator, model_validator

from rules.core.messages import Message, Unreadable, quote, say
from rules.core.parts import Part, Price, between
from rules.core.refusal import Fault, Path, malformed

LONGEST_NAME = 12
MOST_NAMED = 8  # of a house's extras, and of its payments
MOST_PAYMENTS = 16  # in one hand
LONGEST_LIST = 100  # up to this many are read, so that a refusal can name the one too many

_FILLER = "\u3164"  # a letter that shows nothing
# Two that no spreadsheet can hold, and those that would turn round the text beside a name.
_UNFIT = "\ufffe\uffff\u202a\u202b\u202d\u202e\u2066\u2067\u2068"


def read_name(value: object) -> str:
    """A house's own text. It is kept as typed, but for the spaces around its words."""
    if not isinstance(value, str):
        raise Unreadable(say("format.wrong_type", value=quote(value)))
    name = " ".join(value.split())
    if all(unicodedata.category(char) in ("Cf", "Zs") or char == _FILLER for char in name):
        raise Unreadable(say("house.no_name"))
    if len(name) > LONGEST_NAME:
        raise Unreadable(say("table.text_too_long", text=quote(name), most=LONGEST_NAME))
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in _UNFIT for char in name):
        raise Unreadable(say("table.odd_character", text=quote(name)))
    return name


OwnName = Annotated[str, PlainValidator(read_name)]


def as_typed(name: str) -> Message:
    return say("house.own_name", name=name)


class Addition(Part):
    """A name with a figure, which is of one of two kinds."""

    kinds: ClassVar[tuple[str, str]]

    name: OwnName

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in self.kinds) != 1:
            raise Unreadable(say("house.one_kind", name=self.name, kinds=self.kinds))
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in self.kinds if getattr(self, kind) is not None)

    @property
    def figure(self) -> Decimal:
        return Decimal(getattr(self, self.kind))

    @property
    def data(self) -> dict[str, object]:
        return {"name": self.name, self.kind: getattr(self, self.kind)}

    @property
    def terms(self) -> Message:
        """What it does, such as ×2."""
        raise NotImplementedError

    @property
    def description(self) -> Message:
        return say("option.figure", name=self.name, figure=self.terms)


class Extra(Addition):
    """名堂: something that a win can earn."""

    kinds = ("times", "add")

    times: Annotated[int, between(2, 16)] | None = None
    add: Price | None = None

    @property
    def terms(self) -> Message:
        if self.times:
            return say("house.times", figure=self.figure)
        return say("house.add", figure=self.figure)


class HousePayment(Addition):
    """Something that a seat pays or collects, whoever wins."""

    kinds = ("pays", "collects")

    pays: Price | None = None
    collects: Price | None = None

    @property
    def terms(self) -> Message:
        if self.collects is None:
            return say("house.pays", figure=self.figure)
        return say("house.collects", figure=self.figure)


def list_faults(path: Path, names: Sequence[str], most: int) -> Iterator[Fault]:
    for index, name in enumerate(names[most:], start=most):
        yield malformed((*path, index), say("house.one_too_many", name=name, most=most))


def repeat_faults(path: Path, names: Sequence[str]) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if name in names[:index]:
            yield malformed((*path, index), say("house.named_twice", name=name))


def unknown_name(name: str, known: Sequence[str]) -> Message:
    if known:
        return say("house.not_one_of", name=name, known=tuple(known))
    return say("house.has_none", name=name)
