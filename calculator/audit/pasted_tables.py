"""Tables whose links were pasted, as a sheet to be checked against the club's rules."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import BytesIO

from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.models import Revision, Table
from calculator.scoring.house.additions import addition_fields
from calculator.scoring.wording import listed
from calculator.sheets import excel
from calculator.sheets.columns import OF_A_TABLE
from calculator.sheets.writing import Values, figures_row, rules_cell
from calculator.table.ledger import Item, Ledger, record_of
from calculator.table.phrases import dispute_text
from calculator.table.workbook import rows_for


def sheet_of(tables: Iterable[tuple[Table, str, str]]) -> bytes:
    """Each comes with what the paste called it, and a key to watch it with."""
    output = BytesIO()
    rows = (
        row
        for table, label, key in tables
        for row in _rows(table, label or _label(table), key or table.watch_key)
    )
    with excel.workbook(output) as book:
        excel.add_hands(book, rows, more=OF_A_TABLE)
    return output.getvalue()


def _label(table: Table) -> str:
    """A number made up here could be taken for the club's own."""
    return _("The table of %(names)s") % {"names": listed(table.names(table.present[:2]))}


def _rows(table: Table, label: str, key: str) -> Iterator[Values]:
    for item in Ledger(table).items:
        # Whoever can see the check can watch the table, and no more.
        own = {"table": label, "link": reverse("table_entry", args=[key, item.id])}
        if item.entry.disputed:
            own["awaiting"] = " · ".join(filter(None, [dispute_text(item), item.entry.dispute]))
        yield from (row | own for row in _rows_of_entry(table, item))


def _rows_of_entry(table: Table, item: Item) -> Iterator[Values]:
    saved = item.current
    if not saved.counts:
        if item.entry.disputed:
            yield figures_row(table.names(saved.seating), [Decimal(0)] * len(saved.seating))
        return
    for row in rows_for(table, item):
        if saved.kind == Revision.HAND:
            # The table's own extras and payments stand. Its other rules can only explain.
            additions = rules_cell(addition_fields(record_of(saved).options))
            yield row | {"played": row["options"], "options": additions}
        else:
            yield row
