"""House rules. A game declares each once, on its field, and pages and readings come from that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, GetCoreSchemaHandler, StrictStr
from pydantic_core import CoreSchema, core_schema

from rules.core.additions import LONGEST_LIST, Addition, Extra, HousePayment, read_name
from rules.core.messages import Message, Unreadable, quote, say
from rules.core.parts import Part, Price
from rules.core.points import CENT, MOST_POINTS, read_number, read_points


@dataclass(frozen=True, eq=False)
class Option:
    clause: str
    title: Message

    def read(self, value: object) -> object:
        raise NotImplementedError

    def describe(self, value: Any) -> Message:
        return say("option.figure", name=self.title, figure=value)

    def __get_pydantic_core_schema__(
        self, source: object, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)


@dataclass(frozen=True, eq=False)
class Choice(Option):
    """An option with listed values. A disputed one has two: the default and the alternative."""

    answers: Mapping[Any, Message]
    disputed: bool = False
    all_printed: bool = False  # every answer is in the published rules
    like_forgetting: tuple[object, ...] = ()  # answers that only switch the rule off
    custom: bool = False  # a house's addition, which no reading of the published rules gives

    def read(self, value: object) -> object:
        for answer in self.answers:
            given = read_number(value) if isinstance(answer, Decimal) else value
            # True == 1 in Python, but not in a record.
            if type(given) is type(answer) and given == answer:
                return answer
        allowed = tuple(quote(answer) for answer in self.answers)
        raise Unreadable(say("format.not_one_of", value=quote(value), allowed=allowed))

    def describe(self, value: Any) -> Message:
        return self.answers[value]


def custom(clause: str, title: Message, no: Message, yes: Message) -> Choice:
    return Choice(clause, title, {False: no, True: yes}, custom=True)


def side_stakes_called(name: Message) -> Choice:
    """Whether pages ask for them. A record's side stakes are paid either way."""
    return custom(
        "H2", name, say("house.side_stakes.no", name=name), say("house.side_stakes.yes", name=name)
    )


AfterDraw = Annotated[
    str,
    Choice(
        "H5",
        say("H5.title"),
        {"stays": say("house.after_draw.stays"), "next": say("house.after_draw.next")},
        custom=True,
    ),
]


def disputed(clause: str, title: Message, no: Message, yes: Message) -> Choice:
    return Choice(clause, title, {False: no, True: yes}, disputed=True)


@dataclass(frozen=True, eq=False)
class Figure(Option):
    """An option that is a number. It may be null if it is `optional`, or can be `unlimited`."""

    hint: Message
    most: int = MOST_POINTS
    unlimited: Message | None = None
    least: Decimal = CENT
    optional: bool = False

    def read(self, value: object) -> Decimal | None:
        if value is None and (self.unlimited or self.optional):
            return None
        return read_points(value, self.least, self.most)

    def describe(self, value: Any) -> Message:
        return self.unlimited if self.unlimited and value is None else super().describe(value)


@dataclass(frozen=True, eq=False)
class Title(Option):
    """What a house calls its game, if not by the game's own name."""

    hint: Message

    def read(self, value: object) -> str | None:
        return None if value is None else read_name(value)


@dataclass(frozen=True)
class DisputedPrice:
    id: str
    alternative: Decimal


class Prices(Mapping[str, Decimal]):
    """A mapping that, like the rest of a record, cannot be changed and can be hashed."""

    def __init__(self, prices: Mapping[str, Decimal] | None = None) -> None:
        self._prices = dict(prices or {})

    def __getitem__(self, id: str) -> Decimal:
        return self._prices[id]

    def get(self, id: str, default: Any = None) -> Any:
        return self._prices.get(id, default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._prices)

    def __len__(self) -> int:
        return len(self._prices)

    def __hash__(self) -> int:
        return hash(frozenset(self._prices.items()))


def merged(options: Mapping[str, Any], patch: Mapping[str, Any]) -> dict[str, Any]:
    """`options` with a reading's patch, whose `values` are merged by id."""
    values = Prices({**options.get("values", {}), **patch.get("values", {})})
    return {**options, **patch, "values": values}


class Options(Part):
    multiplier: Annotated[
        Decimal, Figure("H1", say("option.multiplier"), say("option.multiplier.hint"), most=100)
    ] = Decimal(1)
    values: Annotated[Mapping[StrictStr, Price], AfterValidator(Prices)] = Field(
        default_factory=Prices
    )
    side_stakes: Annotated[bool, side_stakes_called(say("house.piao"))] = False
    extras: tuple[Extra, ...] = Field(default=(), max_length=LONGEST_LIST)
    payments: tuple[HousePayment, ...] = Field(default=(), max_length=LONGEST_LIST)
    after_draw: AfterDraw = "stays"

    @property
    def side_stake_name(self) -> Message:
        return self.declared()["side_stakes"].title

    @property
    def additions(self) -> dict[str, Sequence[Addition]]:
        """The two lists that a house names itself, by their ids."""
        return {"extras": self.extras, "payments": self.payments}

    @classmethod
    def declared(cls) -> dict[str, Option]:
        """The game's own options, and then those of every game."""
        fields = sorted(cls.model_fields.items(), key=lambda item: item[0] in Options.model_fields)
        return {id: note for id, f in fields for note in f.metadata if isinstance(note, Option)}

    def default(self, id: str) -> object:
        """An option's default, which may hang on the others, as a cap does on the stake."""
        field = type(self).model_fields[id]
        return field.get_default(call_default_factory=True, validated_data=dict(self))

    def describe(self, id: str) -> Message:
        return self.declared()[id].describe(getattr(self, id))

    def patched(self, patch: Mapping[str, Any]) -> Self:
        return self.model_validate(merged(self.given(), patch))

    def without(self, *ids: str) -> Self:
        """With these options and prices back at their defaults."""
        given = {id: value for id, value in self.given().items() if id not in ids}
        values = {id: price for id, price in self.values.items() if id not in ids}
        return self.model_validate(given | {"values": values})

    def given(self) -> dict[str, Any]:
        """The options that were set, as a record's data."""
        values = {id: getattr(self, id) for id in sorted(self.model_fields_set)}
        lists = {id: rows for id, rows in values.items() if isinstance(rows, tuple)}
        return values | {id: [row.data for row in rows] for id, rows in lists.items()}

    @property
    def prices_a_win(self) -> bool:
        """A house that does not is 只记分: its players give each win's figure themselves."""
        return True

    def plays(self, id: str) -> bool:
        """Whether an option or a price means anything in this house, and so is worth showing."""
        return True

    def while_in_play(self) -> Self:
        """Without any rule that holds only once a hand has been drawn."""
        return self

    def printed_prices(self) -> Mapping[str, Decimal]:
        """The rulebook's prices, before `values`."""
        raise NotImplementedError

    def disputed_prices(self) -> tuple[DisputedPrice, ...]:
        return ()

    def price(self, id: str) -> Decimal:
        own = self.values.get(id)
        return self.printed_prices()[id] if own is None else own
