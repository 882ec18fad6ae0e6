"""The house-rules form as rows for its template."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import PRICE_PREFIX, House, spell
from rules.core.messages import Message
from rules.core.options import Choice, Figure, Option


@dataclass(frozen=True)
class Tick:
    value: str  # empty for the default, which keeps it out of the link
    message: Message
    chosen: bool


@dataclass(frozen=True)
class OptionRow:
    name: str
    title: Message
    clause: str
    typed: str
    errors: list[str]
    default: object = None
    answers: list[Tick] = field(default_factory=list)
    figure: Figure | None = None
    disputed: bool = False


def rows_context(form: HouseForm) -> dict[str, Any]:
    """What `house/parts.html` needs. The options that a table must agree on come apart."""
    house, rows = form.house, list(option_rows(form, form.house))
    return {
        "game": form.game,
        "form": form,
        "house": house,
        "stakes": [row for row in rows if row.name in form.game.agreed_first],
        "options": [row for row in rows if row.name not in form.game.agreed_first],
        "prices": list(price_rows(form, house)),
    }


def option_rows(form: HouseForm, house: House) -> Iterator[OptionRow]:
    for id, option in house.options.declared().items():
        yield OptionRow(
            id,
            option.title,
            option.clause,
            *_typed(form, id),
            default=house.options.default(id),
            answers=list(_answers(house, id, option)),
            figure=option if isinstance(option, Figure) else None,
            disputed=isinstance(option, Choice) and option.disputed,
        )


def price_rows(form: HouseForm, house: House) -> Iterator[OptionRow]:
    disputed = {price.id for price in house.options.disputed_prices()}
    for id, priced in house.game.prices.items():
        name, printed = PRICE_PREFIX + id, house.options.printed_prices()[id]
        yield OptionRow(
            name, priced.name, priced.clause, *_typed(form, name), printed, disputed=id in disputed
        )


def _typed(form: HouseForm, name: str) -> tuple[str, list[str]]:
    return form.query.get(name, ""), [str(error) for error in form.errors.get(name, ())]


def _answers(house: House, id: str, option: Option) -> Iterator[Tick]:
    if isinstance(option, Choice):
        for answer, message in option.answers.items():
            value = "" if answer == house.options.default(id) else spell(answer)
            yield Tick(value, message, answer == house.option(id))
