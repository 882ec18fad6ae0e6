"""What a check assumed and what it asks, for the command, with the flags that answer."""

import shlex
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from calculator.scoring.records.as_json import Json
from calculator.scoring.wording import listed, signed, words
from calculator.sheets.checking.summary import Summary
from calculator.sheets.shape.questions import ShapeAnswer, ShapeQuestion
from calculator.sheets.shape.roles import ACROSS, NAME, Roles
from calculator.sheets.shape.tables import SheetShape, find_shape
from calculator.sheets.worksheet import Worksheet
from rules.core.messages import Unreadable, say
from rules.core.points import write_points
from rules.games import GAMES

MOST_SHOWN = 12  # players' totals beside an answer


def shape_as_answered(sheets: list[Worksheet], roles: Roles, answers: Sequence[int]) -> SheetShape:
    """`answers` are for each question in turn, from 1."""
    shape = find_shape(sheets, roles)
    for number in answers:
        if not shape.question or not 0 < number <= len(shape.question.answers):
            raise Unreadable(say("sheet.no_such_answer", number=number))
        roles = roles.with_taps(shape.question.answers[number - 1].roles)
        shape = find_shape(sheets, roles)
    if not shape.is_read:
        raise Unreadable(say("sheet.not_read", names=tuple(shape.grids[0].totals)[:MOST_SHOWN]))
    return shape


def _flags(shape: SheetShape, question: ShapeQuestion) -> list[list[str]]:
    """Each answer's. The plainer flags are for the whole file, so they serve only for one table."""
    plainer = [_plain_flags(answer) for answer in question.answers]
    are_enough = all(plainer) and len(set(map(tuple, plainer))) == len(plainer)
    if are_enough and not shape.tables[1:]:
        return plainer
    return [["--answer", str(number)] for number in range(1, len(plainer) + 1)]


def _plain_flags(answer: ShapeAnswer) -> list[str]:
    if not (grid := answer.grid) or grid.layout != ACROSS or NAME in grid.columns.values():
        return []
    names, running = (
        list(answer.totals),
        "--running-totals" if grid.is_running else "--no-running-totals",
    )
    are_headings = names == [
        grid.stretch.header[x] for x in grid.places if x < len(grid.stretch.header)
    ]
    is_plain = are_headings and not grid.unsure and not set(",，、") & set("".join(names))
    return ["--players", ",".join(names), running] if is_plain else []


def question_lines(shape: SheetShape) -> Iterator[str]:
    if question := shape.question:
        yield words(shape.placed(question.grid, question.words))
        for answer, flags in zip(question.answers, _flags(shape, question), strict=True):
            totals = (f"{name} {signed(total, '-')}" for name, total in answer.totals.items())
            figures = listed(list(totals)[:MOST_SHOWN])
            yield " · ".join(filter(None, (words(answer.words), figures, shlex.join(flags))))


def assumptions(summary: Summary, shape: SheetShape) -> list[str]:
    said = [*shape.told, *(said for said, _role in shape.left_out)]
    asked = (
        _("Rows that hang on it: %(count)s. Give “%(rule)s” with %(flag)s.")
        % {
            "count": count,
            "rule": words(GAMES[variant].options.declared()[id].title),
            "flag": f"--options '{{\"{id}\": …}}'",
        }
        for (variant, id), count in summary.unsaid.items()
    )
    return [*map(words, said), *asked]


def summary_as_json(summary: Summary, shape: SheetShape) -> Json:
    """Fields may be added, never renamed or removed."""
    fields: Json = {
        "hands": summary.hands,
        "faulty_rows": summary.faulty_rows,
        "totals": {name: write_points(total) for name, total in summary.totals.items()},
        "assumed": [*question_lines(shape), *assumptions(summary, shape)],
        "ambiguous": bool(shape.question),
    }
    if question := shape.question:
        fields["question"] = words(shape.placed(question.grid, question.words))
        fields["answers"] = [
            {
                "text": words(answer.words),
                "totals": {name: write_points(total) for name, total in answer.totals.items()},
                "flags": flags,
            }
            for answer, flags in zip(question.answers, _flags(shape, question), strict=True)
        ]
    return fields
