"""Hands that show what a house's list does. Seat 0 deals, and seat 1 wins."""

from collections.abc import Iterator

from rules.core.big_hands import PLAIN, BigHand
from rules.core.examples import Data, Example
from rules.games.price_list.book import KONGS, OPENING_WIN
from rules.games.price_list.record import PriceListOptions

DEALER, WINNER, FEEDER = 0, 1, 2
TWO_BIRDS, NO_BIRDS = (0, 2, 0, 0), (0, 0, 0, 0)


def won(*declared: str, by: str = "self_draw", hits: tuple[int, ...] = NO_BIRDS) -> Data:
    feeder = {} if by == "self_draw" else {"from": FEEDER}
    win = {"seat": WINNER, "by": by, "declared": declared or (PLAIN,), **feeder}
    return {"wins": [win], "hits": hits}


def laid(*types: str) -> Data:
    feeders = {"direct_kong": FEEDER}
    return {"events": [{"seat": WINNER, "type": x, "from": feeders.get(x)} for x in types]}


def with_its_rows(options: PriceListOptions, *rows: BigHand) -> list[str]:
    """The names to declare for these rows, with those that they need."""
    by_name, names = {row.name: row for row in options.hands}, [row.name for row in rows]
    for name in names:  # which grows as needs are found
        if (needed := by_name[name].needs) and needed not in names:
            names.append(needed)
    return names


def examples_in(options: PriceListOptions) -> tuple[Example, ...]:
    return (*(_wins(options) if options.prices_a_win else ()), *_events(options))


def _wins(options: PriceListOptions) -> Iterator[Example]:
    first = with_its_rows(options, *options.hands[:1])
    two = with_its_rows(options, *options.hands[:2])
    yield Example("L1", won())
    if first:
        yield Example("L1", won(*two))
    yield Example("L2", won(by="discard"))
    if options.dealer_bonus:
        yield Example("L3", won(*two) | {"dealer": WINNER})
    if options.bird_rule != "none":
        yield Example("L4", won(*first, hits=TWO_BIRDS))
    if first and options.discard_wins != "none":
        yield Example("L6", won(*first, by="discard"))
    yield Example("L6", won(by="robbed_kong"))


def _events(options: PriceListOptions) -> Iterator[Example]:
    if kongs := list(filter(options.price, KONGS)):
        yield Example("L7", laid(*kongs))
    if options.price(OPENING_WIN):
        yield Example("L8", laid(OPENING_WIN))
