"""What a referee of 湖南碰胡 is told: the other uses of the card, what is ◇, and what to ask."""

from collections.abc import Iterator

from rules.core.judging import CLAIMANT, Bar, Candidate, Ground, Referee, RefereeQuestion
from rules.core.messages import Message, Seat, say
from rules.core.settlement import Group, SettledWin, Settlement, total_of
from rules.core.tiles import Tile, Tiles
from rules.games.penghu.book import CARD_EVENTS, DEALT, EVENTS
from rules.games.penghu.payments import offers
from rules.games.penghu.piles import Side, dealt_sets, lay_piles, loose_cards, with_sets_listed
from rules.games.penghu.record import PenghuRecord, PenghuWin
from rules.games.penghu.slips import OWN_SLIPS, other_hands, slips
from rules.games.penghu.uses import GROUP_NAMES, SETS, Use, bar, three_of, uses
from rules.mahjong.closest import Attempt, made_whole, towards_pairs, towards_sets, with_leftovers
from rules.mahjong.shapes import Groups, in_reading_order

WHO_FED = RefereeQuestion("P6", say("penghu.ask.who_fed"), say("penghu.ask.who_fed.yes"))


def candidates(record: PenghuRecord, index: int) -> list[Candidate]:
    win = record.wins[index]
    side = lay_piles(record).sides[win.seat]
    found = [
        Candidate(
            SettledWin(win.seat, (offer.id,), use.groups),
            offer.lines,
            _bar(record, win, side, use),
        )
        for use in uses(record, win, side)
        for offer in offers(record, win, side, use)
    ]
    found.reverse()  # a tie goes to 地胡, and then to the later row
    return sorted(
        found,
        key=lambda split: (bool(split.bar), -total_of(split.lines), split.win.hands != ("earth",)),
    )


def _bar(record: PenghuRecord, win: PenghuWin, side: Side, use: Use) -> Bar | None:
    if not (barred := bar(record, win, side, use)):
        return None
    clause, why = barred
    if clause == "P11":
        return Bar(clause, why, (say("penghu.needs.fifth_set"),))
    if use.on:
        return Bar(clause, say("penghu.verdict.discard_on_peng"), (say("penghu.needs.stock"),))
    if win.by == "self_draw" and not record.options.pao_compulsory:
        return Bar(clause, why, (say("penghu.needs.anothers_card"),))
    return Bar(clause, why, (say("penghu.needs.shape_after"),))


def closest(record: PenghuRecord, index: int) -> tuple[Group, ...]:
    win = record.wins[index]
    tries = list(_tries(record, win, lay_piles(record).sides[win.seat]))
    laid, cards, attempt = max(
        tries, key=lambda tried: (tried[2].kept - len(tried[1]), tried[2].whole)
    )
    whole, left, _ = made_whole(attempt.groups, cards)
    loose = win.tile if not any(group.winning for group in laid) else None
    return (*laid, *with_leftovers(whole, left, lambda groups: _named(groups, win, loose), loose))


def _tries(
    record: PenghuRecord, win: PenghuWin, side: Side
) -> Iterator[tuple[list[Group], Tiles, Attempt]]:
    """The groups that cannot change, the other cards, and the nearest that those come."""
    if not (card := win.tile):
        hand, dealt = win.hand or (), list(dealt_sets(win, ()))
        yield [], hand, towards_pairs(hand)._replace(kept=towards_pairs(hand).kept + len(hand) % 2)
        if win.seat == record.dealer:
            loose = loose_cards(win, dealt)
            yield [laid.group for laid in dealt], loose, towards_sets(loose, SETS, len(loose))
        return
    cards = (*side.hand, card)
    # Only the winning card can make three alike.
    sets = {**SETS, card: ((card,) * 3, *SETS[card])}
    yield [pile.group for pile in side.piles], cards, towards_sets(cards, sets, len(cards), card)
    if (on := three_of(side, card)) and not side.has_four:
        four = Group(EVENTS["pao"].name, (card,) * 4, winning=card)
        laid = [four if pile is on else pile.group for pile in side.piles]
        yield laid, side.hand, towards_sets(side.hand, SETS, len(side.hand))


def _named(groups: Groups, win: PenghuWin, card: Tile | None) -> Iterator[Group]:
    three = EVENTS["sao" if win.by == "self_draw" else "peng"].name
    for cards in in_reading_order(groups):
        name = say("group.pair") if len(cards) == 2 else GROUP_NAMES.get(cards, three)
        yield Group(name, cards, winning=card if card in cards else None)
        card = None if card in cards else card


def filled_gaps(record: PenghuRecord, settlement: Settlement | None) -> Iterator[Ground]:
    sides = lay_piles(record).sides
    if settlement is None:
        if record.wins[0].by != "deal" and not candidates(record, 0):
            yield Ground("P9", say("penghu.fill.five_groups"))
        return
    if record.seats < 4 and settlement.lines:
        yield Ground("P1", say("fill.fewer_players"))
    if any(map(_counts_a_dealt_set, sides)):
        yield Ground("P7", say("penghu.fill.dealt_first"))
    for win, settled in zip(record.wins, settlement.wins, strict=True):
        for clause, message in _win_gaps(record, win, sides[win.seat], settled.hands[0]):
            yield Ground(clause, message)


def _counts_a_dealt_set(side: Side) -> bool:
    """Whether another kind of set is a third or fourth because one was dealt."""
    types = [pile.laid.type for pile in side.counted()]
    return len(types) > 2 and types[0] in DEALT and types[0] != types[-1]


def _win_gaps(
    record: PenghuRecord, win: PenghuWin, side: Side, id: str
) -> Iterator[tuple[str, Message]]:
    options, place = record.options, len(side.counted()) + 1
    if id == "ti_win":
        yield "P10", say("penghu.fill.ti_win")
    if id in ("peng_win", "sao_win") and place in (3, 4) and not options.flat_set_wins:
        yield "P10", say("penghu.flat_set_wins.no")
    if id in ("peng_win", "sao_win") and place == 5:
        yield "P11", say("penghu.fill.fifth_set")
    if win.tile and three_of(side, win.tile) and CARD_EVENTS.get(id) not in ("pao", "ti"):
        yield "P10", say("penghu.pao_compulsory.no")
    if id == "earth" and record.previous(win.seat) != record.dealer:
        yield "P13", say("penghu.fill.any_opponent")
    if win.first_discard and id != "earth":
        yield "P13", say("penghu.fill.dearer_than_earth")


def questions(record: PenghuRecord) -> Iterator[RefereeQuestion]:
    for win in record.wins:
        seat = Seat(win.seat)
        if win.by == "deal":
            yield RefereeQuestion(
                "P12", say("penghu.ask.first", seat=seat), say("penghu.ask.first.yes")
            )
            return
        yield RefereeQuestion("P4", say("penghu.ask.own", seat=seat), say("penghu.ask.own.yes"))
        if win.alarmed:
            yield RefereeQuestion(
                "P11", say("penghu.ask.alarm", seat=seat), say("penghu.ask.alarm.yes")
            )
        if win.by == "stock":
            yield RefereeQuestion("P3", say("penghu.ask.sao"), say("penghu.ask.sao.yes"))
    claimed = {event.type for event in record.events if event.type not in DEALT}
    if "peng" in claimed:
        yield WHO_FED
    if claimed & {"peng", "chi"} or any(win.declared for win in record.wins):
        yield RefereeQuestion("P4", say("penghu.ask.passed"), say("penghu.ask.passed.yes"))
    if "chi" in claimed:
        yield RefereeQuestion("P3", say("penghu.ask.copies"), say("penghu.ask.copies.yes"))


FOULS = (
    WHO_FED,
    RefereeQuestion("P4", say("penghu.ask.passed"), say("penghu.ask.passed.yes")),
    RefereeQuestion("P3", say("penghu.ask.copies"), say("penghu.ask.copies.yes")),
    RefereeQuestion("P4", say("penghu.ask.own", seat=CLAIMANT), say("penghu.ask.own.yes")),
    RefereeQuestion("P3", say("penghu.ask.sao"), say("penghu.ask.sao.yes")),
    RefereeQuestion("P2", say("penghu.ask.split"), say("penghu.ask.split.yes")),
    RefereeQuestion("P11", say("penghu.ask.alarm", seat=CLAIMANT), say("penghu.ask.alarm.yes")),
)

REFEREE = Referee(
    slips=slips,
    other_hands=other_hands,
    candidates=candidates,
    choosing=("P10", say("tie.later_row")),
    closest=closest,
    filled_gaps=filled_gaps,
    questions=questions,
    fouls=FOULS,
    own_slips=OWN_SLIPS,
    with_sets_listed=with_sets_listed,
)
