import io
import json
import random
from decimal import Decimal
from itertools import permutations

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from python_calamine import CalamineWorkbook

from calculator.models import Table
from rules.core.transfers import fewest_transfers
from tests.pages import Page
from tests.table.evening import CAST, Evening, win

ENSHI = {
    "variant": "enshi",
    "options": {"stake": "0.5", "cap": None, "hard_twice": True},
    "events": [{"seat": 0, "type": "pung", "tiles": "7m", "from": 1}],
    "indicator": "1m",
    "wins": [{"seat": 0, "by": "self_draw", "hand": "2345m46p78s99s", "tile": "6s"}],
}
PENGHU = {
    "variant": "penghu",
    "events": [
        {"seat": 1, "type": "kan", "tiles": "5x"},
        {"seat": 1, "type": "pao", "on": 0, "from": 2},
    ],
}


@pytest.fixture
def long_evening(db):
    """Three games, a fifth player, agreed figures, a void, a payment and a hand in play."""
    evening = Evening("nanxian", ["=1+1", *CAST[1:]])
    evening.put("one", {"birds": [6], **win(0, "all_pungs", "discard", **{"from": 1})})
    evening.put("void", win(3))
    evening.put("two", ENSHI, seating=[4, 1, 2, 3])
    evening.put("three", PENGHU)
    evening.put("four", points=[4, -1, -1, -1, -1], note="请客")
    evening.confirm(evening.do("void", entry="void", replaces=1), reason="记错了")
    evening.confirm(evening.leave(0))
    evening.tap("a", "1.concealed_kong")
    assert evening.totals == "14 5 -17 -5 3"
    return evening


def download(evening, kind):
    return evening.client.get(f"/t/{evening.watch_key}/export.{kind}").content


def upload(evening, content):
    file = SimpleUploadedFile("table.json", content)
    return evening.client.post("/tables/", {"file": file, "attempt": "x"})


def test_the_workbook_has_the_full_layout_and_the_same_totals(long_evening):
    book = CalamineWorkbook.from_filelike(io.BytesIO(download(long_evening, "xlsx")))
    header, *lines = book.get_sheet_by_index(0).to_python()
    rows = [dict(zip(header, line, strict=True)) for line in lines]

    def cells(row, names):
        return [rows[row][name] for name in names.split()]

    assert cells(0, "玩法 东家 胡牌人 方式 放炮人 牌型 鸟") == [
        "南县麻将",
        "=1+1",
        "东家",
        "点炮",
        "南家",
        "碰碰胡",
        "6",
    ]
    assert cells(1, "底分 痞子 牌型 手牌 胡张 事件 规则") == [
        0.5,
        "1m",
        "软小胡",
        "2345m46p7899s",
        "6s",
        "阿五 碰 7m 李姐",
        "v=1&cap=none&hard_twice=1",
    ]
    assert cells(2, "胡牌人 事件") == ["流局", "李姐 坎 5x；李姐 跑 5x 王叔"]
    assert cells(3, "胡牌人 备注") == ["", "直接记分；请客"]
    totals = dict.fromkeys(["=1+1", *CAST[1:]], 0)
    for row in rows:
        for seat in filter(row.get, ("东家", "南家", "西家", "北家")):
            totals[row[seat]] += row[f"{seat}得分"]
    assert list(totals.values()) == [14, 5, -17, -5, 3]
    assert [row[1] for row in book.get_sheet_by_index(1).to_python()[1:6]] == [14, 5, -17, -5, 3]


def test_the_json_imports_again_whole_under_new_keys(long_evening):
    exported, table = download(long_evening, "json"), long_evening.get()
    book = long_evening.page().text["book"]
    assert upload(long_evening, exported)["Location"] == upload(long_evening, exported)["Location"]

    copy = Table.objects.exclude(key=long_evening.key).get()
    long_evening.key, long_evening.watch_key = copy.key, copy.watch_key
    assert long_evening.get() == table
    assert long_evening.page().text["book"] == book
    assert json.loads(download(long_evening, "json")) == json.loads(exported)
    assert long_evening.put("one", win(0)).status_code == 409
    assert long_evening.put("five", win(0)).status_code == 201


def spoil(data, rng):
    holder = data
    while (
        isinstance(
            holder[
                key := rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            ],
            dict | list,
        )
        and holder[key]
        and rng.random() < 0.85
    ):
        holder = holder[key]
    holder[key] = rng.choice([None, -1, 9, "x", "{a.b}", [], {}, 0.5, 10**30, True])


@pytest.mark.slow
def test_a_changed_file_is_refused_whole_or_opens_on_every_page(long_evening):
    rng, exported, refused = random.Random(5), download(long_evening, "json"), 0
    for number in range(150):
        spoil(data := json.loads(exported), rng)
        file = SimpleUploadedFile("table.json", json.dumps(data).encode())
        response = long_evening.client.post("/tables/", {"file": file, "attempt": number})
        refused += response.status_code == 422
        if response.status_code == 302:
            for page in (
                "",
                "hands/two/",
                "hand/",
                "hand/?correct=one",
                "players/",
                "export.xlsx",
                "export.json",
            ):
                assert long_evening.client.get(response["Location"] + page).status_code < 400

    assert refused > 100
    assert Table.objects.count() == 151 - refused


@pytest.mark.parametrize(
    ("content", "text"), [(b"{}", "不是算胡导出的"), (b'{"suanhu', "不是合法的 JSON")]
)
def test_another_kind_of_file(evening, content, text):
    assert text in Page(upload(evening, content)).words


def test_the_bill_as_text(evening):
    evening.put("one", win(0, "flush", "discard", **{"from": 1}))
    title, *lines = evening.page("bill/").text["bill"].splitlines()

    assert title.endswith("南县麻将 · 共 1 局")
    assert lines == [
        "老张 +8",
        "王叔 0",
        "小陈 0",
        "阿五 0",
        "李姐 -8",
        "散场这样结：",
        "李姐付给老张 8",
        "每一局都能在这里看：",
        f"http://testserver/t/{evening.watch_key}/",
    ]


def fewest_by_every_order(balances):
    """In the best order, the running sum comes back to zero once for each circle of players."""
    owing = [x for x in balances if x]
    circles = (
        sum(sum(order[: n + 1]) == 0 for n in range(len(order))) for order in permutations(owing)
    )
    return len(owing) - max(circles)


def test_the_transfers_are_the_fewest_and_square_everyone_exactly():
    rng = random.Random(8)
    for _ in range(120):
        balances = [Decimal(rng.randint(-6, 6)) / 10 for _ in range(rng.randint(1, 5))]
        balances.append(-sum(balances))
        transfers, left = fewest_transfers(dict(enumerate(balances))), list(balances)
        for payer, payee, amount in transfers:
            left[payer] += amount
            left[payee] -= amount
        assert not any(left)
        assert len(transfers) == fewest_by_every_order(balances)
