"""What cannot have happened in 恩施一痞二癞."""

from collections.abc import Iterator

from rules.core.messages import Message, Seat, say
from rules.core.refusal import Fault, Path, impossible
from rules.core.tiles import COPIES
from rules.games.enshi.book import FAN, HANDS, PAIRS
from rules.games.enshi.hands import open_sets
from rules.games.enshi.record import EnshiRecord, EnshiWin
from rules.mahjong.checks import copies
from rules.mahjong.hands import RUNS, TILES_258, is_258, is_flush
from rules.mahjong.laid import (
    Laid,
    copy_faults,
    own_win_faults,
    second_winner_faults,
    set_faults,
    sets_of,
    tiles_of,
)
from rules.mahjong.ways import WAYS

PIZI, WILD = say("enshi.pizi"), say("enshi.wild")


def kongs_of(table: list[Laid], seat: int) -> list[Laid]:
    """E6: all five types count."""
    return [laid for laid in table if laid.seat == seat and laid.type in FAN]


def impossibilities(record: EnshiRecord, table: list[Laid]) -> Iterator[Fault]:
    yield from set_faults(record, table, "E1")
    yield from own_win_faults(record, "E12")
    yield from second_winner_faults(record, "E1")
    for laid in table:
        yield from _set_faults(record, laid)
    for index, win in enumerate(record.wins):
        at = ("wins", index)
        yield from _win_faults(record, at, win, table)
        if win.soft and not win.declared_wilds:
            yield impossible("E7", (*at, "wilds"), say("enshi.soft_without_wilds"))
        for id in win.declared or ():
            for message in (*_rivals(id, win), *_contradictions(record, id, win, table)):
                yield impossible("E8", (*at, "declared"), message)


def _set_faults(record: EnshiRecord, laid: Laid) -> Iterator[Fault]:
    path, name, wild = (*laid.path, "tiles"), laid.kind.name, record.wild
    if laid.type == "chow" and laid.tiles and laid.tiles not in RUNS:
        yield impossible(
            "E4" if wild in laid.tiles else "E1", path, say("enshi.no_run", tiles=laid.tiles)
        )
    if record.indicator in laid.tiles:
        yield impossible("E3", path, say("enshi.pizi_in_set", tile=record.indicator, name=name))
    if laid.kind.alike and wild in laid.tiles and wild not in TILES_258:
        yield impossible("E4", path, say("enshi.wild_in_set", tile=wild, name=name))


def _win_faults(record: EnshiRecord, at: Path, win: EnshiWin, table: list[Laid]) -> Iterator[Fault]:
    if win.tile and win.feeder is not None:
        if win.tile == record.indicator:
            yield impossible("E3", (*at, "tile"), say("enshi.pizi_discarded", tile=win.tile))
        if win.tile == record.wild:
            yield impossible("E4", (*at, "tile"), say("enshi.wild_discarded", tile=win.tile))
    konger = win.seat if win.feeder is None else win.feeder
    if win.after_kong and win.by != "robbed_kong" and not kongs_of(table, konger):
        message = say("mahjong.no_kong", seat=Seat(konger), name=after_kong_name(win))
        yield impossible("E11", (*at, "after_kong"), message)


def after_kong_name(win: EnshiWin) -> Message:
    return say("enshi.kong_bloom") if win.by == "self_draw" else say("enshi.kong_discard")


def _rivals(id: str, win: EnshiWin) -> Iterator[Message]:
    """The other declared hands that cannot stand beside `id`. Each clash is named once."""
    for other in win.declared or ():
        if id >= other:
            continue
        both, bare = {id, other}, {"plain", "small"}
        if both & bare or (both & set(PAIRS) and both <= {*PAIRS, "all_pungs", "all_claimed"}):
            yield say("declared.rivals", one=HANDS[id], other=HANDS[other])


def contradicts(record: EnshiRecord, id: str, table: list[Laid]) -> bool:
    return any(_contradictions(record, id, record.wins[0], table))


def _contradictions(
    record: EnshiRecord, id: str, win: EnshiWin, table: list[Laid]
) -> Iterator[Message]:
    hand, sets, self_drawn = HANDS[id], sets_of(table, win.seat), win.by == "self_draw"
    if id in (("plain", "all_claimed") if self_drawn else ("small", "concealed")):
        yield say("declared.wrong_way", hand=hand, way=WAYS[win.by].name)
    if id == "all_claimed" and win.soft:
        yield say("enshi.all_claimed_soft")
    for laid in _sets_against(record, id, sets)[:1]:
        yield say("declared.has_set", hand=hand, seat=Seat(win.seat), name=laid.kind.name)
        return
    fits = {"flush": is_flush, "all_258": is_258}.get(id)
    if fits and not fits(tiles := tiles_of(sets)):
        yield say("declared.wrong_tiles", hand=hand, tiles=tuple(dict.fromkeys(tiles)))


def _sets_against(record: EnshiRecord, id: str, sets: list[Laid]) -> list[Laid]:
    if id == "concealed":
        return open_sets(sets, record.options)
    if id in ("all_pungs", "all_258"):
        return [laid for laid in sets if laid.type == "chow"]
    return sets if id in PAIRS else []


def fifth_copies(record: EnshiRecord, table: list[Laid]) -> Iterator[Fault]:
    """A single-tile kong and a declared wild are each a copy, even where their face is unknown."""
    pizis = [laid.path for laid in table if laid.type == "pizi_kong"]
    wilds = [laid.path for laid in table if laid.type == "wild_kong"]
    for index, win in enumerate(record.wins):
        wilds += [("wins", index, "wilds")] * win.declared_wilds
    places = []
    for paths, tile, name in (
        (pizis, record.indicator, PIZI),
        (wilds, record.wild, WILD),
    ):
        if tile:
            places += [(path, (tile,)) for path in paths]
        elif len(paths) > COPIES:
            message = say("laid.fifth_copy", tile=name, count=len(paths))
            yield Fault("too_many_copies", "E1", paths[COPIES], message)
    yield from copy_faults([*places, *copies(record, table)], "E1")
