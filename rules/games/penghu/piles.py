"""Each seat's groups as they stand: the fours grown on them, and those found in a winner's hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.messages import say
from rules.core.record import Event
from rules.core.refusal import Fault, Path, impossible
from rules.core.settlement import Group
from rules.core.slips import changed
from rules.core.tiles import Tiles
from rules.games.penghu.book import DEALT, EVENTS, THREES
from rules.games.penghu.record import PenghuRecord, PenghuWin
from rules.mahjong.laid import MOST_SETS, Laid, lay_out, sets_of
from rules.mahjong.shapes import without

DEALT_BY_COUNT = {3: "kan", 4: "snake"}


@dataclass(frozen=True)
class Pile:
    """A laid group, with the 跑 or 提 that was made on it."""

    laid: Laid
    fourth: Laid | None = None

    @property
    def cards(self) -> Tiles:
        if self.fourth is None:
            return self.laid.tiles
        return (self.laid.tiles or self.fourth.tiles)[:1] * 4

    @property
    def is_four(self) -> bool:
        return self.fourth is not None or self.laid.type == "snake"

    @property
    def is_three(self) -> bool:
        """Three alike, which a fourth card can still join."""
        return self.fourth is None and self.laid.type in THREES

    @property
    def group(self) -> Group:
        return Group((self.fourth or self.laid).kind.name, self.cards)


@dataclass(frozen=True)
class Side:
    """What one seat has. `hand` is a winner's cards that are in no pile."""

    piles: list[Pile]
    hand: Tiles = ()

    @property
    def has_four(self) -> bool:
        return any(pile.is_four for pile in self.piles)

    @property
    def has_four_threes(self) -> bool:
        """P11's position, but for the pair in hand."""
        return sum(pile.is_three for pile in self.piles) == MOST_SETS

    def counted(self) -> list[Pile]:
        """P7's count: the snake, then the kans, then the rest in order."""
        alike = [pile for pile in self.piles if pile.laid.kind.alike]
        return sorted(alike, key=lambda pile: (pile.laid.type != "snake", pile.laid.type != "kan"))

    def pile_at(self, index: int | None) -> Pile | None:
        return next((pile for pile in self.piles if pile.laid.path == ("events", index)), None)


@dataclass(frozen=True)
class Layout:
    laid: list[Laid]
    sides: list[Side]
    faults: list[Fault]  # fours that cannot have grown where their `on` says


def lay_piles(record: PenghuRecord) -> Layout:
    listed = lay_out(record, EVENTS)
    fourths, faults = _grow(record, listed)
    laid, hands = list(listed), {}
    for index, win in enumerate(record.wins):
        if win.by == "deal":
            # P12: the winner's kans and snakes are part of the hand.
            laid = [each for each in laid if each.seat != win.seat or each.type not in DEALT]
            hands[win.seat] = win.hand or ()
        else:
            dealt = list(dealt_sets(win, ("wins", index, "hand")))
            known = {(each.type, each.tiles) for each in sets_of(listed, win.seat)}
            laid += [each for each in dealt if (each.type, each.tiles) not in known]
            hands[win.seat] = loose_cards(win, dealt)
    sides = [
        Side(
            [Pile(each, fourths.get(each.path)) for each in sets_of(laid, seat)],
            hands.get(seat, ()),
        )
        for seat in range(record.seats)
    ]
    return Layout(laid, sides, faults)


def dealt_sets(win: PenghuWin, path: Path) -> Iterator[Laid]:
    """P9: three or four alike in hand were dealt, and are never split."""
    for card, count in Counter(win.hand or ()).items():
        if type := DEALT_BY_COUNT.get(count):
            yield Laid(path, win.seat, type, EVENTS[type], (card,) * count, None)


def with_sets_listed(record: PenghuRecord) -> PenghuRecord:
    """P9: a dealt set is paid before the win is judged. P12: at the deal the cards alone say."""
    events = list(record.events)
    for win in (win for win in record.wins if win.hand):
        if win.by == "deal":
            events = [each for each in events if each.seat != win.seat or each.type not in DEALT]
        known = {
            (each.type, each.tiles[0]) for each in events if each.seat == win.seat and each.tiles
        }
        events += (
            Event.model_construct(seat=win.seat, type=dealt.type, tiles=dealt.tiles)
            for dealt in dealt_sets(win, ())
            if (dealt.type, dealt.tiles[0]) not in known
        )
    return changed(record, events=tuple(events))


def loose_cards(win: PenghuWin, dealt: list[Laid]) -> Tiles:
    return tuple(without(win.hand or (), (card for laid in dealt for card in laid.tiles)))


def _grow(record: PenghuRecord, listed: list[Laid]) -> tuple[dict[Path, Laid], list[Fault]]:
    fourths: dict[Path, Laid] = {}
    faults = []
    for index, (event, four) in enumerate(zip(record.events, listed, strict=True)):
        if event.on is None:
            continue
        base = listed[event.on] if 0 <= event.on < index else None
        if not base or base.seat != four.seat or base.type not in THREES or base.path in fourths:
            message = say("penghu.on_no_set", name=four.kind.name)
            faults.append(impossible("P3", (*four.path, "on"), message))
        else:
            fourths[base.path] = four
            faults += _fourth_faults(base, four)
    return fourths, faults


def _fourth_faults(base: Laid, four: Laid) -> Iterator[Fault]:
    if base.type == "peng" and four.type == "ti":
        yield impossible("P3", (*four.path, "on"), say("penghu.ti_on_peng"))
    if base.type == "peng" and four.feeder is not None:
        yield impossible("P8", (*four.path, "from"), say("penghu.discard_on_peng"))
    if base.tiles and four.tiles and base.tiles[0] != four.tiles[0]:
        message = say("penghu.other_card", card=four.tiles[0], set=base.tiles[0])
        yield impossible("P2", (*four.path, "tiles"), message)
