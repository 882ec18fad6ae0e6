"""A ledger in words and rows, for its pages and its bill."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

import rules
from calculator.dispute.rulings import sentence
from calculator.models import Revision, Ruling, Table
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.records.phrases import headlines
from calculator.scoring.wording import listed, seated, signed, words
from calculator.table.ledger import Item, Ledger, record_of, settlement_of
from calculator.table.turns import streak_in
from rules.core.points import write_points
from rules.core.transfers import Transfer, fewest_transfers


def headline(table: Table, revision: Revision) -> str:
    if revision.ruling and revision.ruling.outcome != Ruling.STANDS:
        return sentence(revision.ruling)
    if revision.kind == Revision.VOID:
        return _("Void")
    if revision.kind == Revision.POINTS:
        return revision.request.get("note") or _("Agreed figures")
    if revision.kind == Revision.PAYMENT:
        return listed(transfer_text(table, transfer) for transfer in paid_in(revision))
    with seated(table.names(revision.seating)):
        if revision.kind == Revision.REFUSED:
            return _why_refused(revision)
        return listed(headlines(record_of(revision), settlement_of(revision)))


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


def figures(table: Table, revision: Revision) -> list[tuple[str, Decimal | None]]:
    """By player, with None for one who sat the hand out."""
    points = dict.fromkeys(revision.seating, Decimal(0)) | revision.points
    return [(name, points.get(player)) for player, name in enumerate(table.players)]


def change_text(revision: Revision) -> str:
    causes = {
        Revision.FOLLOWS: _("the dealer or streak follows a change to an earlier hand"),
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
    record = revision.record
    winners = [win["seat"] for win in record.get("wins", ())]
    return bool(streak_in(record)) and record["dealer"] in winners


def title(table: Table) -> str:
    return f"{timezone.localtime(table.opened_at):%Y-%m-%d} {words(table.game.name)}"


def bill_lines(ledger: Ledger) -> Iterator[str]:
    table = ledger.table
    yield title(table) + " · " + _("Hands: %(count)s") % {"count": len(ledger.hands)}
    for name, total in ledger.ranked:
        yield f"{name} {signed(total, '-')}"
    for item in ledger.items:
        if item.current.kind == Revision.PAYMENT:
            yield _("Already paid: %(payments)s") % {"payments": headline(table, item.current)}
    if disputed := sum(item.entry.disputed for item in ledger.items):
        yield _("Hands still in dispute: %(count)s") % {"count": disputed}
    yield _("To square up:") if ledger.transfers else _("Everyone is square.")
    yield from (transfer_text(table, transfer) for transfer in ledger.transfers)
