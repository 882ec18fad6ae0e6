"""Saving from a page: nothing doubtful is written until it has been shown and confirmed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from django.http import HttpRequest
from django.utils.translation import gettext as _

from calculator.dispute.rulings import sentence
from calculator.models import Entry, Revision, Table, TrailNote
from calculator.models.table import new_id
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.typed import LONGEST_NOTE, read_text
from calculator.scoring.wording import listed
from calculator.table import phrases, trail
from calculator.table.entered_hand import EnteredHand
from calculator.table.following import Effect
from calculator.table.ledger import hands_before
from calculator.table.phrases import card, turn_card
from calculator.table.placing import unseen_hands
from calculator.table.requests import resolve
from calculator.table.turns import turn_for
from calculator.table.visit import Visit
from calculator.table.writing import Change, Conflict, Written, locked, write
from calculator.web.confirmation import Confirmation
from rules.core.messages import Unreadable
from rules.core.transfers import fewest_transfers

# No real hand is played this quickly, so two that end this close together may be the same one.
SAME_HAND = timedelta(minutes=2)
MOST_COMPARED = 3


def save(
    request: HttpRequest, visit: Visit, change: Change, entered: EnteredHand | None = None
) -> None:
    """Raises a `Confirmation`, and writes nothing, while there is one that has not been given."""
    change = replace(change, reason=_reason(request), by_referee=visit.referees)
    try:
        with locked(visit.table) as table:
            if table.closed and table.club_id and change.played:
                _keep_for_the_referee(request, table, change)
                return
            confirmations = list(entered.changed_meanwhile(table)) if entered else []
            written = write(table, change)
            if written.repeat:
                return
            confirmations += entered.other_turn(table, written) if entered else ()
            for confirmation in (*_to_confirm(table, change, written), *confirmations):
                confirmation.require(request)
    except Conflict as conflict:
        raise _clash(visit.table, change, conflict.theirs) from None


def _keep_for_the_referee(request: HttpRequest, table: Table, change: Change) -> None:
    """It goes in voided and disputed, so that it counts only once it is ruled to stand."""
    assert change.played
    unseen = [entry.current for entry in unseen_hands(table, change.played) if entry.current]
    late = replace(change, played=None, ends=None, is_late=True)
    if (written := write(table, late)).repeat:
        return
    for twin in (each for each in unseen if each.figures == written.revision.figures):
        Confirmation(
            _("Has this hand been saved already?"),
            _("Another hand: send it to the referee"),
            cards=[card(table, phrases.change_text(twin), twin)],
            decline=_("The same hand: leave it"),
            declining_is_likelier=True,
            same_as=twin.entry.client_id,
        ).require(request)
    note = change.dispute or _("It came after the table had closed")
    write(
        table, replace(late, request={"void": True}, replaces=1, cause=Revision.LATE, dispute=note)
    )


def _reason(request: HttpRequest) -> str:
    try:
        return read_text(request.POST.get("reason", ""), LONGEST_NOTE)
    except Unreadable:
        text = _("The reason may have at most %(most)s characters.") % {"most": LONGEST_NOTE}
        raise Confirmation(_("Not saved"), _("Save"), text, asks_reason=True) from None


def _to_confirm(table: Table, change: Change, written: Written) -> Iterator[Confirmation]:
    if played := (change.first or change).played:
        yield from _removed_since(table, played.since, written.revision)
        yield from _same_hand(table, written)
    if change.replaces or change.before:
        yield _preview(table, written)


def _removed_since(table: Table, since: int, mine: Revision) -> Iterator[Confirmation]:
    """A removed player's number can be given to a newcomer, whom this entry never meant."""
    notes = [
        trail.text_of(note)
        for note in table.trail.filter(kind=TrailNote.REMOVED, table_version__gt=since)
        if not mine.hand_record or note.details.get("player") in mine.seating
    ]
    if notes:
        title, cards = _("The table has changed"), [card(table, _("This hand"), mine)]
        yield Confirmation(title, _("Save it like this"), "\n".join(notes), cards, can_edit=True)


def _preview(table: Table, written: Written) -> Confirmation:
    new, old = written.revision, written.old
    cards = [card(table, _("This hand"), new, _if_different(old, new))]
    cards += _effect_cards(table, written.effects)
    said = [_("The dealer or streak of later hands changes with it.")] if written.effects else []
    # A ruling that was told what was paid has its own figure for what is still owed.
    own = [] if new.ruling and new.ruling.claim else [(old, new)]
    said += _to_pay_now(table, [*own, *((each.old, each.new) for each in written.effects)])
    if new.ruling:
        said += (
            [_("The table is closed, and its bill changes with this.")]
            if _rebills(table, written)
            else []
        )
        text = "\n".join([sentence(new.ruling), *phrases.still_owed(new), *said])
        return Confirmation(_("Rule like this?"), _("Confirm the ruling"), text, cards)
    text = "\n".join(said)
    if old and new.kind == Revision.VOID:
        cards[0] = card(table, _("This hand"), old)
        return Confirmation(_("Void this?"), _("Void it"), text, cards, asks_reason=True)
    title = _("Correct it like this?") if old else _("Insert this hand?")
    return Confirmation(title, _("Save"), text, cards, asks_reason=True)


def _rebills(table: Table, written: Written) -> bool:
    return table.closed and bool(_if_different(written.old, written.revision) or written.effects)


def _if_different(old: Revision | None, new: Revision) -> Revision | None:
    return old if old and old.figures != new.figures else None


def _to_pay_now(table: Table, pairs: list[tuple[Revision | None, Revision | None]]) -> list[str]:
    """The bill never asks for a hand that was paid on the spot, so a change to one is paid now."""
    differences: Counter[int] = Counter()
    for old, new in pairs:
        if old and new and new.entry.paid_at_once and old.kind != Revision.PAYMENT:
            differences.update(new.points)
            differences.subtract(old.points)
    transfers = fewest_transfers(differences)  # type: ignore[arg-type]
    payments = listed(phrases.transfer_text(table, transfer) for transfer in transfers)
    text = _("This was paid on the spot, so put it right now: %(payments)s.")
    return [text % {"payments": payments}] if transfers else []


def _effect_cards(table: Table, effects: list[Effect]) -> list[TemplateData]:
    """One for each hand, from what it was to what it ends as."""
    by_entry: dict[int, list[Effect]] = {}
    for effect in effects:
        by_entry.setdefault(effect.old.entry_id, []).append(effect)
    return [_effect_card(table, some) for some in by_entry.values()]


def _effect_card(table: Table, effects: list[Effect]) -> TemplateData:
    old, new = effects[0].old, effects[-1].new
    label = _("Hand %(number)s") % {"number": hands_before(table, old.entry.position + 1)}
    if not new or not all(effect.new for effect in effects):
        note = _("It could not have been won like that, so it stays as it was. Check it.")
        return card(table, label, new or effects[-1].old) | {"change": note}
    shown = turn_card(table, label, new, _if_different(old, new))
    notes = [
        shown["change"]
        if effect.new and effect.new.cause == Revision.FOLLOWS
        else _("without what an earlier hand has already counted")
        for effect in effects
    ]
    return shown | {"change": " · ".join(notes)}


def _same_hand(table: Table, written: Written) -> Iterator[Confirmation]:
    """Asks about another phone's hand that may be this one, or that changes because of it."""
    mine = written.revision
    others = {other.pk: other for other in (*_just_saved_alike(table, mine), *written.unseen)}
    changed = {effect.old.entry_id for effect in written.effects if _changes_figures(effect)}
    doubtful = [other for other in others.values() if changed or _may_be(other, mine)]
    if not doubtful:
        return
    doubtful.sort(key=lambda other: abs(other.played_at - mine.entry.played_at))
    theirs = [other.current for other in doubtful[:MOST_COMPARED] if other.current]
    cards = [card(table, phrases.change_text(other), other) for other in theirs]
    cards.append(card(table, _("Yours"), mine))
    cards += [
        effect | {"label": _("If it is another hand") + " · " + effect["label"]}
        for effect in _effect_cards(table, written.effects)
    ]
    is_earlier = mine.entry.position < table.entry_count - 1
    said = [_("The ledger has just had a hand added.")]
    said += _to_pay_now(table, [(effect.old, effect.new) for effect in written.effects])
    yield Confirmation(
        _("Has this hand been saved already?"),
        _("Another hand: it comes first") if is_earlier else _("Another hand: save it"),
        "\n".join(said),
        cards,
        decline=_("The same hand: leave it"),
        same_as=doubtful[0].client_id,
        declining_is_likelier=any(_winners(other) == _winners(mine) for other in theirs),
    )


def _changes_figures(effect: Effect) -> bool:
    return not effect.new or effect.new.figures != effect.old.figures


def _just_saved_alike(table: Table, mine: Revision) -> list[Entry]:
    """A phone has seen its own receipt, so only other phones' hands count."""
    entry = mine.entry
    before = table.entries.filter(
        position__range=(entry.position - MOST_COMPARED, entry.position - 1),
        played_at__gt=entry.played_at - SAME_HAND,
    )
    return [
        other
        for other in before.select_related("current")
        if other.current and other.current.counts and other.current.figures == mine.figures
        if not entry.phone or other.phone != entry.phone
    ]


def _may_be(other: Entry, mine: Revision) -> bool:
    is_close = abs(other.played_at - mine.entry.played_at) < SAME_HAND
    return is_close or bool(other.current and _winners(other.current) == _winners(mine))


def _winners(revision: Revision) -> set[int]:
    if revision.direct:
        return {revision.seating[revision.direct["won"]["seat"]]}
    if revision.record:
        return {revision.seating[win["seat"]] for win in revision.record.get("wins", ())}
    return {player for player, points in revision.points.items() if points > 0}


def _clash(table: Table, change: Change, theirs: Revision) -> Confirmation:
    """A new hand's id can only have been taken by this same entry, saved from an older page."""
    table.refresh_from_db()
    mine = resolve(table, change.request, turn_for(table, theirs.entry))
    cards = [card(table, phrases.change_text(theirs), theirs), card(table, _("Yours"), mine)]
    replacing = (_("Change it to mine"), "replaces", str(theirs.number))
    title, accept, other = _("Somebody has just changed this"), replacing, None
    if theirs.ruling:
        title = _("This hand has already been ruled on")
    elif not change.replaces:
        title, other = _("This hand is already saved"), replacing
        accept = (_("Another hand: save it"), "id", new_id())
    text = _("Yours has not been saved.")
    return Confirmation(title, accept[0], text, cards, answer=accept[1:], other=other)
