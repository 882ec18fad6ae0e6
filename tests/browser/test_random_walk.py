"""Two phones play an evening of 碰胡 on a signal that comes and goes, and a model keeps score.

The players are honest: each hand is saved by one phone, and every question gets its true answer.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import Error

from tests.browser.at_a_table import (
    MAIN,
    NAMES,
    SAVE,
    SAVE_UNPRICED,
    UNDO_HAND,
    ledger,
    news_of,
    table,
    wait_until_kept,
)
from tests.browser.phone import SECURE_HOST, UNDO, add, answer
from tests.browser.signal import DEAD, GOOD, REPLIES_LOST

HANDS = 7
SEEDS = range(int(os.environ.get("SUANHU_WALKS", "2")))
# P6 and P10: what each opponent pays.
SET, PLAIN_WIN = 2, 4
STATE = """() => {
  dispatchEvent(new Event("online"));
  const { root } = document.getElementById("outbox").dataset;
  const drawn = JSON.parse(document.getElementById("news").textContent);
  const news = JSON.parse(localStorage.getItem(`table:${root}`)) ?? drawn;
  return {
    asked: !document.getElementById("question").hidden,
    calm: document.body.matches(
      "[data-status=current]:not(.waiting):not(.keeping):not([data-signal=none])"
    ),
    version: news.version,
    look: drawn.look + drawn.setup,
  };
}"""


@dataclass
class Model:
    names: list = field(default_factory=lambda: list(NAMES))
    seating: list = field(default_factory=lambda: [0, 1, 2, 3])
    hands: list = field(default_factory=list)  # each one's figures, by player
    last_winner: int | None = None

    def play(self, sets, winner, typed):
        """`sets` and `winner` are seats. P14: the dealer on a streak wins double."""
        on_a_streak = self.seating[winner] == self.last_winner
        each = Counter(dict.fromkeys(sets, SET))
        each[winner] += typed or PLAIN_WIN * (2 if on_a_streak else 1)
        self.hands.append({self.seating[x]: 4 * each[x] - each.total() for x in range(4)})
        self.last_winner = self.seating[winner]

    @property
    def figures(self):
        return [[str(hand.get(x, 0)) for x in range(len(self.names))] for hand in self.hands]


class Walk:
    def __init__(self, rng, server, phones, has_worker):
        self.rng, self.server, self.phones, self.has_worker = rng, server, phones, has_worker
        self.model, self.path = Model(), table(server, "penghu")
        self.out_of_date = set()  # phones that have not heard of a change of seats
        self.seen_a_mistake = set()  # phones that may still show a set that was undone
        for phone in phones:
            phone.open(self.path + "hand/")

    def catch_up(self, between_hands=False):
        """Each phone with a signal sends all that it has, and hears all that there is."""
        for _ in range(400):
            now = news_of(self.server, self.path)
            online = [phone for phone in self.phones if phone.signal.state == GOOD]
            if all([self.is_up_to_date(phone, now, between_hands) for phone in online]):  # noqa: C419
                self.out_of_date -= set(online) if between_hands else set()
                return
            self.phones[0].page.wait_for_timeout(50)
        raise TimeoutError("a phone never caught up")

    def is_up_to_date(self, phone, now, between_hands):
        try:
            state = phone.page.evaluate(STATE)
        except Error:  # it is loading again
            return False
        if state["asked"]:
            self.answer(phone)
        is_redrawn = not between_hands or state["look"] == now["look"] + now["setup"]
        return state["calm"] and state["version"] == now["version"] and is_redrawn

    def answer(self, phone):
        question = phone.text("#question")
        print("asked:", question)
        if "下一局的" in question:
            phone.reply("#other")
        elif phone.find("#accept").count():
            phone.reply("#accept")
        else:
            assert "没算进去" in question
            phone.reply("[data-decline]")
        phone.page.wait_for_timeout(420)

    def tap(self, phone, *selectors):
        for selector in selectors:
            print("tap", self.phones.index(phone), selector)
            phone.tap(selector, wait=False)
            self.catch_up()

    def disturb(self):
        phone, roll = self.rng.choice(self.phones), self.rng.random()
        can_load = phone.signal.state == GOOD or self.has_worker
        if roll < 0.4:
            phone.signal.state = self.rng.choice([GOOD, GOOD, DEAD, DEAD, REPLIES_LOST])
        elif roll < 0.5 and can_load:
            phone.page.reload()
        elif roll < 0.6 and can_load:
            phone.follow("#to-ledger").page.go_back()
        print("disturb", self.phones.index(phone), round(roll, 2), phone.signal.state)
        self.catch_up()

    def change_players(self):
        phone, model, seat = self.rng.choice(self.phones), self.model, self.rng.randrange(4)
        phone.signal.state, act = GOOD, self.rng.choice(["rename", "someone else", "swap"])
        self.catch_up()
        if news_of(self.server, self.path)["taps"]:
            return  # the hand in play has sets, as far as the table knows
        print("players", self.phones.index(phone), act, seat)
        phone.open(self.path + "players/?then=hand")
        name = f"牌友{len(model.hands)}"
        if act == "swap":
            other = (seat + 1) % 4
            phone.find(f"[name=seat{seat}]").select_option(str(model.seating[other]))
            model.seating[seat], model.seating[other] = model.seating[other], model.seating[seat]
            phone.follow(MAIN)
        else:
            phone.find(f"[name=name{model.seating[seat]}]").fill(name)
            with phone.page.expect_navigation():
                phone.tap(MAIN).reply("#other" if act == "rename" else "#accept")
        if act == "rename":
            model.names[model.seating[seat]] = name
        elif act == "someone else":
            model.seating[seat] = len(model.names)
            model.names.append(name)
        self.out_of_date |= set(self.phones)

    def choose_scorer(self):
        """Nobody enters a hand on a page that shows the wrong people."""
        self.catch_up(between_hands=True)
        scorer = self.rng.choice(self.phones)
        if scorer in self.out_of_date:
            scorer.signal.state = GOOD
            self.catch_up(between_hands=True)
        setup = news_of(self.server, self.path)["setup"]
        for phone in set(self.phones) - self.out_of_date:
            wait_until_kept(phone, self.path + "hand/", setup)
        return scorer

    def clear_old_sets(self, scorer):
        """An earlier hand's sets may still be on the page. A player may or may not notice."""
        if self.rng.random() < 0.5 or scorer in self.seen_a_mistake:
            while scorer.find(".pile").count():
                self.tap(scorer, ".pile", "[data-drop]")
        self.seen_a_mistake.discard(scorer)

    def tap_sets(self, scorer):
        sets = self.rng.sample(range(4), self.rng.randrange(3))
        for seat in list(sets):
            self.tap(scorer, add(f"{seat}.{self.rng.choice(['kan', 'sao'])}"))
            if self.rng.random() < 0.2:
                self.tap(scorer, UNDO)
                sets.remove(seat)
                self.seen_a_mistake |= set(self.phones) - {scorer}
            self.disturb()
        return sets

    def save(self, scorer):
        if scorer.find("[data-join]").count() and self.rng.random() < 0.5:
            self.tap(scorer, "[data-join]")
        if scorer.signal.state != GOOD:
            scorer.page.wait_for_selector(f"{SAVE_UNPRICED}:visible, [data-status=current] {SAVE}")
        self.tap(scorer, SAVE_UNPRICED if scorer.find(SAVE_UNPRICED).count() else SAVE)
        scorer.page.wait_for_timeout(420)

    def play_a_hand(self):
        scorer = self.choose_scorer()
        self.clear_old_sets(scorer)
        sets, winner = self.tap_sets(scorer), self.rng.randrange(2)
        typed = self.rng.choice([0, 0, 6])
        mistaken = self.rng.random() < 0.3
        self.tap(scorer, answer("w", 3 if mistaken else winner), answer("by", "stock"))
        if scorer.find(mode := answer("m", "points" if typed else "")).count():
            self.tap(scorer, mode)
        self.tap(scorer, answer("each", typed) if typed else answer("h", "plain"))
        self.disturb()
        self.save(scorer)
        if mistaken:
            self.tap(scorer, UNDO_HAND)
            self.disturb()
            scorer.page.wait_for_timeout(420)
            self.tap(scorer, answer("w", winner))
            self.save(scorer)
        self.model.play(sets, winner, typed)
        print("model", self.model.hands[-1])


@pytest.mark.parametrize("size", [(360, 560)])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_ledger_is_what_the_model_predicts(weak_phone, server, host, seed):
    rng = random.Random(f"{host} {seed}")
    walk = Walk(rng, server, [weak_phone(), weak_phone()], host == SECURE_HOST)

    for _ in range(HANDS):
        if rng.random() < 0.3 and len(walk.model.names) < 8:
            walk.change_players()
        walk.play_a_hand()
        walk.disturb()
    for phone in rng.sample(walk.phones, 2):
        phone.signal.state = GOOD
        walk.catch_up()

    saved = ledger(server, walk.path)
    assert [hand["totals"] for hand in saved["hands"]] == walk.model.figures
    assert saved["players"] == walk.model.names
    assert saved["seating"] == walk.model.seating
