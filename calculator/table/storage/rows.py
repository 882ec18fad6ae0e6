"""A log and its fold as the fields of rows."""

from collections.abc import Iterator
from itertools import pairwise, starmap

from django.db import transaction

from calculator.ledger.entries import Entry, Kind, Revision, Why
from calculator.ledger.events import Logged
from calculator.ledger.fold import fold
from calculator.ledger.state import State
from calculator.ledger.stored import kind_of, write_entry, write_event, write_state
from calculator.models import EntryRow, Table
from calculator.scoring.typed import Json
from rules.core.points import write_points


def log_fields(logged: Logged, number: int) -> Json:
    event = {"kind": kind_of(logged.event), "data": write_event(logged.event)}
    return event | {
        "number": number,
        "at": logged.at,
        "command": logged.command,
        "phone": logged.phone,
    }


def table_fields(state: State) -> Json:
    return {
        "stored_state": write_state(state),
        "closed": state.closed,
        "hand_count": state.hand_count,
        "entry_count": state.entry_count,
        "called_at": state.call and state.call.at,
        "fee": write_points(state.fee.amount),
        "fee_paid": write_points(state.fee_paid),
    }


def entry_fields(entry: Entry, position: int) -> Json:
    voids = (each for each in entry.revisions if each.kind == Kind.VOID and not each.ruling)
    return {
        "client_id": entry.id,
        "position": position,
        "stored": write_entry(entry),
        "version": entry.version,
        "counts": entry.current.counts,
        "is_a_hand": entry.is_a_hand,
        "is_void": entry.is_void,
        "moves_the_deal": entry.current.moves_the_deal,
        "is_disputed": bool(entry.dispute),
        "was_voided": any(each.why in (Why.ASKED, Why.UNDONE) for each in voids),
        "was_corrected": any(starmap(_corrects, pairwise(entry.revisions))),
    }


def _corrects(old: Revision, new: Revision) -> bool:
    return new.counts and new.why == Why.ASKED and not new.ruling and new.figures != old.figures


def ruling_fields(entry: Entry, known: int = 0) -> Iterator[Json]:
    """For each ruling that came after its first `known` revisions."""
    for number, revision in enumerate(entry.revisions[known:], start=known + 1):
        if revision.ruling:
            place = {"entry": entry.id, "revision": number, "made_at": revision.saved_at}
            yield revision.ruling | place


def refold(table: Table, database: str) -> None:
    """Makes its cache afresh. A migration asks for that by leaving `stored_state` null."""
    state = fold(row.logged for row in table.log.using(database).order_by("number"))
    rows = (entry_fields(entry, position) for position, entry in enumerate(state.entries))
    with transaction.atomic(database):
        table.entries.using(database).delete()
        EntryRow.objects.using(database).bulk_create(EntryRow(table=table, **row) for row in rows)
        Table.objects.using(database).filter(pk=table.pk).update(**table_fields(state))
