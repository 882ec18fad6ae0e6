"""What cannot have happened in 南县麻将."""

from collections.abc import Iterator

from rules.core.messages import Message, Seat, say
from rules.core.refusal import Fault, impossible
from rules.games.nanxian.book import HANDS, PAIRS, HandRow
from rules.games.nanxian.hands import colours_of, is_concealed
from rules.games.nanxian.record import NanxianRecord, NanxianWin
from rules.mahjong.laid import (
    Laid,
    own_win_faults,
    set_faults,
    sets_of,
    several_winners_faults,
    tiles_of,
)


def impossibilities(record: NanxianRecord, table: list[Laid]) -> Iterator[Fault]:
    if table:
        yield from set_faults(record, table, "N4")
    yield from own_win_faults(record, "N9")
    if len(record.wins) > 1:
        yield from several_winners_faults(record, "N9")
    for index, win in enumerate(record.wins):
        sets = sets_of(table, win.seat)
        if win.after_kong and win.by == "self_draw" and all(laid.type == "pung" for laid in sets):
            message = say("mahjong.no_kong", seat=Seat(win.seat), name=say("nanxian.after_kong"))
            yield impossible("N11", ("wins", index, "after_kong"), message)
        for id in win.declared or ():
            for clause, message in _contradictions(HANDS[id], win, sets):
                yield impossible(clause, ("wins", index, "declared"), message)


def _contradictions(
    hand: HandRow, win: NanxianWin, sets: list[Laid]
) -> Iterator[tuple[str, Message]]:
    seat = Seat(win.seat)
    if hand.pattern in PAIRS and sets:
        yield "N6", say("declared.has_set", hand=hand.name, seat=seat, name=sets[0].kind.name)
    if hand.id in ("concealed", "all_258") and not is_concealed(sets):
        name = next(laid.kind.name for laid in sets if not is_concealed([laid]))
        yield "N7", say("declared.has_set", hand=hand.name, seat=seat, name=name)
    tiles = tiles_of(sets)
    if hand.colour not in colours_of(tiles):
        yield "N7", say("declared.wrong_tiles", hand=hand.name, tiles=tuple(dict.fromkeys(tiles)))
    # These hands hold a second copy of their winning tile, and the robbed seat has three.
    if win.by == "robbed_kong" and hand.pattern in (*PAIRS, "all_pungs", "all_claimed"):
        yield "N5", say("nanxian.cannot_rob", hand=hand.name)
