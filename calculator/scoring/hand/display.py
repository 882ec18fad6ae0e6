"""An answer as the calculator's templates show it."""

from dataclasses import dataclass
from decimal import Decimal
from secrets import token_hex
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.scoring.hand.answer import Answer
from calculator.scoring.hand.claim import Claim
from calculator.scoring.hand.dues import dues
from calculator.scoring.hand.events import source_text
from calculator.scoring.hand.form import HandForm
from calculator.scoring.hand.settlement import SettlementView, TemplateData, reading_row
from calculator.scoring.house.memory import are_own_rules, has_other_rules
from calculator.scoring.links import VERSION, Fields, absolute, link
from calculator.scoring.live import is_partial, target_of
from calculator.scoring.records import phrases
from calculator.scoring.wording import words
from rules import Settlement
from rules.core.messages import Message, Seat
from rules.core.refusal import Fault
from rules.core.settlement import ZERO
from rules.referee.readings import Reading
from rules.referee.waits import Wait

RESULT_CARDS = "result-cards"  # the id of their place on the page
ARGUMENTS = ("win", "paid")
ROOM_FOR_A_PROMPT = 48  # letters, under the totals


@dataclass(frozen=True)
class Display:
    request: HttpRequest
    form: HandForm
    answer: Answer

    # A table has its own.
    frame = "scoring/hand/page.html"
    actions = "scoring/hand/actions.html"
    under_totals = ""
    modes = "scoring/hand/mode.html"
    at_a_table = False

    @property
    def here(self) -> str:
        return reverse("calculator", args=[self.form.game])

    @cached_property
    def settlement(self) -> Settlement | None:
        return self.answer.settled.settlement if self.answer.settled else None

    @cached_property
    def shown(self) -> SettlementView | None:
        settled = self.answer.settled
        return SettlementView(settled.record, settled.settlement) if settled else None

    @property
    def totals(self) -> list[tuple[Seat, Message | None, Decimal | None]]:
        """Each seat's role and total. A refused hand has no totals."""
        known, roles = self.settlement or self.answer.so_far, self.shown.roles if self.shown else {}
        return [
            (seat, roles.get(seat), known.totals[seat] if known else None)
            for seat in self.form.seats
        ]

    @property
    def prompt_is_long(self) -> bool:
        """Whether it needs the totals' room too. A Chinese character is as wide as two letters."""
        said = self.answer
        text = said.question or "".join(objection.text for objection in said.objections[:1])
        return len(text) + sum(not char.isascii() for char in text) > ROOM_FOR_A_PROMPT

    @property
    def dues(self) -> dict[str, str]:
        so_far = self.answer.so_far
        return dues(self.form, so_far) if so_far and self.form.winner is None else {}

    @cached_property
    def borrowed_rules(self) -> str:
        """Whose rules these are, where the phone has others or they came with an example."""
        if self._example and not self._are_own_rules:
            return _("These are the example’s rules, and not yours.")
        if has_other_rules(self.request, self.form.house):
            return _("These rules came with the link, and are not yours.")
        return ""

    @property
    def under_own_rules(self) -> str:
        """A link with no version is settled by the phone's own rules."""
        return self.here if self._example else f"{self.here}?{urlencode(self.form.hand_fields)}"

    @property
    def attempt(self) -> str:
        """Makes a double tap on 接着记账 open one table."""
        return token_hex(16)

    @property
    def table_link(self) -> str:
        return self._link("table_from_hand")

    @property
    def readings(self) -> list[TemplateData]:
        return [self._reading(reading) for reading in self.answer.readings]

    def _reading(self, reading: Reading) -> TemplateData:
        """Adopting one is remembered, unless the hand came under another table's rules."""
        form = self.form
        fields = form.house.patched(reading.options).fields + form.hand_fields + self._example
        own = self._are_own_rules
        return reading_row(reading) | {
            "remembered": own,
            "link": link("house" if own else "calculator", form.game, fields),
        }

    @cached_property
    def _are_own_rules(self) -> bool:
        return are_own_rules(self.request, self.form.house)

    @property
    def _example(self) -> Fields:
        return [("example", "1")] if "example" in self.form.query else []

    @property
    def vocabulary(self) -> TemplateData:
        """What the page's script needs to draw events."""
        kinds: dict[str, dict[str, object]] = {
            id: {
                "name": words(kind.name),
                "size": kind.size,
                "alike": kind.alike,
                "isSet": kind.is_set,
            }
            for id, kind in self.form.game.events.items()
        }
        kinds["house"] = {"size": 0, "alike": False, "isSet": False}  # one of the house's payments
        return {
            "kinds": kinds,
            "names": [words(seat) for seat in self.form.seats],
            "sources": [source_text(seat) for seat in self.form.seats],
            "waysWithoutTile": [id for id, way in self.form.game.ways.items() if not way.has_tile],
        }

    @property
    def waits(self) -> list[TemplateData]:
        """Those that pay most come first."""
        rows = map(self._wait, self.answer.waits or ())
        return sorted(rows, key=lambda row: (row["gain"] is None, -(row["gain"] or ZERO)))

    @property
    def bars_on_waits(self) -> list[Fault]:
        """Why those that may not win this way may not."""
        refusals = (wait.refusal for wait in self.answer.waits or ())
        return list(dict.fromkeys(refusal.errors[0] for refusal in refusals if refusal))

    @property
    def winning_waits(self) -> int:
        return sum(bool(wait.settlement) for wait in self.answer.waits or ())

    def _wait(self, wait: Wait) -> TemplateData:
        if not (settlement := wait.settlement):
            return {"tile": wait.tile, "gain": None}
        win = settlement.wins[0]
        hands = words(win.name(self.form.game.hands))
        return {"tile": wait.tile, "hands": hands, "gain": settlement.totals[win.seat]}

    @cached_property
    def rules_link(self) -> str:
        return self._link("rulebook")

    @cached_property
    def dispute_link(self) -> str:
        return self._link("dispute")

    @property
    def argument(self) -> str:
        """What the dispute is about, for a hand that is being entered to settle one."""
        about = self.form.query.get("about", "")
        return about if about in ARGUMENTS else ""

    @property
    def defers_result_cards(self) -> bool:
        """A tap's answer leaves out the claim box and the share card."""
        is_a_tap = is_partial(self.request) and target_of(self.request) != RESULT_CARDS
        return is_a_tap and self.settlement is not None

    @property
    def claim(self) -> Claim | None:
        form, record = self.form, self.answer.record
        if not record or not (self.settlement or "paid0" in form.query):
            return None
        return Claim(
            self.request, self.request.GET, record, self.settlement, self._fields, self.rules_link
        )

    @property
    def house_link(self) -> str:
        return self._link("house")

    def _link(self, route: str) -> str:
        return f"{reverse(route, args=[self.form.game])}?{self._query}"

    @cached_property
    def _fields(self) -> Fields:
        return [("v", VERSION), *self.form.house.fields, *self.form.hand_fields]

    @cached_property
    def _query(self) -> str:
        return urlencode(self._fields)

    @property
    def blank_link(self) -> str:
        return self._new_hand([])

    @property
    def next_link(self) -> str:
        return self._new_hand(self.form.next_hand(self.settlement))

    def _new_hand(self, carried: Fields) -> str:
        """Under the same rules, unless these were only borrowed."""
        if self._example or self.borrowed_rules:
            return self.here
        return link("calculator", self.form.game, self.form.house.fields + carried)

    @property
    def own_link(self) -> str:
        return self._link("calculator")

    @property
    def share_link(self) -> str:
        return absolute(self.request, self.own_link) + "#result"

    @property
    def share_text(self) -> str:
        """The hand in words, to paste into a chat."""
        if not (shown := self.shown):
            return ""
        rules = (self.form.game.name, *(rule for rule, _differs in self.form.house.summary))
        lines = [
            " · ".join(map(words, rules)),
            *phrases.headlines(shown.record, shown.settlement),
            phrases.totals_text(shown.settlement.totals),
            *(payment.text for payment in shown.payments),
            self.share_link,
        ]
        return "\n".join(lines)
