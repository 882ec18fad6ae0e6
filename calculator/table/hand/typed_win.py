"""Entering a win by its figure, and showing one that was."""

from dataclasses import dataclass, field
from decimal import Decimal

from django import forms
from django.utils.translation import gettext as _

import rules
from calculator.ledger.entries import Revision, record_of, settlement_of
from calculator.scoring.fields import FigureField
from calculator.scoring.hand.answer import Answer, answer_to
from calculator.scoring.hand.form import Contradiction, HandForm, Unanswered
from calculator.scoring.hand.settlement import WON, SettlementView
from calculator.scoring.links import Fields
from calculator.scoring.records import phrases
from calculator.scoring.records.outcome import Settled
from calculator.scoring.typed import Json, read_agreed
from calculator.scoring.wording import words
from rules import Record, Refusal, Settlement
from rules.core.messages import Message, Seat, Unreadable
from rules.core.points import write_points
from rules.core.record import Win
from rules.games import GAMES
from rules.pricing import TYPED_FIGURE, settle_by_figure


class TypedWinForm(forms.Form):
    """What `m=points` adds to a hand's form. `each` stands in where no payer has a figure."""

    usual_figures = ("2", "4", "5", "6", "8", "10", "16")

    def __init__(self, hand: HandForm) -> None:
        super().__init__(hand.query)
        self.hand = hand
        names = ("each", "other", *(f"pays{seat}" for seat in hand.seats))
        self.fields |= {name: FigureField(required=False) for name in names}
        self.is_valid()

    @property
    def is_used(self) -> bool:
        hand = self.hand
        is_typed = hand.query.get("m") == "points" or not hand.house.options.prices_a_win
        return is_typed and hand.winner is not None

    @property
    def payers(self) -> list[tuple[Seat, forms.BoundField]]:
        return [(seat, self[f"pays{seat}"]) for seat in self.hand.seats]

    @property
    def answers(self) -> Fields:
        return [(name, value) for name, value in self.cleaned_data.items() if value]

    def entered(self) -> tuple[Json, Json]:
        """The record, and what was won. Raises `Unanswered` or `Contradiction`."""
        hand = self.hand
        won = {"seat": hand.winner, **hand.way()}
        if hand.feeder == hand.winner:
            raise Contradiction("by", _("That answer does not fit this table. Choose again."))
        record = hand.unfinished()
        # The figure covers the side stakes, and a win at the deal has no laid sets.
        record["events"] = record["events"] if hand.game.ways[won["by"]].has_tile else []
        return record, won | {"pays": self._pays()}

    def _pays(self) -> list[str]:
        hand, given = self.hand, self.cleaned_data
        typed = [given.get(f"pays{seat}") if seat != hand.winner else "" for seat in hand.seats]
        if not any(typed):
            each = given.get("other") or given.get("each")
            typed = [each if self._pays_by_default(seat) else "" for seat in hand.seats]
        amounts = [_read_figure(text or "0") for text in typed]
        if not any(amounts):
            raise Unanswered(_("How much is paid?"))
        return list(map(write_points, amounts))

    def _pays_by_default(self, seat: int) -> bool:
        hand = self.hand
        return seat != hand.winner and (hand.everyone_pays or hand.feeder in (None, seat))

    def answer(self) -> Answer:
        return answer_to(self.hand, self._settled)

    def _settled(self) -> Answer:
        data, won = self.entered()
        try:
            record = rules.parse(data)
            settlement = settle_by_figure(record, won["seat"], list(map(Decimal, won["pays"])))
        except Refusal as refusal:
            fault = refusal.errors[0]
            raise Contradiction(self.hand.place_of(fault.path), words(fault.message)) from None
        return Answer(settled=Settled(record, settlement, ()))


def _read_figure(text: str) -> Decimal:
    """A payer's figure is often written with its minus, which says nothing new."""
    try:
        return abs(read_agreed(text))
    except Unreadable as error:
        raise Contradiction("each", words(error.message)) from None


def typed_answers(won: Json) -> Fields:
    by = won["from"] if "from" in won else {"self_draw": "self"}.get(won["by"], won["by"])
    pays = ((f"pays{seat}", figure) for seat, figure in enumerate(won["pays"]) if figure != "0")
    figures = set(won["pays"]) - {"0"}
    field = "each" if figures <= set(TypedWinForm.usual_figures) else "other"
    each = [(field, figures.pop())] if len(figures) == 1 else []
    return [("w", str(won["seat"])), ("by", str(by)), ("m", "points"), *each, *pays]


def typed_headline(record: Record, won: Json) -> str:
    win = Win.model_construct(seat=won["seat"], by=won["by"], feeder=won.get("from"))
    way = phrases.way_of(record.variant, win)
    if record.options.prices_a_win:
        return phrases.headline(win.seat, words(TYPED_FIGURE), (way,))
    return _("%(seat)s won (%(how)s)") % {"seat": words(Seat(win.seat)), "how": words(way)}


@dataclass(frozen=True)
class TypedWinView(SettlementView):
    won: Json = field(default_factory=dict)

    @property
    def title(self) -> str:
        return typed_headline(self.record, self.won)

    @property
    def roles(self) -> dict[int | None, Message]:
        role = GAMES[self.record.variant].ways[self.won["by"]].role
        return ({self.won["from"]: role} if role else {}) | {self.won["seat"]: WON}


def view_of(
    record: Record, settlement: Settlement, won: Json | None, at_once: bool
) -> SettlementView:
    if won:
        return TypedWinView(record, settlement, is_paid_at_once=at_once, won=won)
    return SettlementView(record, settlement, is_paid_at_once=at_once)


def view_of_saved(hand: Revision) -> SettlementView:
    return view_of(record_of(hand), settlement_of(hand), hand.won, hand.paid_at_once)
