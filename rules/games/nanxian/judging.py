"""What a referee of 南县麻将 is told: the other splits, what is ◇, and what to ask."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.judging import CLAIMANT, Bar, Candidate, Ground, Referee, RefereeQuestion
from rules.core.messages import Seat, say
from rules.core.settlement import Group, Settlement
from rules.games.nanxian.book import EVENTS, HANDS, KONG_PRICES
from rules.games.nanxian.hands import Fit, fits, is_concealed, may_win
from rules.games.nanxian.payments import kong_lines, takes_birds, win_lines, worth
from rules.games.nanxian.record import NanxianRecord, NanxianWin
from rules.games.nanxian.score import barred, settled_win
from rules.games.nanxian.slips import OWN_SLIPS, other_hands, slips
from rules.mahjong.groups import closest_win
from rules.mahjong.hands import Shape
from rules.mahjong.laid import lay_out, sets_of


def candidates(record: NanxianRecord, index: int) -> list[Candidate]:
    win = record.wins[index]
    sets = sets_of(lay_out(record, EVENTS), win.seat)

    def rank(fit: Fit) -> tuple[bool, Decimal]:
        return not may_win(fit.hand, win.by, record.options), -worth(record, win, fit)

    latest_first = fits(win, sets, record.options)[::-1]  # N7: a tie goes to the later row
    ranked = sorted(latest_first, key=rank)
    return [
        Candidate(
            settled_win(win, fit, sets),
            win_lines(record, win, fit),
            _bar(record, index, fit),
            None if rank(fit) == rank(ranked[0]) else say("nanxian.less_before_cap"),
        )
        for fit in ranked
    ]


def _bar(record: NanxianRecord, index: int, fit: Fit) -> Bar | None:
    if may_win(fit.hand, record.wins[index].by, record.options):
        return None
    needs = [say("needs.self_draw")]
    if may_win(fit.hand, "robbed_kong", record.options):
        needs.append(say("nanxian.needs.robbing"))
    if may_win(fit.hand, "discard", record.options):
        needs.append(say("nanxian.needs.discard"))
    return Bar("N8", barred(record, index, fit).message, tuple(needs))


def closest(record: NanxianRecord, index: int) -> tuple[Group, ...]:
    win = record.wins[index]
    sets = sets_of(lay_out(record, EVENTS), win.seat)
    shapes = {Shape.SEVEN_PAIRS, Shape.ALL_258} if is_concealed(sets) else set()
    return closest_win(win, sets, shapes)


def filled_gaps(record: NanxianRecord, settlement: Settlement | None) -> Iterator[Ground]:
    if settlement is None:
        yield from _refusal_gaps(record)
        return
    if record.seats < 4 and settlement.lines:
        yield Ground("N1", say("fill.fewer_players"))
    if not record.wins and any(kong_lines(record, lay_out(record, EVENTS))):
        yield Ground("N4", say("nanxian.fill.kongs_stand"))
    if record.wins[1:]:
        yield Ground("N9", say("nanxian.fill.several_winners"))
    for win, settled in zip(record.wins, settlement.wins, strict=True):
        yield from _hand_gaps(record, win, settled.hands[0])
        birds_count = takes_birds(HANDS[settled.hands[0]], record.options)
        yield from _payment_gaps(record, win, birds_count)


def _refusal_gaps(record: NanxianRecord) -> Iterator[Ground]:
    """平胡 and 将将胡 are barred in print. That 门清 is no way out is ours."""
    for win in record.wins:
        found = fits(win, sets_of(lay_out(record, EVENTS), win.seat), record.options)
        barred = not any(may_win(fit.hand, win.by, record.options) for fit in found)
        if barred and any(fit.hand.id == "concealed" for fit in found):
            yield Ground("N8", say("nanxian.fill.concealed_self_draw"))


def _hand_gaps(record: NanxianRecord, win: NanxianWin, hand: str) -> Iterator[Ground]:
    has_kong = any(event.seat == win.seat and event.type in KONG_PRICES for event in record.events)
    if hand == "concealed":
        yield Ground("N7", say("nanxian.fill.concealed"))
    if hand == "all_258" and has_kong:
        yield Ground("N6", say("nanxian.fill.258_with_kong"))
    if HANDS[hand].pattern == "all_claimed" and has_kong:
        yield Ground("N7", say("nanxian.fill.claimed_with_kong"))


def _payment_gaps(record: NanxianRecord, win: NanxianWin, birds_count: bool) -> Iterator[Ground]:
    options, birds = record.options, record.birds if birds_count else ()
    if win.by == "discard" and options.discarder_shares == 1:
        yield Ground("N9", say("nanxian.fill.one_share"))
    if birds[2:]:
        yield Ground("N13", say("nanxian.fill.many_birds", count=len(birds)), "house")
    elif birds[1:] and not options.birds_add:
        yield Ground("N10", say("nanxian.fill.two_birds"))
    if birds and win.by == "robbed_kong" and not options.robbed_as_self_draw:
        yield Ground("N10", say("nanxian.robbed_as_self_draw.no"))
    if birds and any(event.type in KONG_PRICES for event in record.events):
        yield Ground("N4", say("nanxian.fill.kongs_take_no_birds"))
    if (win.after_kong or win.last_tile) and not options.counts_flags(win.by):
        yield Ground("N11", say("nanxian.fill.extras_self_drawn"))
    elif (win.after_kong or win.last_tile) and birds and not options.extras_doubled:
        yield Ground("N11", say("nanxian.extras_doubled.no"))


def questions(record: NanxianRecord) -> Iterator[RefereeQuestion]:
    for win in record.wins:
        seat = Seat(win.seat)
        if win.by == "robbed_kong":
            yield RefereeQuestion("N5", say("nanxian.ask.robbed"), say("nanxian.ask.robbed.yes"))
        if win.feeder is not None:
            yield RefereeQuestion(
                "N8", say("ask.passed_win", seat=seat), say("nanxian.ask.passed.yes")
            )
        elif not win.after_kong and not win.last_tile:
            yield RefereeQuestion("N11", say("nanxian.ask.extra"), say("nanxian.ask.extra.yes"))
    for event in record.events:
        if event.type == "direct_kong":
            text = say("nanxian.ask.delayed", seat=Seat(event.seat))
            yield RefereeQuestion("N4", text, say("nanxian.ask.delayed.yes"))


FOULS = (
    RefereeQuestion("N1", say("nanxian.ask.chow"), say("nanxian.ask.chow.yes")),
    RefereeQuestion("N6", say("ask.tile_count"), say("ask.tile_count.yes")),
    RefereeQuestion("N5", say("nanxian.ask.robbed"), say("nanxian.ask.robbed.yes")),
    RefereeQuestion("N8", say("ask.passed_win", seat=CLAIMANT), say("nanxian.ask.passed.yes")),
)

REFEREE = Referee(
    slips=slips,
    other_hands=other_hands,
    candidates=candidates,
    choosing=("N7", say("tie.later_row")),
    closest=closest,
    filled_gaps=filled_gaps,
    questions=questions,
    fouls=FOULS,
    own_slips=OWN_SLIPS,
)
