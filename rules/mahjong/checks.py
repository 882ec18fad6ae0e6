"""What no mahjong hand can be: a fifth copy, the wrong size, or no winning shape."""

from collections.abc import Iterator

from rules.core.messages import Seat, say
from rules.core.record import Record, Win
from rules.core.refusal import Fault, Path
from rules.core.tiles import Tiles
from rules.mahjong.laid import Laid, count_faults, sets_of

HAND_SIZE = 13


def copies(record: Record, table: list[Laid]) -> Iterator[tuple[Path, Tiles]]:
    """Where every known tile is. Several winners share one winning tile."""
    for laid in table:
        yield (*laid.path, "tiles"), laid.tiles
    first = True
    for index, win in enumerate(record.wins):
        if win.tile:
            yield ("wins", index, "hand"), win.hand or ()
            yield ("wins", index, "tile"), _winning_copies(win, table) if first else ()
            first = False


def _winning_copies(win: Win, table: list[Laid]) -> Tiles:
    """A robbed seat holds the other three copies, whether or not its pung is listed."""
    assert win.tile
    pung = (win.tile,) * 3
    if win.by == "robbed_kong" and (win.feeder, pung) not in [
        (laid.seat, laid.tiles) for laid in table
    ]:
        return (win.tile, *pung)
    return (win.tile,)


def hand_size_faults(record: Record, table: list[Laid], clause: str) -> Iterator[Fault]:
    for index, win in enumerate(record.wins):
        if win.hand is not None:
            due = HAND_SIZE - 3 * len(sets_of(table, win.seat))
            yield from count_faults(("wins", index, "hand"), win.seat, len(win.hand), due, clause)


def no_shape(index: int, win: Win, clause: str) -> Fault:
    message = say("mahjong.not_a_win", seat=Seat(win.seat), tile=win.tile)
    return Fault("not_a_win", clause, ("wins", index, "hand"), message)
