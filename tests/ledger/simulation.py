"""A seeded evening: phones that give every command, on a network that loses and repeats them."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import count

from calculator.ledger import commands as c
from calculator.ledger import taps
from calculator.ledger.decide import decide
from calculator.ledger.deciding.evening import rules_seen
from calculator.ledger.deciding.players import players_seen
from calculator.ledger.entries import Tap, Why
from calculator.ledger.fold import apply
from calculator.ledger.questions import Asked
from calculator.ledger.rights import Denied, Role, TableKind, Venue
from calculator.ledger.state import State
from calculator.ledger.stored import kind_of, read_event, write_event
from calculator.scoring.hand.events import record_events
from rules import Refusal

START = datetime(2026, 12, 30, 12, tzinfo=UTC)
HANDS = {"nanxian": "flush", "enshi": "flush", "penghu": "plain", "changsha": "清一色"}
SETS = {"nanxian": "concealed_kong", "enshi": "concealed_kong", "penghu": "kan"}
SETS["changsha"] = "concealed_kong"
VOID = {"outcome": "void", "reason": "误会", "referee": "刘", "offender": None, "penalty": ""}
VOID |= {"sets_paid": False, "names": [], "figures": [], "claim": {}}
VOID |= dict.fromkeys(("record", "verdict", "settlement"))


class InMemory:
    """A table whose `state` is the decisions', and whose `folded` is that of its log as JSON."""

    def __init__(self, opening, venue):
        self.venue, self.state, self.folded, self.log = venue, State(), State(), []
        self.carry_out(c.Sender(frozenset(), START), opening)

    def carry_out(self, sender, command):
        if sender.command in (logged.command for logged in self.log):
            return
        decision = decide(self.state, self.venue, sender, command)
        self.state, self.log = decision.state, self.log + decision.log
        for logged in decision.log:
            event = read_event(kind_of(logged.event), write_event(logged.event))
            self.folded = apply(self.folded, replace(logged, event=event))


@dataclass
class Phone:
    id: str
    roles: frozenset
    view: State
    outbox: list = field(default_factory=list)
    saves: list = field(default_factory=list)  # its new hands, in the order played


class Evening:
    def __init__(self, seed, table=InMemory):
        self.rng, self.ids, self.now = random.Random(seed), count(), START
        rng = self.rng
        names = list("甲乙丙丁戊")[: rng.randint(2, 5)]
        opening = c.Open(rng.choice(list(HANDS)), {"side_stakes": rng.random() < 0.6}, names)
        venues = [Venue(), Venue(), Venue(TableKind.CLUB), Venue(TableKind.TOURNAMENT, hands=6)]
        self.table = table(opening, rng.choice(venues))
        roles = (Role.REFEREE, Role.SCORER, Role.SCORER)
        self.phones = [
            Phone(f"p{n}", frozenset({x}), self.table.state) for n, x in enumerate(roles)
        ]
        self.late, self.kept, self.undone, self.seen = [], set(), set(), Counter()

    def new_id(self):
        return f"n{next(self.ids)}"

    def step(self):
        rng, phone = self.rng, self.rng.choice(self.phones)
        self.now += timedelta(seconds=rng.choice([1, 5, 60, 400]))
        if rng.random() < 0.6:
            phone.view = self.table.state
        if command := rng.choice(ACTS)(self, phone, phone.view):
            sender = c.Sender(
                phone.roles, self.now, self.new_id(), phone.id, phone.view.version, {}
            )
            phone.outbox.append((sender, command))
            if isinstance(command, c.Save) and command.entry not in phone.saves:
                phone.saves.append(command.entry)
        while phone.outbox and rng.random() < 0.7:
            self.send(phone, rng.choice(["good"] * 5 + ["lost", "reply lost", "late"]))
        if self.late and rng.random() < 0.3:
            self.arrive(*self.late.pop(rng.randrange(len(self.late))))

    def finish(self):
        for phone in self.phones:
            while phone.outbox:
                self.send(phone, "good")
        while self.late:
            self.arrive(*self.late.pop())

    def send(self, phone, signal):
        sender, command = phone.outbox[0]
        if signal == "late":
            self.late.append((sender, command))
        if signal in ("lost", "late"):
            return
        outcome = self.arrive(sender, command)
        if signal == "reply lost":
            return
        phone.view = self.table.state
        if isinstance(outcome, Asked):
            answer = {outcome.question.seal: self.rng.choice(outcome.question.replies)}
            assert answer.keys().isdisjoint(sender.answers), "the same question came twice"
            phone.outbox[0] = (replace(sender, answers=sender.answers | answer), command)
            return
        phone.outbox.pop(0)
        if outcome is None and isinstance(command, c.Save):
            self.kept.add(command.entry)
        if outcome is None and isinstance(command, c.Undo) and command.save:
            self.undone.add(command.save)

    def arrive(self, sender, command):
        """Gives what stopped it, if anything did."""
        before = self.table.state
        try:
            self.table.carry_out(sender, command)
        except (Asked, Denied, Refusal) as stopped:
            self.seen[type(getattr(stopped, "question", stopped)).__name__] += 1
            assert self.table.state == before
            return stopped
        if self.table.state.version > before.version:
            self.seen[type(command).__name__] += 1
            self.check(before, command)
        return None

    def check(self, before, command):
        state = self.table.state
        assert state == self.table.folded
        counted = [entry.current for entry in state.entries if entry.current.counts]
        for player in range(len(state.players)):
            assert state.total(player) == sum(hand.figures.get(player, 0) for hand in counted)
        assert sum(state.totals.values()) == sum(state.settled.values()) == 0
        assert state.hand_count == len(counted)
        assert state.entry_count == len(state.entries)
        assert state.hand_count <= (self.table.venue.hands or state.hand_count)
        taken = [
            x.id for entry in state.entries if entry.current.moves_the_deal for x in entry.taps
        ]
        assert not {tap.id for tap in state.taps}.intersection(taken)
        if isinstance(command, c.Save | c.Undo | c.Insert | c.Correct):
            assert terms_of(state) == terms_of(before)
        if isinstance(command, c.HandOver) and state.transfers != before.transfers:
            assert state.transfers == [x for x in before.transfers if x != command.transfer]
        assert sum(state.fee_parts.values()) == state.fee.amount
        self.check_hands()

    def check_hands(self):
        entries = self.table.state.entries
        ids = Counter(entry.id for entry in entries)
        assert {ids[id] for id in self.kept} <= {1}
        for phone in self.phones:
            # One that was set aside is kept beside its twin, or at the end.
            placed = [x.id for x in entries if x.id in phone.saves and not was_set_aside(x)]
            assert placed == [id for id in phone.saves if id in placed]
        assert not [x.id for x in entries if x.current.counts and x.current.command in self.undone]


def terms_of(state):
    return state.seats, state.variant, state.options, state.side_stakes, state.pays_at_once


def was_set_aside(entry):
    first, *later = entry.revisions
    return bool(later) and later[0].command == first.command and not later[0].ruling


# What a phone may do, given the table as it last heard of it.


def last_hand(phone, view):
    waiting = [x.entry for _, x in phone.outbox if isinstance(x, c.Save) and x.is_a_hand]
    return waiting[-1] if waiting else view.last_hand


def a_hand(evening, view, own=(), **more):
    rng, seats = evening.rng, len(view.seats)
    sets, _payments = taps.entered(view.house, own)
    win = {"seat": rng.randrange(seats), "by": "self_draw"}
    record = view.house.record | {
        "events": record_events(sets, view.game, view.house.seats),
        "dealer": 0,
    }
    if view.plays_side_stakes:
        record["side_stakes"] = view.stakes_of(view.seats)
    won = win | {"pays": ["0" if x == win["seat"] else "6" for x in range(seats)]}
    if rng.random() < 0.85:
        won, record["wins"] = None, [win | {"declared": [HANDS[view.variant]]}]
    hand = c.Hand(record, view.seating, won, may_follow=True, turn_is_offered=True, **more)
    return c.Entered(hand, rng.choice([None, view.hand_is_paid_at_once]))


def save(evening, phone, view):
    if not view.can_play:
        return None
    follows = last_hand(phone, view)
    own = view.taps if follows == view.last_hand else ()
    entered = a_hand(evening, view, own, turn_was_priced=evening.rng.random() < 0.2)
    return c.Save(evening.new_id(), entered, True, follows, view.version, own)


def save_figures(evening, phone, view):
    points = [3, -3, *[0] * (len(view.players) - 2)]
    entered = c.Entered(c.Figures(points, "喜钱", view.seating))
    return c.Save(evening.new_id(), entered, False, last_hand(phone, view), view.version)


def undo(evening, phone, view):
    """A waiting hand leaves the outbox, although it may have arrived or still be on its way."""
    if phone.outbox and isinstance(phone.outbox[-1][1], c.Save):
        sender, command = phone.outbox.pop()
        return c.Undo(command.entry, sender.command)
    return c.Undo(view.last_hand) if view.last_hand and not phone.outbox else None


def redo(evening, phone, view):
    entry = view.entry(view.last_hand)
    if not entry or entry.current.why != Why.UNDONE or entry.id not in phone.saves:
        return None
    command = None if phone.outbox else save(evening, phone, view)
    return command and replace(command, entry=entry.id)


def mend(evening, phone, view):
    if not view.entries or not view.can_play:
        return None
    entry, mark = evening.rng.choice(view.entries), c.Mark("不对")
    seen = (entry.id, len(entry.revisions))
    return evening.rng.choice(
        [
            c.Restore(*seen) if entry.is_void else c.Void(*seen),
            c.Restore(*seen) if entry.is_void else c.SettleAgain(*seen),
            c.Correct(*seen, a_hand(evening, view)),
            c.Insert(evening.new_id(), entry.id, a_hand(evening, view)),
            c.Withdraw(entry.id) if entry.dispute else c.MarkDisputed(entry.id, mark),
            c.Rule(*seen, VOID | {"outcome": evening.rng.choice(["void", "stands"])}),
        ]
    )


def play(evening, phone, view):
    rng, follows = evening.rng, last_hand(phone, view)
    seat, tap = rng.randrange(len(view.seats)), rng.choice([None, *view.taps])
    face = "5x" if view.variant == "penghu" else "5m"
    adding = c.AddTap(Tap(evening.new_id(), f"{seat}.{SETS[view.variant]}"), follows, view.setup)
    return rng.choice(
        [
            adding,
            adding,
            tap and c.RemoveTap(tap.id),
            tap and c.NameTap(tap.id, f"{tap.token}.{face}"),
            c.SetDealer(seat, None, follows, view.setup),
            c.SetSideStake(rng.choice(view.present), rng.choice([0, 2, 5])),
        ]
    )


def change_the_table(evening, phone, view):
    rng, names = evening.rng, {player: view.players[player] for player in view.present}
    players = c.ChangePlayers(players_seen(view), names, view.seats)
    reseated = tuple(rng.sample(view.present, rng.randint(2, min(len(names), 4))))
    return rng.choice(
        [
            replace(players, seats=reseated, plays_with_fewer=True),
            replace(players, leaver=rng.choice(view.present)),
            replace(players, names=names | {7: evening.new_id()}),
            c.Rename(rng.choice(view.present), evening.new_id()),
            c.SetRules(rules_seen(view), rng.choice(list(HANDS)), view.options),
            c.SetPaying(not view.pays_at_once),
            c.SetFee(rng.choice([0, 40]), rng.choice([None, *view.present])),
            view.transfers and c.HandOver(rng.choice(view.transfers)),
            view.handed_over and c.TakeBack(rng.choice(view.handed_over).entry),
            c.Reopen() if view.closed else c.Close(),
            c.EndCall() if view.call else c.CallReferee("快来"),
        ]
    )


ACTS = [
    *[save] * 5,
    save_figures,
    undo,
    undo,
    redo,
    redo,
    *[mend, play] * 3,
    *[change_the_table] * 2,
]
