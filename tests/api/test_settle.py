import json

import pytest
from django.test import Client

from tests.rules.worked import CASES

EXAMPLE = {
    "variant": "nanxian",
    "events": [
        {"seat": 0, "type": "pung", "tiles": "5m"},
        {"seat": 1, "type": "direct_kong", "from": 2},
    ],
    "wins": [{"seat": 0, "by": "self_draw", "hand": "222p888p33s99s", "tile": "9s"}],
    "birds": [6],
}


client = Client(enforce_csrf_checks=True)


def post(body, **options):
    body = body if isinstance(body, bytes | str) else json.dumps(body)
    return client.post("/api/settle", body, content_type="application/json", **options)


def test_a_settlement():
    response = post(EXAMPLE)
    settlement = response.json()
    lines = settlement.pop("lines")

    assert response.status_code == 200
    assert settlement == {
        "variant": "nanxian",
        "totals": ["20", "-8", "-7", "-5"],
        "wins": [
            {
                "seat": 0,
                "hands": ["all_pungs"],
                "checked": True,
                "groups": ["555m", "222p", "888p", "999s", "33s"],
            }
        ],
        "notices": [],
        "readings": [],
        "next": {"dealer": 0, "streak": 0},
    }
    assert len(lines) == 4
    assert lines[0] == {
        "payer": 1,
        "payee": 0,
        "amount": "10",
        "text": "碰碰胡",
        "steps": [
            {"op": "add", "value": "5", "clause": "N7", "text": "碰碰胡"},
            {"op": "times", "value": "2", "clause": "N10", "text": "中鸟 6，落在南家"},
        ],
    }


def test_enshi_says_whether_it_is_soft_and_what_each_wild_stood_for():
    win = {"seat": 0, "by": "self_draw", "hand": "2345777m46p678s9s", "tile": "9s"}
    (shown,) = post({"variant": "enshi", "indicator": "1m", "wins": [win]}).json()["wins"]

    assert shown["soft"] is True
    assert shown["wilds"] == ["5p"]
    assert "456p" in shown["groups"]


def test_a_declared_win_is_unchecked_and_a_disputed_price_is_a_patch():
    win = {"seat": 0, "by": "discard", "from": 1, "declared": ["flush_double_luxury_pairs"]}
    settlement = post({"variant": "nanxian", "wins": [win]}).json()
    (reading,) = settlement["readings"]

    assert settlement["wins"][0]["checked"] is False
    assert settlement["wins"][0]["groups"] == []
    assert [(x["code"], x["clause"]) for x in settlement["notices"]] == [("no_bird", "N10")]
    assert reading["options"] == {"values": {"flush_double_luxury_pairs": "64"}}
    assert reading["totals"] == ["64", "-64", "0", "0"]


def test_a_refusal_in_the_language_asked_for():
    win = {"seat": 0, "by": "robbed_kong", "from": 1, "declared": ["plain"]}
    response = post({"variant": "nanxian", "wins": [win]}, headers={"Accept-Language": "en-GB"})
    text = "East may not win: Plain needs a self-draw."

    assert response.status_code == 422
    assert response.json()["errors"] == [
        {"code": "not_allowed", "clause": "N8", "path": ["wins", 0, "by"], "text": text}
    ]
    assert [x["options"] for x in response.json()["readings"]] == [{"plain_may_rob": True}]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_every_worked_case_comes_back_in_exact_strings_and_in_words(language):
    for case in CASES:
        response = post(case["record"], headers={"Accept-Language": language})
        if "error" in case:
            assert response.status_code == 422
            assert response.json()["errors"][0]["code"] == case["error"]
        else:
            assert response.status_code == 200
            assert response.json()["totals"] == case["totals"]
        assert "Message(" not in response.text


def test_a_json_number_is_never_a_float_on_the_way():
    response = post('{"variant": "nanxian", "options": {"multiplier": 1.0000000000000000001}}')

    assert "最多两位" in response.json()["errors"][0]["text"]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (b"", "不是合法的 JSON"),
        (b'{"variant": "nanxian",}', "第 1 行"),
        ("{“variant”: 1}", "英文的双引号"),
        (b'{"variant": "nanxian", "wins": [], "wins": []}', "wins 写了两次"),
        (b'{"variant": "\\ud800"}', "没有“�”"),
        (b'{"variant": "nanxian", "\\ud800": 1}', "�"),
        (b'{"variant": "nanxian", "options": {"multiplier": NaN}}', "不是数字"),
        (b"[" * 50_000, "64 层"),
        (b"9" * 5000, "数字太长"),
        (b"1e" + b"9" * 30, "数字太长"),
        (b"\xff\x00\xff", "不是文本"),
        (b" " * 70_000, "最多 64 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_that_is_no_record_is_malformed(body, text):
    response = post(body)
    (error,) = response.json()["errors"]

    assert response.status_code == 422
    assert error["code"] == "malformed"
    assert error["clause"] is None
    assert text in error["text"]


def test_only_post_is_allowed(client):
    assert client.get("/api/settle").status_code == 405
