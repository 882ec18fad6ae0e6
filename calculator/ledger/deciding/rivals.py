"""Other phones' hands that claim the place of one that is being saved."""

from datetime import timedelta

from calculator.ledger.commands import Save, Sender
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.revisions import revision_of
from calculator.ledger.deciding.writing import turn_at
from calculator.ledger.entries import Entry, Kind, Revision, Why
from rules import Refusal

# No real hand is played this quickly, so two that end this close together may be the same one.
SAME_MOMENT = timedelta(minutes=2)
MOST_COMPARED = 3


def unseen(decision: Decision, save: Save, follows: str | None) -> list[Entry]:
    """Those of other phones' hands that stand, or are in dispute."""
    saved = _saved_since(decision, save, follows)
    return [entry for entry in saved if entry.current.counts or entry.dispute]


def _saved_since(decision: Decision, save: Save, follows: str | None) -> list[Entry]:
    """What other phones have saved since the entry was begun, in the ledger's order."""
    state, sender = decision.state, decision.sender
    if save.since is None:
        return []
    since = state.known(save.since)
    followed = state.entry(follows or "")
    later = state.entries[state.place_of(followed.id) + 1 :] if followed else state.entries
    redone = [followed] if followed and followed.current.why == Why.REDONE else []
    return [
        entry
        for entry in (*redone, *later)
        if entry.version > since and entry.contested.kind != Kind.PAYMENT
        if not _came_before_on_its_phone(entry, sender)
    ]


def first_played_later(decision: Decision, save: Save) -> Entry | None:
    """A hand belongs where it was played, even before a voided one, which may yet come back."""
    state, sender = decision.state, decision.sender
    # A twin that was set aside lies out of its time, but one phone's own order is certain.
    own = (x for x in state.entries if _came_before_on_its_phone(x, sender))
    start = max((state.place_of(entry.id) for entry in own), default=-1)
    saved = (x for x in _saved_since(decision, save, save.follows) if state.place_of(x.id) > start)
    return next((x for x in saved if x.played_at > sender.at and x.id != save.follows), None)


def _came_before_on_its_phone(entry: Entry, sender: Sender) -> bool:
    return bool(sender.phone) and entry.phone == sender.phone and entry.played_at <= sender.at


def doubtful(
    decision: Decision, rivals: list[Entry], mine: Revision, changes_figures: bool
) -> list[Entry]:
    """Those that may be this very hand, the nearest in time first."""
    sender = decision.sender

    def apart(entry: Entry) -> timedelta:
        return abs(entry.played_at - sender.at)

    alike = [
        entry
        for entry in decision.state.entries[-MOST_COMPARED:]
        if entry.current.counts and entry.current.figures == mine.figures
        if apart(entry) < SAME_MOMENT and not (sender.phone and entry.phone == sender.phone)
    ]
    near = [
        entry
        for entry in rivals
        if changes_figures or apart(entry) < SAME_MOMENT or entry.current.winners == mine.winners
    ]
    found = {entry.id: entry for entry in (*alike, *near)}
    return sorted(found.values(), key=apart)[:MOST_COMPARED]


def in_place_of(decision: Decision, save: Save, rival: Entry) -> Revision | None:
    """The hand as it would be with the rival's dealer and streak."""
    try:
        return revision_of(decision.state, save.entered, turn_at(decision, rival))
    except Refusal:
        return None
