"""Entering a hand of 南县麻将."""

from typing import cast

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from calculator.scoring.fields import YES_OR_NO, TilesField, choice_of, choices_of, flag
from calculator.scoring.hand.birds import NOT_DRAWN, bird_field, bird_fields, rank_buttons
from calculator.scoring.hand.form import (
    Contradiction,
    Data,
    HandForm,
    StillOpen,
    Unanswered,
    ticked,
)
from calculator.scoring.house.house import spell
from calculator.scoring.links import Fields
from calculator.scoring.wording import words
from rules import Settlement
from rules.core.messages import Seat
from rules.core.tiles import write_tiles
from rules.games.nanxian.book import HANDS, MOST_BIRDS
from rules.games.nanxian.payments import takes_birds
from rules.games.nanxian.record import NanxianOptions, NanxianRecord
from rules.mahjong.birds import landing, leader

# A row of the price table is one chip, or a pattern's chip with a colour's.
ROWS = {frozenset(filter(None, (hand.pattern, hand.colour))): id for id, hand in HANDS.items()}
CHIPS = [id for chips, id in ROWS.items() if len(chips) == 1]
BIRD_FIELDS = bird_fields(MOST_BIRDS)
FLAGS = {"kong": "after_kong", "last": "last_tile"}  # by field


def _chips_of(id: str) -> list[str]:
    return list(filter(None, (HANDS[id].pattern, HANDS[id].colour)))


def _bird_answers(record: NanxianRecord) -> Fields:
    """A hand that was saved with fewer birds than its house draws had no more."""
    seats_on = (rank - 1 if rank else (seat or 0) - leader(record) for rank, seat in record.birds)
    answers = [str(each % record.seats + 1) for each in seats_on]
    hands = [HANDS[id] for win in record.wins for id in win.declared or ()]
    is_asked = not hands or any(takes_birds(hand, record.options) for hand in hands)
    if is_asked and len(answers) < record.options.birds_drawn:
        answers.append(NOT_DRAWN)
    return list(zip(BIRD_FIELDS, answers, strict=False))


class NanxianForm(HandForm):
    page = "scoring/games/nanxian.html"
    pitch, emblem = gettext_lazy("Birds, kongs and several winners"), "2m5p8s"
    example = "m=tiles&w=0&by=self&t=222p888p33s99s&x=9s&b=2&e=0.pung.5m&e=1.direct_kong.2"
    small_hands = ("plain", "concealed")
    places = (
        HandForm.places | {"after_kong": "by", "also": "also"} | dict.fromkeys(BIRD_FIELDS, "b")
    )

    def own_fields(self) -> dict[str, forms.Field]:
        return {
            **{name: flag() for name in ("rob", "kong", "last", "more", "two")},
            **{f"h{seat}": choices_of(CHIPS) for seat in ("", *self.seats)},
            **{f"t{seat}": TilesField(self.game.deck) for seat in self.seats},
            "also": choices_of(self.seat_choices),
            "whose": choice_of(self.seat_choices),
            **{f"{name}{seat}": choice_of(YES_OR_NO) for name in FLAGS for seat in self.seats},
            **{name: bird_field(len(self.seats)) for name in BIRD_FIELDS},
        }

    @property
    def direct_hint(self) -> object:
        return _("without the kongs")

    def flags(self) -> Data:
        answers = self.cleaned_data
        if answers["rob"] and not self.self_drawn:
            return {"by": "robbed_kong"}
        if self.self_drawn or self.house.option("extras_on_discard"):
            return {flag: answers[field] for field, flag in FLAGS.items()}
        return {}

    def _flags_of(self, seat: Seat) -> Data:
        """A further winner has the first one's, unless it has an answer of its own."""
        own = {flag: self.cleaned_data[f"{field}{seat}"] for field, flag in FLAGS.items()}
        return {x: first if own.get(x) is None else own[x] for x, first in self.flags().items()}

    def still_open(self, settlement: Settlement) -> StillOpen | None:
        options = cast(NanxianOptions, self.house.options)
        given = [self.cleaned_data[name] for name in BIRD_FIELDS]
        if 0 in given or len(list(filter(None, given))) >= options.birds_drawn:
            return None
        if any(takes_birds(HANDS[win.hands[0]], options) for win in settlement.wins):
            return StillOpen("b", _("The bird is missing"))
        return None

    def named_win(self) -> Data:
        return self._declared("h", _("Which hand?"))

    def _declared(self, field: str, question: str) -> Data:
        chips = set(self.cleaned_data[field])
        if not chips:
            raise Unanswered(question)
        if not (id := ROWS.get(frozenset(chips))):
            names = words(tuple(HANDS[chip].name for chip in CHIPS if chip in chips))
            text = _("These do not make one hand: %(hands)s.") % {"hands": names}
            raise Contradiction("h" if field == "h" else "also", text)
        return {"declared": [id]}

    def won(self, win: Data) -> Data:
        others = [Seat(seat) for seat in self.cleaned_data["also"]]
        if self.cleaned_data["more"] and self.feeder is not None and not others:
            raise Unanswered(_("Who else won?"))
        # The first winner's waits are listed before anybody else's hand is needed.
        if self.by_tiles and "tile" not in win:
            others = [seat for seat in others if self.cleaned_data[f"h{seat}"]]
        wins = [win, *(self._other_win(win, seat) for seat in others)]
        origin = win["from" if wins[1:] and "from" in win else "seat"]
        ranks = filter(None, map(self.cleaned_data.get, BIRD_FIELDS))
        # A button stands for several ranks, so all that is known of the bird is where it lands.
        birds = [{"seat": landing(rank, origin, len(self.seats))} for rank in ranks]
        return {"wins": wins, "birds": birds}

    def _other_win(self, first: Data, seat: Seat) -> Data:
        question = _("Which hand has %(seat)s?") % {"seat": words(seat)}
        way = {"seat": int(seat), "by": first["by"], "from": first.get("from")}
        hand = self._shown_by(seat, first) or self._declared(f"h{seat}", question)
        return way | self._flags_of(seat) | self.customs.extras_in(f"earned{seat}") | hand

    def _shown_by(self, seat: Seat, first: Data) -> Data:
        """Several winners all won on the one tile."""
        if "tile" not in first or not (tiles := self.cleaned_data[f"t{seat}"]):
            return {}
        self.ask_for_faces(seat)
        return {"hand": write_tiles(tiles), "tile": first["tile"]}

    @classmethod
    def own_answers(cls, record: NanxianRecord, settlement: Settlement | None) -> Fields:
        """A further winner goes by name, unless the first has tiles and the same winning one."""
        if not record.wins:
            return []
        first, *others = record.wins
        counted = record.options.counts_flags(first.by)
        fields = ticked(rob=first.by == "robbed_kong", more=others)
        fields += ticked(two=record.birds[max(record.options.birds_drawn, 1) :])
        fields += ticked(kong=first.after_kong and counted, last=first.last_tile and counted)
        fields += [("h", chip) for id in first.declared or () for chip in _chips_of(id)]
        named = {win.seat: win.hands for win in settlement.wins} if settlement else {}
        for win in others:
            fields += [
                (f"{field}{win.seat}", spell(getattr(win, flag)))
                for field, flag in FLAGS.items()
                if counted and getattr(win, flag) != getattr(first, flag)
            ]
            if win.hand and first.hand and win.tile == first.tile:
                fields += [("also", str(win.seat)), (f"t{win.seat}", write_tiles(win.hand))]
                continue
            chips = [
                chip for id in win.declared or named.get(win.seat, ()) for chip in _chips_of(id)
            ]
            fields += [("also", str(win.seat)), *((f"h{win.seat}", chip) for chip in chips)]
        return fields + _bird_answers(record)

    def place_of(self, path: tuple[str | int, ...]) -> str:
        second = path[:1] == ("wins",) and path[1:2] != (0,)
        return (
            "also"
            if second or path[:1] in [(f"t{seat}",) for seat in self.seats]
            else super().place_of(path)
        )

    @property
    def other_winners(self) -> list[Data]:
        """Each seat with its fields for a hand, tiles and extras, and the extras to offer."""
        return [
            {
                "seat": seat,
                "hand": self[f"h{seat}"],
                "tiles": self[f"t{seat}"],
                "earned": self[f"earned{seat}"],
                "extras": self.customs.extras_for(f"earned{seat}"),
                "flags": [
                    (self[f"kong{seat}"], _("Kong discard")),
                    (self[f"last{seat}"], _("Last discard")),
                ],
            }
            for seat in self.seats
        ]

    @property
    def plain_when(self) -> str:
        """When 平胡 and 门清 can be tapped, in the terms of `data-enabled`."""
        ways = {"by=self": True, "rob": self.house.option("plain_may_rob")}
        ways["!rob"] = self.house.option("plain_on_discard")
        return "|".join(way for way, is_allowed in ways.items() if is_allowed)

    @property
    def bird_rows(self) -> list[Data]:
        """Each is on the page once the one before it is given, or if it or a later one is."""
        rows: list[Data] = []
        for index, name in enumerate(BIRD_FIELDS):
            is_drawn = index < self._birds_drawn
            follows = [f"{BIRD_FIELDS[index - 1]}=1,2,3,4"] if index else ["v"]
            when = (
                x if is_drawn or not index else f"two {x}" for x in (*follows, *BIRD_FIELDS[index:])
            )
            rows.append({"field": self[name], "when": "|".join(when), "is_drawn": is_drawn})
        return rows

    @property
    def _birds_drawn(self) -> int:
        return cast(NanxianOptions, self.house.options).birds_drawn

    @property
    def birds_when(self) -> str:
        """When the birds are asked for, in the terms of `data-when`."""
        if not self._birds_drawn:
            return "|".join(BIRD_FIELDS)
        if self.house.option("plain_takes_birds"):
            return "h|m=tiles x won"
        return "h h!=plain|also|m=tiles x won won!=plain"

    @property
    def has_further_birds(self) -> bool:
        return any(map(self.query.get, ("two", *BIRD_FIELDS[max(self._birds_drawn, 1) :])))

    @property
    def birds(self) -> list[tuple[int, str]]:
        return rank_buttons(len(self.seats))

    @property
    def captions(self) -> Data:
        """For the page's script: where a bird lands, and the price of each two chips together."""
        prices = {
            " ".join(sorted(chips)): self.house.options.price(id)
            for chips, id in ROWS.items()
            if len(chips) > 1
        }
        return {
            "originOnly": self.house.option("origin_birds_only"),
            "together": {
                row: _("both: %(points)s") % {"points": words(price)}
                for row, price in prices.items()
            },
        }

    @property
    def last_tile_bird(self) -> dict[str, object] | None:
        """N10: after 海底捞 the winning tile is offered as the bird, and never assumed."""
        tiles = self.cleaned_data.get("x")
        if tiles and self.self_drawn and self.cleaned_data["last"]:
            return {"tile": tiles[0], "value": landing(tiles[0].rank, 0, len(self.seats)) + 1}
        return None
