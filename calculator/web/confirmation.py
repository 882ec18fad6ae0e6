"""What stops a write: a question to answer first, or a reason that it cannot be made."""

from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from calculator.digest import digest
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.links import fields_of


@dataclass
class Confirmation(Exception):
    """What to show before saving. Nothing has been written when it is raised."""

    title: str
    accept: str
    text: str = ""
    cards: list[TemplateData] = field(default_factory=list)
    asks_reason: bool = False
    decline: str = ""  # in place of "Never mind"
    declining_is_likelier: bool = False
    answer: tuple[str, str] | None = None  # a field that accepting sets
    other: tuple[str, str, str] | None = None  # a further button: its words, field and value
    other_is_likelier: bool = False
    can_edit: bool = False  # whether going back to the entry is a sensible answer

    @property
    def accepting_is_likelier(self) -> bool:
        return not self.declining_is_likelier and not self.other_is_likelier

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

    def require(self, request: HttpRequest) -> None:
        if not self.is_confirmed(request):
            raise self


class NotSaved(Exception):
    """`field` is the input to put right, where there is one."""

    def __init__(self, text: str, status: int = 409, field: str = "") -> None:
        super().__init__(text, status, field)
        self.text, self.status, self.field = text, status, field


def ask(request: HttpRequest, confirmation: Confirmation, back: str) -> HttpResponse:
    kept = [
        field
        for field in fields_of(request.POST)
        if field[0] != "reason" or not confirmation.asks_reason
    ]
    fields = [*kept, ("confirmed", confirmation.seal)]
    context = {
        "back": back,
        "confirmation": confirmation,
        "fields": fields,
        "here": request.path,
        "is_a_command": "do" in request.POST,
        "reason": request.POST.get("reason", ""),
    }
    return render(request, "web/confirmation.html", context)
