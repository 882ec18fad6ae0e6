"""A club is put through anything, and its figures are compared with an account kept here."""

import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from calculator.club.core.keys import staff_key
from calculator.club.day_book import evenings_in, fees_of
from calculator.club.periods import Days
from calculator.models import PaperSheet, Ruling, Table
from tests.club.card_room import CardRoom, accept
from tests.club.test_paper import add, check, night
from tests.club.test_standings import change, part
from tests.table.evening import saved, win


class Season:
    """A person is a number, and stays one while merged into another."""

    def __init__(self, seed):
        self.now = datetime.fromisoformat("2026-10-20T20:00+08:00")
        self.rng, self.room, self.count = random.Random(seed), None, 0
        self.names = {person: [f"n{person}"] for person in range(12)}  # the latest last
        self.tables, self.sheets, self.merged = [], [], {}
        self.fees = {}  # by evening: its day, its fee, and whether that is paid
        self.done = set()

    def begin(self):
        self.room = CardRoom(members=[names[0] for names in self.names.values()])
        self.room.post("settings/", {"name": "x", "tables": 1, "usual_fee": "20.5"})
        self.open()

    def fresh(self):
        self.count += 1
        return self.count

    def who(self, person):
        return self.who(self.merged[person]) if person in self.merged else person

    def name(self, person):
        return self.names[person][-1]

    def some(self, count):
        """People, and for each any name that they have had."""
        people = self.rng.sample(sorted(self.names.keys() - self.merged.keys()), count)
        own = ([x for y in self.names if self.who(y) == z for x in self.names[y]] for z in people)
        return people, list(map(self.rng.choice, own))

    def open(self):
        if self.tables:
            self.tables[-1][0].close()
        self.now += timedelta(self.rng.randrange(6))
        people, names = self.some(4)
        self.tables.append((table := self.room.open(1, names), people, self.now.date()))
        self.fees[table] = [self.now.date(), Decimal("20.5"), False]
        self.hand()

    def hand(self):
        seat, hand = self.rng.randrange(4), self.rng.choice(["plain", "flush", "all_pungs"])
        self.tables[-1][0].put(f"h{self.fresh()}", win(seat, hand) | {"birds": [seat + 1]})

    def agreed(self):
        points = self.rng.sample(["0.3", "-0.1", "-0.2", "0"], 4)
        self.tables[-1][0].put(f"h{self.fresh()}", points=points)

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
        table, *_ = self.rng.choice(self.tables)
        key = staff_key(self.room.referee_key, Table.objects.get(key=table.key).pk)
        ruling = {"referee": "刘", "reason": str(self.fresh()), "offender": 1, "penalty": 3}
        self._revise(table, "rule", key, outcome=self.rng.choice(["void", "penalty"]), **ruling)

    def collect(self):
        table, *_ = self.rng.choice(self.tables)
        fee = self.fees[table]
        fee[2] = not fee[2]
        pk = Table.objects.get(key=table.key).pk
        assert saved(self.room.post(f"day-book/tables/{pk}/", {"paid": fee[1] * fee[2]}))

    def rename(self):
        (person,), _names = self.some(1)
        name = f"r{self.fresh()}"
        assert saved(change(self.room, self.name(person), name=name))
        self.names[person].append(name)

    def merge(self):
        """Of two who have never met, so that it is allowed."""
        met = [set(map(self.who, each[1])) for each in (*self.tables, *self.sheets)]
        for _try in range(20):
            (gone, kept), (_name, name) = self.some(2)
            if len(self.merged) < 6 and not any({gone, kept} <= people for people in met):
                assert saved(
                    accept(self.room.client, change(self.room, self.name(gone), into=name))
                )
                self.merged[gone] = kept
                return

    def part(self):
        if self.merged:
            gone = self.rng.choice(sorted(self.merged))
            assert saved(part(self.room, self.name(self.who(gone)), self.name(gone)))
            del self.merged[gone]
            self.done.add("part")

    def _on_paper(self, people, points, day, fee):
        sheet = PaperSheet.objects.filter(club=self.room.pk).latest("pk").pk
        self.sheets.append((sheet, people, day, points))
        self.fees[sheet] = [day, *fee]

    def add_sheet(self):
        (people, names), points = self.some(2), 100 + self.fresh()
        day = self.now.date() - timedelta(self.rng.randrange(30))
        sheet = f"日期,{','.join(names)},台费\n{day},{points},-{points + 4},4\n{day},-3,2,1"
        assert saved(add(self.room, check(self.room, sheet)))
        self._on_paper(people, [points - 3, -points - 2], day, (5, True))

    def add_night(self):
        (people, names), points = self.some(3), [self.fresh(), -self.count, 0]
        day = self.now.date() - timedelta(self.rng.randrange(30))
        asked = night(self.room, dict(zip(names, points, strict=True)), day, fee="30")
        assert saved(accept(self.room.client, asked))
        self._on_paper(people, points, day, (30, False))

    def take_back(self):
        if self.sheets:
            self.room.do(f"sheets/{self.sheets[0][0]}/take-back/")
            del self.fees[self.sheets.pop(0)[0]]

    def days(self):
        ends = (self.now.date() - timedelta(self.rng.randrange(25)) for _end in range(2))
        return Days(*sorted(ends))

    def expected(self, days):
        totals = defaultdict(Decimal)
        ledgers = [(people, day, table.get()["totals"]) for table, people, day in self.tables]
        for people, day, points in (*ledgers, *(sheet[1:] for sheet in self.sheets)):
            for person, total in zip(people, points, strict=True):
                if days.first <= day <= days.last:
                    totals[self.name(self.who(person))] += Decimal(total)
        fees = Counter()
        for day, fee, is_paid in self.fees.values():
            fees[is_paid] += fee * (days.first <= day <= days.last)
        return {name: total for name, total in totals.items() if total}, (fees[True], fees[False])


def shown(room, days):
    rows = room.client.get(f"/api/clubs/{room.key}?from={days.first}&to={days.last}").json()
    totals = {
        row["name"]: Decimal(row["total"]) for row in rows["standings"] if row["total"] != "0"
    }
    return totals, fees_of(evenings_in(room.club, days))[1:]


STEPS = ["hand", "hand", "agreed", "open", "void", "correct", "rule", "collect"]
STEPS += ["rename", "merge", "merge", "part", "add_sheet", "add_night", "take_back"]


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 7))]
)
def test_the_standings_and_fees_are_those_of_the_ledgers_whatever_happens(seed, monkeypatch):
    season = Season(seed)
    monkeypatch.setattr(timezone, "now", lambda: season.now)
    season.begin()
    for step in season.rng.sample(STEPS * 3, 3 * len(STEPS)):
        getattr(season, step)()

        for days in (Days(), season.days()):
            assert shown(season.room, days) == season.expected(days), step
    assert Ruling.objects.exists() is True
    assert season.done == {"part"}

    season.merge()
    copy = CardRoom.imported(season.room.export)
    assert copy.get() == season.room.get()
    season.room = copy
    while season.merged:
        for days in (Days(), season.days()):
            assert shown(copy, days) == season.expected(days)
        season.part()
    assert shown(copy, Days()) == season.expected(Days())
