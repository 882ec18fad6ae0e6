"""Random records of each game, most of them winning or nearly so."""

from rules.core.options import Choice
from rules.games import GAMES


def mahjong_group(rng, suits, run_chance):
    suit = rng.choice(suits)
    if rng.random() < run_chance:
        low = rng.randint(1, 7)
        return [f"{low + step}{suit}" for step in range(3)]
    return [f"{rng.randint(1, 9)}{suit}"] * 3


def mahjong_tiles(rng, groups=4):
    """A standard shape or, with four groups to fill, sometimes one of the other two."""
    suits, kind = rng.choice(["m", "mp", "mps", "mps"]), rng.random()
    if groups == 4 and kind < 0.2:
        return [f"{rng.randint(1, 9)}{rng.choice(suits)}" for _ in range(7)] * 2
    if kind > 0.9:
        return [rng.choice("258") + rng.choice("mps") for _ in range(3 * groups + 2)]
    run_chance = rng.choice([0, 0.7, 0.9])
    sets = [tile for _ in range(groups) for tile in mahjong_group(rng, suits, run_chance)]
    return sets + mahjong_group(rng, suits, 0)[:2]


def card_group(rng):
    case, rank, kind = rng.choice("xd"), rng.randint(1, 8), rng.random()
    if kind < 0.6:
        return [f"{(rank + step) % 10}{case}" for step in range(3)]
    if kind < 0.7:
        return [f"{rank}{case}" for rank in "270"]
    return [f"{rank}x", f"{rank}d", f"{rank}{case}"] if kind < 0.85 else [f"{rank}{case}"] * 3


def _options(rng, game):
    choices = {id: x for id, x in game.options.declared().items() if isinstance(x, Choice)}
    options = {id: rng.choice(list(x.answers)) for id, x in choices.items() if rng.random() < 0.25}
    if rng.random() < 0.3:
        options["values"] = {rng.choice(list(game.prices)): rng.choice(["0", "0.35", "7", "99.99"])}
    return options | ({"multiplier": rng.choice(["0.1", "2.55"])} if rng.random() < 0.2 else {})


def _event(rng, game, seat, seats, named):
    type = rng.choice([id for id, kind in game.events.items() if not kind.grows])
    kind, event = game.events[type], {"seat": seat, "type": type}
    if kind.feeder == "required" or (kind.feeder == "optional" and rng.random() < 0.5):
        event["from"] = (seat - 1) % seats
    if named and kind.is_set:
        tile = rng.choice([tile for tile in game.deck.tiles if kind.alike or tile.rank < 8])
        ranks = range(tile.rank, tile.rank + (1 if kind.alike else 3))
        event["tiles"] = "".join(str(rank % 10) for rank in ranks) + tile.suit
    return event


def _tiles(rng, game, data, groups):
    if game.id == "penghu":
        has_four = any(x["type"] == "snake" for x in data["events"] if "tiles" in x)
        cards = [card for _ in range(groups) for card in card_group(rng)]
        return cards + ([str(rng.choice(game.deck.tiles))] * 2 if has_four else card_group(rng))
    tiles = mahjong_tiles(rng, groups)
    if game.id == "enshi":
        rank, suit = rng.randint(1, 9), rng.choice("mps")
        data["indicator"] = f"{rank}{suit}"
        for place in rng.sample(range(len(tiles)), min(rng.choice([0, 1, 1, 2, 3, 4]), len(tiles))):
            tiles[place] = f"{rank % 9 + 1}{suit}"
    return tiles


# Some of these names could be taken for something else in a page, a link or a cell.
ROW_NAMES = [
    "清一色",
    "一色",
    "根",
    "=1+1",
    "<b>&",
    "甲、乙；丙",
    "#1",
    "小胡",
    "2:根",
    "双根",
    "A",
    "a",
]


def _list_options(rng, game):
    options = _options(rng, game)
    options["values"] = {"self_draw": 2, "discard": 1} | options.get("values", {})
    options["values"] |= {id: rng.choice([1, 3, "2.5"]) for id in rng.sample(list(game.prices), 3)}
    if rng.random() < 0.6:
        names = rng.sample(ROW_NAMES, rng.randint(0, 6))
        options["hands"] = [
            {"name": name, "price": rng.choice([2, 3, 8, "1.5"])}
            | rng.choice(
                [{}, {}, {"on_discard": 4}, {"most": 3}, {"with": names[0]} if place else {}]
            )
            for place, name in enumerate(names)
        ]
    figures = {
        "dealer_bonus": rng.choice([1, 2]),
        "share_cap": rng.choice([7, 20]),
        "title": "王家村",
    }
    return options | {id: figures[id] for id in figures if rng.random() < 0.4}


def _declared(rng, rows):
    picked = rng.sample(rows, rng.randint(0, min(len(rows), 3)))
    names = [row.name for row in picked for _ in range(rng.randint(1, row.most))]
    return [*names, *{row.needs for row in picked if row.needs} - set(names)] or ["plain"]


def _by_its_list(rng, game, seats):
    options, (feeder, *others) = _list_options(rng, game), rng.sample(range(seats), seats)
    rows, by = game.options.model_validate(options).hands, rng.choice(list(game.ways))
    way = {"by": by} | ({} if by == "self_draw" else {"from": feeder})
    winners = others[: rng.choice([1, 1, 1, 1, 0, 2, 3])][: 1 if by == "self_draw" else None]
    events = [
        _event(rng, game, rng.randrange(seats), seats, False) for _ in range(rng.randint(0, 3))
    ]
    for event in events:
        if event["type"] == "opening_win" and rng.random() < 0.6:
            event["hits"] = rng.choices([0, 0, 1, 2], k=seats)
    return {
        "variant": game.id,
        "seats": seats,
        "dealer": rng.randrange(seats),
        "options": options,
        "events": events,
        "wins": [{"seat": seat, **way, "declared": _declared(rng, rows)} for seat in winners],
        "hits": rng.choice([None, *[rng.choices([0, 0, 0, 1, 2, 7], k=seats)] * 4]),
    }


def deal(rng, variant):
    game, seats = GAMES[variant], rng.choice([2, 3, 4, 4])
    if game.price_list:
        return _by_its_list(rng, game, seats)
    winner, other = rng.sample(range(seats), 2)
    own = [_event(rng, game, winner, seats, named=True) for _ in range(rng.choice([0, 0, 1, 2, 4]))]
    events = own + [_event(rng, game, other, seats, named=False) for _ in range(rng.randint(0, 2))]
    data = {"variant": variant, "seats": seats, "dealer": rng.randrange(seats), "events": events}
    by = rng.choice([id for id, way in game.ways.items() if way.has_tile] + ["self_draw"])
    win = {"seat": winner, "by": by} | ({"from": other} if game.ways[by].has_feeder else {})
    tiles = _tiles(rng, game, data, 4 - sum("tiles" in event for event in own))
    rng.shuffle(tiles)
    if rng.random() < 0.15:
        win["declared"] = [rng.choice(list(game.hands))]
    else:
        win |= {"hand": "".join(tiles[1:]), "tile": tiles[0]}
    if variant == "nanxian":
        data["birds"] = [rng.choice([rng.randint(1, 9), {"seat": other}])] * rng.randint(0, 2)
    if variant == "penghu":
        data["streak"] = rng.randint(0, 3)
    return data | {"options": _options(rng, game), "wins": [win] * (rng.random() > 0.05)}


ADDITIONS = {
    "extras": [
        {"name": "报听", "times": 2},
        {"name": "天听", "times": 3},
        {"name": "无对", "add": "6.5"},
    ],
    "payments": [{"name": "诈胡", "pays": 8}, {"name": "喜钱", "collects": "2.5"}],
}
LIMITS = {
    "nanxian": {"share_cap": 12},
    "enshi": {"minimum": 3, "diamond_cap": 900},
}


def deal_with_customs(rng, variant):
    """In a house with side stakes, extras, payments and limits of its own."""
    data = deal(rng, variant)
    limits = {id: figure for id, figure in LIMITS.get(variant, {}).items() if rng.random() < 0.4}
    for win in data["wins"]:
        win["extras"] = [extra["name"] for extra in ADDITIONS["extras"] if rng.random() < 0.4]
    made = []
    for payment in rng.choices(ADDITIONS["payments"], k=rng.randint(0, 2)):
        seat, other = rng.sample(range(data["seats"]), 2)
        made.append({"name": payment["name"], "seat": seat} | rng.choice([{}, {"other": other}]))
    return data | {
        "options": data["options"] | ADDITIONS | limits,
        "side_stakes": rng.choices([0, 0, 1, 2, 5], k=data["seats"]),
        "payments": made,
    }
