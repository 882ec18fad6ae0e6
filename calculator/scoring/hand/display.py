"""An answer as the calculator's templates show it."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import zip_longest
from secrets import token_hex
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.scoring.hand.answer import Answer
from calculator.scoring.hand.claim import Claim, told_fields
from calculator.scoring.hand.dues import dues
from calculator.scoring.hand.events import landing_text, source_text
from calculator.scoring.hand.form import HandForm
from calculator.scoring.hand.settlement import SettlementView, TemplateData, reading_row
from calculator.scoring.house.memory import has_other_rules
from calculator.scoring.links import VERSION, Fields, absolute, link
from calculator.scoring.live import is_partial, target_of
from calculator.scoring.names import name_fields, names_in
from calculator.scoring.records import phrases
from calculator.scoring.wording import words
from rules import Settlement
from rules.core.messages import Message, Seat
from rules.core.refusal import Fault
from rules.core.settlement import ZERO
from rules.core.tiles import Tile
from rules.referee.readings import Reading
from rules.referee.waits import Wait

RESULT_CARDS = "result-cards"  # the id of their place on the page
ARGUMENTS = ("win", "paid")
MOST_BARRED_WAITS = 10
ROOM_FOR_A_PROMPT = 48  # letters, under the totals


@dataclass(frozen=True)
class Display:
    request: HttpRequest
    form: HandForm
    answer: Answer
    is_a_visit: bool = field(default=False, kw_only=True)

    # A table has its own.
    frame = "scoring/hand/page.html"
    actions = "scoring/hand/actions.html"
    at_a_table = False

    @property
    def here(self) -> str:
        return reverse("calculator", args=[self.form.game])

    @property
    def takes_figures(self) -> bool:
        """Whether a win can be given by its figure."""
        return False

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

    @property
    def evening(self) -> list[Decimal]:
        """The totals on the players' cards, by seat. A calculator has no evening."""
        return []

    @property
    def players(self) -> list[tuple[Seat, str, Decimal | None]]:
        """Each with their side stake in words, and their total."""
        seats = zip_longest(self.form.customs.seats, self.evening)
        return [(seat, stake, total) for (seat, _figure, stake), total in seats]

    @property
    def visiting(self) -> Fields:
        """What keeps a visit one, through its edits and its links."""
        if "example" in self.form.query:
            return [("example", "1")]
        return [("visit", "1")] if self.is_a_visit else []

    @property
    def whose(self) -> str:
        if not self.is_a_visit or self.argument:
            return ""
        if "example" in self.form.query:
            return _("An example’s hand and rules")
        return _("A link’s hand and rules")

    @property
    def under_own_rules(self) -> str:
        """For a link that came with other rules. One with no version is settled by the phone's."""
        if "example" in self.form.query or not has_other_rules(self.request, self.form.house):
            return ""
        return f"{self.here}?{urlencode(self.form.hand_fields + self.visiting)}"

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
        """Adopting one is remembered, except on a visit."""
        form = self.form
        fields = form.house.patched(reading.options).fields + form.hand_fields + self.visiting
        return reading_row(reading) | {
            "remembered": not self.is_a_visit,
            "link": link("calculator" if self.is_a_visit else "house", form.game, fields),
        }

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
            "landings": [landing_text(seat) for seat in self.form.seats],
            "waysWithoutTile": [id for id, way in self.form.game.ways.items() if not way.has_tile],
        }

    @property
    def waits(self) -> list[TemplateData]:
        """Those that pay most come first."""
        waits = self.answer.waits or ()
        # A long list of tiles that may not win would only hide what could let them.
        rows = (self._wait(x) for x in waits if x.settlement or len(waits) <= MOST_BARRED_WAITS)
        return sorted(rows, key=lambda row: (row["gain"] is None, -(row["gain"] or ZERO)))

    @property
    def bars_on_waits(self) -> list[tuple[tuple[Tile, ...], Message]]:
        """Why some may not win this way. Each reason names its tiles, if they are few."""
        barred: dict[Fault, list[Tile]] = {}
        for wait in self.answer.waits or ():
            if wait.refusal:
                barred.setdefault(wait.refusal.errors[0], []).append(wait.tile)
        return [(tuple(tiles) if len(tiles) < 4 else (), x.message) for x, tiles in barred.items()]

    @property
    def winning_waits(self) -> int:
        return sum(bool(wait.settlement) for wait in self.answer.waits or ())

    def _wait(self, wait: Wait) -> TemplateData:
        if not (settlement := wait.settlement):
            return {"tile": wait.tile, "gain": None}
        win = settlement.wins[0]
        hands = words(win.name(self.form.game.hand_name))
        return {"tile": wait.tile, "hands": hands, "gain": settlement.totals[win.seat]}

    @cached_property
    def rules_link(self) -> str:
        return self._link("rulebook")

    @cached_property
    def dispute_link(self) -> str:
        names = name_fields(names_in(self.request.GET, self.form.house.seats))
        return "&".join(filter(None, [self._link("dispute"), urlencode(names + self.told)]))

    @property
    def told(self) -> Fields:
        """What was typed on the dispute's page, while its hand is being checked or changed."""
        return told_fields(self.form.query) if self.argument else []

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
        return urlencode(self._fields + self.visiting)

    @property
    def blank_link(self) -> str:
        return self._new_hand(self.form.lasting)

    @property
    def next_link(self) -> str:
        return self._new_hand(self.form.next_hand(self.settlement))

    def _new_hand(self, carried: Fields) -> str:
        """A visit ends at the phone's own hand, as it was left."""
        if self.is_a_visit:
            return self.here
        return link("calculator", self.form.game, self.form.house.fields + carried)

    @property
    def own_link(self) -> str:
        return self._link("calculator")

    @property
    def share_link(self) -> str:
        return absolute(self.request, f"{self.here}?{urlencode(self._fields)}#result")

    @property
    def share_text(self) -> str:
        """The hand in words, to paste into a chat."""
        if not (shown := self.shown):
            return ""
        rules = (self.form.house.name, *(rule for rule, _differs in self.form.house.summary))
        lines = [
            " · ".join(map(words, rules)),
            *phrases.headlines(shown.record, shown.settlement),
            phrases.totals_text(shown.settlement.totals),
            *(payment.text for payment in shown.payments),
            self.share_link,
        ]
        return "\n".join(lines)
