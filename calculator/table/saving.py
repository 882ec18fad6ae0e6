"""Saving from a page: nothing doubtful is written until it has been shown and confirmed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.dispute.rulings import sentence
from calculator.models import Revision, Table
from calculator.models.table import new_id
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.links import fields_of
from calculator.scoring.typed import LONGEST_NOTE, digest, read_text
from calculator.table import phrases
from calculator.table.access import Visit
from calculator.table.ledger import Ledger
from calculator.table.requests import resolve
from calculator.table.turns import streak_in, turn_for
from calculator.table.writing import Change, Conflict, Effect, Written, locked, write
from rules.core.messages import Unreadable

# No real hand is played this quickly, so the same figures again are probably the same hand.
SAME_HAND = timedelta(minutes=2)


@dataclass
class Confirmation(Exception):
    """What to show before saving. Raising it undoes the write that it describes."""

    title: str
    accept: str
    text: str = ""
    cards: list[TemplateData] = field(default_factory=list)
    asks_reason: bool = False
    decline: str = ""  # given where declining is the likelier answer
    answer: tuple[str, str] | None = None  # a field that accepting sets
    other: tuple[str, str, str] | None = None  # a further button: its words, field and value

    @property
    def seal(self) -> str:
        """A confirmation holds only for what was shown."""
        shown = [
            (card["label"], card["headline"], card["figures"], card.get("old_figures"))
            for card in self.cards
        ]
        return digest(self.title, self.text, shown)[:16]

    def is_confirmed(self, request: HttpRequest) -> bool:
        return self.seal in request.POST.getlist("confirmed")


MoreToConfirm = Callable[[Table], Iterable[Confirmation]]


def save(
    request: HttpRequest,
    visit: Visit,
    change: Change,
    more: MoreToConfirm = lambda _: (),
    then: str = "",
) -> HttpResponse:
    """`more` looks at the table before the write. A `Refusal` is left for the caller's form."""
    try:
        with locked(visit.table) as table:
            confirmations = list(more(table))
            written = write(
                table, replace(change, reason=_reason(request), by_referee=visit.referees)
            )
            for confirmation in (
                [] if written.repeat else _to_confirm(table, change, written) + confirmations
            ):
                if not confirmation.is_confirmed(request):
                    raise confirmation
    except Conflict as conflict:
        return ask(request, visit, _clash(visit.table, change, conflict.theirs))
    except Confirmation as confirmation:
        return ask(request, visit, confirmation)
    return redirect(then or visit.url())


def _reason(request: HttpRequest) -> str:
    try:
        return read_text(request.POST.get("reason", ""), LONGEST_NOTE)
    except Unreadable:
        text = _("The reason may have at most %(most)s characters.") % {"most": LONGEST_NOTE}
        raise Confirmation(_("Not saved"), _("Save"), text, asks_reason=True) from None


def ask(request: HttpRequest, visit: Visit, confirmation: Confirmation) -> HttpResponse:
    kept = [
        field
        for field in fields_of(request.POST)
        if field[0] != "reason" or not confirmation.asks_reason
    ]
    fields = [*kept, ("confirmed", confirmation.seal)]
    context = {
        "visit": visit,
        "confirmation": confirmation,
        "fields": fields,
        "here": request.path,
        "reason": request.POST.get("reason", ""),
    }
    return render(request, "table/confirmation.html", context)


def card(table: Table, label: str, revision: Revision, old: Revision | None = None) -> TemplateData:
    return {
        "label": label,
        "headline": phrases.headline(table, revision),
        "figures": phrases.figures(table, revision) if revision.counts else None,
        "old_figures": phrases.figures(table, old) if old and old.counts else None,
    }


def _to_confirm(table: Table, change: Change, written: Written) -> list[Confirmation]:
    confirmations = [_preview(table, written)] if change.replaces or change.before else []
    entered = change.first or change
    if entered.replaces or entered.before:
        return confirmations
    return _same_hand(table, written.revision, entered.since) + confirmations


def _preview(table: Table, written: Written) -> Confirmation:
    numbers = {item.id: item.number for item in Ledger(table).items}
    old = written.old if written.old and written.old.figures != written.revision.figures else None
    cards = [card(table, _("This hand"), written.revision, old)]
    cards += [
        _effect_card(table, effect, numbers[effect.old.entry.client_id])
        for effect in written.effects
    ]
    text = _("The dealer or streak of later hands changes with it.") if written.effects else ""
    if written.revision.ruling:
        said = "\n".join(filter(None, (sentence(written.revision.ruling), text)))
        return Confirmation(_("Rule like this?"), _("Confirm the ruling"), said, cards)
    if written.old and written.revision.kind == Revision.VOID:
        cards[0] = card(table, _("This hand"), written.old)
        return Confirmation(_("Void this?"), _("Void it"), text, cards, asks_reason=True)
    title = _("Correct it like this?") if written.old else _("Insert this hand?")
    return Confirmation(title, _("Save"), text, cards, asks_reason=True)


def _effect_card(table: Table, effect: Effect, number: int | None) -> TemplateData:
    label = _("Hand %(number)s") % {"number": number}
    if not (new := effect.new):
        note = _("It could not have been won with the new dealer, so it stays as it was. Check it.")
        return card(table, label, effect.old) | {"change": note}
    turn = {
        "name": table.players[new.seating[new.record["dealer"]]],
        "streak": streak_in(new.record),
    }
    note = (
        _("Now %(name)s deals it, on a streak of %(streak)s")
        if turn["streak"]
        else _("Now %(name)s deals it")
    )
    old = effect.old if effect.old.figures != new.figures else None
    return card(table, label, new, old) | {"change": note % turn}


def _same_hand(table: Table, mine: Revision, since: int) -> list[Confirmation]:
    """Hands saved while this one was being entered, or just before it with the same figures."""
    latest = table.entries.filter(position__lt=mine.entry.position).order_by("-position")[:3]
    first_saves = Revision.objects.filter(entry__in=list(latest), number=1).order_by(
        "entry__position"
    )
    theirs = [
        other
        for first in first_saves.select_related("entry__current")
        if (other := first.entry.current) and (other.counts or first.entry.disputed)
        if first.table_version > since
        or (other.figures == mine.figures and timezone.now() - first.saved_at < SAME_HAND)
    ]
    if not theirs:
        return []
    cards = [card(table, phrases.change_text(other), other) for other in theirs]
    cards.append(card(table, _("Yours"), mine))
    title, text = _("Has this hand been saved already?"), _("The ledger has just had a hand added.")
    return [
        Confirmation(
            title, _("Another hand: save it"), text, cards, decline=_("The same hand: leave it")
        )
    ]


def _clash(table: Table, change: Change, theirs: Revision) -> Confirmation:
    """A new hand's id can only have been taken by this same entry, before Back was pressed."""
    table.refresh_from_db()
    mine = resolve(table, change.request, turn_for(table, theirs.entry))
    cards = [card(table, phrases.change_text(theirs), theirs), card(table, _("Yours"), mine)]
    confirmation = Confirmation(
        _("Somebody has just changed this"), _("Change it to mine"), cards=cards
    )
    confirmation.text, confirmation.answer = (
        _("Yours has not been saved."),
        ("replaces", str(theirs.number)),
    )
    if theirs.ruling:
        confirmation.title = _("This hand has already been ruled on")
    elif not change.replaces:
        confirmation.title = _("This hand is already saved")
        confirmation.other = (_("Another hand: save it"), "id", new_id())
    return confirmation
