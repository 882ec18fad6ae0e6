"""Why a command was denied. Pages, phones and the API all give these answers."""

from django.utils.translation import gettext as _

from calculator.ledger.rights import Action, Denial, Denied
from calculator.ledger.state import MOST_PLAYERS
from calculator.models import Table
from calculator.scoring.wording import listed
from calculator.table.phrases.trail import rules_text
from calculator.table.visit import Visit


def status_of(denied: Denied) -> int:
    return {Denial.WATCH_ONLY: 403, Denial.NOT_ALLOWED: 403, Denial.NO_SUCH_ENTRY: 404}.get(
        denied.denial, 409
    )


def hand_in_play() -> str:
    return _("A hand is in play. Save it, or undo its sets, and then make this change.")


def why_denied(denied: Denied, visit: Visit) -> str:
    now = (Table.objects.filter(pk=visit.table.pk).first() or visit.table).state
    seated = _("Another phone has just changed this; now seated: %(names)s. Check, and save again.")
    rules = _("Another phone has just changed this to: %(rules)s. Check, and save again.")
    texts = {
        Denial.WATCH_ONLY: _("This link is for watching only."),
        Denial.NOT_ALLOWED: _who_may(denied.action, visit.table),
        Denial.CLOSED: _closed(visit),
        Denial.FOLLOWED: _(
            "Another evening is open at this table. A hand can be mended without reopening."
        ),
        Denial.HAND_IN_PLAY: hand_in_play(),
        Denial.ROUND_FULL: _(
            "This table has played all its round’s hands. Correct or void one instead."
        ),
        Denial.ID_TAKEN: _("That id has been saved from another request."),
        Denial.NO_SUCH_ENTRY: _("That hand is not in the ledger."),
        Denial.PLAYERS_CHANGED: seated % {"names": listed(now.names(now.seating))},
        Denial.RULES_CHANGED: rules % {"rules": rules_text(now.house)},
        Denial.BILL_CHANGED: _("The bill has just changed. Look at who pays whom again."),
        Denial.TOO_MANY_PLAYERS: _("A table takes at most %(most)s players.")
        % {"most": MOST_PLAYERS},
        Denial.TAP_TOO_LATE: too_late(),
    }
    return texts[denied.denial]


def too_late() -> str:
    return _(
        "The hand had already been saved, or the table changed, so your last tap is not in it."
    )


def _closed(visit: Visit) -> str:
    if visit.may[Action.REOPEN]:
        return _("Not saved: this table has been closed. Reopen it, then go back and try again.")
    return _("Not saved: this table has been closed. Ask the club’s referee to reopen it.")


def _who_may(action: Action | None, table: Table) -> str:
    ruling = _("Only the referee’s link can rule on a hand, or change one that has been ruled on.")
    staff = _("At a club’s table, only its owner or referee can do that.")
    fixed = _("A tournament’s players and rules cannot be changed at its tables.")
    texts: dict[Action | None, str] = {
        Action.RULE: ruling,
        Action.MEND_RULED: ruling,
        Action.NAME: fixed,
        Action.SETTLE_UP: fixed,
        Action.SET_FEE: fixed,
        Action.SET_RULES: fixed,
        Action.AGREE_FIGURES: _(
            "In a tournament, only the referee can give figures that the rules have not worked out."
        ),
        Action.RENAME_MEMBER: _(
            "That player has hands in the standings. Call the referee to change whose they are."
        ),
        Action.CALL: _("Only a club’s table has a referee to call."),
        Action.REPLACE_REFEREE_LINK: _(
            "Only the phone that opened this table can replace the referee’s link."
        ),
        Action.PLAY_AGAIN: _("At a club, scan the table’s wall code to start another evening."),
        Action.FOUND_CLUB: _(
            "Only the phone that opened this table, or its referee, can start a club from it."
        ),
        Action.DELETE: _who_may_delete(table),
    }
    return texts.get(action, staff)


def _who_may_delete(table: Table) -> str:
    if table.tournament_id:
        return _("This table is part of a tournament. Delete that first.")
    if table.club_id:
        return _("Only the club’s owner can delete one of its tables.")
    return _("Only the phone that opened this table can delete it.")
