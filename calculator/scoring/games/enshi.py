"""Entering a hand of 恩施一痞二癞."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from calculator.scoring.fields import YES_OR_NO, TilesField, choice_of, choices_of, flag
from calculator.scoring.hand.form import Data, HandForm, Unanswered, ticked
from calculator.scoring.house.house import spell
from calculator.scoring.links import Fields
from calculator.scoring.wording import words
from rules import Settlement
from rules.core.tiles import write_tiles
from rules.games.enshi.book import EVENTS, FAN, HANDS, PAIRS
from rules.games.enshi.record import EnshiRecord

CHIPS = [id for id in HANDS if id != "concealed"]


class EnshiForm(HandForm):
    page = "scoring/games/enshi.html"
    pitch, emblem = gettext_lazy("Pizi, wilds and the gold cap"), "67m1p"
    example = (
        "m=tiles&w=1&by=2&p=6m&t=222m55p3344s7m&x=5p"
        "&e=1.direct_kong.9p&e=1.pizi_kong&e=3.concealed_kong&e=3.pizi_kong"
    )
    everyone_pays = True
    small_hands = ("plain", "small")
    places = HandForm.places | {
        "after_kong": "by",
        "indicator": "p",
        "p": "p",
        "soft": "soft",
        "wilds": "soft",
    }

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            **{name: flag() for name in ("rob", "kong", "many")},
            "p": TilesField(self.game.deck, single=True),
            "h": choices_of(CHIPS),
            "shut": choice_of(YES_OR_NO),
            "soft": choice_of(YES_OR_NO),
            "wilds": choice_of({str(count): count for count in (2, 3, 4)}),
        }

    def unfinished(self) -> Data:
        pizi = self.cleaned_data["p"]
        return super().unfinished() | ({"indicator": write_tiles(pizi)} if pizi else {})

    @property
    def direct_hint(self) -> object:
        return _("with every kong’s fan")

    def flags(self) -> Data:
        if self.by_tiles and not self.cleaned_data["p"]:
            raise Unanswered(_("Which tile is the pizi?"))
        if self.cleaned_data["rob"] and not self.self_drawn:
            return {"by": "robbed_kong"}
        return {"after_kong": self.cleaned_data["kong"]}

    def named_win(self) -> Data:
        chips = self.cleaned_data["h"]
        if not chips:
            raise Unanswered(_("Which hand?"))
        ids = [id for id in CHIPS if id in chips]
        if self.self_drawn and set(ids).isdisjoint(PAIRS) and self._concealed():
            ids = ["concealed", *(id for id in ids if id != "small")]
        return {"declared": ids, **self._softness(hard_only="all_claimed" in ids)}

    def set_question(self, type: str) -> str:
        return (
            _("Tap the lowest tile of the chow.") if type == "chow" else super().set_question(type)
        )

    def _concealed(self) -> bool:
        if any(event.type != "concealed_kong" for event in self.winners_sets):
            return False
        if self.winners_sets and self.house.option("concealed_kong_opens"):
            return False
        if self.cleaned_data["shut"] is None:
            raise Unanswered(_("Was the hand concealed?"))
        return bool(self.cleaned_data["shut"])

    def _softness(self, hard_only: bool) -> Data:
        soft, wilds = self.cleaned_data["soft"], self.cleaned_data["wilds"]
        if soft is None and not hard_only:
            raise Unanswered(_("Soft or hard?"))
        if self.cleaned_data["many"] and wilds is None:
            raise Unanswered(_("How many wilds in the hand?"))
        return {"soft": soft, "wilds": wilds}

    @classmethod
    def own_answers(cls, record: EnshiRecord, settlement: Settlement | None) -> Fields:
        fields = [("p", str(record.indicator or ""))]
        for win in record.wins:
            robbed, many = win.by == "robbed_kong", win.declared_wilds > 1
            fields += ticked(rob=robbed, kong=win.after_kong and not robbed, many=many)
            if win.declared:
                chips = [id for id in win.declared if id != "concealed"] or ["small"]
                fields += [("h", id) for id in chips]
                if many:
                    fields.append(("wilds", str(win.wilds)))
                fields += [
                    ("shut", spell("concealed" in win.declared)),
                    ("soft", spell(bool(win.soft))),
                ]
        return fields

    @property
    def kong_rows(self) -> list[Data]:
        """A tap adds a row's first type. A row counts all its types, which are worth the same."""
        rows = (("pizi_kong",), ("wild_kong",), ("direct_kong", "added_kong"), ("concealed_kong",))
        return [
            {
                "type": types[0],
                "types": " ".join(types),
                "name": words(EVENTS[types[0]].name),
                "fan": FAN[types[0]],
                "is_set": EVENTS[types[0]].is_set,
            }
            for types in rows
        ]
