"""The house-rules form as rows for its template."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from calculator.scoring.house.additions import LISTS, Slot
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import PRICE_PREFIX, House, spell
from calculator.scoring.house.price_list import ListCard
from calculator.scoring.house.worked import Worked, WorkedHands
from rules.core.additions import MOST_NAMED
from rules.core.big_hands import BigHands
from rules.core.messages import Message
from rules.core.options import Choice, Figure, Option, Title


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
    worked: Worked | None = None
    is_changed: bool = False
    answers: list[Tick] = field(default_factory=list)
    figure: Figure | None = None
    text: Title | None = None
    disputed: bool = False


@dataclass(frozen=True)
class AdditionRow:
    """One of the house's own extras or payments, as it was typed, or a free row for one."""

    slot: Slot
    typed: str
    is_second_kind: bool
    figure: str
    errors: list[str]
    worked: Worked | None

    default = None

    @property
    def name(self) -> str:
        return self.slot.name_field


def rows_context(form: HouseForm) -> dict[str, Any]:
    """What `scoring/house/parts.html` needs. The options that most tables set come apart."""
    game, house = form.game, form.house
    hands = WorkedHands(house)
    rows = {row.name: row for row in _option_rows(form, house, hands)}
    prices = list(_price_rows(form, house, hands))
    own = {id: list(_addition_rows(form, house, hands, id)) for id in LISTS}
    context: dict[str, Any] = {
        "game": game,
        "form": form,
        "house": house,
        "most_named": MOST_NAMED,
        **own,
    }
    context["every_row"] = [*rows.values(), *prices, *own["extras"], *own["payments"]]
    if game.price_list:
        context["list_card"] = card = ListCard(form, {x.name: x for x in context["every_row"]})
        context["every_row"] += card.big_hands
        rows = {name: row for name, row in rows.items() if name not in card.fields}
        prices = [row for row in prices if row.name not in card.fields]
    return context | {
        "agreed_first": [rows.pop(id) for id in game.agreed_first],
        "side_stakes": rows.pop("side_stakes"),
        "presets": {
            id: [preset for preset in game.presets if preset.kind in kinds]
            for id, (_prefix, kinds) in LISTS.items()
        },
        "often_set": [rows.pop(id) for id in (*game.often_set, "multiplier") if id in rows],
        "options": list(rows.values()),
        "options_differ": any(row.is_changed or row.errors for row in rows.values()),
        "prices": prices,
        "prices_differ": any(row.is_changed or row.errors for row in prices),
    }


def _option_rows(form: HouseForm, house: House, hands: WorkedHands) -> Iterator[OptionRow]:
    for id, option in house.options.declared().items():
        if isinstance(option, BigHands):
            continue
        yield OptionRow(
            id,
            option.title,
            option.clause,
            form.query.get(id, ""),
            _errors(form, id),
            default=house.options.default(id),
            worked=hands.for_option(id, option.clause) if id in house.changed_rules else None,
            is_changed=id in house.changed,
            answers=list(_answers(house, id, option)),
            figure=option if isinstance(option, Figure) else None,
            text=option if isinstance(option, Title) else None,
            disputed=isinstance(option, Choice) and option.disputed,
        )


def _price_rows(form: HouseForm, house: House, hands: WorkedHands) -> Iterator[OptionRow]:
    disputed = {price.id for price in house.options.disputed_prices()}
    for id, priced in house.game.prices.items():
        name, is_changed = PRICE_PREFIX + id, id in house.changed_prices
        yield OptionRow(
            name,
            priced.name,
            priced.clause,
            form.query.get(name, ""),
            _errors(form, name),
            default=house.options.printed_prices()[id],
            worked=hands.for_option(id, priced.clause) if is_changed else None,
            is_changed=is_changed,
            disputed=id in disputed,
        )


def _addition_rows(
    form: HouseForm, house: House, hands: WorkedHands, list_id: str
) -> Iterator[AdditionRow]:
    """A row past the most that a house may have is shown too, so that it can be taken off."""
    slots = {Slot(list_id, number + 1) for number in range(MOST_NAMED)}
    slots |= {slot for slot in form.slots if slot.list_id == list_id}
    accepted = iter(house.options.additions[list_id])
    for slot in sorted(slots):
        errors = _errors(form, slot.name_field, slot.kind_field, slot.figure_field)
        name = form.query.get(slot.name_field, "")
        yield AdditionRow(
            slot,
            name,
            form.query.get(slot.kind_field) == slot.kinds[1],
            form.query.get(slot.figure_field, ""),
            errors,
            hands.for_addition(next(accepted)) if name.strip() and not errors else None,
        )


def _errors(form: HouseForm, *fields: str) -> list[str]:
    return [str(error) for name in fields for error in form.errors.get(name, ())]


def _answers(house: House, id: str, option: Option) -> Iterator[Tick]:
    if isinstance(option, Choice):
        for answer, message in option.answers.items():
            value = "" if answer == house.options.default(id) else spell(answer)
            yield Tick(value, message, answer == house.option(id))
