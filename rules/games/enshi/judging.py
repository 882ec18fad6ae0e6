"""What a referee of 恩施一痞二癞 is told: the other splits, what is ◇, and what to ask."""

from collections.abc import Iterator
from itertools import count

from rules.core.judging import CLAIMANT, Bar, Candidate, Ground, Referee, RefereeQuestion
from rules.core.messages import Message, Seat, say
from rules.core.settlement import Group, Settlement, amount_of
from rules.games.enshi.book import EVENTS, FAN
from rules.games.enshi.checks import kongs_of
from rules.games.enshi.hands import open_sets
from rules.games.enshi.payments import Offer
from rules.games.enshi.record import EnshiRecord, EnshiWin
from rules.games.enshi.score import bar, ranked_offers, settled_win
from rules.games.enshi.slips import OWN_SLIPS, other_hands, slips
from rules.house import extra_steps
from rules.mahjong.groups import closest_win
from rules.mahjong.hands import Shape, is_258
from rules.mahjong.laid import Laid, lay_out, sets_of

WILDS = {2: say("enshi.two_wilds"), 3: say("enshi.three_wilds"), 4: say("enshi.four_wilds")}


def _offers(record: EnshiRecord, table: list[Laid]) -> list[tuple[Offer, Bar | None]]:
    """One for each thing that the hand can be called, the legal ones first."""
    win = record.wins[0]
    found: dict[object, tuple[Offer, Bar | None]] = {}
    if record.indicator in win.concealed:
        return []
    for offer in ranked_offers(record, win, table):
        why = _bar(record, win, table, offer)
        found.setdefault(
            (offer.combination.hands, offer.combination.hard, why is None), (offer, why)
        )
    return sorted(found.values(), key=lambda pair: pair[1] is not None)


def candidates(record: EnshiRecord, index: int) -> list[Candidate]:
    win, table = record.wins[index], lay_out(record, EVENTS)
    return [
        Candidate(settled_win(record, win, offer, table), offer.lines, why)
        for offer, why in _offers(record, table)
    ]


def _bar(record: EnshiRecord, win: EnshiWin, table: list[Laid], offer: Offer) -> Bar | None:
    if not (fault := bar(record, win, table, offer)):
        return None
    if fault.clause == "E4":
        return Bar("E4", fault.message, (say("enshi.needs.all_258"),))
    if fault.clause == "E15":
        return Bar("E15", fault.message, (say("enshi.needs.minimum", mark=record.options.minimum),))
    if fault.clause == "E16":
        return Bar("E16", fault.message, (record.options.describe("most_wilds"),))
    if (wilds := offer.combination.wilds) > 1:
        return Bar(
            "E14", say("enshi.verdict.many_wilds", wilds=WILDS[wilds]), (_gold(record, offer),)
        )
    needs = (say("needs.self_draw"), say("enshi.needs.kong"), _gold(record, offer))
    return Bar("E14", say("enshi.verdict.one_wild"), needs)


def _gold(record: EnshiRecord, offer: Offer) -> Message:
    mark, least = record.options.gold_mark, min(offer.uncapped)
    # A further fan would not double what the house's extras add.
    added = amount_of(step for step in extra_steps(record, record.wins[0]) if step.op == "add")
    if least == added:
        return say("enshi.short_of_gold", mark=mark, least=least)
    fan = next(fan for fan in count(1) if (least - added) * 2**fan + added >= mark)
    return say("enshi.needs.gold", mark=mark, least=least, short=mark - least, fan=fan)


def closest(record: EnshiRecord, index: int) -> tuple[Group, ...]:
    win, shapes = record.wins[index], {Shape.SEVEN_PAIRS}
    if not record.options.all_258_needs_shape:
        shapes.add(Shape.ALL_258)
    return closest_win(win, sets_of(lay_out(record, EVENTS), win.seat), shapes, record.wild)


def filled_gaps(record: EnshiRecord, settlement: Settlement | None) -> Iterator[Ground]:
    table = lay_out(record, EVENTS)
    if not record.wins and any(laid.type in FAN for laid in table):
        yield Ground("E1", say("enshi.fill.drawn"))
    for offer, why in _offers(record, table)[:1] if record.wins else ():
        if why is None:
            yield from _hand_gaps(record, record.wins[0], table, offer)
        if why is None or why.clause == "E14":
            yield from _cap_gaps(record, record.wins[0], table, offer)


def _hand_gaps(
    record: EnshiRecord, win: EnshiWin, table: list[Laid], offer: Offer
) -> Iterator[Ground]:
    combination, opened = offer.combination, open_sets(sets_of(table, win.seat), record.options)
    if win.by == "robbed_kong":
        yield Ground("E12", say("enshi.fill.robbing"))
    shape, groups = (
        (combination.split.traits.shape, combination.split.groups)
        if combination.split
        else (None, ())
    )
    if shape is Shape.ALL_258:
        yield Ground("E7", say("enshi.all_258_needs_shape.no"))
    if shape is Shape.STANDARD and not all(is_258(group) or group[2:] for group in groups):
        yield Ground("E7", say("enshi.fill.any_pair"))
    types = {laid.type for laid in opened}
    if win.by == "self_draw" and types and types <= {"added_kong", "direct_kong"}:
        yield Ground("E8", say("enshi.fill.open_kong"))
    if combination.hard and not record.options.hard_twice:
        yield Ground("E10", say("enshi.hard_twice.no"))


def _cap_gaps(
    record: EnshiRecord, win: EnshiWin, table: list[Laid], offer: Offer
) -> Iterator[Ground]:
    options, combination = record.options, offer.combination
    one_wild = combination.wilds == 1 and not combination.hard and win.by != "self_draw"
    by_kong = one_wild and bool(kongs_of(table, win.seat))
    needs_gold = options.wild_limits and (combination.wilds > 1 or (one_wild and not by_kong))
    if options.wild_limits and one_wild and (by_kong or offer.gold):
        yield Ground("E14", say("enshi.fill.one_wild"))
    if options.cap and (needs_gold or max(offer.uncapped) > options.cap):
        if options.cap == options.default("cap"):
            yield Ground("E13", say("enshi.fill.cap", cap=options.cap))
        else:
            yield Ground("E13", options.describe("cap"), "house")
    if needs_gold and not options.cap:
        yield Ground("E14", say("enshi.fill.gold_mark", mark=options.gold_mark))
    if options.cap and offer.gold and not options.gold_cap and not options.diamond_cap:
        yield Ground("E13", say("enshi.fill.gold"))


def questions(record: EnshiRecord) -> Iterator[RefereeQuestion]:
    for win in record.wins:
        seat = Seat(win.seat)
        if win.feeder is not None:
            yield RefereeQuestion(
                "E5", say("ask.passed_win", seat=seat), say("enshi.ask.passed_win.yes")
            )
        if (
            any(event.seat == seat and event.type in ("chow", "pung") for event in record.events)
            or win.declared
        ):
            yield RefereeQuestion(
                "E5", say("enshi.ask.passed", seat=seat), say("enshi.ask.passed.yes")
            )
        if win.declared:
            yield RefereeQuestion("E3", say("enshi.ask.pizi", seat=seat), say("enshi.ask.pizi.yes"))
        yield RefereeQuestion("E6", say("enshi.ask.kongs"), say("enshi.ask.kongs.yes"))


FOULS = (
    RefereeQuestion("E5", say("ask.passed_win", seat=CLAIMANT), say("enshi.ask.passed_win.yes")),
    RefereeQuestion("E5", say("enshi.ask.passed", seat=CLAIMANT), say("enshi.ask.passed.yes")),
    RefereeQuestion("E3", say("enshi.ask.pizi", seat=CLAIMANT), say("enshi.ask.pizi.yes")),
    RefereeQuestion("E4", say("enshi.ask.discarded"), say("enshi.ask.discarded.yes")),
    RefereeQuestion("E1", say("enshi.ask.chow"), say("enshi.ask.chow.yes")),
    RefereeQuestion("E7", say("ask.tile_count"), say("ask.tile_count.yes")),
)


def payers(record: EnshiRecord, win: EnshiWin) -> list[int]:
    """E12: everyone pays, even on a discard."""
    if win.feeder is not None and win.by == "robbed_kong" and record.options.robbed_pays_all:
        return [win.feeder]
    return record.opponents(win.seat)


REFEREE = Referee(
    slips=slips,
    other_hands=other_hands,
    candidates=candidates,
    choosing=("E14", say("enshi.tie")),
    closest=closest,
    filled_gaps=filled_gaps,
    questions=questions,
    fouls=FOULS,
    own_slips=OWN_SLIPS,
    payers=payers,
)
