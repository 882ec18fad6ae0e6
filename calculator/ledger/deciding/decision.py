"""A decision as it is being made: the events so far, and the state that they would leave."""

from dataclasses import dataclass, field, replace

from calculator.ledger import events, rights
from calculator.ledger.commands import Sender
from calculator.ledger.entries import Entry
from calculator.ledger.events import Event, Logged
from calculator.ledger.fold import apply
from calculator.ledger.questions import Asked, Effect, Question, Reply, TableClosed
from calculator.ledger.rights import Action, Denial, Denied, Venue
from calculator.ledger.state import State, TermsChange


@dataclass
class Decision:
    before: State
    state: State
    venue: Venue
    sender: Sender
    log: list[Logged] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    to_confirm: list[Question] = field(default_factory=list)  # once nothing refuses the command

    def emit(self, event: Event) -> None:
        self.log.append(Logged(event, self.sender.at, self.sender.command, self.sender.phone))
        self.state = apply(self.state, self.log[-1])

    def trial(self) -> "Decision":
        """A copy, to see what something would lead to."""
        return replace(self, log=[], effects=[], to_confirm=[])

    @property
    def can_ask(self) -> bool:
        return self.sender.answers is not None

    def ask(self, question: Question) -> Reply:
        """The sender's reply. Until they have given one, the decision ends here."""
        if self.sender.answers is None:
            return question.replies[0]
        if (reply := self.sender.answers.get(question.seal)) not in question.replies:
            raise Asked(question, self.state)
        return Reply(str(reply))

    @property
    def later_changes(self) -> list[TermsChange]:
        """What other phones set after this command was tapped. The later setting stands."""
        at, phone = self.sender.at, self.sender.phone
        return [x for x in self.state.changes if x.origin.at > at and x.origin.phone != phone]

    def may(self, action: Action) -> bool:
        return rights.may(self.sender.roles, action, self.venue.kind, self.state.closed)

    def require_role(self, action: Action) -> None:
        rights.require(self.sender.roles, action, self.venue.kind)

    def require(self, action: Action) -> None:
        """Where only its being closed is in the way, whoever may reopen the table is asked to."""
        self.require_role(action)
        if self.may(action):
            return
        if not self.can_ask or not self.may(Action.REOPEN) or self.venue.is_followed:
            raise Denied(Denial.CLOSED)
        self.ask(TableClosed())
        self.emit(events.Reopened())

    def entry(self, id: str) -> Entry:
        if entry := self.state.entry(id):
            return entry
        raise Denied(Denial.NO_SUCH_ENTRY)
