"""Where an entry is to go: at the end, before a later one, or in place of what was saved.

It travels in the entry's own fields, with what its phone knew of the table when it was begun.
"""

from dataclasses import dataclass, replace

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from calculator.ledger.commands import Command, Correct, Entered, Insert, Save
from calculator.ledger.entries import ID, Seating, Tap
from calculator.ledger.rights import Action
from calculator.models import Table
from calculator.models.table import new_id
from calculator.scoring.links import Fields
from calculator.table.sending import Sent
from calculator.table.storage.reading import Item, item_or_404
from calculator.table.visit import Visit


class DestinationForm(forms.Form):
    id = forms.RegexField(rf"\A{ID}\Z")
    seating = forms.RegexField(r"\A[0-7]{1,4}\Z")
    replaces = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    before = forms.RegexField(rf"\A{ID}\Z", required=False)
    after = forms.RegexField(rf"\A{ID}\Z", required=False)
    since = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    seen = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    at_once = forms.RegexField(r"\A[01]\Z", required=False)


@dataclass(frozen=True)
class Destination:
    id: str
    seating: Seating
    replaces: int = 0  # the number of the revision that it corrects
    before: str = ""
    after: str = ""  # the table's last hand
    since: int = 0  # the table's version
    seen: int = 0  # the version whose dealer, stakes and way of paying it has
    at_once: str = ""  # "1" if it is paid on the spot, or empty to leave that to the table

    @property
    def is_new(self) -> bool:
        return not self.replaces and not self.before

    @property
    def fields(self) -> Fields:
        given = vars(self) | {"seating": "".join(map(str, self.seating))}
        return [(name, str(value or "")) for name, value in given.items()]

    def command(
        self, sent: Sent, entered: Entered, is_a_hand: bool = True, taps: tuple[Tap, ...] = ()
    ) -> Command:
        entered = replace(entered, paid_at_once=self.at_once == "1" if self.at_once else None)
        if self.replaces:
            return Correct(self.id, self.replaces, entered, sent.reason)
        if self.before:
            return Insert(self.id, self.before, entered, sent.reason)
        return Save(self.id, entered, is_a_hand, self.after, self.since, taps)


def read_place(table: Table, query: QueryDict) -> Destination:
    if not (form := DestinationForm(query)).is_valid():
        raise BadRequest("not an entry of a table")
    given = {name: value for name, value in form.cleaned_data.items() if value}
    seating = _reseated(list(map(int, given.pop("seating"))), query)
    if max(seating) >= len(table.state.players) or len(set(seating)) < len(seating):
        raise BadRequest("not this table's players")
    return Destination(seating=tuple(seating), **given)


def _reseated(seating: list[int], query: QueryDict) -> list[int]:
    """A correction can say who sat where. Choosing somebody who is seated swaps the two."""
    chosen = {seat: query.get(f"sat{seat}", "") for seat in range(len(seating))}
    moved = {
        seat: int(player)
        for seat, player in chosen.items()
        if player in tuple("01234567") and int(player) != seating[seat]
    }
    for seat, player in moved.items():
        seating = [seating[seat] if other == player else other for other in seating]
        seating[seat] = player
    return seating


def may_begin(visit: Visit, asked: QueryDict) -> bool:
    return visit.may[Action.MEND if {"correct", "before"} & asked.keys() else Action.PLAY]


def asked_place(table: Table, asked: QueryDict) -> tuple[Destination, Item | None]:
    """The place that `?correct=ID`, `?before=ID` or no query at all opens, and that entry."""
    state = table.state
    place = Destination(
        new_id(), state.seating, after=state.last_hand, since=state.version, seen=state.version
    )
    if not (id := asked.get("correct") or asked.get("before")):
        return replace(place, at_once=f"{state.hand_is_paid_at_once:d}"), None
    item = item_or_404(table, id)
    place, at_once = replace(place, seating=item.entry.contested.seating), item.current.paid_at_once
    if "correct" in asked:
        return replace(
            place, id=id, replaces=len(item.entry.revisions), at_once=f"{at_once:d}"
        ), item
    # The way of paying may have changed between the two hands that a forgotten one goes between.
    earlier = (
        table.entries.filter(position__lt=item.position, counts=True).order_by("position").last()
    )
    at_once = at_once and (not earlier or earlier.entry.current.paid_at_once)
    return replace(place, before=id, at_once=f"{at_once:d}"), item
