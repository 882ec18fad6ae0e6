"""An answer as a table's entry page shows it."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.utils.functional import cached_property

from calculator.ledger.rights import Action
from calculator.scoring.hand.display import Display
from calculator.scoring.hand.house_answers import as_played_in
from calculator.scoring.hand.settlement import SettlementView
from calculator.table.hand.drafts import Draft
from calculator.table.hand.typed_win import TypedWinForm, view_of
from calculator.table.visit import Visit


@dataclass(frozen=True)
class TableDisplay(Display):
    visit: Visit
    draft: Draft
    typed: TypedWinForm

    frame = "table/hand_form.html"
    actions = "table/actions.html"
    at_a_table = True

    @property
    def here(self) -> str:
        return self.visit.url("table_hand")

    @property
    def takes_figures(self) -> bool:
        return self.visit.may[Action.AGREE_FIGURES] or not self.form.house.options.prices_a_win

    @cached_property
    def shown(self) -> SettlementView | None:
        if not (settled := self.answer.settled):
            return None
        at_once = self.draft.place.at_once or f"{self.visit.state.hand_is_paid_at_once:d}"
        won = self.typed.entered()[1] if self.typed.is_used else None
        return view_of(settled.record, settled.settlement, won, at_once == "1")

    @property
    def readings(self) -> list[dict[str, Any]]:
        """A table agreed on its rules before it began."""
        return []

    @cached_property
    def rules_link(self) -> str:
        return self.form.house.rules_link

    @cached_property
    def dispute_link(self) -> str:
        hand = self.draft.query(self.form.hand_fields + self.told)
        return f"{self.visit.url('table_dispute')}?{hand.urlencode()}"

    @property
    def evening(self) -> list[Decimal]:
        """Beside an earlier hand, the totals would seem to be of its time."""
        place = self.draft.place
        return list(map(self.visit.state.total, place.seating)) if place.is_new else []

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
