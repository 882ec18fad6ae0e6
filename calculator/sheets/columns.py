"""The columns of a sheet, and what each may be headed. The first name is the one that we write."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from calculator.sheets.cells import plain
from rules.core.features import Column
from rules.core.game import BadDeclaration
from rules.games import COLUMNS

SEATS = ("east", "south", "west", "north")
POINTS = tuple(f"{seat}_points" for seat in SEATS)
SIDE_STAKES = tuple(f"{seat}_side_stake" for seat in SEATS)  # read, and never written
ADDITIONS = ("side_stakes", "extras", "payments")
OF_A_TABLE = ("played", "awaiting", "link")  # written only for a table whose link was pasted
LABELS = ("date", "table", "number", "note")  # carried into the report

_WINDS = dict(zip(SEATS, "东南西北", strict=True))
_IN_EVERY_GAME = {
    "date": "日期 时间 星期 date day time",
    "table": "桌号 桌 台号 table",
    "number": "局数 局 局号 局次 第几局 序号 场次 把数 number no # round",
    "game": "玩法 variant game",
    **{seat: f"{wind}家 {wind} {seat}" for seat, wind in _WINDS.items()},
    "dealer": "庄家 庄 dealer",
    "stake": "底分 stake",
    "multiplier": "倍数 multiplier",
    "winner": "胡牌人 赢家 胡家 winner winners",
    "by": "方式 胡牌方式 by",
    "from": "放炮人 点炮人 from",
    "hands": "牌型 hands",
    "hand": "手牌 hand",
    "tile": "胡张 tile",
    "events": "事件 events",
    "side_stakes": "飘 飘分 打鸟 sidestakes sidestake",
    "extras": "名堂 extras",
    "payments": "奖罚 payments housepayments",
    **{
        f"{seat}_points": f"{wind}家得分 {wind}得分 {wind}家分 {wind}家分数 {wind}家输赢"
        f" {seat}points {seat}score"
        for seat, wind in _WINDS.items()
    },
    **{
        f"{seat}_side_stake": f"{wind}家飘 {wind}飘 {wind}家飘分 {wind}家打鸟 {seat}sidestake"
        for seat, wind in _WINDS.items()
    },
    "options": "规则 options",
    "played": "本桌规矩 tablerules",
    "awaiting": "待裁定 awaitingruling",
    "link": "账本链接 ledgerlink",
    "note": "备注 说明 note notes",
}


def with_own_columns(own: Iterable[Column[Any]]) -> dict[str, str]:
    """Every column's headings by its id, in order, with the games' own among the shared ones."""
    names = list(_IN_EVERY_GAME.items())
    for column in reversed(list(own)):
        place = [id for id, _ in names].index(column.after) + 1
        names.insert(place, (column.id, column.called))
    ids = Counter(id for id, _ in names)
    headings = Counter(heading for _, called in names for heading in called.split())
    if twice := [name for name, count in (ids | headings).items() if count > 1]:
        raise BadDeclaration(f"two columns of a sheet are called {', '.join(twice)}")
    return dict(names)


NAMES = with_own_columns(COLUMNS.values())
HEADINGS = {id: names.split()[0] for id, names in NAMES.items()}
WRITTEN = [id for id in HEADINGS if id not in (*SIDE_STAKES, *OF_A_TABLE)]
# What a checked sheet has had added, which checking it again must pass over.
ADDED = ("核对结果", "应为", "原因")

_IDS = {name: id for id, names in NAMES.items() for name in names.split()}
_IDS |= dict.fromkeys(("得分", "分数", "输赢", "points", "score"), "points")
_TOTAL = re.compile(
    r".{0,6}(合计|总计|小计|共计|总分|总和|累计).{0,4}|(sub|grand)?total.{0,10}|sum"
)
_CHECK = re.compile(
    "[校验核查差账?]|是否|平衡|总|合|求和|sum|check|total|diff|bal|net|zero|verif|control"
)
_HOUSE = re.compile(
    r".{0,2}([台枱桌房茶场包]费|[台枱桌房茶水]钱|茶水|抽水|包间|包厢).{0,2}|(table|room|house)?fees?|rake|house"
)
_DOWN_THE_SIDE = {"玩家", "姓名", "名字", "昵称", "会员", "牌友", "选手", "player", "name"}

# The pages of our own workbooks that hold no hands: each one's name, and its first cell.
ADDED_PAGES = {
    ("该补多少", "玩家"),
    ("What each is owed", "Player"),
    ("有问题的局", "工作表"),
    ("Hands with a problem", "Worksheet"),
}
OWN_PAGES = {("结账", "玩家"), ("怎么填", "项目"), ("选项", "玩法"), *ADDED_PAGES}
# What marks an example in the blank sheet. Its names are as "A, B, C and D" are in English.
EXAMPLE_NOTE, EXAMPLE_CAST = "示例，记之前删掉", ("张三", "李四", "王五", "赵六")


def _heading(text: str) -> str:
    return re.sub(r"\(.*\)$|[_\-.:*]", "", plain(text)).replace("東", "东")


def column_id(text: str) -> str | None:
    return _IDS.get(_heading(text))


@lru_cache(maxsize=8192)
def says_total(text: str) -> bool:
    return bool(_TOTAL.fullmatch(_heading(text)))


def heads_names(text: str) -> bool:
    return _heading(text) in _DOWN_THE_SIDE


def says_house(text: str) -> bool:
    """What the house takes, such as 台费, is never a player's."""
    return bool(_HOUSE.fullmatch(_heading(text)))


def is_a_wind(text: str) -> bool:
    return column_id(text) in SEATS or bool(re.fullmatch("[东東南西北][风位]|[eswn]", plain(text)))


def says_check(text: str) -> bool:
    """Whether a column of zeros is headed like a check of the others, and not like a player."""
    return bool(_CHECK.search(_heading(text)))


def is_a_label(text: str) -> bool:
    """A player may well be called 东 or 飘, so those are not."""
    return column_id(text) not in (None, *SEATS, *SIDE_STAKES, *ADDITIONS) or says_total(text)
