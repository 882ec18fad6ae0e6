"""Saving a new hand, or new figures."""

from dataclasses import replace

from calculator.ledger import events
from calculator.ledger.commands import Mark, Save, SetRules
from calculator.ledger.deciding import disputes, evening, rivals, terms, writing
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.players import seat
from calculator.ledger.entries import Entry, Revision, Why, record_of
from calculator.ledger.questions import Act, Consequences, Preview, Reply, SameHand
from calculator.ledger.rights import Action, Denial, Denied, TableKind
from calculator.ledger.turns import Turn, turn_in
from calculator.scoring.wording import words
from rules.core.messages import say


def save(decision: Decision, command: Save) -> None:
    decision.require_role(Action.PLAY)
    state, old = decision.state, decision.state.entry(command.entry)
    if old and not decision.can_ask:
        raise Denied(Denial.ID_TAKEN)
    if command.entered.paid_at_once is None:
        entered = replace(command.entered, paid_at_once=terms.paid_at_once(decision, command))
        command = replace(command, entered=entered)
    if decision.sender.command in state.undone_early or command.entry in state.undone_early:
        if not old:
            _set_aside(decision, command, Why.UNDONE)
            return
        if decision.sender.command in state.undone_early:
            return
    is_late = state.closed and decision.venue.kind != TableKind.OWN and decision.can_ask
    is_redone = bool(old and old.current.why == Why.UNDONE and not old.is_ruled and not is_late)
    unseen = rivals.unseen(decision, command, command.entry if is_redone else command.follows)
    if old and not is_redone:  # its id is taken, so it goes in under the command's own
        command = replace(command, entry=decision.sender.command)
        unseen = [old, *unseen] if not old.is_void and old not in unseen else unseen
    if is_late:
        _keep_for_the_referee(decision, command, unseen)
    else:
        decision.require(Action.PLAY)
        _save(decision, command, unseen, old, is_redone)


def _save(
    decision: Decision, command: Save, unseen: list[Entry], old: Entry | None, is_redone: bool
) -> None:
    """`old` is what the ledger already has under the id that the hand came with."""
    redone = old if is_redone else None
    next_entry = None if redone else rivals.first_played_later(decision, command)
    turn = (
        writing.turn_at(decision, redone) if redone else writing.turn_before(decision, next_entry)
    )
    trial = decision.trial()
    mine = _write(trial, command, turn, next_entry, redone)
    shown = writing.consequences(trial)
    changes_figures = any(effect.changes_figures for effect in shown.effects)
    doubtful = rivals.doubtful(decision, unseen, mine, changes_figures)
    doubtful = [old] if old and old in unseen and not is_redone else doubtful
    if doubtful and _is_the_same(decision, command, doubtful, mine, bool(next_entry), shown):
        id = decision.sender.command if redone else command.entry
        _set_aside(decision, replace(command, entry=id), Why.SAME_HAND, doubtful[0])
        return
    entered = terms.agreed_terms(decision, command, mine, turn)
    command = replace(
        command, entered=entered if unseen else terms.agreed_turn(decision, entered, turn)
    )
    if command.is_a_hand and terms.is_in_play(decision, command.follows):
        terms.end_the_hand_in_play(decision, command, redone)
    mine = _write(decision, command, turn, next_entry, redone)
    disputes.mark_or_rule(decision, command.entry, command.entered)
    if command.sets_the_table:
        _set_the_table(decision, mine)
    if command.then_plays is not None:
        state = decision.state
        evening.set_rules(
            decision, SetRules(evening.rules_seen(state), state.variant, command.then_plays)
        )
    _confirm(decision, command, shown if doubtful else None)


def _write(
    decision: Decision, command: Save, turn: Turn, next_entry: Entry | None, redone: Entry | None
) -> Revision:
    revision = writing.allowed_revision(decision, command.entered, turn)
    if redone:
        writing.revise(decision, redone, replace(revision, why=Why.REDONE), command.taps)
        return revision
    writing.add(decision, _saved(decision, command, revision, next_entry))
    if revision.moves_the_deal:
        writing.count_taps_once(decision, command.entry)
        now_follows = next_entry.id if next_entry and _had_one_turn(revision, next_entry) else ""
        writing.carry_forward(decision, command.entry, turn, now_follows)
    return revision


def _saved(
    decision: Decision, command: Save, revision: Revision, next_entry: Entry | None
) -> events.Saved:
    return events.Saved(
        command.entry,
        revision,
        decision.sender.at,
        command.is_a_hand,
        decision.state.last_hand if command.follows is None else command.follows,
        next_entry.id if next_entry else "",
        command.taps,
    )


def _had_one_turn(late: Revision, next_entry: Entry) -> bool:
    """A dealer who was set by hand dealt the first of two hands that were both begun with it."""
    mine, theirs = late.record, next_entry.current.record
    if not mine or not theirs or late.derived or next_entry.is_ruled:
        return False
    return turn_in(mine) == turn_in(theirs)


def _is_the_same(
    decision: Decision,
    command: Save,
    doubtful: list[Entry],
    mine: Revision,
    comes_first: bool = False,
    shown: Consequences | None = None,
) -> bool:
    """With no consequences to be `shown`, the hand would go to the referee."""
    theirs = tuple(entry.last_standing for entry in doubtful)
    forms = (mine, *(rivals.in_place_of(decision, command, entry) for entry in doubtful))
    twin = next((x for x in forms if x and x.figures in (y.figures for y in theirs)), None)
    question = SameHand(
        theirs, twin or mine, bool(twin), comes_first, shown is None, shown or Consequences()
    )
    return decision.ask(question) == Reply.SAME


def _set_aside(decision: Decision, command: Save, why: Why, twin: Entry | None = None) -> None:
    """It is kept as void, and so can be restored. It follows any `twin`, and has its dealer."""
    state, turn = decision.state, writing.turn_before(decision, None)
    revision = twin and rivals.in_place_of(decision, command, twin)
    revision = revision or writing.allowed_revision(decision, command.entered, turn)
    later = state.entries[state.place_of(twin.id) + 1 :] if twin else ()
    saved = _saved(decision, command, revision, later[0] if later else None)
    writing.add(decision, replace(saved, voided=why))


def _keep_for_the_referee(decision: Decision, command: Save, unseen: list[Entry]) -> None:
    """It counts only once it is ruled to stand."""
    mine = writing.allowed_revision(decision, command.entered, writing.turn_before(decision, None))
    forms = ((entry, rivals.in_place_of(decision, command, entry) or mine) for entry in unseen)
    twins = [
        entry for entry, form in forms if entry.current.figures in (form.figures, mine.figures)
    ]
    if twins and _is_the_same(decision, command, twins[: rivals.MOST_COMPARED], mine):
        _set_aside(decision, command, Why.SAME_HAND, twins[0])
        return
    _set_aside(decision, command, Why.LATE)
    mark = command.entered.mark or Mark()
    note = mark.note or words(say("table.came_late"))
    decision.emit(events.Disputed(command.entry, None, note, mark.claim, mark.sides))
    if command.entered.ruling:
        disputes.mark_or_rule(decision, command.entry, command.entered)
        _confirm(decision, command, None)


def _set_the_table(decision: Decision, hand: Revision) -> None:
    seat(decision, hand.seating)
    stakes = record_of(hand).side_stakes if decision.state.plays_side_stakes else None
    for player, stake in zip(hand.seating, stakes or (), strict=False):
        if [stake] != decision.state.stakes_of([player]):
            decision.emit(events.SideStakeSet(player, decision.state.players[player], stake))


def _confirm(decision: Decision, command: Save, shown: Consequences | None) -> None:
    now, consequences = decision.entry(command.entry).current, writing.consequences(decision)
    act, closed = Act.RULE if now.ruling else Act.SAVE, decision.before.closed
    if (consequences.change_figures and consequences != shown) or (now.ruling and closed):
        decision.to_confirm.append(Preview(act, None, now, consequences))
