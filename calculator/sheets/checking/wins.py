"""The columns that say who won, how, and with what."""

import re
from itertools import permutations

from django.utils import translation

from calculator.scoring.house.house import House
from calculator.scoring.wording import words
from calculator.sheets.cells import DRAWN, Cell, Misread, is_blank, plain
from calculator.sheets.checking.big_hands import read_big_hands
from calculator.sheets.checking.events import Data, named_set
from calculator.sheets.checking.players import Players
from calculator.sheets.vocabulary import SOFTNESS, vocabulary, written
from rules.core.features import Flag, Wilds, WinsOnASet
from rules.core.game import Game
from rules.core.messages import Message, quote, say
from rules.core.tiles import SMALL_NUMERALS
from rules.games import GAMES

LONGEST_CELL = 1500  # three winners, each with a long list of a house's own hands
_WILDS = re.compile(r"([0-4一二两三四])[个张]?(?:[癞赖]子?|wilds?)")


def read_wins(cell: Cell, house: House, players: Players) -> list[Data]:
    game = house.game
    if plain(cell("winner")) in DRAWN or is_blank(cell("winner")):
        return []
    for column in ("winner", "by", "hands"):
        if len(cell(column)) > LONGEST_CELL:
            message = say("table.text_too_long", text=quote(cell(column)), most=LONGEST_CELL)
            raise Misread(column, message)
    seats, way = players.seats(cell("winner"), "winner"), _way(cell, game, players)
    tiles, names = (one_each(cell(column), len(seats), column) for column in ("hand", "hands"))
    if game.price_list:
        return [
            _from_the_list(seat, way, name, house) for seat, name in zip(seats, names, strict=True)
        ]
    if plain(cell("by")) in vocabulary(game.id).hands:  # 地胡 is both a way and a hand
        names = [name or plain(cell("by")) for name in names]
    return [
        {"seat": seat, **way, **(_shown(hand, cell, game, way) if hand else _named(name, game.id))}
        for seat, hand, name in zip(seats, tiles, names, strict=True)
    ]


def _from_the_list(seat: int, way: Data, text: str, house: House) -> Data:
    if not text and house.big_hands:
        raise Misread("hands", say("sheet.which_hand"))
    return {"seat": seat, **way, "declared": read_big_hands(text, house, way["by"])}


def names_no_hand(cell: Cell) -> bool:
    """A row may say who won and not with what. Its figures can then only be added up."""
    if is_blank(cell("winner")) or not (is_blank(cell("hands")) and is_blank(cell("hand"))):
        return False
    published = (id for id, game in GAMES.items() if not game.price_list)
    is_its_way = any(plain(cell("by")) in vocabulary(id).hands for id in published)
    return plain(cell("winner")) not in DRAWN and not is_its_way


def one_each(text: str, winners: int, column: str) -> list[str]:
    """Only the last winners may be left without."""
    entries = [] if is_blank(text) else plain(text).rstrip(";").split(";")
    if winners == 1:
        return [" ".join(entries) if column == "hand" else "+".join(entries)]
    if column == "hands" and len(entries) == 1:
        entries = re.split("[,、]", entries[0])
    if len(entries) > winners:
        raise Misread(column, say("sheet.one_entry_each", winners=winners, entries=len(entries)))
    return entries + [""] * (winners - len(entries))


def _way(cell: Cell, game: Game, players: Players) -> Data:
    fed = not is_blank(cell("from"))
    way = dict(_how("" if is_blank(cell("by")) else plain(cell("by")), fed, game.id))
    name = game.ways[way["by"]].name
    if game.ways[way["by"]].has_feeder != fed:
        raise Misread(
            "from", say("sheet.not_fed", way=name) if fed else say("sheet.who_fed", way=name)
        )
    return way | ({"from": players.seat(cell("from"), "from")} if fed else {})


def _how(text: str, fed: bool, variant: str) -> Data:
    game, known = GAMES[variant], vocabulary(variant)
    said, unknown = known.ways.split(text)
    if unknown:
        raise Misread("by", say("sheet.no_such_way", text=quote(unknown), game=game.name))
    by_id = {flag.id: flag for flag in game.flags}
    flags = {word: by_id[id] for word in said if (id := known.ways[word]) in by_id}
    ways = {known.ways[word] for word in said if word not in flags}
    if not ways:
        ways = {"discard"} if fed else _implied(flags)
    if len(ways) != 1:
        raise Misread("by", say("sheet.which_way", ways=tuple(map(written, game.ways.values()))))
    return {"by": ways.pop(), **{flag.id: True for flag in flags.values()}}


def _implied(flags: dict[str, Flag]) -> set[str]:
    """The ways that flags stand for by themselves, as 杠爆 does for a self-draw."""
    ways = (
        "discard" if word in flag.off_a_discard.split() else flag.implies
        for word, flag in flags.items()
    )
    return set(filter(None, ways))


def _shown(hand: str, cell: Cell, game: Game, way: Data) -> Data:
    if not game.ways[way["by"]].has_tile:
        return {"hand": hand}
    if is_blank(cell("tile")):
        raise Misread("tile", say("sheet.which_tile"))
    return {"hand": hand, "tile": cell("tile")}


def _named(text: str, variant: str) -> Data:
    game, known = GAMES[variant], vocabulary(variant)
    text, joined = _joined(text, game.wins_on_a_set) if game.wins_on_a_set else (text, {})
    text, fields = _softness(text, game.wilds) if game.wilds else (text, {})
    said, unknown = known.hands.split(text)
    if unknown:
        raise Misread("hands", say("sheet.no_such_hand", text=quote(unknown), game=game.name))
    if not (ids := list(dict.fromkeys(known.hands[word] for word in said))):
        raise Misread("hands", say("sheet.which_hand"))
    if game.wilds and game.wilds.soft.id not in fields:
        raise Misread("hands", say("sheet.soft_or_hard"))
    declared = tuple(ids) if game.hands_stack else (_one_row(ids, game),)
    return {"declared": declared, **fields, **joined}


def _joined(text: str, on_a_set: WinsOnASet) -> tuple[str, Data]:
    """Takes out of the text the set that the winning card joins, where it is named."""
    text, index = named_set(text)
    return text, {} if index is None else {on_a_set.event.id: index}


def _softness(text: str, wilds: Wilds) -> tuple[str, Data]:
    """Takes 软, 硬 and a count of wilds out of the text, wherever they are."""
    fields: Data = {}
    if held := _WILDS.search(text):
        count = held[1].replace("两", "二")
        fields[wilds.held.id] = int(count) if count.isdigit() else SMALL_NUMERALS.index(count) + 1
    text = re.sub("[()]", "", _WILDS.sub("", text))
    pattern = "|".join(sorted(SOFTNESS, key=len, reverse=True))
    if len(said := {SOFTNESS[word] for word in re.findall(pattern, text)}) == 1:
        fields[wilds.soft.id] = said.pop()
    return re.sub(pattern, "", text), fields


def _one_row(ids: list[str], game: Game) -> str:
    """Where a win is one row of the table, 清一色+碰碰胡 is the row with both in its name."""
    known = vocabulary(game.id).hands
    with translation.override("zh-hans"):
        called = [words(game.hands[id]) for id in ids]
    for order in permutations(called) if len(ids) <= 3 else ():
        if id := known.get("".join(order)):
            return id
    names: tuple[Message, ...] = tuple(game.hands[id] for id in ids)
    raise Misread("hands", say("sheet.not_one_hand", hands=names))
