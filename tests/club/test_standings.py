import io
import random
from collections import Counter
from datetime import timedelta
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook

from calculator.club.core.keys import staff_key
from calculator.club.standings import standings
from calculator.models import PaperSheet, Result, Ruling, Table
from calculator.models.club import club_day
from tests.club.card_room import FOUR, OTHERS, CardRoom, accept
from tests.club.test_paper import add, check
from tests.table.evening import saved, win


def figures(room, name, *choice):
    (row,) = (row for row in standings(room.club, *choice) if row.name == name)
    sums = row.sums
    return (
        sums.total,
        row.evenings,
        sums.hands,
        sums.wins,
        sums.self_draws,
        sums.discards_paid,
        sums.best,
    )


@pytest.fixture
def table(room):
    """老张: a self-drawn 清一色 (24), a discard to 碰碰胡 (-5), and a 平胡 (6)."""
    table = room.open()
    table.put("a", win(0, "flush"))
    table.put("b", win(1, "all_pungs", "discard", **{"from": 0}))
    table.put("c", win(0))
    return table


def test_every_figure_of_a_member_follows_a_void(room, table):
    assert figures(room, "老张") == (25, 1, 3, 2, 2, 1, 24)

    table.confirm(table.do("void", entry="a", replaces=1))

    assert figures(room, "老张") == (1, 1, 2, 1, 1, 1, 6)


def test_each_game_and_period_has_its_own_hands(room, table):
    table.put("d", {"variant": "penghu", "events": [{"seat": 0, "type": "kan"}]})  # 2 from each
    table.close()
    Result.objects.update(day=club_day() - timedelta(40))
    room.open().put("a", win(0))

    assert figures(room, "老张", "all", "penghu")[:3] == (6, 1, 1)
    assert figures(room, "老张", "all", "")[:3] == (37, 2, 5)
    assert {figures(room, "老张", period)[:3] for period in ("tonight", "week", "month")} == {
        (6, 1, 1)
    }


def test_agreed_figures_stay_with_the_game_that_was_being_played(room):
    table = room.open()
    table.put("a", points=[3, -1, -1, -1])
    table.post("rules/", table.draft("", "rules/?switch=penghu"))
    table.put("b", points=[1, -1, 0, 0])
    table.confirm(table.do("void", entry="b", replaces=1))

    assert figures(room, "老张", "all", "nanxian") == (3, 1, 1, 0, 0, 0, 0)


def test_the_page_the_picture_and_the_workbook_agree_and_names_stay_text(db):
    room = CardRoom()
    room.open(1, ["=1+1", "<b>乙</b>"]).put("a", win(0, "flush"))
    content = room.client.get(f"/c/{room.watch_key}/standings/export.xlsx").content
    rows = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()

    assert rows[1:3] == [[1, "=1+1", 8, 1, 1, 1, 1, 0, 8], [2, "<b>乙</b>", -8, 1, 1, 0, 0, 0, 0]]
    assert room.page("standings/").text["standings"].endswith("2 <b>乙</b> 1 1 0 0% 0 0 0 −8")
    assert '"1  =1+1", "+8"' in room.page("standings/picture/").response.text


def test_a_members_page_has_their_evenings_and_a_chart(room, table):
    page = room.page(f"members/{room.member('老张')}/", room.watch_key)

    assert page.text["evenings"] == f"{club_day()} 南县麻将 · 3 局 +25"
    assert page.find("polyline")


def change(room, member, **fields):
    return room.post(f"members/{room.member(member)}/change/", fields)


def test_a_new_name_reaches_the_open_table_and_keeps_the_figures(room, table):
    assert "已经有人叫李姐了" in change(room, "老张", name="李姐").words
    assert saved(change(room, "老张", name="张哥"))
    table.put("d", win(0))

    assert (table.get()["players"][0], room.totals["张哥"]) == ("张哥", "31")
    assert "老张" not in room.get()["members"]


def test_a_name_corrected_at_a_table_moves_its_hands_and_leaves_no_stray_guest(room):
    table = room.open(1, ["老章", *FOUR[1:]])
    table.put("a", win(0))
    table.answer("players", table.draft("name0=老张", "players/"), "other")

    assert (room.totals["老张"], "老章" in room.get()["members"]) == ("6", False)


def test_two_are_merged_after_a_preview(room, table):
    room.open(2, OTHERS).put("a", win(0))
    preview = change(room, "阿五", into="老张")

    assert "合并后的老张：4 局，+31" in preview.words
    assert room.totals["老张"] == "25"
    assert [saved(accept(room.client, preview)) for _tap in range(2)] == [True, True]
    assert (room.totals["老张"], "阿五" in room.totals) == ("31", False)
    assert "坐过同一桌" in change(room, "李姐", into="老张").words


def test_a_removed_member_keeps_their_figures_under_a_blank_name(room, table):
    accept(room.client, change(room, "老张", remove=1))
    table.put("d", win(0))
    room.open(2, ["老张", "阿五"]).put("a", win(0))

    assert (room.totals[""], room.totals["老张"]) == ("31", "2")


def test_members_are_added_from_a_paste_and_found_by_name(room):
    room.post("members/", {"members": "Ann\n老张\nJoanna"})

    assert room.page("members/?q=ANN").text["members"].startswith("牌友 2 人 Joanna Ann")
    assert len(room.get()["members"]) == 7


class Season:
    """Does things to a club at random, and keeps its own account of who is who."""

    def __init__(self, seed):
        self.rng, self.room, self.count = random.Random(seed), CardRoom(members=[]), 0
        self.names = {person: f"n{person}" for person in range(7)}
        self.tables, self.sheets, self.merged = [], [], {}
        self.open()

    def fresh(self):
        self.count += 1
        return self.count

    def open(self):
        if self.tables:
            self.tables[-1][0].close()
        people = self.rng.sample(sorted(self.names), 4)
        self.tables.append((self.room.open(1, [self.names[x] for x in people]), people))
        self.hand()

    def hand(self):
        seat, hand = self.rng.randrange(4), self.rng.choice(["plain", "flush", "all_pungs"])
        self.tables[-1][0].put(f"h{self.fresh()}", win(seat, hand) | {"birds": [seat + 1]})

    def agreed(self):
        self.tables[-1][0].put(
            f"h{self.fresh()}", points=self.rng.sample(["0.3", "-0.1", "-0.2", "0"], 4)
        )

    def _revise(self, table, type, key=None, **fields):
        if hands := table.get()["hands"]:
            id = self.rng.choice(hands)["id"]
            entry = Table.objects.get(key=table.key).entries.get(client_id=id).entry
            asked = table.do(type, key, entry=id, replaces=len(entry.revisions), **fields)
            return asked.find("form", id="confirmation") and table.confirm(asked)
        return None

    def void(self):
        self._revise(self.tables[-1][0], "void")

    def correct(self):
        table = self.tables[-1][0]
        if hands := [hand for hand in table.get()["hands"] if hand["record"]]:
            draft = table.draft("w=2&by=self&h=all_258", f"hand/?correct={hands[0]['id']}")
            table.confirm(table.post("hand/", draft))

    def rule(self):
        table, _people = self.rng.choice(self.tables)
        key = staff_key(self.room.referee_key, Table.objects.get(key=table.key).pk)
        ruling = {"referee": "刘", "reason": str(self.fresh()), "offender": 1, "penalty": 3}
        self._revise(table, "rule", key, outcome=self.rng.choice(["void", "penalty"]), **ruling)

    def _known(self):
        return [x for x in sorted(self.names) if self.names[x] in self.room.get()["members"]]

    def rename(self):
        person, name = self.rng.choice(self._known()), f"r{self.fresh()}"
        assert saved(change(self.room, self.names[person], name=name))
        self.names[person] = name

    def merge(self):
        if len(self.names) > 4:
            gone, kept = self.rng.sample(self._known(), 2)
            accept(self.room.client, change(self.room, self.names.pop(gone), into=self.names[kept]))
            self.merged[gone] = kept

    def add_sheet(self):
        people, points = self.rng.sample(sorted(self.names), 2), 100 + self.fresh()
        header = ",".join(self.names[x] for x in people)
        assert saved(
            add(self.room, check(self.room, f"日期,{header}\n2026-01-02,{points},-{points}"))
        )
        self.sheets.append((PaperSheet.objects.latest("pk").pk, people, [points, -points]))

    def take_back(self):
        if self.sheets:
            self.room.do(f"sheets/{self.sheets.pop(0)[0]}/take-back/")

    def expected(self):
        totals = Counter()
        ledgers = [(people, table.get()["totals"]) for table, people in self.tables]
        for people, points in (*ledgers, *(sheet[1:] for sheet in self.sheets)):
            for person, total in zip(people, points, strict=True):
                while person in self.merged:
                    person = self.merged[person]
                totals[self.names[person]] += Decimal(total)
        return {name: total for name, total in totals.items() if total}


STEPS = ["hand"] * 3 + ["agreed", "open", "void", "correct", "rule"]
STEPS += ["rename", "merge", "add_sheet", "take_back"]


@pytest.mark.django_db
@pytest.mark.parametrize(
    "seed", [1, 2, *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 7))]
)
def test_the_standings_are_the_sum_of_the_ledgers_whatever_happens(seed):
    season = Season(seed)
    for step in season.rng.sample(STEPS * 3, 3 * len(STEPS)):
        getattr(season, step)()
        shown = {name: Decimal(total) for name, total in season.room.totals.items() if total != "0"}

        assert shown == season.expected(), step
    assert Ruling.objects.exists()
