"""The form that every game builds on. It cleans to a record, or raises the next question."""

from typing import Any, ClassVar, NamedTuple, cast

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.scoring.fields import TilesField, choice_of
from calculator.scoring.hand.events import EnteredEvent, EventsField, entered_events, record_events
from calculator.scoring.hand.house_answers import HouseAnswers, house_answers_for
from calculator.scoring.house.house import House
from calculator.scoring.links import Fields
from calculator.scoring.wording import words
from rules import Record, Settlement
from rules.core.features import LONGEST_STREAK
from rules.core.game import Game
from rules.core.messages import Seat
from rules.core.refusal import Path
from rules.core.tiles import write_tiles
from rules.games import GAMES

Data = dict[str, Any]
DRAWN = "none"


def ticked(**flags: object) -> Fields:
    return [(name, "1") for name, on in flags.items() if on]


def turn_fields(game: Game, dealer: int, streak: int) -> Fields:
    """The dealer and the streak, as far as this game's form asks for them."""
    fields = [("d", str(dealer))] if game.dealer_matters else []
    return [*fields, ("k", str(streak))] if game.streak else fields


class Unanswered(Exception):
    """What the form needs next. An unfinished form is not an error."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class StillOpen(NamedTuple):
    """A question whose answer can change figures that are shown already. It holds up saving."""

    field: str
    text: str


class Contradiction(Exception):
    """Answers that cannot go together, which a page with JavaScript would not have offered."""

    def __init__(self, field: str, text: str) -> None:
        super().__init__(field, text)
        self.field, self.text = field, text


class HandForm(forms.Form):
    """A game's form adds its own fields, and says how they make a win."""

    page: ClassVar[str]
    example: ClassVar[str]  # the query of a hand for a first-time visitor
    # For the first page: a few words on what the game has, and three of its tiles.
    pitch: ClassVar[object] = ""
    emblem: ClassVar[str] = ""
    other_ways: ClassVar[tuple[str, ...]] = ()  # besides self-draw and each seat's discard
    everyone_pays: ClassVar[bool] = False  # for a win on a discard too
    small_hands: ClassVar[tuple[str, ...]] = ("plain",)  # whose receipt is a quiet one
    # Where on the page a fault is shown, by a name in its path or by the name of a form field.
    places: ClassVar[dict[str, str]] = {
        "events": "e",
        "from": "by",
        "hand": "t",
        "tile": "x",
        "declared": "h",
        "d": "w",
        "side_stakes": "s",
        "extras": "earned",
        "payments": "pay",
        "pay": "pay",
        "each": "each",
    } | {name: name for name in ("w", "by", "h", "t", "x", "e")}

    def __init__(self, house: House, data: QueryDict) -> None:
        super().__init__(data)
        self.house, self.game, self.query = house, house.game, data
        self.seats = [Seat(seat) for seat in range(house.seats)]
        self.seat_choices: dict[str, object] = {str(seat): seat for seat in range(house.seats)}
        self.fields |= self._in_every_game() | self._dealer_and_streak() | self.own_fields()
        self.customs = HouseAnswers(self, house)
        self.fields |= self.customs.fields

    def _in_every_game(self) -> dict[str, forms.Field]:
        deck, takes_tiles = self.game.deck, self.game.takes_tiles
        tiles = {"t": TilesField(deck), "x": TilesField(deck, single=True)} if takes_tiles else {}
        return {
            "m": choice_of({"tiles": "tiles" if takes_tiles else None, "points": "points"}),
            "w": choice_of({**self.seat_choices, DRAWN: DRAWN}),
            "by": choice_of(self.seat_choices | {way: way for way in ("self", *self.other_ways)}),
            **tiles,
            "e": EventsField(self.game, self.house.seats),
        }

    def _dealer_and_streak(self) -> dict[str, forms.Field]:
        fields = {"d": choice_of(self.seat_choices)} if self.game.dealer_matters else {}
        if self.game.streak:
            fields["k"] = forms.IntegerField(required=False, min_value=0, max_value=LONGEST_STREAK)
        return fields

    @property
    def events_field(self) -> EventsField:
        return cast(EventsField, self.fields["e"])

    # What a game fills in.

    def own_fields(self) -> dict[str, forms.Field]:
        raise NotImplementedError

    def flags(self) -> Data:
        """The win's other fields, once it is known who won and how."""
        raise NotImplementedError

    def named_win(self) -> Data:
        """`declared`, and whatever goes with it."""
        raise NotImplementedError

    def won(self, win: Data) -> Data:
        """The record's fields for a hand that was won."""
        return {"wins": [win]}

    def set_question(self, type: str) -> str:
        return _("Which tiles are in the %(set)s?") % {"set": words(self.game.events[type].name)}

    def still_open(self, settlement: Settlement) -> StillOpen | None:
        return None

    @classmethod
    def example_of(cls, game: Game) -> str:
        return cls.example

    @property
    def direct_hint(self) -> object:
        """What a figure that is typed for the win leaves out, or takes in."""
        return _("without what was laid")

    @property
    def dealer_counts(self) -> bool:
        """Whether who dealt can change a figure in this house, and so is asked for."""
        return self.game.dealer_matters

    @property
    def streak_counts(self) -> bool:
        """Whether the dealer's streak can change this win, and so is asked for."""
        return self.game.streak is not None and self.cleaned_data["d"] == self.winner

    @classmethod
    def own_answers(cls, record: Any, settlement: Settlement | None) -> Fields:
        """The answers, beyond those of `answers_for`, that enter this game's record again."""
        raise NotImplementedError

    @classmethod
    def answers_for(cls, record: Record, settlement: Settlement | None) -> Fields:
        """The answers that give this record, to reopen a saved hand."""
        fields = [("e", event.token) for event in entered_events(record)]
        game = GAMES[record.variant]
        fields += turn_fields(game, record.dealer, game.streak.of(record) if game.streak else 0)
        fields += house_answers_for(record) + cls.own_answers(record, settlement)
        if not record.wins:
            return [("w", DRAWN), *fields]
        win = record.wins[0]
        by = {"self_draw": "self"}.get(win.by, win.by) if win.feeder is None else str(win.feeder)
        if win.hand:
            fields += [("m", "tiles"), ("t", write_tiles(win.hand)), ("x", str(win.tile or ""))]
        return [("w", str(win.seat)), ("by", by), *fields]

    # The record.

    def unfinished(self) -> Data:
        """The record so far: what lies on the table, and no winner."""
        events = record_events(self.events, self.game, self.house.seats)
        data = {**self.house.record, "events": events, **self.customs.record}
        if self.game.dealer_matters:
            data["dealer"] = self.cleaned_data["d"] or 0
        if self.game.streak:
            data[self.game.streak.id] = self.cleaned_data["k"] or 0
        return data

    def record(self) -> Data:
        """By tiles, the win lacks its `tile` until that has been entered."""
        if self.cleaned_data["w"] == DRAWN:
            return self.unfinished()
        if self.winner is None:
            raise Unanswered(_("Who won?"))
        if not self.house.options.prices_a_win:
            raise Unanswered(_("This game has no prices yet."))
        if self.dealer_counts:
            self.ask_who_dealt()
        win = {"seat": self.winner, **self.way()} | self.flags()
        win |= self.customs.extras_in("earned")
        win |= self._shown_win() if self.by_tiles else self.named_win()
        return self.unfinished() | self.won(win)

    def ask_who_dealt(self) -> None:
        """The dealer and the streak can double a win, so neither is assumed."""
        dealer, streak = self.cleaned_data["d"], self.cleaned_data.get("k")
        if dealer is None:
            raise Unanswered(_("Who dealt?"))
        if streak is None and self.streak_counts:
            raise Unanswered(_("Is the dealer on a streak?"))

    def way(self) -> Data:
        by = self.cleaned_data["by"]
        if by is None:
            raise Unanswered(_("How did they win?"))
        if self.feeder is not None:
            return {"by": "discard", "from": self.feeder}
        return {"by": "self_draw" if by == "self" else by}

    def _shown_win(self) -> Data:
        # A win at the deal has no laid sets: every card is in the hand.
        if self.game.ways[self.way()["by"]].has_tile:
            self.ask_for_faces(self.winner)
        hand, tile = self.cleaned_data["t"], self.cleaned_data["x"]
        return {"hand": write_tiles(hand)} | ({"tile": write_tiles(tile)} if tile else {})

    def ask_for_faces(self, seat: int | None) -> None:
        for event in self.sets_of(seat):
            if not event.is_named(self.game):
                raise Unanswered(self.set_question(event.type))

    @property
    def winner(self) -> int | None:
        seat = self.cleaned_data.get("w")
        return seat if isinstance(seat, int) else None

    @property
    def feeder(self) -> int | None:
        seat = self.cleaned_data.get("by")
        return seat if isinstance(seat, int) else None

    @property
    def self_drawn(self) -> bool:
        return self.cleaned_data.get("by") == "self"

    @property
    def by_tiles(self) -> bool:
        """Without JavaScript both ways are on the page, and typed tiles decide."""
        keying = self.query.get("m") == "tiles" and not self.query.get("h")
        return self.game.takes_tiles and bool(self.query.get("t") or keying)

    @cached_property
    def events(self) -> list[EnteredEvent]:
        return self.events_field.readable(self.query.getlist("e"))

    @property
    def winners_sets(self) -> list[EnteredEvent]:
        return self.sets_of(self.winner)

    def sets_of(self, seat: int | None) -> list[EnteredEvent]:
        return [
            event
            for event in self.events
            if event.seat == seat and self.game.events[event.type].is_set
        ]

    # The page.

    def next_hand(self, settlement: Settlement | None) -> Fields:
        """What carries over into the next hand's form."""
        fields = self.customs.carried + ([("m", "tiles")] if self.by_tiles else [])
        if not self.game.dealer_matters:
            return fields
        if not settlement or self.cleaned_data["d"] is None:
            return self.lasting
        return fields + turn_fields(self.game, *settlement.next)

    @property
    def lasting(self) -> Fields:
        """What stays when the hand is cleared."""
        return self.customs.carried + [x for x in self.hand_fields if x[0] in ("d", "k")]

    @property
    def is_begun(self) -> bool:
        return any(map(self.query.get, ("w", "e", "pay")))

    def place_of(self, path: Path) -> str:
        """Where to show a fault. One in the win as a whole goes beside its tiles or its name."""
        names = ["e"] if path[:1] == ("events",) else reversed(path)
        found = (self.places[name] for name in names if name in self.places)
        return next(found, "t" if self.by_tiles else "h")

    @property
    def listed_events(self) -> list[tuple[Seat, str, str]]:
        return [(Seat(event.seat), event.token, event.describe(self.game)) for event in self.events]

    @property
    def chips(self) -> dict[str, Data]:
        """Each hand's button, by id."""
        prices, price = self.game.prices, self.house.options.price
        return {
            id: {"id": id, "name": name, "price": price(id) if id in prices else None}
            for id, name in self.game.hands.items()
        }

    @cached_property
    def hand_fields(self) -> Fields:
        """These answers in a link, with typed tiles in their short form."""
        fields = [
            (name, value)
            for name, some in self.query.lists()
            if name in self.fields
            for value in some
            if value
        ]
        return [(name, self.read_tiles.get(name, value)) for name, value in fields]

    @cached_property
    def read_tiles(self) -> dict[str, str]:
        tiles = (
            field
            for field in self.cleaned_data
            if field in self.query and isinstance(self.fields[field], TilesField)
        )
        return {name: write_tiles(self.cleaned_data[name]) for name in tiles}
