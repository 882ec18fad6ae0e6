"""What a page or an outbox has sent, on its way to becoming a command."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.digest import digest
from calculator.ledger import commands
from calculator.ledger.commands import Command, Sender
from calculator.ledger.entries import ID, Why
from calculator.scoring.links import fields_of
from calculator.scoring.typed import LONGEST_NOTE, read_text
from calculator.table.access import in_words
from calculator.table.storage import store
from calculator.table.storage.reading import find_item
from calculator.table.visit import Visit
from calculator.web.confirmation import Confirmation, NotSaved
from rules.core.messages import Unreadable

LATEST = 3  # entries in sight on the ledger's own page


@dataclass(frozen=True)
class Sent:
    request: HttpRequest
    visit: Visit
    args: QueryDict

    def field(self, name: str, field: forms.Field) -> Any:
        """For what no player types."""
        try:
            return field.clean(self.args.get(name))
        except forms.ValidationError:
            raise NotSaved(_("That could not be saved."), 400) from None

    def id(self, name: str, required: bool = True) -> str:
        return str(self.field(name, forms.RegexField(rf"\A{ID}\Z", required=required)))

    def number(self, name: str, most: int = 10**9) -> int:
        return (
            self.field(name, forms.IntegerField(min_value=0, max_value=most, required=False)) or 0
        )

    def note(self, name: str) -> str:
        return read_text(self.args.get(name, ""), LONGEST_NOTE)

    @property
    def reason(self) -> str:
        """It is typed into a question, which is then the place to put it right."""
        try:
            return self.note("reason")
        except Unreadable:
            text = _("The reason may have at most %(most)s characters.") % {"most": LONGEST_NOTE}
            raise Confirmation(_("Not saved"), _("Save"), text, asks_reason=True) from None


Reader = Callable[[Sent], Command]


def require_valid(form: forms.Form) -> None:
    if form.errors:
        texts = (str(error) for errors in form.errors.values() for error in errors)
        raise NotSaved("\n".join(dict.fromkeys(texts)), 422, next(iter(form.errors)))


def give(sent: Sent, read: Reader, id: str, at: datetime, phone: str = "") -> tuple[Visit, str]:
    """Gives the table as it then is, and the page to go on to."""
    visit = sent.visit
    answers = dict(each.partition(":")[::2] for each in sent.args.getlist("answer"))
    with in_words(visit):
        command = read(sent)
        sender = Sender(visit.roles, at, id, phone, sent.number("seen"), answers)
        after = Visit(store.carry_out(visit.table, sender, command), visit.key, visit.opener)
    return after, _next_page(after, command, sent.args)


def is_a_command(request: HttpRequest) -> bool:
    """Declining a question posts a form back without one, so that nothing typed is lost."""
    return request.method == "POST" and bool(request.POST.get("do"))


def give_from_a_page(request: HttpRequest, visit: Visit, read: Reader) -> HttpResponse:
    """Without JavaScript. A form that says when it was drawn is known again by what it holds."""
    held = sorted(x for x in fields_of(request.POST) if x[0] not in ("answer", "confirmed"))
    # After 撤销, the same form is the hand saved again.
    sent = Sent(request, visit, request.POST)
    item = find_item(visit.table, sent.id("id", required=False))
    undone = [x.saved_at for x in item.entry.revisions if x.why == Why.UNDONE] if item else []
    id = digest(held, undone)[:24] if "since" in request.POST else ""
    return redirect(give(sent, read, id, timezone.now())[1])


def _next_page(visit: Visit, command: Command, args: QueryDict) -> str:
    match command:
        case commands.Rule():
            return visit.url("table_entry", command.entry)
        case commands.Save() | commands.Insert() | commands.Correct() if command.entered.ruling:
            return visit.url("table_entry", command.entry)
        case commands.Undo():
            return visit.url("table_hand")
        case commands.Save(entered=commands.Entered(commands.Hand(), mark=None)):
            return visit.url("table_hand")
        case commands.ChangePlayers(leaver=None) | commands.SetRules() | commands.SetPaying() if (
            args.get("then") == "hand"
        ):
            return visit.url("table_hand")
        case (
            commands.Insert()
            | commands.Correct()
            | commands.Void()
            | commands.Restore()
            | commands.SettleAgain()
        ):
            earlier = visit.table.entries.filter(position__lt=visit.table.entry_count - LATEST)
            if earlier.filter(client_id=command.entry).exists():
                return visit.url("table_entry", command.entry)
    return visit.url()
