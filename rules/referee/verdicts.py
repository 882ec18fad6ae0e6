"""A hand's result as one sentence, and what that rests on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.core.judging import Candidate, Ground
from rules.core.messages import Message, Seat, say
from rules.core.options import Choice, Options
from rules.core.record import Record
from rules.core.refusal import Fault, Refusal
from rules.core.settlement import SettledWin, Settlement, Totals
from rules.core.slips import changed
from rules.core.tiles import Tile, Tiles
from rules.games import GAMES
from rules.pricing import price, settle, totals_if_allowed
from rules.referee.false_wins import FALSE_WINS
from rules.referee.waits import waits_of


@dataclass(frozen=True, slots=True)
class BarredWaits:
    """Tiles that would give a winning shape, and that one bar keeps from winning this way."""

    tiles: Tiles
    clause: str | None
    why: Message
    needs: tuple[Message, ...]  # any one of them would lift it


@dataclass(frozen=True, slots=True)
class Verdict:
    sentence: Message
    clauses: tuple[str, ...]  # every one that the result cites
    grounds: tuple[Ground, ...]  # with none, it rests on the published rules alone
    # For a false win.
    needs: tuple[Message, ...] = ()
    shown: SettledWin | None = None
    # For a false win by tiles: each wait, and whether it could have won this way.
    waits: tuple[tuple[Tile, bool], ...] | None = None
    barred_waits: tuple[BarredWaits, ...] = ()

    @property
    def has_no_shape(self) -> bool:
        return self.shown is not None and not self.shown.hands


@dataclass(frozen=True)
class Hearing:
    """A hand gone through for a referee."""

    verdict: Verdict
    settlement: Settlement | None
    candidates: tuple[tuple[Candidate, ...], ...] = ()  # for each win that shows its tiles


def hear(record: Record) -> Hearing:
    try:
        settlement = settle(record)
    except Refusal as refusal:
        return _false_win(record, refusal.errors[0])
    referee = GAMES[record.variant].referee
    shown = (index for index, win in enumerate(record.wins) if win.hand)
    candidates = tuple(tuple(referee.candidates(record, index)) for index in shown)
    cited = tuple(dict.fromkeys(step.clause for line in settlement.lines for step in line.steps))
    verdict = Verdict(_sentence(settlement), cited, _grounds(record, settlement))
    return Hearing(verdict, settlement, candidates)


def gain_of(record: Record, candidate: Candidate) -> Decimal:
    """What the win alone would collect, were the tiles taken in this way."""
    return price(record, candidate.lines).totals[candidate.win.seat]


def _sentence(settlement: Settlement) -> Message:
    if not settlement.wins:
        if any(step.clause == "H4" for line in settlement.lines for step in line.steps):
            return say("verdict.drawn_with_payments")
        return say("verdict.drawn_with_events") if settlement.lines else say("verdict.drawn")
    wins = tuple(_won(settlement, win) for win in settlement.wins)
    if not all(win.checked for win in settlement.wins):
        return say("verdict.by_name", wins=wins)
    return say("verdict.wins", wins=wins) if wins[1:] else say("verdict.win", win=wins[0])


def _won(settlement: Settlement, win: SettledWin) -> Message:
    seat, total = Seat(win.seat), settlement.totals[win.seat]
    hands = win.name(GAMES[settlement.variant].hand_name)
    if total < 0:
        return say("verdict.won_and_pays", seat=seat, hands=hands, points=-total)
    return say("verdict.won", seat=seat, hands=hands, points=total)


def _false_win(record: Record, fault: Fault) -> Hearing:
    referee, clauses = GAMES[record.variant].referee, tuple(filter(None, [fault.clause]))
    if fault.code not in FALSE_WINS:
        return Hearing(Verdict(say("verdict.cannot_be", why=fault.message), clauses, ()), None)
    index = int(fault.path[1])
    seat = record.wins[index].seat
    verdict = _with_waits(Verdict(fault.message, clauses, _grounds(record, None)), record, index)
    if fault.code == "not_a_win":
        shown = SettledWin(seat, (), referee.closest(record, index), wild=record.wild)
        return Hearing(replace(verdict, shown=shown), None)
    candidates = tuple(referee.candidates(record, index))
    if candidates and (bar := candidates[0].bar):
        verdict = replace(verdict, sentence=bar.message, needs=bar.needs, shown=candidates[0].win)
    return Hearing(verdict, None, (candidates,))


def _with_waits(verdict: Verdict, record: Record, index: int) -> Verdict:
    """A win at the deal waits for nothing, and the tiles of one by name are not known."""
    win = record.wins[index]
    if not win.tile:
        return verdict
    try:
        waits = waits_of(changed(record, wins=(win,)))
    except Refusal:  # a fault in the hand that no winning tile would mend, such as a 痞子
        return verdict
    barred: dict[BarredWaits, list[Tile]] = {}
    for wait in waits:
        if wait.refusal:
            on_this_tile = changed(record, wins=(win.model_copy(update={"tile": wait.tile}),))
            barred.setdefault(_bar(on_this_tile, wait.refusal.errors[0]), []).append(wait.tile)
    return replace(
        verdict,
        waits=tuple((wait.tile, bool(wait.settlement)) for wait in waits),
        barred_waits=tuple(replace(bar, tiles=tuple(tiles)) for bar, tiles in barred.items()),
    )


def _bar(record: Record, fault: Fault) -> BarredWaits:
    candidates = GAMES[record.variant].referee.candidates(record, 0)
    if candidates and (bar := candidates[0].bar):
        return BarredWaits((), bar.clause, bar.message, bar.needs)
    return BarredWaits((), fault.clause, fault.message, ())


def _grounds(record: Record, settlement: Settlement | None) -> tuple[Ground, ...]:
    house = [*_house_rules(record, settlement.totals if settlement else None)]
    house += _additions(record, settlement) if settlement else ()
    return tuple(
        dict.fromkeys((*house, *GAMES[record.variant].referee.filled_gaps(record, settlement)))
    )


def _additions(record: Record, settlement: Settlement) -> Iterator[Ground]:
    """The side stakes, extras and payments that this hand has."""
    options = record.options
    if any(step.clause == "H2" for line in settlement.lines for step in line.steps):
        yield Ground("H2", say("house.side_stakes.yes", name=options.side_stake_name), "house")
    for extra in options.extras:
        if any(extra.name in win.extras for win in record.wins):
            yield Ground("H3", extra.description, "house")
    for payment in options.payments:
        if any(payment.name == made.name for made in record.payments):
            yield Ground("H4", payment.description, "house")


def _house_rules(record: Record, totals: Totals | None) -> Iterator[Ground]:
    """Those without which the hand comes out differently: each alone or, failing that, together."""
    options, changes = record.options, dict(_changes(record))
    decisive = [id for id in changes if _totals_with(record, options.without(id)) != totals]
    if changes and not decisive and _totals_with(record, options.without(*changes)) != totals:
        decisive = list(changes)
    return (changes[id] for id in decisive)


def _changes(record: Record) -> Iterator[tuple[str, Ground]]:
    options, prices = record.options, GAMES[record.variant].prices
    for id, option in options.declared().items():
        printed = isinstance(option, Choice) and option.all_printed
        if getattr(options, id) != options.default(id) and not printed:
            yield id, Ground(option.clause, options.describe(id), "house")
    for id, points in options.values.items():
        message = say("option.price", name=prices[id].name, points=points)
        yield id, Ground(prices[id].clause, message, "house")


def _totals_with(record: Record, options: Options) -> Totals | None:
    return totals_if_allowed(changed(record, options=options))
