"""What lies on the table, and the checks on it that every game makes."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress
from operator import eq
from typing import NamedTuple

from rules.core.game import EventKind
from rules.core.messages import Message, Seat, say
from rules.core.record import Record
from rules.core.refusal import Fault, Path, impossible
from rules.core.settlement import Group
from rules.core.tiles import COPIES, Tile, Tiles

MOST_SETS = 4


class Laid(NamedTuple):
    """An event with its kind looked up and its tiles written out, where they are known."""

    path: Path
    seat: int
    type: str
    kind: EventKind
    tiles: Tiles
    feeder: int | None

    @property
    def group(self) -> Group:
        return Group(self.kind.name, self.tiles)

    @property
    def name(self) -> Message:
        seat, name = Seat(self.seat), self.kind.name
        if self.feeder is None:
            return say("laid.event", seat=seat, name=name)
        return say("laid.fed_event", seat=seat, name=name, feeder=Seat(self.feeder))


def lay_out(record: Record, kinds: Mapping[str, EventKind]) -> list[Laid]:
    table = []
    for index, event in enumerate(record.events):
        kind, tiles = kinds[event.type], event.tiles or ()
        tiles = tiles[:1] * kind.size if kind.alike else tiles
        table.append(Laid(("events", index), event.seat, event.type, kind, tiles, event.feeder))
    return table


def sets_of(table: Iterable[Laid], seat: int) -> list[Laid]:
    return [laid for laid in table if laid.seat == seat and laid.kind.is_set]


def tiles_of(sets: Iterable[Laid]) -> Tiles:
    return tuple([tile for laid in sets for tile in laid.tiles])


def set_faults(record: Record, table: Iterable[Laid], clause: str) -> Iterator[Fault]:
    """A set claimed from oneself, a run from any seat but the previous, and a fifth set."""
    sets = [0] * record.seats
    for laid in table:
        seat, name, path = Seat(laid.seat), laid.kind.name, (*laid.path, "from")
        if laid.feeder == seat:
            yield impossible(clause, path, say("laid.own_discard", seat=seat, name=name))
        elif not laid.kind.alike and laid.feeder not in (None, record.previous(seat)):
            previous = Seat(record.previous(seat))
            yield impossible(clause, path, say("laid.not_previous", seat=seat, previous=previous))
        sets[seat] += laid.kind.is_set
        if laid.kind.is_set and sets[seat] == MOST_SETS + 1:
            yield impossible(clause, laid.path, say("laid.fifth_set", seat=seat))


def own_win_faults(record: Record, clause: str) -> Iterator[Fault]:
    for index, win in enumerate(record.wins):
        if win.feeder == win.seat:
            message = say("laid.wins_off_self", seat=Seat(win.seat))
            yield impossible(clause, ("wins", index, "from"), message)


def several_winners_faults(record: Record, clause: str) -> Iterator[Fault]:
    """They all win on one discard or robbed kong."""
    for index, win in enumerate(record.wins):
        for earlier in record.wins[:index]:
            if win.seat == earlier.seat:
                message = say("nanxian.wins_twice", seat=Seat(win.seat))
                yield impossible(clause, ("wins", index, "seat"), message)
            elif win.feeder is None or (win.by, win.feeder) != (earlier.by, earlier.feeder):
                yield impossible(clause, ("wins", index, "by"), say("nanxian.not_one_tile"))
            elif win.tile and earlier.tile and win.tile != earlier.tile:
                yield impossible(clause, ("wins", index, "tile"), say("nanxian.not_one_tile"))


def second_winner_faults(record: Record, clause: str) -> Iterator[Fault]:
    if len(record.wins) > 1:
        yield impossible(clause, ("wins", 1), say("laid.one_winner"))


def copy_faults(places: Iterable[tuple[Path, Tiles]], clause: str) -> Iterator[Fault]:
    """A fault for each kind with a fifth copy, at the place where that copy turns up."""
    places = list(places)
    seen: list[Tile] = []
    for _path, tiles in places:
        seen += tiles
    seen.sort()
    for tile in dict.fromkeys(compress(seen, map(eq, seen, seen[COPIES:]))):
        paths = [path for path, tiles in places for other in tiles if other == tile]
        message = say("laid.fifth_copy", tile=tile, count=len(paths))
        yield Fault("too_many_copies", clause, paths[COPIES], message)


def count_faults(path: Path, seat: int, held: int, due: int, clause: str) -> Iterator[Fault]:
    """`held` and `due` leave out the laid sets and the winning tile."""
    if held == due:
        return
    if held < due:
        message = say("laid.too_few", seat=Seat(seat), held=held, due=due, gap=due - held)
    else:
        message = say("laid.too_many", seat=Seat(seat), held=held, due=due, gap=held - due)
    yield Fault("wrong_count", clause, path, message, held - due)


def could_be_laid(record: Record, seat: int, type: str, kind: EventKind) -> Iterator[Laid]:
    """Such an event from every seat that it can be from, or from nobody."""
    seats = [] if kind.feeder == "never" else record.opponents(seat)
    for feeder in seats if kind.feeder == "required" else [None, *seats]:
        yield Laid((), seat, type, kind, (), feeder)
