import json
from itertools import takewhile
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from calculator.models import Ruling, Table
from tests.pages import Page
from tests.table.evening import saved, sent_by, win

FALSE_WIN = "m=tiles&w=1&by=self&t=123m456789p1399s&x=5s"
SIGNED = [("do", "rule"), ("referee", "刘老板"), ("reason", "诈胡")]
PENALTY = [("outcome", "penalty"), ("offender", "1"), ("penalty", "8")]


def rule(evening, id, *decision):
    key, path = evening.referee_key, f"hands/{id}/dispute/"
    form = [x for x in sent_by(evening.page(path, key)) if x[0] in ("entry", "replaces")]
    page = evening.post(path, [*form, *SIGNED, *decision], key)
    return page if saved(page) else evening.confirm(page)


def mark_false_win(evening):
    draft = evening.draft(FALSE_WIN)
    assert saved(evening.post("dispute/", [*draft, ("do", "mark"), ("dispute", "没听牌")]))
    return dict(draft)["id"]


def test_a_false_win_waits_in_the_ledger_and_is_ruled_on(evening):
    id = mark_false_win(evening)

    assert evening.totals == "0 0 0 0 0"
    assert "等裁判来判 没听牌" in evening.page(key=evening.watch_key).text["book"]
    assert "还有争议：\n有一局等裁判来判 · 没听牌" in evening.page("bill/").text["bill"]

    assert saved(rule(evening, id, *PENALTY))
    book = evening.page().text["book"]
    assert evening.totals == "8 -24 8 8 0"
    assert "李姐赔每家 8 分。 已裁定" in book
    assert "刘老板裁定 · 诈胡 · 争的是“没听牌”" in book
    assert "等裁判来判" not in book


@pytest.mark.parametrize(
    ("decision", "totals"),
    [(PENALTY, "8 -24 8 8 0"), ([("outcome", "void")], "0 0 0 0 0")],
)
def test_the_referee_can_rule_on_a_hand_that_was_never_saved(evening, decision, totals):
    fields = [*evening.draft(FALSE_WIN), *SIGNED, *decision]

    assert [saved(evening.post("dispute/", fields, evening.referee_key)) for _ in "12"] == [
        True
    ] * 2
    assert evening.totals == totals
    assert Ruling.objects.count() == 1
    assert "诈胡：李姐" in evening.page(f"hands/{dict(fields)['id']}/").words


def test_a_hand_can_stand_corrected(evening):
    evening.put("a", win(0))
    corrected = evening.draft("h=flush", "hand/?correct=a")
    preview = evening.post(
        "dispute/", [*corrected, *SIGNED, ("outcome", "stands")], evening.referee_key
    )

    assert saved(evening.confirm(preview))
    assert evening.totals == "24 -8 -8 -8 0"


def test_a_ruling_can_be_changed_and_the_old_one_says_so(evening, client):
    evening.put("a", win(0))
    rule(evening, "a", *PENALTY)
    first = evening.page("hands/a/").link("/r/")
    assert "改判" not in Page(client.get(first)).words

    rule(evening, "a", ("outcome", "stands"))

    assert evening.totals == "6 -2 -2 -2 0"
    assert "改判" in Page(client.get(first)).words


def test_agreed_figures_can_be_disputed_too(evening):
    evening.put("a", points=[5, 0, 0, 0, -5], note="喜钱")

    assert saved(evening.mark("a"))
    assert saved(rule(evening, "a", ("outcome", "stands")))
    assert evening.totals == "5 0 0 0 -5"
    assert (
        Page(evening.client.get(evening.page("hands/a/").link("/r/")))
        .text["figures"]
        .endswith("阿五 −5")
    )


def test_a_mark_changes_no_figure_and_can_be_taken_off(evening):
    evening.put("a", win(0))

    assert evening.mark("a", key=evening.watch_key).response.status_code == 403
    evening.mark("a")
    assert "第 1 局有争议" in evening.page().text["book"]
    assert evening.totals == "6 -2 -2 -2 0"
    evening.do("withdraw", entry="a")
    assert "有争议" not in evening.page().text["book"]
    assert "第 1 局的争议撤掉了" in evening.page().text["book"]


def test_only_the_referee_rules_or_changes_a_ruled_hand(evening):
    evening.put("a", win(0))
    ruling = [("entry", "a"), ("replaces", "1"), *SIGNED, *PENALTY]
    for key in (evening.key, evening.watch_key):
        assert evening.post("hands/a/dispute/", ruling, key).response.status_code == 403
    assert (
        evening.post("dispute/", [*evening.draft(FALSE_WIN), *ruling[2:]]).response.status_code
        == 403
    )
    rule(evening, "a", ("outcome", "stands"))
    correction = evening.draft("h=flush", "hand/?correct=a", evening.referee_key)
    assert evening.page("hand/?correct=a").response.status_code == 403

    for path, fields in (
        ("hand/", correction),
        ("dispute/", [*correction, ("do", "mark")]),
        ("points/", evening.draft("points0=5", "points/?correct=a")),
        ("commands/", {"do": "void", "entry": "a", "replaces": "2"}),
        ("hands/a/dispute/", {"do": "mark", "entry": "a"}),
    ):
        assert evening.post(path, fields).response.status_code == 403, path
    assert evening.totals == "6 -2 -2 -2 0"
    assert saved(evening.confirm(evening.post("hand/", correction, evening.referee_key)))


def test_correcting_the_hand_before_leaves_a_ruled_hand_alone(penghu):
    penghu.put("a", win(0))
    penghu.put("b", win(0))  # 中庄: 8 each
    rule(penghu, "b", ("outcome", "stands"))

    penghu.confirm(penghu.do("void", entry="a", replaces=1))

    assert penghu.totals == "24 -8 -8 -8 0"


def test_no_page_shows_a_key_that_can_do_more(evening, client):
    id = mark_false_win(evening)
    rule(evening, id, *PENALTY)
    ruling = client.get(evening.page(f"hands/{id}/").link("/r/")).content.decode()

    for path in ("", f"hands/{id}/", f"hands/{id}/dispute/", "export.json"):
        for key in (evening.key, evening.watch_key):
            assert evening.referee_key not in client.get(f"/t/{key}/{path}").content.decode()
    assert not any(key in ruling for key in (evening.key, evening.watch_key, evening.referee_key))


def test_whoever_opened_the_table_holds_the_referees_link_and_can_replace_it(evening):
    opened = evening.post("again/").response["Location"].removesuffix("hand/")
    table = Table.objects.get(key=opened.split("/")[2])
    assert table.referee_key in evening.client.get(opened).content.decode()
    assert Client().post(f"{opened}replace-link/", {"referee": "1"}).status_code == 403

    evening.confirm(evening.post("replace-link/", {"referee": "1"}, table.key))

    assert evening.client.get(f"/t/{table.referee_key}/").status_code == 404
    assert evening.client.get(opened).status_code == 200


def test_disputes_and_rulings_survive_an_export_and_go_with_their_table(evening, client):
    rule(evening, mark_false_win(evening), *PENALTY)
    mark_false_win(evening)
    exported = client.get(f"/t/{evening.key}/export.json").content
    link = f"/r/{Ruling.objects.get().key}/"

    copy = client.post("/tables/", {"file": SimpleUploadedFile("a.json", exported)})["Location"]
    Table.objects.get(key=evening.key).delete()

    assert link[3:-1].encode() not in exported
    assert json.loads(client.get(f"{copy}export.json").content) == json.loads(exported)
    assert client.get(link).status_code == 404
    assert (
        Page(client.get(f"/r/{Ruling.objects.get().key}/")).text["decision"] == "李姐赔每家 8 分。"
    )


def test_a_hand_that_was_voided_meanwhile_is_not_marked(evening):
    evening.put("a", win(0))
    evening.confirm(evening.do("void", entry="a", replaces=1))

    evening.mark("a")

    assert "等裁判来判" not in evening.page().text["book"]


def test_a_note_past_its_limit_is_refused_in_words(evening):
    page = evening.post(
        "dispute/", [*evening.draft(FALSE_WIN), ("do", "mark"), ("dispute", "长" * 201)]
    )

    assert page.response.status_code == 422
    assert "200" in page.words
    assert "等裁判来判" not in evening.page().words


BIRD = win(0, "all_pungs") | {"birds": [2]}  # 20, -10, -5, -5
PAID_FIVE = [("paid1", "5"), ("sign1", "pays")]


def test_a_mark_keeps_the_claim_for_the_referee(evening, client):
    evening.put("a", BIRD)
    assert saved(evening.post("hands/a/dispute/", [("do", "mark"), ("entry", "a"), *PAID_FIVE]))
    page = evening.page("hands/a/dispute/", evening.referee_key)

    assert "李姐还要给老张 5 分" in page.text["causes"]
    assert page.values("paid1")[1:] == ["5", "-5", "-5"]  # in the box, and in both rulings' forms
    assert json.loads(client.get(f"/t/{evening.key}/export.json").content)["log"][-1]["data"][
        "claim"
    ]


def test_a_ruling_at_a_table_says_what_is_still_owed_and_survives_an_export(evening, client):
    evening.put("a", BIRD)
    assert saved(rule(evening, "a", ("outcome", "stands"), *PAID_FIVE))
    exported = SimpleUploadedFile("a.json", client.get(f"/t/{evening.key}/export.json").content)
    copy = client.post("/tables/", {"file": exported})["Location"]

    assert evening.totals == "20 -10 -5 -5 0"
    for entry in (evening.page("hands/a/"), Page(client.get(f"{copy}hands/a/"))):
        assert "李姐还要给老张 5 分。 账本记的是这一局的全数" in entry.text["ruling"]
        assert "漏算了鸟" in Page(client.get(entry.link("/r/"))).text["still-owed"]


def test_a_voided_hands_payments_show_as_overruled(evening):
    evening.put("a", BIRD)
    rule(evening, "a", ("outcome", "void"))

    for path in ("hands/a/", "hands/a/dispute/"):
        assert evening.page(path).text["who-pays-whom"].startswith("本来要付的 已被推翻")


def test_closing_asks_about_open_disputes_and_the_referee_can_still_rule(evening):
    id = mark_false_win(evening)
    question = evening.do("close")

    assert "还有 1 局有争议" in question.words
    assert "没听牌" in question.words
    assert not Table.objects.get().closed
    assert saved(evening.confirm(question))

    assert saved(rule(evening, id, *PENALTY))
    assert evening.totals == "8 -24 8 8 0"
    assert Table.objects.get().closed
    assert evening.put("b", win(0)).status_code == 409


def test_a_dispute_between_hands_starts_from_the_last_hand(evening):
    evening.put("a", BIRD)
    assert saved(evening.post("hand/", evening.draft("w=1&by=self&h=plain")))
    start = evening.page("dispute/")

    assert "第 2 局，两边各说" in start.text["about-paid"]
    assert start.link("/dispute/").startswith(f"/t/{evening.key}/hands/")
    assert "m=tiles&about=win" in start.link("about=win")


def test_whether_it_wins_asks_whose_hand_it_is_and_then_opens_the_keypad(evening):
    start = evening.page("dispute/")

    assert start.text["about-win"].endswith("老张 李姐 王叔 小陈")
    assert "w=2&m=tiles&about=win" in start.link("w=2")


def test_a_rulings_own_page_warns_that_the_ledger_counts_the_whole_hand(evening, client):
    evening.put("a", BIRD)
    rule(evening, "a", ("outcome", "stands"), *PAID_FIVE)

    assert "账本记的是这一局的全数" in Page(client.get(evening.page("hands/a/").link("/r/"))).words


@pytest.mark.parametrize(
    "change",
    [
        {"transfers": [[1, 0, "500"]]},
        {"transfers": [[1, 7, "5"]]},
        {"paid": [None, "NaN", None, None]},
        {"due": ["40", "-30", "-5", "-5"]},
    ],
)
def test_an_export_whose_ruling_asks_for_another_payment_is_refused(evening, client, change):
    evening.put("a", BIRD)
    rule(evening, "a", ("outcome", "stands"), *PAID_FIVE)
    export = client.get(f"/t/{evening.key}/export.json").json()
    export["log"][-1]["data"]["revision"]["ruling"]["claim"] |= change
    client.post("/tables/", {"file": SimpleUploadedFile("a.json", json.dumps(export).encode())})

    assert Table.objects.count() == 1


FLUSH = win(0, "flush", "discard", **{"from": 1}) | {"birds": [2]}  # 李姐 pays 8 × 2
SIDES = [("between", "1.0"), ("asks", "48"), ("offers", "16")]
HTMX = {"HX-Request": "true", "HX-Target": "findings"}


def likely(evening, id):
    """What the foot's button sends."""
    page = evening.page(f"hands/{id}/dispute/", evening.referee_key)
    return dict(sent_by(page)) | {"do": "rule"}


def test_calling_the_referee_takes_both_figures_and_one_tap_rules(evening):
    evening.put("a", FLUSH)
    assert saved(evening.mark("a", **dict(SIDES)))
    page = evening.page("hands/a/dispute/", evening.referee_key)

    assert "老张说李姐该给 48，李姐说该给 16" in evening.page().text["book"]
    assert page.text["likely-ruling"] == "就这样判：给 16"
    assert "按“放炮的付 3 份”算，正好是这个数" in page.text["findings"]
    assert saved(evening.post("hands/a/dispute/", likely(evening, "a"), evening.referee_key))
    assert "李姐给老张 16 已经记在账上" in evening.page("hands/a/").text["ruling"]
    assert evening.page("hands/a/dispute/", evening.referee_key).text["likely-ruling"] == ""


def test_a_dealt_set_reaches_the_ledger_though_its_win_fails(penghu):
    draft = penghu.draft("m=tiles&d=2&w=0&by=1&t=111456789x12345d&x=9d")

    assert saved(
        penghu.post("dispute/", [*draft, ("do", "rule"), ("outcome", "no_win")], penghu.referee_key)
    )
    assert penghu.totals == "6 -2 -2 -2 0"
    exported = SimpleUploadedFile(
        "a.json", penghu.client.get(f"/t/{penghu.key}/export.json").content
    )
    assert penghu.client.post("/tables/", {"file": exported}).status_code == 302


def test_a_ruling_is_on_the_hand_that_its_referee_saw(evening):
    self_drawn = win(0, "flush") | {"birds": [2]}  # +32
    evening.put("a", self_drawn)
    ruling = likely(evening, "a")
    evening.confirm(evening.post("hand/", evening.draft("b=1", "hand/?correct=a")))  # +48

    news = evening.page("hands/a/dispute/?replaces=1", evening.referee_key, headers=HTMX)
    assert news.text["likely-ruling"] == "先看改过的"
    question = evening.post("hands/a/dispute/", ruling, evening.referee_key)
    theirs, _, mine = question.words.rpartition("你录的")
    assert "+48" in theirs
    assert "+32" in mine
    assert "+48" not in mine
    assert evening.totals == "48 -16 -16 -16 0"

    assert saved(evening.confirm(evening.confirm(question)))
    assert evening.totals == "32 -16 -8 -8 0"
    assert Ruling.objects.get().figures == ["32", "-16", "-8", "-8"]


def offered(page):
    """The form that plays the other way."""
    first = next(place for place, (_, x) in enumerate(page.tags) if "data-label" in x)
    inputs = takewhile(lambda tag: tag[0] == "input", page.tags[first + 1 :])
    return [(x["name"], x["value"]) for _, x in inputs]


@pytest.mark.parametrize("is_saved", [True, False])
def test_the_other_reading_is_played_from_the_next_hand(evening, is_saved):
    evening.put("a", FLUSH) if is_saved else None
    hand = urlencode(evening.draft("w=0&by=1&h=flush&b=2"))
    path = "hands/a/dispute/?asks=48" if is_saved else f"dispute/?{hand}&asks=48"

    assert saved(evening.post("commands/", offered(evening.page(path))))
    assert evening.totals == "16 -16 0 0 0"
    evening.put("b", FLUSH)
    assert evening.totals == "64 -64 0 0 0"


def test_checking_the_tiles_is_no_correction_and_keeps_what_was_said(evening):
    evening.put("a", FLUSH)
    page = evening.page("hands/a/dispute/?asks=48&paid1=-8")
    keypad = Page(evening.client.get(page.link("about=win")))

    assert keypad.text["hand-number"] == "验牌"
    tiles = urlencode([*sent_by(keypad), ("t", "1112223335556m"), ("x", "6m")])
    back = Page(evening.client.get(evening.page(f"hand/?{tiles}").link("/dispute/?")))
    assert back.values("asks")[0] == "48"
    assert "8" in back.values("paid1")
    assert "验过牌" in back.text["the-hand"]
