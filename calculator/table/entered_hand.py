"""From a finished entry at a table to the change that saves it, and what to ask before that."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.models import Entry, PlayEvent, Revision, Table, TrailNote
from calculator.scoring.hand.form import HandForm
from calculator.scoring.records.phrases import side_stake_text
from calculator.scoring.typed import Json
from calculator.scoring.wording import listed
from calculator.table import play, trail
from calculator.table.direct_form import DirectForm
from calculator.table.drafts import ID, Draft, answers_of, keeps_offered_turn
from calculator.table.ledger import find_item
from calculator.table.phrases import card, change_text, turn_card
from calculator.table.placing import Played
from calculator.table.sender import phone_of, tapped_at
from calculator.table.side_stakes import stakes_of, stakes_seen
from calculator.table.turns import turn_field_ids, turn_in, turn_of
from calculator.table.writing import Change, Written
from calculator.web.confirmation import Confirmation
from rules.core.points import read_number

SETUP_NOTES = (TrailNote.SEATED, TrailNote.LEFT, TrailNote.RULES)


def played_in(request: HttpRequest, draft: Draft) -> Played | None:
    if not draft.is_new_hand:
        return None
    return Played(tapped_at(request), draft.after, draft.since, phone_of(request))


@dataclass(frozen=True)
class EnteredHand:
    request: HttpRequest
    table: Table
    draft: Draft
    form: HandForm

    def change(self, disputed: bool = False) -> Change:
        """A disputed hand is saved even if the rules refuse it."""
        draft, direct = self.draft, DirectForm(self.form)
        sent = direct.request() if direct.is_used else {"record": self.form.record()}
        record = _tidy(sent["record"])
        # A verdict is on the hand as it was shown, dealer and all.
        if self._leaves_the_turn_to_the_table and not disputed:
            record = _without_turn(record)
        sent |= {"record": record, "seating": draft.seating, "follows": True}
        sent |= {"disputed": True} if disputed else {}
        return Change(
            draft.id, sent, draft.replaces, draft.before, ends=draft.round, played=self._played
        )

    @cached_property
    def _played(self) -> Played | None:
        if not (played := played_in(self.request, self.draft)):
            return None
        sets = (part for event in self.form.events for part in (event, event.fourth) if part)
        ids = [part.id for part in sets] + [made.id for made in self.form.customs.payments]
        # A hand that was undone comes back with its events as the phone's own, but knows them.
        ids += self.request.POST.get("took", "").split()[: play.MOST_TAPS // 2]
        leaves = self.request.POST.get("leaves", "").split()
        events = tuple(id for id in ids if id and re.match(ID, id))
        at = self._redone.played_at if self._redone else played.at
        return replace(played, at=at, events=events, leaves=tuple(leaves))

    @cached_property
    def _redone(self) -> Entry | None:
        """The hand that 撤销 brought back as this entry, whose place it takes."""
        id = self.request.POST.get("redoes", "")
        return self.table.entries.filter(client_id=id).first() if re.match(ID, id) else None

    @property
    def _leaves_the_turn_to_the_table(self) -> bool:
        return self.draft.is_new_hand and keeps_offered_turn(self.form.query)

    def changed_meanwhile(self, table: Table) -> Iterator[Confirmation]:
        """What to ask about the table as it is before this hand is written."""
        if not (played := self._played):
            return
        if self._setup_changed(table, played):
            text = _("The seats or rules were changed after you began. Yours are as you saw them.")
            yield Confirmation(_("The table has changed"), _("Save it as I entered it"), text)
        if self._redone and (kept := self._redone.current) and kept.counts:
            title, accept = _("Has this hand been saved already?"), _("Another hand: save it")
            text = _("The hand that you undid is still in the ledger. To change it, open it there.")
            cards = [card(table, change_text(kept), kept)]
            yield Confirmation(title, accept, text, cards, declining_is_likelier=True)
        if self.draft.round == table.round:
            yield from self._other_dealer(table)
            yield from self._other_events(table, played)
            yield from self._undone_events(table)
            yield from self._other_side_stakes(table)

    def _setup_changed(self, table: Table, played: Played) -> bool:
        """A change that was made after the hand had ended is no news about it."""
        if self.draft.setup == play.setup_of(table):
            return False
        notes = table.trail.filter(table_version__gt=played.since, kind__in=SETUP_NOTES)
        first = notes.order_by("pk").first()
        return first is None or first.made_at < played.at

    def _other_dealer(self, table: Table) -> Iterator[Confirmation]:
        """Where this hand's dealer was set by hand, and the table has since got another."""
        if self._leaves_the_turn_to_the_table or not table.game.dealer_matters:
            return
        notes = table.trail.filter(table_version__gt=self.draft.since, kind=TrailNote.DEALER)
        is_other = self.form.cleaned_data["d"] != turn_of(table).at(table.seating)["dealer"]
        if is_other and (note := notes.last()):
            title, accept = _("The dealer or streak has changed"), _("Save it as I entered it")
            yield Confirmation(title, accept, trail.text_of(note), can_edit=True)

    def _other_events(self, table: Table, played: Played) -> Iterator[Confirmation]:
        rows = play.rows_in_play(table)
        accounted_for = {*self.request.POST.getlist("dropped"), *played.leaves}
        differing = [
            row
            for row in rows
            if (row.client_id in played.events) == row.undone
            and accounted_for.isdisjoint((row.client_id, row.on))
        ]
        if not differing:
            return
        text = _("The table now has: %(events)s.") % {
            "events": listed(play.noted(table, rows)) or _("nothing")
        }
        title, accept = _("Another phone has different sets"), _("Save it as I entered it")
        yield Confirmation(title, accept, text, other=_leaving(differing, played), can_edit=True)

    def _undone_events(self, table: Table) -> Iterator[Confirmation]:
        """An undone hand's events come back only on the phone that undid it."""
        item = find_item(table, table.last_hand)
        if not item or item.current.kind != Revision.VOID or item.entry == self._redone:
            return
        undone = item.last_standing
        if not undone.hand_record or undone.seating != self.draft.seating:
            return
        had = type(self.form)(self.draft.house, self.draft.query(answers_of(undone)))
        if had.is_valid() and (missing := Counter(_told(had)) - Counter(_told(self.form))):
            title = _("Is this the hand that was taken back?")
            text = _("That one also had: %(events)s.") % {"events": listed(missing.elements())}
            yield Confirmation(title, _("Save it as I entered it"), text, can_edit=True)

    def _other_side_stakes(self, table: Table) -> Iterator[Confirmation]:
        """Where the table's have changed unseen, to something other than what was entered."""
        stakes = stakes_of(table, table.seating)
        entered = [read_number(stake or 0) for stake in self.form.customs.stakes]
        if stakes_seen(table) == self.draft.stakes or stakes == entered:
            return
        name = self.form.house.options.side_stake_name
        now = listed(
            f"{player} {side_stake_text(name, stake)}"
            for player, stake in zip(table.names(table.seating), stakes, strict=True)
        )
        text = _("The table now has: %(events)s.") % {"events": now}
        title = _("Another phone has changed the side stakes")
        yield Confirmation(title, _("Save it as I entered it"), text, can_edit=True)

    def other_turn(self, table: Table, written: Written) -> Iterator[Confirmation]:
        """Where the hand was settled with another dealer or streak than its page showed."""
        record = written.revision.hand_record
        if written.unseen or not record or not self._leaves_the_turn_to_the_table:
            return
        if self.form.game.dealer_matters and turn_in(record) != turn_in(self.form.unfinished()):
            yield Confirmation(
                _("The dealer or streak has changed"),
                _("Save it like this"),
                cards=[turn_card(table, _("This hand"), written.revision)],
                other=(_("Save it as I entered it"), "turn", ""),
            )


def _told(form: HandForm) -> list[str]:
    events = (event.told(form.game) for event in form.events)
    return [*events, *(payment.told for payment in form.customs.payments)]


def _tidy(record: Json) -> Json:
    """Without the fields that the form left empty."""
    parts = {key: record[key] for key in ("events", "wins") if key in record}
    return record | {
        name: [
            {field: value for field, value in part.items() if value is not None} for part in some
        ]
        for name, some in parts.items()
    }


def _without_turn(record: Json) -> Json:
    supplied = turn_field_ids(record["variant"]).values()
    return {name: value for name, value in record.items() if name not in supplied}


def _leaving(differing: list[PlayEvent], played: Played) -> tuple[str, str, str] | None:
    """Another phone may already be tapping the next hand's events."""
    ids = [row.client_id for row in differing if not row.undone]
    ids += played.leaves if ids else ()
    if not ids or any(row.on and row.on not in ids for row in differing):
        return None
    return _("The others belong to the next hand"), "leaves", " ".join(ids)
