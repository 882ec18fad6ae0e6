"""Opening a table, its changes, its links and its end."""

import logging
import re

import pytest
from django.test import Client

from calculator.models import Table
from config.urls import at_a_table
from tests.pages import Page
from tests.table.evening import CAST, Evening, saved, sent_by, win

ROUTES = [
    re.sub(r"<slug:id>", "one", re.sub(r"<int:\w+>", "0", str(x.pattern))) for x in at_a_table
]
PAGES = [x for x in ROUTES if "export" not in x] + ["export.json", "export.xlsx"]


def open_on_page(client, **typed):
    fields = dict(sent_by(Page(client.get("/tables/new/?switch=enshi")))) | typed
    return client.post("/tables/new/", fields), fields


def test_a_table_opens_in_one_screen_and_a_double_tap_opens_one(client, db):
    response, fields = open_on_page(
        client, name0=" 老张 ", name2="李姐", name5="王叔", stake="0.5", cap="20"
    )

    assert client.post("/tables/new/", fields)["Location"] == response["Location"]
    table = Table.objects.get()
    assert table.state.players == ("老张", "李姐", "王叔")
    assert table.state.options == {"stake": "0.5", "cap": "20"}
    assert "谁胡了" in Page(client.get(response["Location"])).words
    page = Page(client.get(f"/t/{table.key}/"))
    assert "发到群里" in page.text["book"]
    assert [x["value"] for x in page.find("input", readonly=None)] == [
        f"http://testserver/t/{key}/" for key in (table.key, table.watch_key, table.referee_key)
    ]
    assert len(page.find("img")) == 3


def test_what_was_typed_outlasts_a_mistake_and_a_change_of_game(client, db):
    refused = Page(open_on_page(client, name0="老张", name1="老张")[0])
    assert "两个人都叫“老张”" in refused.words

    switched = Page(client.post("/tables/new/", dict(sent_by(refused)) | {"switch": "penghu"}))
    assert switched.values("name1") == ["老张"]
    assert switched.values("game") == ["penghu"]


def test_a_phone_remembers_its_tables_and_plays_again_in_one_tap(evening):
    evening.put("one", win(0), seating=[4, 1, 2, 3])
    evening.page()
    assert "老张 · 李姐" in Page(evening.client.get("/tables/")).words
    assert "老张" not in Page(Client().get("/tables/")).words

    again = evening.get(evening.post("again/", {"attempt": "x"}).response["Location"].split("/")[2])
    assert again["players"] == CAST
    assert again["seating"] == [4, 1, 2, 3]
    assert again["hands"] == []


def test_players_join_swap_and_are_renamed_and_the_dealer_can_be_set(penghu):
    penghu.put("one", win(0, by="stock"))
    changes = "name0=张哥&name7=小六&seat0=1&seat1=0&seat2=7&seat3=&dealer=7&streak=2"
    penghu.answer("players", penghu.draft(changes, "players/"), "other")

    table = penghu.get()
    assert table["players"] == ["张哥", *CAST[1:], "小六"]
    assert table["seating"] == [1, 0, 5]
    assert table["next"] == {"dealer": 2, "streak": 2}
    penghu.post("hand/", penghu.draft("w=2&by=stock&h=plain"))
    assert penghu.totals == "4 -12 -4 -4 0 16"


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ("seat0=1", "两个位子"),
        ("seat0=6", "写了名字"),
        ("dealer=4", "上桌的人"),
        ("name1=", "不能空着"),
    ],
)
def test_seats_that_cannot_be(evening, changes, text):
    assert text in evening.post("players/", evening.draft(changes, "players/")).words
    assert evening.get()["seating"] == [0, 1, 2, 3]


def test_two_phones_cannot_silently_undo_each_others_seating(evening):
    second = evening.draft("name5=小六", "players/")
    evening.post("players/", evening.draft("name5=小七", "players/"))

    assert "刚改过" in evening.post("players/", second).words
    assert evening.get()["players"][5] == "小七"


def test_the_game_and_stake_change_from_the_next_hand_on(evening):
    evening.put("one", win(0))
    assert saved(evening.post("rules/", evening.draft("game=enshi&stake=0.5", "rules/")))
    evening.put("two", win(1, "small"))

    assert evening.totals == "2 10 -6 -6 0"


def test_whoever_settles_up_and_leaves_keeps_their_total_and_owes_nothing_more(evening):
    evening.put("one", win(0))
    confirmation = evening.leave(1)
    assert "李姐付给老张 2" in confirmation.words

    assert saved(evening.confirm(confirmation))
    assert saved(evening.confirm(confirmation))
    table = evening.get()
    assert evening.totals == "6 -2 -2 -2 0"
    assert table["seating"] == [0, None, 2, 3]
    assert [x["payer"] for x in table["transfers"]] == [2, 3]
    assert "已经结过：\n李姐付给老张 2" in evening.page("bill/").text["bill"]


def test_a_closed_table_takes_nothing_until_it_is_reopened(evening):
    draft = evening.draft("w=0&by=self&h=plain")
    evening.do("close")

    assert evening.put("one", win(0)).status_code == 409
    assert "已经散场" in evening.post("hand/", draft).words
    assert "已经散场" in evening.tap("a", "0.added_kong")["html"]
    assert evening.state.entry_count == 0
    assert evening.state.taps == ()
    evening.do("reopen")
    assert saved(evening.post("hand/", draft))


def test_only_the_phone_that_opened_a_table_deletes_it(evening):
    key = open_on_page(evening.client, name0="甲", name1="乙")[0]["Location"].split("/")[2]
    evening.key = key
    evening.put("one", win(0, "small"))
    assert Client().post(f"/t/{key}/delete/").status_code == 403

    assert saved(evening.confirm(evening.post("delete/")))
    assert evening.page().response.status_code == 404


def test_a_leaked_scoring_link_is_replaced(evening):
    evening.put("one", win(0))
    confirmation = evening.post("replace-link/")
    (new,) = {evening.confirm(confirmation).response["Location"].split("/")[2] for _tap in range(2)}

    assert evening.put("two", win(0)).status_code == evening.page().response.status_code == 404
    assert (
        evening.get(new)["totals"]
        == evening.get(evening.watch_key)["totals"]
        == ["6", "-2", "-2", "-2", "0"]
    )


def test_a_new_link_is_never_the_clients_choice(evening):
    confirmation = evening.post("replace-link/")

    assert not saved(evening.confirm(confirmation, new_key="0" * 31 + "7"))
    assert Table.objects.get().key == evening.key


@pytest.mark.slow
@pytest.mark.parametrize("path", PAGES)
def test_the_watching_link_changes_nothing_and_reveals_no_other(evening, path):
    evening.put("one", win(0))
    before, watcher = Table.objects.values().get(), Client()
    fields = dict(evening.draft("id=one&w=0&by=self&h=plain&replaces=1"))
    url = f"/t/{evening.watch_key}/{path}"

    for response in (
        watcher.get(url),
        watcher.get(url, headers={"HX-Request": "true"}),
        watcher.get("/tables/"),
    ):
        assert evening.key not in f"{response.serialize()}{response.cookies}"
        assert "noindex" in response["X-Robots-Tag"]
        assert response["Referrer-Policy"] == "same-origin"
    assert watcher.post(url, fields).status_code in (403, 405)
    assert Table.objects.values().get() == before


def test_a_key_never_reaches_the_log(evening):
    (handler,) = logging.getLogger("django").handlers
    record = logging.makeLogRecord(
        {"msg": "Internal Server Error: %s", "args": (f"/t/{evening.key}/",)}
    )

    assert handler.format(record).endswith(": Internal Server Error: /t/KEY/")


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_names_stay_text_on_every_page(db, language):
    evening = Evening("penghu", ["<b id=x>{seat}", "%(name)s</script>", '"&'])
    evening.client.cookies["django_language"] = language
    evening.put("one", win(0, by="discard", **{"from": 1}))
    evening.put("two", points=[1, -1, 0], note="<b id=x>")
    evening.tap("a", "0.kan")

    for path in (
        "",
        "bill/",
        "hand/",
        "hand/?correct=one",
        "hands/one/",
        "hands/two/",
        "players/",
        "points/",
    ):
        page = evening.page(path)
        assert "<b id=x>{seat}" in page.words
        assert not page.find("b", id="x")


def test_two_phones_cannot_silently_undo_each_others_rules(evening):
    second = evening.draft("extras_doubled=1", "rules/")
    evening.post("rules/", evening.draft("multiplier=5", "rules/"))

    assert "刚改成了：南县麻将、倍数 5" in evening.post("rules/", second).words
    assert evening.get()["options"] == {"multiplier": "5"}


@pytest.mark.parametrize(
    ("language", "foreign"), [("zh-hans", "[A-Za-z]{3,}"), ("en", "[\u4e00-\u9fff]+")]
)
def test_a_tables_pages_are_wholly_in_one_language(db, language, foreign):
    evening = Evening("penghu", ["1", "2", "3"])
    evening.client.cookies["django_language"] = language
    evening.put("one", win(0, by="stock"))
    pages = [evening.page(path) for path in ROUTES if not re.search("export|news/", path)]
    pages += [
        evening.do("void", entry="one", replaces=1),
        Page(evening.client.get("/tables/")),
    ]

    found = {
        word for page in pages for word in re.findall(foreign, re.sub(r"http\S+", "", page.words))
    }
    assert found <= {"English", "Excel", "JSON", "简体中文", "一二三", "贰柒拾", "无对", "诈胡"}


def test_a_phone_that_has_been_at_a_table_is_shown_the_way_back(evening):
    assert evening.client.get("/").status_code == 200
    evening.page()

    assert evening.client.get("/")["Location"] == f"/t/{evening.key}/hand/"
    assert "回到牌桌" in Page(evening.client.get("/start/")).words


@pytest.mark.parametrize("page", ["players/", "rules/"])
def test_a_page_that_a_hand_in_play_would_refuse_says_so_at_once(evening, page):
    assert "这一局还在打" not in evening.page(page).words
    evening.tap("a", "0.concealed_kong")
    assert "这一局还在打" in evening.page(page).words
