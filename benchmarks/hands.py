"""Distinct winning hands, the same in every run."""

import random
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import rules
from rules.games import GAMES

Data = dict[str, Any]
KINDS = [f"{rank}{suit}" for suit in "mps" for rank in range(1, 10)]


def _concealed(rng: random.Random) -> list[str]:
    """One in ten is seven pairs, and one in eight is of one suit."""
    suits = "mps" if rng.random() > 1 / 8 else rng.choice("mps")
    if rng.random() < 0.1:
        # All different, as `mahjong` does not take four alike for two pairs.
        return rng.sample([kind for kind in KINDS if kind[1] in suits], 7) * 2
    tiles = [f"{rng.randint(1, 9)}{rng.choice(suits)}"] * 2
    for _ in range(4):
        step, suit = rng.choice((0, 1, 1)), rng.choice(suits)
        low = rng.randint(1, 9 - 2 * step)
        tiles += [f"{low + step * place}{suit}" for place in range(3)]
    return tiles


def concealed_hands(how_many: int) -> list[list[str]]:
    """The winning tile is first."""
    rng, found = random.Random(1), dict[tuple[str, ...], list[str]]()
    while len(found) < how_many:
        tiles = _concealed(rng)
        if max(map(tiles.count, tiles)) <= 4:
            found[tuple(sorted(tiles))] = rng.sample(tiles, len(tiles))
    return list(found.values())


def _self_drawn(tiles: list[str]) -> list[Data]:
    return [{"seat": 0, "by": "self_draw", "hand": "".join(tiles[1:]), "tile": tiles[0]}]


def nanxian(tiles: list[str], rng: random.Random) -> Data:
    return {"variant": "nanxian", "wins": _self_drawn(tiles), "birds": [rng.randint(1, 9)]}


def enshi(tiles: list[str], rng: random.Random, wilds: int) -> Data:
    """With so many of its tiles changed for wilds, and no limit on winning with them."""
    pairs = [(kind, f"{int(kind[0]) % 9 + 1}{kind[1]}") for kind in KINDS]
    pizi, wild = rng.choice([pair for pair in pairs if not set(pair) & set(tiles)])
    places = rng.sample(range(len(tiles)), wilds)
    held = [wild if place in places else tile for place, tile in enumerate(tiles)]
    options = {"wild_limits": False}
    return {"variant": "enshi", "indicator": pizi, "wins": _self_drawn(held), "options": options}


def changsha(rng: random.Random) -> Data:
    """Self-drawn, with up to three big hands and two birds."""
    game = GAMES["changsha"]
    rows = [row.name for row in game.big_hands_in(game.options()) if not row.needs]
    declared, birds = rng.sample(rows, rng.randint(0, 3)) or ["plain"], rng.choices(range(4), k=2)
    win = {"seat": rng.randrange(4), "by": "self_draw", "declared": declared}
    return {"variant": "changsha", "wins": [win], "hits": list(map(birds.count, range(4)))}


def _by_name(rng: random.Random) -> Data:
    game = rng.choice([game for game in GAMES.values() if game.takes_tiles])
    winner, other = rng.sample(range(4), 2)
    way: Data = {"by": "self_draw"} if rng.random() < 0.5 else {"by": "discard", "from": other}
    kinds = [id for id, kind in game.events.items() if not kind.grows and kind.feeder != "required"]
    events = [
        {"seat": rng.randrange(4), "type": rng.choice(kinds)} for _ in range(rng.randint(0, 5))
    ]
    win = {"seat": winner, **way, "declared": [rng.choice(list(game.hands))]}
    birds = {"birds": [rng.randint(1, 9)]} if "birds" in game.record.model_fields else {}
    return {
        "variant": game.id,
        "dealer": rng.randrange(4),
        "events": events,
        "wins": [win],
        **birds,
    }


def a_clubs_hands(how_many: int) -> Iterator[tuple[rules.Record, rules.Settlement]]:
    """Of the games that take tiles, with up to five events. About one in four is by its tiles."""
    rng, shown = random.Random(2), iter(concealed_hands(how_many))

    def settled() -> Iterator[tuple[rules.Record, rules.Settlement]]:
        for _ in count():
            draw = rng.random()
            if draw < 0.15:
                data = (
                    nanxian(next(shown), rng)
                    if draw < 0.075
                    else enshi(next(shown), rng, rng.randint(0, 2))
                )
            else:
                data = _by_name(rng)
            try:
                record = rules.parse(data)
                yield record, rules.settle(record)
            except rules.Refusal:
                continue

    return islice(settled(), how_many)
