"""What the page says about an entry: a settlement, the next question, or what is wrong."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import mode
from typing import NamedTuple

from django.utils.translation import gettext as _

import rules
from calculator.scoring.hand.form import Contradiction, Data, HandForm, StillOpen, Unanswered
from calculator.scoring.records.outcome import Refused, Settled, outcome_of
from calculator.scoring.wording import words
from rules import Record, Refusal, Settlement
from rules.pricing import settle_so_far
from rules.referee.readings import Reading
from rules.referee.waits import Wait


class Objection(NamedTuple):
    place: str
    text: str
    clause: str | None = None
    short: bool = False  # of tiles, which the keypad shows as a gap and not as an error


@dataclass(frozen=True)
class Answer:
    settled: Settled | None = None
    question: str = ""
    so_far: Settlement | None = None  # the events alone, while there is a question
    waits: tuple[Wait, ...] | None = None
    objections: tuple[Objection, ...] = ()
    readings: tuple[Reading, ...] = ()
    record: Record | None = None  # of a finished entry, whether or not the rules refuse it
    still_open: StillOpen | None = None

    @property
    def can_be_saved(self) -> bool:
        return bool(self.settled) and not self.still_open

    @property
    def places(self) -> list[str]:
        """Where on the page there is something to object to."""
        return list(dict.fromkeys(objection.place for objection in self.objections))


def answer(form: HandForm) -> Answer:
    return answer_to(form, lambda: _settle(form, form.record()))


def answer_to(form: HandForm, settle: Callable[[], Answer]) -> Answer:
    """What `settle` gives, unless the form is at fault or has a question left."""
    if not form.is_valid():
        errors = ((name, error) for name, errors in form.errors.items() for error in errors)
        return Answer(
            objections=tuple(
                Objection(form.place_of((field,)), str(text)) for field, text in errors
            )
        )
    try:
        return settle()
    except Unanswered as question:
        return _ask(form, question.text)
    except Contradiction as mistake:
        return Answer(objections=(Objection(form.place_of((mistake.field,)), mistake.text),))


def _settle(form: HandForm, data: Data) -> Answer:
    win: Data = next(iter(data.get("wins", ())), {})
    if "hand" in win and "tile" not in win and form.game.ways[win["by"]].has_tile:
        return _wait(form, data)
    outcome = outcome_of(data)
    if isinstance(outcome, Refused):
        refused = _refuse(form, outcome.refusal, entering="tile" not in win)
        return replace(
            refused,
            readings=outcome.readings,
            record=outcome.record if refused.objections else None,
        )
    still_open = form.still_open(outcome.settlement)
    return Answer(outcome, readings=outcome.readings, record=outcome.record, still_open=still_open)


def _ask(form: HandForm, question: str) -> Answer:
    try:
        return Answer(question=question, so_far=settle_so_far(rules.parse(form.unfinished())))
    except Refusal as refusal:
        return _refuse(form, refusal)


def _wait(form: HandForm, data: Data) -> Answer:
    try:
        waits = rules.waits(data)
    except Refusal as refusal:
        if refusal.errors[0].surplus == 1:
            return _ask(form, _("One of these is the winning tile. Which?"))
        return _refuse(form, refusal, entering=True)
    refusals = [wait.refusal for wait in waits if wait.refusal]
    if not waits:
        question = _("No tile finishes this hand.")
    elif len(refusals) == len(waits):
        # One winning tile may add a fault of its own. The hand's is the one that most have.
        question = words(mode(refusal.errors[0] for refusal in refusals).message)
    else:
        question = _("Which is the winning tile?")
    return replace(_ask(form, question), waits=waits)


def _refuse(form: HandForm, refusal: Refusal, entering: bool = False) -> Answer:
    """While tiles are still being entered, too few of them is no fault."""
    gap = -refusal.errors[0].surplus
    question = _("Enter the hand: %(count)s to go.") % {"count": gap} if gap > 0 else ""
    if entering and question:
        return _ask(form, question)
    objections = (
        Objection(form.place_of(fault.path), words(fault.message), fault.clause, fault.surplus < 0)
        for fault in refusal.errors
    )
    return Answer(question=question, objections=tuple(dict.fromkeys(objections)))
