from decimal import Decimal
from typing import Annotated

from pydantic import Field, StrictBool

from rules.core.examples import Example, won
from rules.core.features import Flag, OwnField, WinCountColumn
from rules.core.game import DISCARD, SELF_DRAW, SHARED_CLAUSES, Clause, EventKind, Game, Priced
from rules.core.judging import Candidate, OtherHand, Referee, Slip, SlipKind
from rules.core.messages import say
from rules.core.options import Figure, Options
from rules.core.parts import between
from rules.core.record import Record, Win
from rules.core.refusal import Refusal, refuse
from rules.core.settlement import Line, NextHand, Score, SettledWin, add, times
from rules.core.slips import missed, with_wins
from rules.core.tiles import MAHJONG
from rules.house import extra_steps
from rules.mahjong.birds import BIRDS, OneBird
from rules.mahjong.checks import hand_size_faults, no_shape
from rules.mahjong.groups import closest_win, name_groups
from rules.mahjong.hands import Shape, standard_splits
from rules.mahjong.laid import lay_out, own_win_faults, second_winner_faults, sets_of

EVENTS = {"kong": EventKind(say("杠"), 4)}
HANDS = {"plain": say("平胡"), "big": say("大胡")}
FLOWERS = WinCountColumn("flowers", say("花"), "花 flowers")
FLOWERS_MISSED = SlipKind("flowers_missed", say("漏算了花"))


class SmallOptions(Options):
    base: Annotated[Decimal, Figure("S1", say("底"), say("每份多少分"))] = Decimal(1)

    def printed_prices(self):
        return {"plain": Decimal(2), "big": Decimal(5)}


class SmallWin(Win):
    flowers: Annotated[int, between(0, 8)] = 0
    soft: StrictBool = False


class SmallRecord(Record):
    options: SmallOptions = Field(default_factory=SmallOptions)
    wins: tuple[SmallWin, ...] = ()
    birds: tuple[OneBird, ...] = Field((), max_length=1)

    @property
    def facts(self):
        return tuple(bird.fact for bird in self.birds)


def steps(record, win, hand, payer):
    yield add(record.options.price(hand) * record.options.base, "S1", HANDS[hand])
    if win.flowers or win.soft:
        yield add(Decimal(win.flowers + win.soft), "S2", FLOWERS.name)
    if record.dealer in (win.seat, payer):
        yield add(Decimal(1), "S3", say("庄家加分"))
    for bird in record.birds:
        if bird.lands_on(record.dealer, record.seats) == payer:
            yield times(2, "S4", say("中鸟"))
    yield from extra_steps(record, win)


def lines_of(record, hand, table):
    lines = [
        Line(payer, win.seat, HANDS[hand], tuple(steps(record, win, hand, payer)), "win")
        for win in record.wins
        for payer in (record.opponents(win.seat) if win.feeder is None else [win.feeder])
    ]
    return lines + [
        Line(payer, kong.seat, kong.kind.name, (add(Decimal(1), "S5", kong.kind.name),), "event")
        for kong in table
        for payer in record.opponents(kong.seat)
    ]


def settled_win(win):
    if win.declared:
        return SettledWin(win.seat, win.declared)
    for groups in standard_splits(win.concealed):
        return SettledWin(win.seat, ("plain",), tuple(name_groups(Shape.STANDARD, groups, win)))
    raise Refusal(no_shape(0, win, "S1"))


def score(record):
    table = lay_out(record, EVENTS)
    refuse([*own_win_faults(record, "S1"), *second_winner_faults(record, "S1")])
    refuse(hand_size_faults(record, table, "S1"))
    wins = [settled_win(win) for win in record.wins]
    if not wins:
        return Score(lines_of(record, None, table))
    return Score(lines_of(record, wins[0].hands[0], table), NextHand(wins[0].seat), wins)


def slips(record):
    table, hand = (
        lay_out(record, EVENTS),
        next((settled_win(x).hands[0] for x in record.wins), None),
    )
    yield Slip(FLOWERS_MISSED, "S2", say("花没有算。"), with_wins(record, flowers=0))
    for kong in table:
        others = [other for other in table if other is not kong]
        yield missed("S5", kong.name, record, lines_of(record, hand, others))


def other_hands(record):
    for hand, name in HANDS.items():
        lines = lines_of(record, hand, lay_out(record, EVENTS))
        yield OtherHand("S1", record.wins[0].seat, name, record, lines)


def candidates(record, index):
    return [Candidate(settled_win(record.wins[index]), lines_of(record, "plain", []))]


def closest(record, index):
    win = record.wins[index]
    return closest_win(win, sets_of(lay_out(record, EVENTS), win.seat), shapes=())


GAME = Game(
    id="small",
    name=say("花麻将"),
    deck=MAHJONG,
    record=SmallRecord,
    options=SmallOptions,
    events=EVENTS,
    ways={"self_draw": SELF_DRAW, "discard": DISCARD},
    hands=HANDS,
    hands_stack=False,
    also_called={},
    prices={id: Priced(name, "S1") for id, name in HANDS.items()},
    clauses={f"S{n}": Clause(say(f"第{n}条"), say("条文")) for n in range(1, 6)} | SHARED_CLAUSES,
    examples=(Example("S3", won("123m456789p7899s+6s"), (9, -3, -3, -3), ("plain",)),),
    who_pays="S1",
    format_faults=BIRDS.seat_faults,
    score=score,
    relevant_options=lambda record, win: {},
    referee=Referee(
        slips=slips,
        other_hands=other_hands,
        candidates=candidates,
        choosing=("S1", say("tie.later_row")),
        closest=closest,
        own_slips=(FLOWERS_MISSED,),
    ),
    flags=(Flag("soft", say("软花")),),
    columns=(BIRDS, FLOWERS),
    dealer_matters=True,
    stake=OwnField("base"),
    often_set=("base",),
)
