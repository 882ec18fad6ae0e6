"""A ledger's entries in words and cards, for its pages and its bill."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

import rules
from calculator.dispute.rulings import further_note, ledger_note, orders, sentence, who_ruled
from calculator.ledger import taps
from calculator.ledger.entries import Entry, Kind, Revision, Tap, Why, record_of, settlement_of
from calculator.ledger.state import State
from calculator.ledger.turns import streak_in
from calculator.models import Ruling, Table
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.house.house import game_name
from calculator.scoring.records.phrases import headlines, house_payments
from calculator.scoring.wording import listed, seated, short_name, words
from calculator.table.hand.typed_win import typed_headline
from rules.core.points import write_points
from rules.core.transfers import Transfer, fewest_transfers


def headline(state: State, revision: Revision) -> str:
    if revision.ruling and revision.overrules:
        return sentence(Ruling(**revision.ruling))
    if revision.kind == Kind.VOID:
        return _("Void")
    if revision.kind == Kind.POINTS:
        return revision.note or _("Agreed figures")
    if revision.kind == Kind.PAYMENT:
        return listed(transfer_text(state, transfer) for transfer in paid_in(revision))
    with seated(state.names(revision.seating)):
        if revision.kind == Kind.REFUSED:
            return _why_refused(revision)
        if revision.won:
            record = record_of(revision)
            return listed([typed_headline(record, revision.won), *house_payments(record)])
        return listed(headlines(record_of(revision), settlement_of(revision)))


def still_owed(revision: Revision) -> list[str]:
    """Who its ruling has hand what to whom."""
    if not revision.ruling:
        return []
    ruling = Ruling(**revision.ruling)
    notes = (
        further_note(ruling) if ruling.claim else "",
        ledger_note(ruling, revision.paid_at_once),
    )
    return [*orders(ruling), *filter(None, notes)]


def _why_refused(revision: Revision) -> str:
    try:
        rules.settle(record_of(revision))
    except rules.Refusal as refusal:
        return words(refusal.errors[0].message)
    return _("Today’s rules differ")


def paid_in(payment: Revision) -> list[Transfer]:
    return fewest_transfers({player: -points for player, points in payment.figures.items()})


def who_pays(state: State, transfer: Transfer) -> str:
    names = {"payers": state.players[transfer.payer], "payee": state.players[transfer.payee]}
    return _("%(payers)s pays %(payee)s") % names


def transfer_text(state: State, transfer: Transfer) -> str:
    return f"{who_pays(state, transfer)} {write_points(transfer.amount)}"


def fee_shares(state: State) -> list[str]:
    parts = state.fee_parts
    if len(parts) > 1 and len(amounts := set(parts.values())) == 1:
        return [_("%(points)s each") % {"points": write_points(amounts.pop())}]
    text = _("%(name)s puts in %(points)s")
    return [text % {"name": state.players[x], "points": write_points(parts[x])} for x in parts]


def account_text(name: str, balance: Decimal) -> str:
    """Of somebody who has settled up and gone."""
    if balance > 0:
        text = _("%(name)s has settled up and gone, but is now owed %(points)s.")
    elif balance:
        text = _("%(name)s has settled up and gone, but now owes %(points)s.")
    else:
        text = _("%(name)s has gone. Their total changes, and nothing is left to pay.")
    return text % {"name": name, "points": write_points(abs(balance))}


def reopened_accounts(state: State) -> list[str]:
    return [account_text(state.players[x], state.balance(x)) for x in state.unsettled_leavers]


def column_names(state: State) -> list[tuple[int, str]]:
    """Each player, with a name that can be told from the others in a narrow column."""
    names = state.present_names
    return [(player, short_name(state.players[player], names)) for player in state.present]


def figures(state: State, revision: Revision | None) -> list[tuple[str, Decimal | None]] | None:
    """By player, with None for one who sat the hand out."""
    if not revision or not revision.counts:
        return None
    points = dict.fromkeys(revision.seating, Decimal(0)) | revision.figures
    return [(name, points.get(player)) for player, name in column_names(state)]


def change_text(revision: Revision, is_first: bool = False) -> str:
    causes = {
        Why.FOLLOWS: _("the dealer or streak follows a change to an earlier hand"),
        Why.COUNTED_BEFORE: _("without what an earlier hand has already counted"),
        Why.LATE: _("it came after the table had closed, and waits for the referee"),
        Why.RULES_FIX: _("settled again after a fix to the rules"),
        Why.SAME_HAND: _("another phone had saved the same hand"),
    }
    verbs = {Why.UNDONE: _("taken back"), Why.REDONE: _("saved again"), Why.RESTORED: _("restored")}
    what = _("voided") if revision.kind == Kind.VOID else _("corrected")
    what = _("saved") if is_first else verbs.get(revision.why, what)
    if revision.ruling:
        what = _("ruled on by %(name)s") % {"name": who_ruled(revision.ruling["referee"])}
    time = timezone.localtime(revision.saved_at).strftime("%H:%M")
    dispute = revision.dispute and _("in dispute was “%(note)s”") % {"note": revision.dispute}
    return " · ".join(
        filter(None, (f"{time} {what}", causes.get(revision.why), revision.reason, dispute))
    )


def history(state: State, entry: Entry) -> Iterator[TemplateData]:
    """The latest first."""
    for place, revision in reversed(list(enumerate(entry.revisions))):
        yield card(state, change_text(revision, is_first=not place), revision)


def games_text(state: State, hands: Iterable[Revision] = ()) -> str:
    """What these hands were played as or, with none, what the table plays now."""
    rules = state.earlier_rules | {state.variant: state.options}
    played = (
        (x.variant, x.record["options"] if x.record else rules.get(x.variant, {})) for x in hands
    )
    names = dict.fromkeys(game_name(variant, options) for variant, options in played)
    return words(tuple(names)) or words(game_name(state.variant, state.options))


def title(table: Table, hands: Iterable[Revision] = ()) -> str:
    return f"{timezone.localtime(table.opened_at):%Y-%m-%d} {games_text(table.state, hands)}"


def card(state: State, label: str, revision: Revision, old: Revision | None = None) -> TemplateData:
    """With the `old` figures too, where they are different."""
    return {
        "label": label,
        "headline": headline(state, revision),
        "figures": figures(state, revision),
        "old_figures": figures(state, old) if old and old.figures != revision.figures else None,
    }


def turn_text(state: State, hand: Revision) -> str:
    record = hand.record or {}
    turn = {"name": state.players[hand.seating[record["dealer"]]], "streak": streak_in(record)}
    if turn["streak"]:
        return _("Now %(name)s deals it, on a streak of %(streak)s") % turn
    return _("Now %(name)s deals it") % turn


def taps_text(state: State, some: Sequence[Tap]) -> list[str]:
    events, payments = taps.entered(state.house, some)
    with seated(state.names(state.seats)):
        return [*(event.told(state.game) for event in events), *(each.told for each in payments)]


def table_name(table: Table) -> str:
    """In a club."""
    name = pgettext("in a club", "Table %(number)s") % {"number": table.number}
    round = _("Round %(number)s") % {"number": table.tournament_round}
    return f"{name} · {round}" if table.tournament_id else name
