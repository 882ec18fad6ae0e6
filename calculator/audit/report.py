"""An audit's findings, as its page shows them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

import rules
from calculator.audit.stored import to_finding
from calculator.models import Audit
from calculator.scoring.games import FORMS
from calculator.scoring.hand.cause_cards import cause_cards
from calculator.scoring.hand.claim import claim_fields
from calculator.scoring.hand.events import facts_of
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.house.house import House, house_of_record
from calculator.scoring.links import link
from calculator.scoring.names import name_fields
from calculator.scoring.records.phrases import headline, headlines, way_of
from calculator.scoring.records.stored import from_stored
from calculator.scoring.wording import listed, seated, signed, words
from calculator.sheets.checking import phrases
from calculator.sheets.checking.findings import ASK, REFUSED, UNREADABLE, WRONG, Finding
from rules.games import GAMES, SLIP_KINDS

PROBLEMS = (WRONG, ASK, REFUSED, UNREADABLE)
PAGE = 50
# A file can have anything in this column, and only a link to a table here is followed.
_LEDGER_LINK = re.compile(r"/t/\w+/hands/[\w-]+/\Z", re.ASCII)


def houses_of(audit: Audit) -> list[House]:
    """Those of the games that the sheet has, or has been said to have."""
    wanted = {*audit.reading["games"], audit.choices.get("variant")}
    return [house_of(audit, id) for id in GAMES if id in wanted]


def house_of(audit: Audit, variant: str) -> House:
    """A check that was begun before a game was added has no rules for it."""
    return House(GAMES[variant], 4, audit.choices["options"].get(variant, {}))


def assumptions(audit: Audit) -> TemplateData:
    reading = audit.reading
    return {
        "assumed": from_stored(reading["assumed"]),
        "left_out": [(from_stored(said), role) for said, role in reading["left_out"]],
    }


def question_of(audit: Audit) -> TemplateData:
    question = audit.reading["question"]
    answers = [
        answer
        | {"words": from_stored(answer["words"])}
        | {"totals": [(name, Decimal(total)) for name, total in answer["totals"]]}
        for answer in question["answers"]
    ]
    return {"question": from_stored(question["words"]), "answers": answers}


@dataclass(frozen=True)
class Report:
    audit: Audit
    query: QueryDict

    @cached_property
    def counts(self) -> dict[str, int]:
        counts: dict[str, int] = self.audit.summary["counts"]
        return counts

    @property
    def headline(self) -> str:
        return phrases.headline(self.counts, self.audit.summary["hands"])

    @property
    def unsaid(self) -> Iterator[TemplateData]:
        """The rules that nobody gave, and that some rows' figures hang on."""
        for variant, id, count in self.audit.summary["unsaid"]:
            house = house_of(self.audit, variant)
            yield {"house": house, "id": id, "option": house.options.declared()[id], "count": count}

    @property
    def problems(self) -> int:
        return sum(self.counts.get(group, 0) for group in PROBLEMS)

    @cached_property
    def shown(self) -> str:
        """A group, or nothing for all the problems. Rows that are right wait to be asked for."""
        asked = self.query.get("show", "")
        return asked if asked in self.counts else ""

    @property
    def filters(self) -> list[tuple[str, int, str]]:
        groups = [
            (group, self.counts[group], name)
            for group, name in phrases.group_names().items()
            if group in self.counts
        ]
        return [("", self.problems, _("with a problem")), *groups] if self.problems else groups

    @cached_property
    def page(self) -> Page[Any]:
        rows = self.audit.rows.filter(group__in=[self.shown] if self.shown else PROBLEMS)
        return Paginator(rows.order_by("pk"), PAGE).get_page(self.query.get("page"))

    @property
    def rows(self) -> list[TemplateData]:
        return [
            _row(to_finding(row.finding), self.audit.summary["date_count"] > 1) for row in self.page
        ]

    @property
    def slips(self) -> list[tuple[str, int]]:
        return [
            (words(SLIP_KINDS[code].title), count)
            for code, count in self.audit.summary["slips"][:5]
        ]

    @cached_property
    def owed(self) -> list[tuple[str, list[tuple[str, Decimal]]]]:
        return [
            (_table_name(table), [(name, Decimal(points)) for name, points in players])
            for table, players in self.audit.summary["owed"]
        ]

    @property
    def left_out(self) -> int:
        counted: int = self.audit.summary["counted"]
        return self.problems - counted

    @property
    def players(self) -> list[tuple[str, Decimal, Decimal]]:
        """As recorded, and once put right."""
        rows = self.audit.summary["players"]
        return [
            (name, Decimal(total), Decimal(total) + Decimal(owed)) for name, total, owed in rows
        ]

    @property
    def text(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield self.headline
        yield _("+ is owed to them, − is to be paid back")
        for table, players in self.owed:
            figures = listed(f"{name} {signed(points, '-')}" for name, points in players)
            yield f"{table} {figures}".strip()


def _table_name(label: str) -> str:
    return _("Table %(number)s") % {"number": label} if label.isdecimal() else label


def _row(finding: Finding, dated: bool) -> TemplateData:
    due, paid, labels = finding.due, finding.paid or (), finding.labels
    number = "" if finding.is_total else labels.get("number", "")
    hand = _("Hand %(number)s") % {"number": number} if number.isdecimal() else number
    with seated(finding.names):
        row = {
            "finding": finding,
            "group": phrases.group_names()[finding.group],
            "title": _("Total") if finding.is_total else "",
            "labels": [
                finding.sheet,
                dated and labels.get("date"),
                _table_name(labels.get("table", "")),
                hand,
            ],
            "seats": [
                {
                    "name": name,
                    "due": due and due[seat],
                    "paid": figure,
                    "differs": due and due[seat] != figure,
                }
                for seat, (name, figure) in enumerate(zip(finding.names, paid, strict=False))
                if name
            ],
            "doubts": list(map(words, finding.doubts)),
            "ledger": labels["link"] if _LEDGER_LINK.match(labels.get("link", "")) else "",
            "causes": [
                {"title": card.title, "clause": card.clause, "texts": card.texts}
                for card in cause_cards(finding.causes)
            ],
            "errors": [
                (error.column, words(error.message), error.clause) for error in finding.errors
            ],
        }
        return row | (_hand(finding) if finding.record else {})


def _claimed(record: rules.Record) -> Iterator[str]:
    for win in record.wins:
        named = words(tuple(map(GAMES[record.variant].hand_name, win.declared or ())))
        yield headline(win.seat, named or _("won"), (way_of(record.variant, win),))
    if not record.wins:
        yield _("Drawn hand")


def _hand(finding: Finding) -> TemplateData:
    record = rules.parse(finding.record or {})
    house = house_of_record(record)
    try:
        settlement = rules.settle(record)
    except rules.Refusal:
        settlement = None
    entry = FORMS[record.variant].answers_for(record, settlement)
    claim = claim_fields(finding.paid or ()) if finding.is_problem else []
    return {
        "title": listed(headlines(record, settlement)) if settlement else listed(_claimed(record)),
        "is_false_win": any(error.code in ("not_a_win", "not_allowed") for error in finding.errors),
        "game": house.name,
        "facts": facts_of(record),
        "rules_link": house.rules_link,
        "link": link(
            "calculator", house.game, [*house.fields, *entry, *claim, *name_fields(finding.names)]
        )
        + "#result",
    }
