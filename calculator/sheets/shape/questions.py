"""What is asked where a table's reading is not sure, with each answer's totals."""

from decimal import Decimal
from typing import NamedTuple

from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.roles import ACROSS, DOWN, NO, RESULTS, YES
from calculator.sheets.shape.values import as_points
from calculator.sheets.shape.weighing import Weighing
from rules.core.messages import Message, say

_LAYOUTS = {
    ACROSS: say("shape.layout.across"),
    DOWN: say("shape.layout.down"),
    RESULTS: say("shape.layout.results"),
}
_QUESTIONS = {
    "players": say("question.players"),
    "running": say("question.running"),
    "rows": say("question.rows"),
}


class ShapeAnswer(NamedTuple):
    words: tuple[Message, ...]
    totals: dict[str, Decimal]
    roles: dict[str, str]  # the taps that it stands for
    grid: Grid | None = None


class ShapeQuestion(NamedTuple):
    words: Message
    grid: Grid  # in the likelier reading
    answers: list[ShapeAnswer]


def question_about(verdict: Weighing, has_others: bool) -> ShapeQuestion:
    grids, best = verdict.likely, verdict.best
    open_ones = [id for id in _QUESTIONS if len({repr(x.choices.get(id)) for x in grids}) > 1]
    if any(grid.layout != best.layout for grid in grids):
        answers = [_answer(x, _LAYOUTS[x.layout], x.choices["players"]) for x in grids]
        return ShapeQuestion(say("question.layout"), best, answers)
    shown = open_ones or ["players"]
    answers = [_answer(x, *(x.choices[id] for id in shown if id in x.choices)) for x in grids]
    if open_ones:
        return ShapeQuestion(_QUESTIONS[open_ones[0]], best, answers)
    if best.is_running:
        answers = [_answer(best, best.choices["running"])]
        words = say("question.so_far")
    elif best.holds and best.pot:
        words = say("question.pot", points=as_points(best.pot))
    else:
        words = say("question.these") if best.right else say("question.nothing_adds_up")
    return ShapeQuestion(words, best, answers + [_leaving_out(best)] * has_others)


def question_about_a_copy(grid: Grid, first: Message) -> ShapeQuestion:
    counted = _answer(grid, say("answer.count_it"))._replace(roles={grid.stretch.key("table"): YES})
    return ShapeQuestion(say("question.copy", first=first), grid, [counted, _leaving_out(grid)])


def _answer(grid: Grid, *words: Message) -> ShapeAnswer:
    totals = {name: as_points(total) for name, total in grid.totals.items()}
    return ShapeAnswer(words, totals, grid.roles, grid)


def _leaving_out(grid: Grid) -> ShapeAnswer:
    return ShapeAnswer((say("answer.leave_it_out"),), {}, {grid.stretch.key("table"): NO})
