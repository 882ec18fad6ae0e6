"""From the answers on a table's entry page to the command that saves them."""

from dataclasses import dataclass, replace

from django.http import QueryDict

from calculator.ledger.commands import Command, Entered, Hand, Mark, Save
from calculator.ledger.taps import taps_among
from calculator.models import Table
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import Answer, answer
from calculator.scoring.hand.form import HandForm
from calculator.scoring.typed import Json
from calculator.scoring.wording import seated
from calculator.table.hand.drafts import Draft, keeps_offered_turn, read_draft, with_its_turn
from calculator.table.hand.typed_win import TypedWinForm
from calculator.table.sending import Sent
from calculator.table.setup.one_rule import options_with_the_rule
from calculator.web.confirmation import NotSaved


@dataclass(frozen=True)
class EnteredHand:
    draft: Draft
    names: list[str]
    form: HandForm
    typed: TypedWinForm
    answer: Answer

    def hand(self, is_disputed: bool = False) -> Hand:
        """A verdict is on the hand as it was shown, dealer and all."""
        record, won = self.typed.entered() if self.typed.is_used else (self.form.record(), None)
        draft = self.draft
        offered = draft.place.is_new and keeps_offered_turn(self.form.query) and not is_disputed
        return Hand(
            _tidy(record),
            draft.place.seating,
            won,
            may_follow=True,
            turn_is_offered=offered,
            turn_was_priced=offered and not draft.guessed,
        )

    def command(self, sent: Sent, mark: Mark | None = None, ruling: Json | None = None) -> Command:
        entered = Entered(self.hand(bool(mark or ruling)), mark=mark, ruling=ruling)
        taps = tuple(taps_among(self.form.events, self.form.customs.payments))
        return self.draft.place.command(sent, entered, taps=taps)

    def not_saved(self) -> NotSaved:
        if (said := self.answer).still_open:
            return NotSaved(said.still_open.text, 422)
        return NotSaved("\n".join(each.text for each in said.objections) or said.question, 422)


def entered_hand(table: Table, query: QueryDict) -> EnteredHand:
    draft = read_draft(table, query := with_its_turn(table, query))
    with seated(names := table.state.names(draft.place.seating)):
        form = FORMS[draft.house.game.id](draft.house, query)
        is_valid, typed = form.is_valid(), TypedWinForm(form)
        said = typed.answer() if is_valid and typed.is_used else answer(form)
    return EnteredHand(draft, names, form, typed, said)


def read_hand(sent: Sent) -> Command:
    hand = entered_hand(sent.visit.table, sent.args)
    if not hand.answer.can_be_saved:
        raise hand.not_saved()
    command = hand.command(sent)
    if isinstance(command, Save) and sent.args.get("rule"):
        return replace(command, then_plays=options_with_the_rule(sent))
    return command


def _tidy(record: Json) -> Json:
    """Without the fields that the form left empty."""
    parts = {key: record[key] for key in ("events", "wins") if key in record}
    return record | {
        name: [
            {field: value for field, value in part.items() if value is not None} for part in some
        ]
        for name, some in parts.items()
    }
