"""A price list's own fields and options. The defaults here are a list with nothing on it."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, create_model

from rules.core.additions import LONGEST_LIST, OwnName
from rules.core.big_hands import BigHand, BigHands
from rules.core.messages import Message, Seat, say
from rules.core.options import Choice, Figure, Options, Title, custom
from rules.core.parts import between
from rules.core.record import MOST_EVENTS, MOST_WINS, Event, Record, Win
from rules.core.refusal import Fault, Path, malformed
from rules.core.settlement import ZERO
from rules.games.price_list.book import EVENTS, KONGS, PRICED
from rules.mahjong.birds import BY_COUNT, FROM_THE_DEALER, FROM_THE_LEADER, MOST_HITS, Hits


def _one_of(clause: str, title: Message, answers: Mapping[str, Message]) -> Choice:
    """With no published text, every answer is a house's custom and none is a disputed reading."""
    return Choice(clause, title, answers, custom=True)


class PriceListOptions(Options):
    listed_prices: ClassVar[Mapping[str, Decimal]] = dict.fromkeys(PRICED, ZERO) | {
        "bird": Decimal(1)
    }

    title: Annotated[
        str | None, Title("L1", say("price_list.title"), say("price_list.title.hint"))
    ] = None
    hands: Annotated[
        tuple[BigHand, ...], Field(max_length=LONGEST_LIST), BigHands("L1", say("big_hands.name"))
    ] = ()
    stacking: Annotated[
        str,
        _one_of(
            "L1",
            say("price_list.stacking"),
            {
                "add": say("price_list.stacking.add"),
                "highest": say("price_list.stacking.highest"),
                "times": say("price_list.stacking.times"),
            },
        ),
    ] = "add"
    discard_wins: Annotated[
        str,
        _one_of(
            "L2",
            say("price_list.discard_wins"),
            {
                "all": say("price_list.discard_wins.all"),
                "big": say("price_list.discard_wins.big"),
                "none": say("price_list.discard_wins.none"),
            },
        ),
    ] = "all"
    dealer_bonus: Annotated[
        Decimal,
        Figure(
            "L3", say("price_list.dealer_bonus"), say("price_list.dealer_bonus.hint"), least=ZERO
        ),
    ] = ZERO
    dealer_bonus_each: Annotated[
        bool,
        custom(
            "L3",
            say("price_list.dealer_bonus_each"),
            no=say("price_list.dealer_bonus_each.no"),
            yes=say("price_list.dealer_bonus_each.yes"),
        ),
    ] = False
    bird_rule: Annotated[
        str,
        _one_of(
            "L4",
            say("price_list.bird_rule"),
            {
                "none": say("price_list.bird_rule.none"),
                "add": say("price_list.bird_rule.add"),
                "times": say("price_list.bird_rule.times"),
                "double": say("price_list.bird_rule.double"),
            },
        ),
    ] = "none"
    birds_land: Annotated[
        str,
        _one_of(
            "L4",
            say("price_list.birds_land"),
            {
                BY_COUNT: say("price_list.birds_land.winner"),
                FROM_THE_LEADER: say("price_list.birds_land.seats"),
                FROM_THE_DEALER: say("price_list.birds_land.seats_from_dealer"),
            },
        ),
    ] = BY_COUNT
    share_cap: Annotated[
        Decimal | None,
        Figure(
            "L5",
            say("nanxian.share_cap"),
            say("price_list.share_cap.hint"),
            unlimited=say("price_list.share_cap.none"),
        ),
    ] = None
    discarder_pays: Annotated[
        str,
        _one_of(
            "L6",
            say("price_list.discarder_pays"),
            {
                "one": say("price_list.discarder_pays.one"),
                "all": say("price_list.discarder_pays.all"),
            },
        ),
    ] = "one"
    robbed_pays: Annotated[
        str,
        _one_of(
            "L6",
            say("price_list.robbed_pays"),
            {"one": say("price_list.robbed_pays.one"), "all": say("price_list.robbed_pays.all")},
        ),
    ] = "one"
    draw_voids_kongs: Annotated[
        bool,
        custom(
            "L7",
            say("nanxian.draw_voids_kongs"),
            no=say("nanxian.draw_voids_kongs.no"),
            yes=say("nanxian.draw_voids_kongs.yes"),
        ),
    ] = False

    def printed_prices(self) -> Mapping[str, Decimal]:
        return self.listed_prices

    def while_in_play(self) -> Self:
        return self.patched({"draw_voids_kongs": False}) if self.draw_voids_kongs else self

    def takes_discard_prices(self, by: str) -> bool:
        """L6: a robbed seat that pays for all does so at the prices of a self-draw."""
        return by == "discard" or (by == "robbed_kong" and self.robbed_pays == "one")

    @property
    def has_big_hands(self) -> bool:
        return bool(self.hands or self.price("robbed_kong"))

    @property
    def prices_a_win(self) -> bool:
        return bool(self.has_big_hands or self.price("self_draw") or self.price("discard"))

    def plays(self, id: str) -> bool:
        conditions = {
            "discard": self.discard_wins == "all" or self.robbed_pays == "one",
            "hands": self.hands,
            "stacking": self.has_big_hands,
            "dealer_bonus": self.dealer_bonus,
            "dealer_bonus_each": self.dealer_bonus and self.has_big_hands,
            "bird": self.bird_rule == "add",
            "birds_land": self.bird_rule != "none",
            "share_cap": self.share_cap,
            "discarder_pays": self.discard_wins != "none",
            "draw_voids_kongs": any(map(self.price, KONGS)),
        }
        return bool(conditions.get(id, True) and (id not in PRICED or self.price(id)))


SomeHits = Annotated[
    tuple[Annotated[int, between(0, MOST_HITS)], ...], Field(max_length=LONGEST_LIST)
]


class PriceListEvent(Event):
    hits: SomeHits | None = None


class PriceListWin(Win):
    declared: Annotated[tuple[OwnName, ...], Field(max_length=LONGEST_LIST)] | None = None


class PriceListRecord(Record):
    options: PriceListOptions
    events: tuple[PriceListEvent, ...] = Field((), max_length=MOST_EVENTS)
    wins: tuple[PriceListWin, ...] = Field((), max_length=MOST_WINS)
    hits: SomeHits | None = None

    @property
    def facts(self) -> tuple[Message, ...]:
        hits = self.hits if self.wins and self.options.bird_rule != "none" else None
        return tuple(
            say("price_list.fact.hits", seat=Seat(seat), count=count)
            for seat, count in enumerate(hits or ())
            if count
        )


def models_with(
    defaults: PriceListOptions,
) -> tuple[type[PriceListOptions], type[PriceListRecord]]:
    """One game's options and record, which differ from another's only in their defaults."""
    fields: dict[str, Any] = {
        id: (Annotated[field.annotation, *field.metadata], getattr(defaults, id))
        for id, field in PriceListOptions.model_fields.items()
        if id in defaults.model_fields_set - {"values"}
    }
    options = create_model("PriceListOptions", __base__=PriceListOptions, **fields)
    options.listed_prices = {id: defaults.price(id) for id in PRICED}
    with_options = (options, Field(default_factory=options))
    return options, create_model("PriceListRecord", __base__=PriceListRecord, options=with_options)


def format_faults(record: PriceListRecord) -> Iterator[Fault]:
    yield from _hits_faults(("hits",), record.hits, record.seats)
    for index, event in enumerate(record.events):
        path, kind = ("events", index, "hits"), EVENTS.get(event.type)
        if kind and not kind.hits and event.hits is not None:
            yield malformed(path, say("format.out_of_place", field="hits", name=kind.name))
        else:
            yield from _hits_faults(path, event.hits, record.seats)


def _hits_faults(path: Path, hits: Hits | None, seats: int) -> Iterator[Fault]:
    if hits is not None and len(hits) != seats:
        yield malformed(path, say("price_list.one_count_each", seats=seats))
