"""A blank sheet for staff to fill in, with drop-downs and an example of each game."""

import re
from io import BytesIO

from django.utils import translation

import rules
from calculator.scoring.wording import words
from calculator.sheets.columns import ADDITIONS, EXAMPLE_CAST, EXAMPLE_NOTE, HEADINGS, WRITTEN
from calculator.sheets.vocabulary import written
from calculator.sheets.writing import excel
from calculator.sheets.writing.rows import Values, hand_row
from rules.core.features import TileColumn
from rules.core.game import Game
from rules.core.options import Choice
from rules.games import COLUMNS, GAMES
from rules.mahjong.birds import BirdsColumn
from rules.pricing import totals_if_allowed

ROWS = 2000
LISTS = "选项"
HELP = (
    (
        "一局一行",
        "示例不会算进去。只有各家的名字和得分必须填，记得越全，能查的越多。",
    ),
    ("得分", "填实际收付的分，赢的是正数，输的带减号。"),
    ("胡牌人", "写名字，或者东、南、西、北。几家胡的用“、”隔开；没人胡写流局。"),
    ("方式", "有杠爆、海底、报警、地胡的，空一格写在后面。"),
    ("牌型", "恩施要在前面写软或硬，几个大胡用 + 连起来；手里不止一个癞子的写 2癞。"),
    ("手牌、胡张", "可以不填。填了就按牌算，写成 123万 456筒 这样，胡的那张单独写。"),
    ("事件", "杠、碰、坎、扫、跑都写在这里，用“；”隔开：张三 暗杠；李四 直杠 王五。"),
    ("鸟", "写点数，或者落在谁那里。"),
    ("中鸟数", "转转、红中、长沙用。胡家中了几个就写几；落在几家的写：张三 1；李四 1。"),
    ("飘", "飘了或者打了鸟的才写：张三 2；李四 1。"),
    ("名堂", "桌上自己定的名堂，写名字，几个用“、”隔开：报听。核对的时候要在规矩里加上它。"),
    ("奖罚", "先写是谁，再写名字：张三 诈胡。只跟一家算的，后面再写那一家：张三 包牌 李四。"),
)


def blank_sheet() -> bytes:
    output, ids = BytesIO(), [id for id in WRITTEN if id != "options"]
    with translation.override("zh-hans"), excel.workbook(output) as book:
        examples = (_example(game) for game in GAMES.values() if game.examples)
        sheet = excel.add_hands(book, examples, without=["options"])
        text = book.add_format({"num_format": "@"})
        lists_of_ranks = (
            (id, 8) for id, column in COLUMNS.items() if isinstance(column, BirdsColumn)
        )
        for id, width in (
            ("hands", 20),
            ("hand", 24),
            ("events", 40),
            *lists_of_ranks,
            *((id, 16) for id in ADDITIONS),
        ):
            sheet.set_column(ids.index(id), ids.index(id), width, text)
        excel.add_list(book, "怎么填", ("项目", "怎么填"), HELP).set_column(1, 1, 90)
        lists = _lists()
        longest = max(map(len, lists.values()))
        rows = zip(
            *([*choices, *[""] * (longest - len(choices))] for choices in lists.values()),
            strict=True,
        )
        excel.add_list(book, LISTS, [HEADINGS[id] for id in lists], rows).hide()
        sources = {
            id: f"={LISTS}!${letter}$2:${letter}${len(lists[id]) + 1}"
            for letter, id in zip("ABCD", lists, strict=True)
        }
        # Each row offers its own four names, which are in columns E to H.
        for id, source in (
            sources | dict.fromkeys(("dealer", "winner", "from"), "=$E2:$H2")
        ).items():
            rule = {"validate": "list", "source": source, "show_error": False}
            sheet.data_validation(1, ids.index(id), ROWS, ids.index(id), rule)
    return output.getvalue()


def _example(game: Game) -> Values:
    """The game's example with most kinds of event, by name alone, as staff would write it."""
    records = (rules.parse({"variant": game.id, **example.record}) for example in game.examples)
    record = max((x for x in records if x.wins and totals_if_allowed(x)), key=_how_much_it_shows)
    row = hand_row(record, rules.settle(record), EXAMPLE_CAST)
    tiles = (column.id for column in game.columns if isinstance(column, TileColumn))
    row |= dict.fromkeys(("hand", "tile", "multiplier", *tiles))
    events = re.sub(r" \d+[a-z]", "", row["events"])
    return row | {"table": 1, "number": 1, "events": events, "note": EXAMPLE_NOTE}


def _how_much_it_shows(record: rules.Record) -> tuple[int, int]:
    return len({event.type for event in record.events}), len(record.facts)


def _lists() -> dict[str, list[str]]:
    games = GAMES.values()
    ways = [written(way) for game in games for way in game.ways.values()]
    ways += [
        f"{written(game.ways[flag.implies])} {written(flag)}"
        for game in games
        for flag in game.flags
        if flag.implies
    ]
    softness = {game.id: ("软", "硬") if game.wilds else ("",) for game in games}
    hands = (
        prefix + words(name)
        for game in games
        for name in game.hand_names_in(game.options())
        for prefix in softness[game.id]
    )
    stakes = (game.options.declared()[game.stake.id] for game in games if game.stake)
    return {
        "game": [words(game.name) for game in games],
        "by": list(dict.fromkeys(ways)),
        "hands": list(dict.fromkeys(hands)),
        "stake": [
            words(answer)
            for stake in stakes
            if isinstance(stake, Choice)
            for answer in stake.answers
        ],
    }
