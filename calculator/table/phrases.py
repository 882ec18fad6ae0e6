"""A ledger in words and rows, for its pages and its bill."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

import rules
from calculator.dispute.rulings import further_note, ledger_note, sentence, to_put_right
from calculator.models import Revision, Table
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.records.phrases import headlines, house_payments
from calculator.scoring.wording import listed, seated, short_name, words
from calculator.table.direct_form import direct_headline
from calculator.table.ledger import Item, record_of, settlement_of
from calculator.table.turns import streak_in, with_turn
from rules.core.points import write_points
from rules.core.transfers import Transfer, fewest_transfers
from rules.games import GAMES
from rules.pricing import totals_if_allowed


def headline(table: Table, revision: Revision) -> str:
    if revision.ruling and revision.ruling.overrules:
        return sentence(revision.ruling)
    if revision.kind == Revision.VOID:
        return _("Void")
    if revision.kind == Revision.POINTS and not revision.direct:
        return revision.request.get("note") or _("Agreed figures")
    if revision.kind == Revision.PAYMENT:
        return listed(transfer_text(table, transfer) for transfer in paid_in(revision))
    with seated(table.names(revision.seating)):
        if revision.kind == Revision.REFUSED:
            return _why_refused(revision)
        if revision.direct:
            won = direct_headline(revision.hand_record["variant"], revision.direct["won"])
            return listed([won, *house_payments(record_of(revision))])
        return listed(headlines(record_of(revision), settlement_of(revision)))


def still_owed(revision: Revision) -> list[str]:
    """What its ruling says of points that had already changed hands."""
    if not revision.ruling or not revision.ruling.claim:
        return []
    notes = (further_note(revision.ruling), ledger_note(revision.entry.paid_at_once))
    return [*to_put_right(revision.ruling), *filter(None, notes)]


def _why_refused(revision: Revision) -> str:
    try:
        rules.settle(record_of(revision))
    except rules.Refusal as refusal:
        return words(refusal.errors[0].message)
    return _("Today’s rules differ")


def paid_in(payment: Revision) -> list[Transfer]:
    return fewest_transfers({player: -points for player, points in payment.points.items()})


def who_pays(table: Table, transfer: Transfer) -> str:
    names = {"payers": table.players[transfer.payer], "payee": table.players[transfer.payee]}
    return _("%(payers)s pays %(payee)s") % names


def transfer_text(table: Table, transfer: Transfer) -> str:
    return f"{who_pays(table, transfer)} {write_points(transfer.amount)}"


def column_names(table: Table) -> list[tuple[int, str]]:
    """Each player, with a name that can be told from the others in a narrow column."""
    names = table.names(table.present)
    return [(player, short_name(table.players[player], names)) for player in table.present]


def figures(table: Table, revision: Revision) -> list[tuple[str, Decimal | None]]:
    """By player, with None for one who sat the hand out."""
    points = dict.fromkeys(revision.seating, Decimal(0)) | revision.points
    return [(name, points.get(player)) for player, name in column_names(table)]


def change_text(revision: Revision) -> str:
    causes = {
        Revision.FOLLOWS: _("the dealer or streak follows a change to an earlier hand"),
        Revision.COUNTED_BEFORE: _("without what an earlier hand has already counted"),
        Revision.LATE: _("it came after the table had closed, and waits for the referee"),
        Revision.RULES_FIX: _("settled again after a fix to the rules"),
    }
    verb = _("voided") if revision.kind == Revision.VOID else _("corrected")
    what = verb if revision.number > 1 else _("saved")
    if revision.ruling:
        what = _("ruled on by %(name)s") % {"name": revision.ruling.referee}
    time = timezone.localtime(revision.saved_at).strftime("%H:%M")
    dispute = revision.dispute and _("in dispute was “%(note)s”") % {"note": revision.dispute}
    return " · ".join(
        filter(None, (f"{time} {what}", causes.get(revision.cause), revision.reason, dispute))
    )


def row(table: Table, item: Item) -> TemplateData:
    """An entry in the ledger. A corrected one keeps the figures that it had before."""
    now = item.current
    shown = item.contested if now.kind == Revision.VOID else now
    before = next(
        (revision for revision in reversed(item.revisions[:-1]) if revision.figures != now.figures),
        None,
    )
    # A later hand that only has another dealer is in its own history, and no news here.
    changed = [
        revision for revision in item.revisions[1:] if revision.cause != Revision.FOLLOWS or before
    ]
    title, was = headline(table, shown), headline(table, item.revisions[0]) if changed else ""
    return {
        "item": item,
        "kind": now.kind,
        "is_payment": shown.kind == Revision.PAYMENT,
        "headline": title,
        "was": was if was != title else "",
        "streak": now.kind == Revision.HAND and _won_on_a_streak(now),
        "figures": figures(table, now) if now.counts else None,
        "old_figures": figures(table, before) if before and before.counts else None,
        "change": change_text(changed[-1]) if changed else "",
    }


def _won_on_a_streak(revision: Revision) -> bool:
    """Whether the dealer's streak changed what was paid, which some houses never let it."""
    if not streak_in(revision.record):
        return False
    without = with_turn(revision.record, {"dealer": revision.record["dealer"], "streak": 0}, ())
    return totals_if_allowed(rules.parse(without)) != settlement_of(revision).totals


def title(table: Table, games: Iterable[str] = ()) -> str:
    names = listed(words(GAMES[id].name) for id in dict.fromkeys(games) or [table.variant])
    return f"{timezone.localtime(table.opened_at):%Y-%m-%d} {names}"


def card(table: Table, label: str, revision: Revision, old: Revision | None = None) -> TemplateData:
    return {
        "label": label,
        "headline": headline(table, revision),
        "figures": figures(table, revision) if revision.counts else None,
        "old_figures": figures(table, old) if old and old.counts else None,
    }


def dispute_text(item: Item) -> str:
    if item.number:
        return _("Hand %(number)s is disputed") % {"number": item.number}
    return _("A hand is waiting for a ruling")


def turn_card(
    table: Table, label: str, hand: Revision, old: Revision | None = None
) -> TemplateData:
    """A card that also says who dealt."""
    record = hand.hand_record
    turn = {"name": table.players[hand.seating[record["dealer"]]], "streak": streak_in(record)}
    note = (
        _("Now %(name)s deals it, on a streak of %(streak)s")
        if turn["streak"]
        else _("Now %(name)s deals it")
    )
    return card(table, label, hand, old) | {"change": note % turn}
