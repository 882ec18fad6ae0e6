"""即打即得: what is paid now for the event that was just tapped."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _

import rules
from calculator.scoring.hand.events import EnteredEvent, record_events
from calculator.scoring.hand.form import Data, HandForm
from calculator.scoring.records.phrases import payment_text
from calculator.scoring.wording import listed, words
from rules import Refusal, Settlement
from rules.core.messages import Seat
from rules.core.transfers import fewest_transfers
from rules.pricing import settle_so_far


def dues(form: HandForm, so_far: Settlement) -> dict[str, str]:
    """For each event that can have been the last tap, by its token without tiles or ids."""
    found = {}
    for token, before in _records_before(form):
        try:
            earlier = settle_so_far(rules.parse(before)).totals
        except Refusal:
            continue
        changes = {seat: total - earlier[seat] for seat, total in enumerate(so_far.totals)}
        found[token] = due_text(fewest_transfers(changes), len(changes))
    return found


def _records_before(form: HandForm) -> Iterator[tuple[str, Data]]:
    """A set is added at the end, but a fourth card can join any."""
    now, events = form.unfinished(), form.events
    for place, event in enumerate(events):
        if event.fourth or place == len(events) - 1:
            smaller = [replace(event, fourth=None)] if event.fourth else []
            before = [*events[:place], *smaller, *events[place + 1 :]]
            laid = record_events(before, form.game, form.house.seats)
            yield _bare(event).token, now | {"events": laid}
    if payments := form.customs.payments:
        yield replace(payments[-1], id=None).token, now | {"payments": now["payments"][:-1]}


def _bare(event: EnteredEvent) -> EnteredEvent:
    return replace(event, tiles=(), id=None, fourth=event.fourth and _bare(event.fourth))


def due_text(transfers: Sequence[tuple[int, int, Decimal]], seats: int) -> str:
    if not transfers:
        return ""
    alike = {(payee, amount) for _payer, payee, amount in transfers}
    if len(transfers) == seats - 1 > 1 and len(alike) == 1:
        payee, amount = alike.pop()
        parts = {"payee": words(Seat(payee)), "points": words(amount)}
        return _("Each pays %(payee)s %(points)s") % parts
    return listed(payment_text(Seat(payer), Seat(payee), sum) for payer, payee, sum in transfers)
