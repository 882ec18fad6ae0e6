"""Entering a hand of 湖南碰胡."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from calculator.scoring.fields import choice_of, choices_of, flag
from calculator.scoring.hand.form import Contradiction, Data, HandForm, Unanswered, ticked
from calculator.scoring.links import Fields
from calculator.scoring.wording import words
from rules import Settlement
from rules.games.penghu.book import CARD_EVENTS, FOUR_WINS, HANDS, LATE_SETS, THREES
from rules.games.penghu.record import PenghuRecord
from rules.games.penghu.uses import four_made


class PenghuForm(HandForm):
    page = "scoring/games/penghu.html"
    pitch, emblem = gettext_lazy("Peng, sao, pao, ti and streaks"), "270x"
    example = "m=tiles&d=1&w=0&by=stock&t=123x123789d00x&x=5x&e=0.peng.1.5x&e=2.kan&e=3.sao"
    other_ways = ("stock", "deal")
    small_hands = ("plain", *CARD_EVENTS)
    places = HandForm.places | {
        "alarm": "by",
        "first_discard": "by",
        "on": "h",
        "k": "k",
    }

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            "h": choice_of({id: id for id in HANDS}),
            "on": choice_of({str(place): place for place in range(4)}),
            "alarm": choices_of(self.seat_choices),
            "first": flag(),
        }

    def flags(self) -> Data:
        alarm = str(self.winner) in self.cleaned_data["alarm"]
        return {"alarm": alarm, "first_discard": self.cleaned_data["first"]}

    def named_win(self) -> Data:
        if not (id := self.cleaned_data["h"]):
            raise Unanswered(_("Which win?"))
        return {"declared": [id], "on": self._on(id) if id in FOUR_WINS else None}

    def _on(self, id: str) -> int:
        """The set that the winning card joins. It is asked for only where the payer hangs on it."""
        places = [index for index, event in enumerate(self.events) if event.seat == self.winner]
        place: int | None = self.cleaned_data["on"]
        if place is not None and place < len(places):
            return places[place]
        threes = [place for place in places if self.events[place].type in THREES]
        if not threes:
            raise Contradiction("h", _("First add the winner's set that the fourth card joins."))
        by = self.way()["by"]
        fitting = [
            place for place in threes if four_made(self.events[place].type, by) == CARD_EVENTS[id]
        ]
        if len({self.events[place].feeder for place in fitting}) > 1:
            raise Unanswered(_("Which set does the card join?"))
        return (fitting or threes)[0]

    @classmethod
    def own_answers(cls, record: PenghuRecord, settlement: Settlement | None) -> Fields:
        fields: Fields = []
        for win in record.wins:
            fields += ticked(first=win.on_first_discard)
            if win.alarmed:
                fields.append(("alarm", str(win.seat)))
            if id := win.declared_id:
                fields.append(("h", "plain" if id == "earth" else id))
            if win.on is not None:
                earlier = record.events[: win.on]
                fields.append(
                    (
                        "on",
                        str(sum(event.seat == win.seat and event.on is None for event in earlier)),
                    )
                )
        return fields

    @property
    def chips(self) -> dict[str, Data]:
        """P10: a win with no price of its own usually costs `win` and its card's event."""
        chips, price = super().chips, self.house.options.price
        chips["plain"]["price"] = price("win")
        for id, event in CARD_EVENTS.items():
            chips[id]["price"] = price("win") + price(event)
        return chips

    @property
    def streak_rule(self) -> object:
        return self.house.option("streak_rule")

    @property
    def streak_counts(self) -> bool:
        backfires = self.house.option("streak_backfires") and self.cleaned_data["d"] == self.feeder
        return self.streak_rule != "none" and bool(super().streak_counts or backfires)

    @property
    def running_streak(self) -> int:
        """Where every streak doubles alike, 中庄 keeps the count that came with the link."""
        return self.cleaned_data.get("k") or 1

    @property
    def set_words(self) -> dict[str, dict[str, str]]:
        """What a third or fourth set is called, by its type and place; and what each can become."""
        pao, ti = (words(self.game.events[id].name) for id in ("pao", "ti"))
        return {
            "lateSets": {
                f"{type}{at}": words(name) for (type, at), (_id, name) in LATE_SETS.items()
            },
            "fours": {"peng": pao, "kan": f"{pao}/{ti}", "sao": f"{pao}/{ti}"},
        }
