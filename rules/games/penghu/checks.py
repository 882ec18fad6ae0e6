"""What cannot have happened in 湖南碰胡, and hands of the wrong size."""

from collections.abc import Iterator

from rules.core.messages import Message, Seat, say
from rules.core.refusal import Fault, Path, impossible
from rules.core.tiles import Tiles, alike
from rules.games.penghu.book import (
    AT_THE_DEAL,
    CARD_EVENTS,
    DEALT,
    FOUR_WINS,
    HAND_SIZE,
    HANDS,
    WAYS,
)
from rules.games.penghu.piles import Layout, Side
from rules.games.penghu.record import PenghuRecord, PenghuWin
from rules.games.penghu.uses import GROUP_NAMES, four_made
from rules.mahjong.laid import (
    MOST_SETS,
    count_faults,
    own_win_faults,
    second_winner_faults,
    set_faults,
)
from rules.mahjong.shapes import count_fours

WIN = ("wins", 0)


def impossibilities(record: PenghuRecord, table: Layout) -> Iterator[Fault]:
    yield from table.faults
    yield from set_faults(record, table.laid, "P3")
    yield from own_win_faults(record, "P6")
    yield from second_winner_faults(record, "P5")
    for laid in table.laid:
        if laid.type == "chi" and laid.tiles and laid.tiles not in GROUP_NAMES:
            yield impossible("P2", (*laid.path, "tiles"), say("penghu.no_group", cards=laid.tiles))
    for seat, side in enumerate(table.sides):
        for snake in [pile.laid for pile in side.piles if pile.laid.type == "snake"][1:2]:
            yield impossible("P12", snake.path, say("penghu.second_snake", seat=Seat(seat)))
    for win in record.wins[:1]:
        side = table.sides[win.seat]
        yield from _flag_faults(record, win, table)
        if id := win.declared_id:
            for clause, message in _contradictions(record, id, win, side):
                yield impossible(clause, (*WIN, "declared"), message)
            yield from _on_faults(id, win, side)


def _flag_faults(record: PenghuRecord, win: PenghuWin, table: Layout) -> Iterator[Fault]:
    side = table.sides[win.seat]
    has_pair = win.hand is None or (len(side.hand) == 2 and alike(side.hand))
    if win.alarmed and not (side.has_four_threes and has_pair):
        field = "alarm" if win.alarm else "declared"
        yield impossible("P11", (*WIN, field), say("penghu.no_alarm", seat=Seat(win.seat)))
    if win.on_first_discard and win.feeder != record.dealer:
        field = "first_discard" if win.first_discard else "declared"
        yield impossible("P13", (*WIN, field), say("penghu.not_dealers", seat=Seat(record.dealer)))
    if win.on_first_discard or win.by == "deal":
        clause, name = ("P12", WAYS["deal"].name) if win.by == "deal" else ("P13", HANDS["earth"])
        for laid in table.laid:
            if laid.type not in DEALT:
                message = say(
                    "penghu.too_early", win=name, seat=Seat(laid.seat), name=laid.kind.name
                )
                yield impossible(clause, laid.path, message)


def _contradictions(
    record: PenghuRecord, id: str, win: PenghuWin, side: Side
) -> Iterator[tuple[str, Message]]:
    hand, seat = HANDS[id], Seat(win.seat)
    wrong_way = say("declared.wrong_way", hand=hand, way=WAYS[win.by].name)
    if (id in AT_THE_DEAL) != (win.by == "deal"):
        yield "P12", wrong_way
    elif id in ("peng_win", "sao_win") and (id == "sao_win") != (win.by == "self_draw"):
        yield "P10", wrong_way
    if id == "heaven" and seat != record.dealer:
        yield "P12", say("penghu.heaven_not_dealer", seat=seat)
    if id in FOUR_WINS and side.has_four:
        yield "P10", say("penghu.second_four", hand=hand, seat=seat)
    if id in ("peng_win", "sao_win") and side.has_four and len(side.piles) == MOST_SETS:
        yield "P9", say("penghu.only_the_pair", hand=hand, seat=seat)


def _on_faults(id: str, win: PenghuWin, side: Side) -> Iterator[Fault]:
    if id not in FOUR_WINS:
        return
    on = side.pile_at(win.on)
    if not on or not on.is_three:
        yield impossible("P10", (*WIN, "on"), say("penghu.on_no_set", name=HANDS[id]))
    elif four_made(on.laid.type, win.by) != CARD_EVENTS[id]:
        way = WAYS[win.by].name
        message = say("penghu.wrong_four", hand=HANDS[id], way=way, name=on.laid.kind.name)
        yield impossible("P10", (*WIN, "by"), message)


def copies(record: PenghuRecord, table: Layout) -> Iterator[tuple[Path, Tiles]]:
    """Where every known card is."""
    for side in table.sides:
        yield from ((pile.laid.path, pile.cards) for pile in side.piles)
    for win in record.wins:
        side = table.sides[win.seat]
        yield (*WIN, "hand"), side.hand
        if win.tile:
            yield (*WIN, "tile"), (win.tile,)
        if on := side.pile_at(win.on):
            yield (*WIN, "on"), on.cards[:1]


def hand_size_faults(record: PenghuRecord, win: PenghuWin, side: Side) -> Iterator[Fault]:
    if win.hand is None:
        return
    path, held = (*WIN, "hand"), len(win.hand)
    if win.by != "deal":
        # Counted as typed: with the dealt sets that were taken out of the hand.
        due = HAND_SIZE - 3 * len(side.piles) - side.has_four + held - len(side.hand)
        yield from count_faults(path, win.seat, held, due, "P9")
        return
    due = HAND_SIZE + (win.seat == record.dealer)
    stopped_early = count_fours(win.hand) >= 2  # P12: the deal ends at a second four
    if held > due or (held < due and not stopped_early):
        seat, gap = Seat(win.seat), abs(held - due)
        message = say("penghu.dealt_count", seat=seat, held=held, due=due, gap=gap)
        yield Fault("wrong_count", "P12", path, message, held - due)
