"""`suanhu audit`, which is also `manage.py audit`."""

import json
import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _
from tqdm import tqdm

import rules
from calculator.management.terminal import ALL_WELL, FOUND_FAULT, run_on_file
from calculator.processes import collect_rarely
from calculator.scoring.wording import signed, words
from calculator.sheets.checking import phrases
from calculator.sheets.checking.answering import (
    assumptions,
    question_lines,
    shape_as_answered,
    summary_as_json,
)
from calculator.sheets.checking.findings import Finding
from calculator.sheets.checking.houses import Options, options_in_json, read_options
from calculator.sheets.checking.rows import Choices, check
from calculator.sheets.checking.summary import Summary
from calculator.sheets.files.reading import read_file
from calculator.sheets.limits import LARGEST_FILE
from calculator.sheets.shape.roles import Roles
from calculator.sheets.shape.tables import SheetShape
from calculator.sheets.vocabulary import game_called
from calculator.web.language import add_language_argument
from rules.core.game import Game
from rules.core.messages import Unreadable, quote, say
from rules.games import GAMES, SLIP_KINDS

LONG_FILE = 2000  # rows


class Command(BaseCommand):
    help = "check the payouts on a club's score sheet"
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help=".xlsx, .xls, .ods or text; - is standard input"
        )
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--json", action="store_true", help="print one line of JSON per row")
        output.add_argument("--summary", action="store_true", help="print one JSON object in all")
        parser.add_argument("--variant", default="", help="the game of rows that name none")
        parser.add_argument("--options", default="{}", help='house rules, such as {"cap": 50}')
        parser.add_argument(
            "--running-totals",
            action=BooleanOptionalAction,
            help="whether a grid's figures are totals so far; by default its figures decide",
        )
        parser.add_argument("--players", default="", metavar="A,B,C", help="a grid's players")
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            type=int,
            metavar="N",
            help="an answer to the question that a sheet is asked; give it again for the next",
        )
        add_language_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        def work(content: bytes) -> int:
            collect_rarely()
            choices, players = _choices(options), re.split("[,，、]", options["players"])
            roles = Roles({}, tuple(filter(str.strip, players)), options["running_totals"])
            shape = shape_as_answered(read_file(content), roles, options["answer"])
            return _audit(shape, choices, options)

        if status := run_on_file(options["file"], options["lang"], work, LARGEST_FILE + 1):
            sys.exit(status)


def _choices(given: dict[str, Any]) -> Choices:
    game = game_called(given["variant"])
    if given["variant"] and not game:
        raise Unreadable(
            say("sheet.no_such_game", text=quote(given["variant"]), games=tuple(GAMES))
        )
    options = dict(_options_by_game(given["options"], game))
    return Choices(game.id if game else "", options)


def _options_by_game(text: str, chosen: Game | None) -> Iterator[tuple[str, Options]]:
    """One sheet can have every game, and each takes the options and prices that it has."""
    is_link = chosen and not text.lstrip().startswith("{")
    given = read_options(text, chosen.id)[0] if chosen and is_link else options_in_json(text)
    prices, used = given.get("values", {}), {"values"}
    for game in GAMES.values():
        own = {id: value for id, value in given.items() if id in game.options.model_fields}
        own["values"] = {id: price for id, price in prices.items() if id in game.prices}
        used |= {*own, *own["values"]}
        try:
            rules.parse({"variant": game.id, "options": own})
        except rules.Refusal as refusal:
            raise Unreadable(say("sheet.in_options", why=refusal.errors[0].message)) from None
        yield game.id, own
    for id in {*given, *prices} - used:
        raise Unreadable(say("sheet.in_options", why=say("format.unknown_field", field=quote(id))))


def _audit(shape: SheetShape, choices: Choices, wanted: dict[str, Any]) -> int:
    summary, rows = Summary(), shape.hand_count
    if shape.question and not wanted["json"] and not wanted["summary"]:
        print(*question_lines(shape), sep="\n  ")
        return FOUND_FAULT
    # The bar shows only on a terminal, and the findings wait until it has gone.
    findings = tqdm(
        check(shape, choices), total=rows, unit="", leave=False, disable=rows < LONG_FILE or None
    )
    lines = []
    for finding in findings:
        summary.add(finding)
        if wanted["json"]:
            lines.append(json.dumps(phrases.as_json(finding), ensure_ascii=False))
        elif finding.is_problem and not wanted["summary"]:
            lines += _finding_lines(finding)
    if wanted["summary"]:
        lines.append(json.dumps(summary_as_json(summary, shape), ensure_ascii=False))
    elif wanted["json"]:
        sys.stderr.writelines(f"{line}\n" for line in question_lines(shape))
    else:
        lines += _summary_lines(summary, shape)
    sys.stdout.writelines(f"{line}\n" for line in lines)
    return FOUND_FAULT if summary.faulty_rows or shape.question else ALL_WELL


def _finding_lines(finding: Finding) -> Iterator[str]:
    yield f"{phrases.where(finding)} · {phrases.group_names()[finding.group]}"
    for name, figures in ((_("Due"), finding.due), (_("Paid"), finding.paid)):
        if figures:
            yield f"  {name}  {phrases.figures_text(finding, figures)}"
    yield from (f"  {reason}" for reason in phrases.reasons(finding))
    yield ""


def _summary_lines(summary: Summary, shape: SheetShape) -> Iterator[str]:
    yield phrases.headline(summary.counts, summary.hands)
    if assumed := assumptions(summary, shape):
        yield "\n" + _("What was assumed")
        yield from (f"  {sentence}" for sentence in assumed)
    if summary.slips:
        yield "\n" + _("The commonest slips")
        yield from (
            f"  {words(SLIP_KINDS[code].title)} ×{count}"
            for code, count in summary.slips.most_common()
        )
    if summary.totals:
        yield "\n" + _("Each player’s night")
    for name, total, owed in summary.players:
        more = "  " + _("owed %(points)s") % {"points": signed(owed, "-")} if owed else ""
        yield f"  {name} {signed(total, '-')}{more}"
