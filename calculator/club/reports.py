"""The standings, and a month's statement, as a picture's rows and as Excel."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby

from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.club.day_book import Evening, Fees, fees_of
from calculator.club.standings import Standing
from calculator.scoring.wording import gain_or_loss, signed, words
from calculator.sheets.writing import excel

MOST_PICTURED = 50  # a phone will not draw a much longer picture
STANDINGS = ("名次", "牌友", "总分", "场", "局", "胡牌", "自摸", "点炮", "最大一局")
FEES = ("日期", "桌", "开始", "结束", "牌友", "台费", "已收", "未收")


def pictured(rows: Sequence[Standing]) -> list[list[str]]:
    lines = [
        [f"{row.place}  {row.name or '—'}", signed(row.sums.total), gain_or_loss(row.sums.total)]
        for row in rows[:MOST_PICTURED]
    ]
    if rest := len(rows) - len(lines):
        lines.append([_("And %(count)s more, who are in the Excel sheet.") % {"count": rest}])
    return lines or [[_("No hand has been played in this time.")]]


def fees_pictured(evenings: Sequence[Evening]) -> list[list[str]]:
    """The sums, and then a line for each day that had a fee."""
    fees = fees_of(evenings)
    lines = [
        [_("Fees in all"), words(fees.due)],
        [_("Paid in"), words(fees.paid)],
        [_("Still owed"), words(fees.owed)],
    ]
    for day, own in groupby(evenings, lambda evening: evening.day):
        if any(fees := fees_of(list(own))):
            lines.append([f"{day:%m-%d}  {fees_text(fees)}"])
    return lines


def fees_text(fees: Fees) -> str:
    text = (
        _("Fees %(due)s, of which %(owed)s is owed") if fees.owed else _("Fees %(due)s, all paid")
    )
    return text % {"due": words(fees.due), "owed": words(fees.owed)}


def standings_workbook(rows: Sequence[Standing], title: str, fees: Sequence[Evening] = ()) -> bytes:
    output = BytesIO()
    with excel.workbook(output) as book:
        excel.add_list(book, "排行", STANDINGS, (*map(_standing, rows), (), [title]))
        if fees:
            excel.add_list(book, "台费", FEES, _fee_rows(fees))
    return output.getvalue()


def _standing(row: Standing) -> list[object]:
    sums = row.sums
    counts = (sums.hands, sums.wins, sums.self_draws, sums.discards_paid)
    return [row.place, row.name, sums.total, row.evenings, *counts, sums.best]


def _fee_rows(evenings: Sequence[Evening]) -> Iterator[list[object]]:
    for each in evenings:
        times = (x and f"{timezone.localtime(x):%H:%M}" for x in (each.began, each.ended))
        yield [str(each.day), each.number, *times, "、".join(each.names), *each.fees]
    yield ["合计", None, None, None, None, *fees_of(evenings)]
