"""Each type of command that a page can give, and how its arguments are read."""

from decimal import Decimal

from django import forms

from calculator.ledger import commands, events
from calculator.ledger.commands import Command
from calculator.ledger.entries import Tap
from calculator.ledger.state import MOST_PLAYERS
from calculator.ledger.stored import kind_of
from calculator.table.dispute.cases import read_mark, read_ruling
from calculator.table.hand.entered import read_hand
from calculator.table.hand.figures import read_figures
from calculator.table.sending import Reader, Sent
from calculator.table.setup.fee import read_fee
from calculator.table.setup.one_rule import read_one_rule
from calculator.table.setup.players import read_players
from calculator.table.setup.rules import read_rules
from rules.core.features import LONGEST_STREAK
from rules.core.transfers import Transfer


def _tap_id(sent: Sent, name: str = "id", required: bool = True) -> str:
    return str(sent.field(name, forms.RegexField(r"\A[A-Za-z0-9]{1,64}\Z", required=required)))


def _token(sent: Sent) -> str:
    return str(sent.field("token", forms.RegexField(r"\A(.+:)?[\w.@]+\Z", max_length=64)))


def _its_hand(sent: Sent) -> tuple[str, str]:
    return sent.id("after", required=False), sent.id("setup", required=False)


def _tap(sent: Sent) -> Command:
    tap = Tap(_tap_id(sent), _token(sent), _tap_id(sent, "on", required=False))
    return commands.AddTap(tap, *_its_hand(sent))


def _dealer(sent: Sent) -> Command:
    streak = sent.number("streak", LONGEST_STREAK) if sent.args.get("streak") else None
    return commands.SetDealer(sent.number("seat", 3), streak, *_its_hand(sent))


def _undo(sent: Sent) -> Command:
    """A save that is in the log with no revision of its own is not to be waited for."""
    save = sent.id("save", required=False)
    passed = sent.visit.table.log.filter(command=save, kind=kind_of(events.Unchanged()))
    replaces = sent.number("replaces") or 1
    return commands.Undo(sent.id("entry"), "" if passed.exists() else save, replaces)


def _hand_over(sent: Sent) -> Command:
    due = sent.field("due", forms.RegexField(r"\A[0-7]-[0-7]-[0-9]{1,24}(\.[0-9]{1,4})?\Z"))
    payer, payee, amount = due.split("-")
    return commands.HandOver(Transfer(int(payer), int(payee), Decimal(amount)))


def _revision(sent: Sent) -> tuple[str, int, str]:
    return sent.id("entry"), sent.number("replaces"), sent.reason


READERS: dict[str, Reader] = {
    "hand": read_hand,
    "figures": read_figures,
    "undo": _undo,
    "void": lambda sent: commands.Void(*_revision(sent)),
    "restore": lambda sent: commands.Restore(*_revision(sent)),
    "settle_again": lambda sent: commands.SettleAgain(*_revision(sent)),
    "mark": read_mark,
    "withdraw": lambda sent: commands.Withdraw(sent.id("entry")),
    "rule": read_ruling,
    "tap": _tap,
    "name_tap": lambda sent: commands.NameTap(_tap_id(sent), _token(sent)),
    "untap": lambda sent: commands.RemoveTap(_tap_id(sent)),
    "dealer": _dealer,
    "side_stake": lambda sent: commands.SetSideStake(
        sent.number("player", MOST_PLAYERS), sent.args.get("stake")
    ),
    "players": read_players,
    "rules": read_rules,
    "one_rule": read_one_rule,
    "pay_at_once": lambda _sent: commands.SetPaying(at_once=True),
    "pay_at_the_end": lambda _sent: commands.SetPaying(at_once=False),
    "hand_over": _hand_over,
    "take_back": lambda sent: commands.TakeBack(sent.id("entry")),
    "fee": read_fee,
    "call": lambda sent: commands.CallReferee(sent.note("call")),
    "end_call": lambda _sent: commands.EndCall(),
    "close": lambda _sent: commands.Close(),
    "reopen": lambda _sent: commands.Reopen(),
}
