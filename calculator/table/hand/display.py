"""An answer as a table's entry page shows it."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.utils.functional import cached_property

from calculator.scoring.hand.display import Display
from calculator.scoring.hand.house_answers import as_played_in
from calculator.scoring.hand.settlement import SettlementView
from calculator.table.hand.drafts import Draft
from calculator.table.hand.typed_win import TypedWinForm, TypedWinView
from calculator.table.visit import Visit
from rules.core.messages import Message, Seat


@dataclass(frozen=True)
class TableDisplay(Display):
    visit: Visit
    draft: Draft
    typed: TypedWinForm

    frame = "table/hand_form.html"
    actions = "table/actions.html"
    under_totals = "table/evening.html"
    modes = "table/modes.html"
    at_a_table = True

    @property
    def here(self) -> str:
        return self.visit.url("table_hand")

    @cached_property
    def shown(self) -> SettlementView | None:
        if not (settled := self.answer.settled) or not self.typed.is_used:
            return super().shown
        return TypedWinView(settled.record, settled.settlement, won=self.typed.entered()[1])

    @property
    def readings(self) -> list[dict[str, Any]]:
        """A table agreed on its rules before it began."""
        return []

    @cached_property
    def rules_link(self) -> str:
        return self.form.house.rules_link

    @cached_property
    def dispute_link(self) -> str:
        hand = self.draft.query(self.form.hand_fields)
        return f"{self.visit.url('table_dispute')}?{hand.urlencode()}"

    @cached_property
    def evening(self) -> list[Decimal]:
        """By seat, with the hand in play."""
        if not self.draft.is_in_play(state := self.visit.state):
            return []
        return [
            state.total(player) + (points or 0)
            for player, (_seat, _role, points) in zip(
                self.draft.place.seating, super().totals, strict=True
            )
        ]

    @cached_property
    def shows_the_evening(self) -> bool:
        """Until the hand has anything in it, the strip has tonight's totals in its place."""
        so_far = self.answer.so_far
        return bool(self.evening and so_far and not so_far.lines and self.form.winner is None)

    @property
    def totals(self) -> list[tuple[Seat, Message | None, Decimal | None]]:
        if not self.shows_the_evening:
            return super().totals
        return [(seat, None, self.evening[seat]) for seat in self.form.seats]

    @property
    def under_present_rules(self) -> str:
        """For a hand that was saved under the wrong stake or house rules."""
        draft, present = self.draft, self.visit.state.house
        if present.game is not draft.house.game or draft.place.is_new:
            return ""
        house = replace(present, seats=draft.house.seats)
        hand = as_played_in(house, self.form.hand_fields + self.typed.answers)
        query = replace(draft, house=house).query(hand)
        return "" if house.fields == draft.house.fields else f"{self.here}?{query.urlencode()}"
