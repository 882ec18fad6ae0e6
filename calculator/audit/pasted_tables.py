"""Tables whose links were pasted, as a sheet to be checked against the club's rules."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import BytesIO

from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.ledger.entries import Kind, record_of
from calculator.ledger.state import State
from calculator.models import Table
from calculator.scoring.house.additions import addition_fields
from calculator.scoring.wording import listed
from calculator.sheets.columns import OF_A_TABLE
from calculator.sheets.writing import excel
from calculator.sheets.writing.rows import Values, figures_row, rules_cell
from calculator.table.exports.workbook import rows_for
from calculator.table.phrases.trail import dispute_text
from calculator.table.storage.reading import Item, Ledger


def sheet_of(tables: Iterable[tuple[Table, str, str]]) -> bytes:
    """Each comes with what the paste called it, and a key to watch it with."""
    output = BytesIO()
    pasted = [
        (table, label or _label(table), key or table.watch_key) for table, label, key in tables
    ]
    labels = [label for _table, label, _key in pasted]
    rows = (
        row
        for place, (table, label, key) in enumerate(pasted, start=1)
        for row in _rows(table, f"{label} ({place})" if labels.count(label) > 1 else label, key)
    )
    with excel.workbook(output) as book:
        excel.add_hands(book, rows, more=OF_A_TABLE)
    return output.getvalue()


def _label(table: Table) -> str:
    """A number made up here could be taken for the club's own."""
    return _("The table of %(names)s") % {"names": listed(table.state.present_names[:2])}


def _rows(table: Table, label: str, key: str) -> Iterator[Values]:
    for item in (ledger := Ledger(table)).items:
        # Whoever can see the check can watch the table, and no more.
        own = {"table": label, "link": reverse("table_entry", args=[key, item.id])}
        if item.entry.dispute:
            own["awaiting"] = " · ".join(
                filter(None, [dispute_text(item.number), item.entry.dispute.note])
            )
        yield from (row | own for row in _rows_of_entry(ledger.state, item))


def _rows_of_entry(state: State, item: Item) -> Iterator[Values]:
    saved = item.current
    if not saved.counts:
        if item.entry.dispute:
            yield figures_row(state.names(saved.seating), [Decimal(0)] * len(saved.seating))
        return
    for row in rows_for(state, item):
        if saved.kind == Kind.HAND:
            # The table's own extras and payments stand. Its other rules can only explain.
            additions = rules_cell(addition_fields(record_of(saved).options))
            yield row | {"played": row["options"], "options": additions}
        else:
            yield row
