"""Entering a hand of any game that is a price list. What costs nothing is not asked."""

from collections import Counter
from decimal import Decimal
from typing import cast
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from calculator.scoring.fields import NamesField, choices_of, flag
from calculator.scoring.games.price_list_birds import BIRD_FIELDS, Birds, bird_answers
from calculator.scoring.hand.form import Data, HandForm, StillOpen, Unanswered, ticked
from calculator.scoring.links import Fields
from calculator.scoring.wording import words
from rules import Settlement
from rules.core.big_hands import MOST_TIMES, PLAIN, BigHand
from rules.core.game import Game
from rules.core.messages import Seat
from rules.core.record import Win
from rules.core.refusal import Path
from rules.games.price_list.book import KONGS, OPENING_WIN
from rules.games.price_list.record import PriceListOptions, PriceListRecord
from rules.mahjong.birds import FROM_THE_DEALER

LONGEST_IN_FOUR_COLUMNS = 4  # characters of a hand's name


def _again(times: int, name: str) -> str:
    """A hand goes by its name and not its row, so that it means the same under another list."""
    return f"{times}:{name}"


def _hand_answers(win: Win, whose: object) -> Fields:
    counts = Counter(win.declared)
    again = (_again(n, name) for name in counts for n in range(2, counts[name] + 1))
    return [*((f"h{whose}", name) for name in counts), *((f"again{whose}", x) for x in again)]


class PriceListForm(HandForm):
    page = "scoring/games/price_list.html"
    pitch, emblem = gettext_lazy("By your table’s own prices"), "1p5s9m"
    places = HandForm.places | {"also": "also"} | dict.fromkeys(BIRD_FIELDS, "b")

    @classmethod
    def example_of(cls, game: Game) -> str:
        """A game that starts with no prices is given some."""
        options = game.options()
        prices = {} if options.prices_a_win else {"values.self_draw": 2, "values.discard": 1}
        hand = next((row.name for row in game.big_hands_in(options) if not row.needs), PLAIN)
        return urlencode(prices | {"d": 0, "w": 1, "by": "self", "h": hand, "hit": 2, "b": 1})

    @property
    def options(self) -> PriceListOptions:
        return cast(PriceListOptions, self.house.options)

    @property
    def birds(self) -> Birds:
        return Birds(self, self.options)

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "rob": flag(),
            "more": flag(),
            "also": choices_of(self.seat_choices),
            **{f"{name}{x}": NamesField() for name in ("h", "again") for x in ("", *self.seats)},
            **self.birds.fields,
        }

    @property
    def dealer_counts(self) -> bool:
        options = self.options
        counts_birds = options.plays("birds_land") and options.birds_land == FROM_THE_DEALER
        return bool(options.dealer_bonus or counts_birds)

    def record(self) -> Data:
        """The dealer pays more for an opening win, even in a drawn hand."""
        has_opened = any(event.type == OPENING_WIN for event in self.events)
        if has_opened and self.options.dealer_bonus:
            self.ask_who_dealt()
        return super().record()

    def flags(self) -> Data:
        return {"by": "robbed_kong"} if self.cleaned_data["rob"] and not self.self_drawn else {}

    def named_win(self) -> Data:
        return self._declared("", _("Which hand?"))

    def _declared(self, whose: object, question: str) -> Data:
        names, again = self.cleaned_data[f"h{whose}"], self.cleaned_data[f"again{whose}"]
        if not names and self.options.hands:
            raise Unanswered(question)
        counts = range(MOST_TIMES, 1, -1)
        times = {x: next((n for n in counts if _again(n, x) in again), 1) for x in names}
        return {"declared": [name for name in names for _n in range(times[name])] or [PLAIN]}

    def won(self, win: Data) -> Data:
        others = [Seat(seat) for seat in self.cleaned_data["also"]]
        if self.cleaned_data["more"] and self.feeder is not None and not others:
            raise Unanswered(_("Who else won?"))
        wins = [win, *(self._other_win(win, seat) for seat in others)]
        return {"wins": wins, **self.birds.record(wins)}

    def _other_win(self, first: Data, seat: Seat) -> Data:
        question = _("Which hand has %(seat)s?") % {"seat": words(seat)}
        way = {"seat": int(seat), "by": first["by"], "from": first.get("from")}
        return way | self.customs.extras_in(f"earned{seat}") | self._declared(seat, question)

    def still_open(self, settlement: Settlement) -> StillOpen | None:
        is_open = settlement.wins and self.birds.are_asked and not self.birds.are_given
        return StillOpen("b", _("The bird is missing")) if is_open else None

    @classmethod
    def own_answers(cls, record: PriceListRecord, settlement: Settlement | None) -> Fields:
        if not record.wins:
            return []
        first, *others = record.wins
        fields = ticked(rob=first.by == "robbed_kong", more=others) + _hand_answers(first, "")
        for win in others:
            fields += [("also", str(win.seat)), *_hand_answers(win, win.seat)]
        return fields + bird_answers(record)

    # The page.

    def next_hand(self, settlement: Settlement | None) -> Fields:
        """After a drawn hand many tables let the last to draw deal, so the page asks again."""
        fields = super().next_hand(settlement)
        is_drawn = settlement and not settlement.wins
        return [field for field in fields if field[0] != "d"] if is_drawn else fields

    def place_of(self, path: Path) -> str:
        is_a_further_winner = path[:1] == ("wins",) and path[1:2] != (0,)
        return "also" if is_a_further_winner else super().place_of(path)

    @property
    def only_robs(self) -> bool:
        """Whether another's tile can only be a robbed one. A link may say otherwise."""
        is_a_discard = self.query.get("by", "").isdigit() and not self.query.get("rob")
        return self.options.discard_wins == "none" and not is_a_discard

    @property
    def asks_robbing(self) -> bool:
        options = self.options
        pays_alike = options.robbed_pays == options.discarder_pays == "one"
        differs = options.price("robbed_kong") or options.discard_wins != "all" or not pays_alike
        return bool(differs or self.query.get("rob"))

    @property
    def direct_hint(self) -> object:
        if self.has_opening_wins:
            return _("without kongs or opening wins") if self.kongs else _("without opening wins")
        return _("without the kongs") if self.kongs else ""

    @property
    def kongs(self) -> list[str]:
        return list(filter(self.options.plays, KONGS))

    @property
    def has_opening_wins(self) -> bool:
        return self.options.plays(OPENING_WIN)

    @property
    def first_winner(self) -> Data:
        return self._hand_question("")

    @property
    def other_winners(self) -> list[Data]:
        return [
            self._hand_question(seat)
            | {"seat": seat, "earned": self[f"earned{seat}"]}
            | {"extras": self.customs.extras_for(f"earned{seat}")}
            for seat in self.seats
        ]

    def _hand_question(self, whose: object) -> Data:
        """A name that the list lacks has a chip too, so that it can be taken off."""
        rows = self.options.hands
        listed = {PLAIN, *(row.name for row in rows)}
        strays = [name for name in self.query.getlist(f"h{whose}") if name and name not in listed]
        return {
            "field": self[f"h{whose}"],
            "again": self[f"again{whose}"],
            "is_asked": bool(rows or strays),
            "rows": [(row, self._prices(row)) for row in rows],
            "repeats": [
                (row.name, times, _again(times, row.name))
                for row in rows
                for times in range(2, row.most + 1)
            ],
            "strays": strays[:MOST_TIMES],
            "is_wide": any(len(row.name) > LONGEST_IN_FOUR_COLUMNS for row in rows),
        }

    def _prices(self, row: BigHand) -> tuple[str, str]:
        """On a self-draw, and on a discard."""
        return self._big_price(row.price), self._big_price(row.price_on(a_discard=True))

    def _big_price(self, price: Decimal) -> str:
        text = "×%(points)s" if self.options.stacking == "times" else _("%(points)s pt")
        return text % {"points": words(price)}

    @property
    def robbing_price(self) -> str:
        """Where robbing a kong is a big hand, it takes the plain win's place on its chip."""
        return self._big_price(price) if (price := self.options.price("robbed_kong")) else ""

    @property
    def plain_prices(self) -> tuple[str, ...]:
        prices = map(self.options.price, ("self_draw", "discard"))
        return tuple(_("%(points)s pt") % {"points": words(price)} for price in prices)

    @property
    def prices_when(self) -> tuple[str, str]:
        """When each of those two holds, in the terms of `data-when`."""
        if self.options.takes_discard_prices("robbed_kong"):
            return "by=self", "by!=self"
        return "by=self|rob", "by!=self !rob"
