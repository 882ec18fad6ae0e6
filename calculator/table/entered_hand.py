"""From a finished entry at a table to the change that saves it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from calculator.models import Revision, Table
from calculator.scoring.hand.form import HandForm
from calculator.scoring.records.phrases import side_stake_text
from calculator.scoring.wording import listed
from calculator.table import play
from calculator.table.drafts import Draft
from calculator.table.requests import Json
from calculator.table.saving import Confirmation
from calculator.table.side_stakes import stakes_of, stakes_seen
from calculator.table.writing import Change
from rules.core.points import read_number


def entered_change(draft: Draft, form: HandForm, disputed: bool = False) -> Change:
    """A disputed hand is saved even if the rules refuse it."""
    sent = {"record": _tidy(form.record()), "seating": draft.seating, "follows": True}
    sent |= {"disputed": True} if disputed else {}
    return Change(draft.id, sent, draft.replaces, draft.before, ends=draft.round, since=draft.since)


def _tidy(record: Json) -> Json:
    """Without the fields that the form left empty."""
    parts = {key: record[key] for key in ("events", "wins") if key in record}
    return record | {
        name: [
            {field: value for field, value in part.items() if value is not None} for part in some
        ]
        for name, some in parts.items()
    }


def changed_meanwhile(table: Table, draft: Draft, form: HandForm) -> Iterator[Confirmation]:
    if not draft.is_new_hand:
        return
    # A hand saved meanwhile moves the dealer too, and is asked about by itself.
    saved = table.entries.filter(revisions__table_version__gt=draft.since, revisions__number=1)
    if (
        draft.setup != play.setup_of(table)
        and not saved.filter(current__kind=Revision.HAND).exists()
    ):
        text = _(
            "The seats, rules or dealer were changed after you began. Yours are as you saw them."
        )
        yield Confirmation(_("The table has changed"), _("Save it as I entered it"), text)
    rows = play.rows_in_play(table) if draft.round == table.round else []
    mine = {part.id for event in form.events for part in (event, event.fourth) if part}
    mine |= {payment.id for payment in form.customs.payments}
    if any((row.client_id in mine) == row.undone for row in rows):
        noted = listed(play.noted(table, rows))
        text = _("The table now has: %(events)s.") % {"events": noted or _("nothing")}
        yield Confirmation(
            _("Another phone has different sets"), _("Save it as I entered it"), text
        )
    if draft.round == table.round and _side_stakes_differ(table, draft, form):
        name, stakes = form.house.options.side_stake_name, stakes_of(table, table.seating)
        now = listed(
            f"{player} {side_stake_text(name, stake)}"
            for player, stake in zip(table.names(table.seating), stakes, strict=True)
        )
        text = _("The table now has: %(events)s.") % {"events": now}
        title = _("Another phone has changed the side stakes")
        yield Confirmation(title, _("Save it as I entered it"), text)


def _side_stakes_differ(table: Table, draft: Draft, form: HandForm) -> bool:
    """Whether the table's have changed unseen, to something other than what was entered."""
    entered = [read_number(stake or 0) for stake in form.customs.stakes]
    return stakes_seen(table) != draft.stakes and stakes_of(table, table.seating) != entered
