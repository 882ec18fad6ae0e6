"""A change to a table in one line, for the other phones."""

from django.utils.translation import gettext as _

from calculator.ledger import events
from calculator.ledger.entries import Kind, Revision, Tap, Why
from calculator.ledger.events import Event
from calculator.ledger.state import State
from calculator.scoring.wording import listed
from calculator.table.phrases import entries, trail
from rules import Refusal


def change_told(state: State, event: Event) -> str:
    """Empty for what shows on no screen."""
    match event:
        case events.Saved(revision=revision, voided=None):
            return _("Saved: %(what)s") % {"what": entries.headline(state, revision)}
        case events.Revised(revision=Revision(kind=Kind.VOID)):
            return _("A hand was voided")
        case events.Revised(revision=revision) if revision.why not in (
            Why.FOLLOWS,
            Why.COUNTED_BEFORE,
        ):
            return _("Changed to: %(what)s") % {"what": entries.headline(state, revision)}
        case events.Disputed(number=None):
            return trail.dispute_text(None)
        case events.Tapped(tap) if tap in state.taps:
            return _taps(state, (*(each for each in state.taps if each.id == tap.on), tap))
        case events.Untapped(told=told) if told:
            return (text := _taps(state, told)) and _("Removed: ") + text
    return trail.told(event)


def _taps(state: State, some: tuple[Tap, ...]) -> str:
    try:
        return listed(entries.taps_text(state, some))
    except Refusal:  # the game or the seats have changed since
        return ""
