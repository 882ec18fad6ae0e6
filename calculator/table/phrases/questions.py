"""The ledger's questions, as a page or an outbox shows them."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from calculator.dispute.rulings import sentence
from calculator.ledger import questions
from calculator.ledger.entries import Revision, Why, record_of
from calculator.ledger.questions import Act, Consequences, Effect, Question
from calculator.ledger.state import State
from calculator.models import Ruling
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.house.house import house_of_record
from calculator.scoring.records.phrases import side_stake_text
from calculator.scoring.wording import listed, signed
from calculator.table.phrases import entries, trail
from calculator.table.phrases.denials import too_late
from calculator.table.phrases.entries import card
from calculator.web.confirmation import Confirmation
from rules.core.points import write_points

MOST_SHOWN = 5  # of the disputes that are open


def worded(question: Question, state: State) -> Confirmation:
    """Its `accept` gives the question's first reply, and its `other` the second."""
    shown, second = _in_words(question, state)
    values = [f"{question.seal}:{reply}" for reply in question.replies]
    other = (second, "answer", values[1]) if values[1:] else None
    return replace(shown, answer=("answer", values[0]), other=other)


def _in_words(question: Question, state: State) -> tuple[Confirmation, str]:  # noqa: C901
    as_entered = _("Save it as I entered it")
    match question:
        case questions.Preview():
            return _preview(question, state), ""
        case questions.SameHand():
            return _same_hand(question, state), _("The same hand: count it once")
        case questions.SamePerson(retyped):
            return _same_person(retyped, state), _("The same person: correct the name")
        case questions.OtherTerms(_seen, mine, theirs):
            return _other_terms(state, mine, theirs), _("Save it as the table has it")
        case questions.OtherTurn(mine):
            cards = [card(state, _("This hand"), mine) | {"change": entries.turn_text(state, mine)}]
            title = _("The dealer or streak has changed")
            return Confirmation(title, _("Save it like this"), cards=cards), as_entered
        case questions.OtherTaps(in_play):
            noted = listed(entries.taps_text(state, in_play)) or _("nothing")
            text = _("The table now has: %(events)s.") % {"events": noted}
            shown = Confirmation(_("Another phone has different sets"), as_entered, text)
            return replace(shown, can_edit=True), _("The others belong to the next hand")
        case questions.SameTap(told):
            noted = listed(entries.taps_text(state, told))
            text = _("Another phone has just noted: %(event)s.") % {"event": noted}
            shown = Confirmation(_("Has this been noted already?"), _("Another one"), text)
            return replace(shown, decline=_("The same one"), declining_is_likelier=True), ""
        case questions.LateTap():
            title, accept = _("Which hand is this in?"), _("Count it in the hand now in play")
            return Confirmation(title, accept, too_late(), decline=_("Leave it out")), ""
        case questions.ChangedMeanwhile(theirs, mine):
            ruled, changed = (
                _("This hand has already been ruled on"),
                _("Somebody has just changed this"),
            )
            cards = [
                card(state, entries.change_text(theirs), theirs),
                card(state, _("Yours"), mine),
            ]
            title, text = ruled if theirs.ruling else changed, _("Yours has not been saved.")
            shown = Confirmation(title, _("Change it to mine"), text, cards)
            return replace(shown, declining_is_likelier=bool(mine.ruling)), ""
        case questions.SettleUp():
            return _settling_up(question), ""
        case questions.CloseWithDisputes():
            return _closing(state), ""
    text = _("Not saved: this table has been closed.")
    return Confirmation(_("The table has changed"), _("Reopen it, and save"), text), ""


def _preview(preview: questions.Preview, state: State) -> Confirmation:
    act, old, new, follows = preview.act, preview.old, preview.new, preview.consequences
    shown = old if old and act in (Act.VOID, Act.UNDO) else new
    cards = [card(state, _("This hand"), shown, old), *_effect_cards(state, follows)]
    cards[0]["change"] = _("paid on the spot") if shown.counts and shown.paid_at_once else ""
    said = [_("The dealer or streak of later hands changes with it.")] if follows.effects else []
    said += _to_be_paid(state, follows)
    if new.ruling:
        if preview.is_closed and (follows.effects or (old and old.figures != new.figures)):
            said.append(_("The table is closed, and its bill changes with this."))
        said = [sentence(Ruling(**new.ruling)), *entries.still_owed(new), *said]
    title, accept = {
        Act.SAVE: (_("Save this hand?"), _("Save")),
        Act.INSERT: (_("Insert this hand?"), _("Save")),
        Act.CORRECT: (_("Correct it like this?"), _("Save")),
        Act.VOID: (_("Void this?"), _("Void it")),
        Act.UNDO: (_("Void this?"), _("Void it")),
        Act.RESTORE: (_("Restore this?"), _("Restore it")),
        Act.RULE: (_("Rule like this?"), _("Confirm the ruling")),
    }[act]
    asks_reason = act not in (Act.SAVE, Act.UNDO, Act.RULE)
    return Confirmation(title, accept, "\n".join(said), cards, asks_reason)


def _to_be_paid(state: State, follows: Consequences) -> Iterator[str]:
    if follows.to_pay_now:
        payments = listed(entries.transfer_text(state, each) for each in follows.to_pay_now)
        text = _("This was paid on the spot, so put it right now: %(payments)s.")
        yield text % {"payments": payments}
    for player, balance in follows.accounts:
        yield entries.account_text(state.players[player], balance)


def _effect_cards(state: State, follows: Consequences) -> list[TemplateData]:
    """One for each hand, from what it was to what it ends as."""
    by_entry: dict[str, list[Effect]] = {}
    for effect in follows.effects:
        by_entry.setdefault(effect.entry, []).append(effect)
    return [_effect_card(state, some) for some in by_entry.values()]


def _effect_card(state: State, effects: list[Effect]) -> TemplateData:
    label = _("Hand %(number)s") % {"number": effects[-1].number}
    changed = [effect.new for effect in effects if effect.new]
    if len(changed) < len(effects):
        note = _("It could not have been won like that, so it stays as it was. Check it.")
        return card(state, label, effects[-1].new or effects[-1].old) | {"change": note}
    counted = _("without what an earlier hand has already counted")
    notes = (entries.turn_text(state, x) if x.why == Why.FOLLOWS else counted for x in changed)
    return card(state, label, changed[-1], effects[0].old) | {"change": " · ".join(notes)}


def _same_hand(question: questions.SameHand, state: State) -> Confirmation:
    """Keeping both is highlighted, unless their figures are equal."""
    cards = [card(state, entries.change_text(x, is_first=True), x) for x in question.theirs]
    cards.append(card(state, _("Yours"), question.mine))
    cards += [
        effect | {"label": _("If it is another hand") + " · " + effect["label"]}
        for effect in _effect_cards(state, question.consequences)
    ]
    accept = (
        _("Another hand: it comes first") if question.comes_first else _("Another hand: save it")
    )
    if question.is_for_the_referee:
        accept = _("Another hand: send it to the referee")
    said = [_("The ledger has just had a hand added."), *_to_be_paid(state, question.consequences)]
    title = _("Has this hand been saved already?")
    return Confirmation(title, accept, "\n".join(said), cards, other_is_likelier=question.is_alike)


def _same_person(retyped: tuple[tuple[int, str], ...], state: State) -> Confirmation:
    line = _("%(was)s is at %(total)s. If only the name was wrong, that becomes %(name)s’s.")
    text = "\n".join(
        line % {"was": state.players[player], "name": name, "total": signed(state.total(player))}
        for player, name in retyped
    )
    title, accept = _("Someone else, or a wrong name?"), _("Someone else, from the next hand")
    return Confirmation(title, accept, text, can_edit=True)


def _other_terms(state: State, mine: Revision, theirs: Revision | None) -> Confirmation:
    """Each card names the terms that the other has not."""
    title, accept = _("The table has changed"), _("Save it as I entered it")
    my_terms = _terms(state, mine)
    if not theirs:
        text = _("Another phone changed the seats, rules, dealer or stakes after you began.")
        cards = [card(state, _("As you entered it"), mine) | {"change": " · ".join(my_terms)}]
        return Confirmation(title, accept, text, cards, can_edit=True)
    their_terms = _terms(state, theirs)
    cards = [
        card(state, label, hand) | {"change": " · ".join(x for x in own if x not in other)}
        for label, hand, own, other in (
            (_("As you entered it"), mine, my_terms, their_terms),
            (_("As the table now has it"), theirs, their_terms, my_terms),
        )
    ]
    return Confirmation(title, accept, cards=cards)


def _terms(state: State, hand: Revision) -> list[str]:
    """What the hand is played under."""
    names = state.names(hand.seating)
    said = [listed(names)]
    if hand.record:
        record = record_of(hand)
        if record.options != state.house.options:
            said.append(trail.rules_text(house_of_record(record)))
        said += (
            f"{name} {side_stake_text(record.options.side_stake_name, stake)}"
            for name, stake in zip(names, record.side_stakes or (), strict=False)
            if stake
        )
        said += [entries.turn_text(state, hand)] if state.game.dealer_matters else []
    return [*said, _("paid on the spot")] if hand.paid_at_once else said


def _settling_up(question: questions.SettleUp) -> Confirmation:
    text = "\n".join(
        _("%(payers)s pays %(payee)s") % {"payers": payer, "payee": payee}
        + f" {write_points(amount)}"
        for payer, payee, amount in question.transfers
    )
    title = _("%(name)s settles up and leaves") % {"name": question.name}
    return Confirmation(title, _("It is paid"), text or _("Nobody pays anything."))


def _closing(state: State) -> Confirmation:
    cards = [
        card(state, trail.dispute_text(state.number_of(entry.id)), entry.current)
        | {"change": entry.dispute.note}
        for entry in state.entries
        if entry.dispute
    ]
    text = _(
        "Disputes still open: %(count)s. The bill counts each as it is shown here. "
        "The referee can still rule once the table is closed, and the bill then changes."
    ) % {"count": len(cards)}
    title, accept = _("Close with a dispute open?"), _("Close it anyway")
    return Confirmation(title, accept, text, cards[:MOST_SHOWN], decline=_("Not yet"))
