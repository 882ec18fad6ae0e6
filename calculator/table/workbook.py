"""A table as an Excel workbook, in the full layout of a club's score sheet."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from io import BytesIO
from typing import Any
from urllib.parse import urlencode

from django.utils import timezone, translation
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from calculator.hand.events import EnteredEvent, entered_events
from calculator.house.house import house_of_record
from calculator.models import Revision, Table
from calculator.table.ledger import Item, Ledger, record_of, settlement_of
from calculator.table.telling import change_text, headline, transfer_text
from calculator.wording import seated, words
from rules import Record
from rules.games import GAMES
from rules.messages import Seat
from rules.record import Win
from rules.tiles import write_tiles
from rules.transfers import fewest_transfers

Cells = dict[str, Any]

# The layout's own words, which are the same in every language.
SEATS = ("东家", "南家", "西家", "北家")
POINTS = tuple(f"{seat}得分" for seat in SEATS)
COLUMNS = (
    *("日期", "局数", "玩法", *SEATS, "庄家", "连庄", "底分", "倍数", "痞子"),
    *("胡牌人", "方式", "放炮人", "牌型", "手牌", "胡张", "鸟", "事件", *POINTS, "规则", "备注"),
)
WAYS = {
    "self_draw": "自摸",
    "discard": "点炮",
    "robbed_kong": "抢杠",
    "stock": "牌堆",
    "deal": "起手",
}
FLAGS = {"after_kong": "杠爆", "last_tile": "海底", "alarm": "报警", "first_discard": "地胡"}


def workbook(ledger: Ledger) -> bytes:
    table, output = ledger.table, BytesIO()
    # Whatever a player is called, it is text.
    plain = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with translation.override("zh-hans"), Workbook(output, plain) as book:
        rows = (row for item in ledger.hands for row in _rows(table, item))
        _fill(book, "对局", [COLUMNS, *([row.get(column) for column in COLUMNS] for row in rows)])
        totals = zip(table.players, ledger.totals, strict=True)
        transfers = ([transfer_text(table, transfer)] for transfer in ledger.transfers)
        _fill(book, "结账", [("玩家", "输赢"), *totals, (), *transfers])
    return output.getvalue()


def _fill(book: Any, name: str, rows: list[Any]) -> None:
    sheet = book.add_worksheet(name)
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            if cell not in (None, ""):
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(number, column, cell)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    sheet.set_column(0, len(rows[0]) - 1, 12)
    sheet.freeze_panes(1, 0)


def _rows(table: Table, item: Item) -> Iterator[Cells]:
    revision = item.current
    agreed = ("直接记分", headline(table, revision)) if revision.kind == Revision.POINTS else ()
    notes = (*agreed, change_text(revision) if revision.number > 1 else None)
    shared = {
        "日期": f"{timezone.localtime(item.revisions[0].saved_at):%Y-%m-%d}",
        "局数": item.number,
        "备注": "；".join(filter(None, dict.fromkeys(notes))),
    }
    if revision.kind == Revision.HAND:
        with seated(table.names(revision.seating)):
            shared |= _hand(revision)
    for points in _seatings(revision):
        names = table.names(list(points))
        yield (
            shared
            | dict(zip(SEATS, names, strict=False))
            | dict(zip(POINTS, points.values(), strict=False))
        )


def _seatings(revision: Revision) -> list[Mapping[int, Decimal]]:
    """A row has four seats, so agreed figures among more players take a row for each payment."""
    points = revision.points
    for players in (dict.fromkeys([*revision.seating, *points]), points):
        if len(players) <= len(SEATS):
            return [{player: points.get(player, Decimal(0)) for player in players}]
    return [{x.payer: -x.amount, x.payee: x.amount} for x in fewest_transfers(points)]


def _hand(revision: Revision) -> Cells:
    record = record_of(revision)
    game, given = GAMES[record.variant], dict(record)
    house = house_of_record(record)
    own_columns = ("n", "stake", "multiplier")
    return {
        "玩法": words(game.name),
        "庄家": words(Seat(record.dealer)),
        "连庄": given.get("streak"),
        "底分": getattr(record.options, "stake", None),
        "倍数": record.options.multiplier,
        "痞子": given.get("indicator") and str(given["indicator"]),
        "鸟": "、".join(words(rank or Seat(seat)) for rank, seat in given.get("birds", ())),
        "事件": "；".join(text for x in entered_events(record) for text in _event(record, x)),
        "规则": urlencode([field for field in house.fields if field[0] not in own_columns]),
    } | (_wins(record, revision) if record.wins else {"胡牌人": "流局"})


def _event(record: Record, event: EnteredEvent, card: str = "") -> Iterator[str]:
    """A 跑 or 提 comes straight after its set, with the set's card if that is known."""
    tiles = write_tiles(event.tiles) or card
    feeder = "" if event.feeder is None else Seat(event.feeder)
    parts = (Seat(event.seat), GAMES[record.variant].events[event.type].name, tiles, feeder)
    yield " ".join(filter(None, map(words, parts)))
    if event.fourth:
        yield from _event(record, event.fourth, write_tiles(event.tiles[:1]))


def _wins(record: Record, revision: Revision) -> Cells:
    first, names = record.wins[0], GAMES[record.variant].hands
    hands = [
        _softness(win, shown.soft)
        + "+".join(words(names[id]) for id in win.declared or shown.hands)
        for win, shown in zip(record.wins, settlement_of(revision).wins, strict=True)
    ]
    return {
        "胡牌人": "、".join(words(Seat(win.seat)) for win in record.wins),
        "方式": " ".join(
            [WAYS[first.by], *(word for id, word in FLAGS.items() if dict(first).get(id))]
        ),
        "放炮人": None if first.feeder is None else words(Seat(first.feeder)),
        "牌型": "；".join(hands),
        "手牌": "；".join(write_tiles(win.hand or ()) for win in record.wins).rstrip("；"),
        "胡张": next((str(win.tile) for win in record.wins if win.tile), None),
    }


def _softness(win: Win, soft: bool | None) -> str:
    wilds = dict(win).get("wilds")
    return "" if soft is None else ("软" if soft else "硬") + (f" {wilds}癞 " if wilds else "")
