"""Imports run one way, and a game declares all that shared code knows of it."""

import ast
import re

import pytest
from django.http import QueryDict

from calculator.scoring.games import FORMS
from calculator.scoring.house.house import House
from calculator.scoring.wording import words
from calculator.table.drafts import DraftForm
from rules.core.record import Record, Win
from rules.games import GAMES
from tests.catalogue import PROJECT, python_files
from tests.pages import Page

# Each may import those after it, and none before.
LAYERS = [
    "config",
    "calculator.templatetags",
    "calculator.management",
    "calculator.api",
    "calculator.audit",
    "calculator.table",
    "calculator.sheets",
    "calculator.rulebook",
    "calculator.dispute",
    "calculator.web",
    "calculator.migrations",
    "calculator.models",
    "calculator.scoring",
    "calculator",
    "rules",
]
REGISTRIES = {
    f"{x}/games/__init__.py" for x in ("rules", "calculator/scoring", "calculator/dispute")
}


def name_of(path):
    return path.relative_to(PROJECT).as_posix()


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def layer_of(module):
    return next((i for i, x in enumerate(LAYERS) if f"{module}.".startswith(f"{x}.")), len(LAYERS))


def test_imports_run_down_to_the_rules():
    upward = [
        (name_of(path), module)
        for path in python_files()
        for module in imports_of(path)
        if layer_of(module) < layer_of(name_of(path).replace("/", "."))
        or (name_of(path).startswith("rules/") and module.startswith("django"))
    ]

    assert upward == []


@pytest.mark.parametrize("game", GAMES)
def test_shared_code_names_no_game(game):
    shared = [x for x in python_files() if game not in name_of(x) and name_of(x) not in REGISTRIES]

    assert [name_of(x) for x in shared if re.search(game, x.read_text("utf-8"))] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_sheet_has_a_place_for_each_of_a_games_own_fields(game):
    own = game.record.model_fields.keys() - Record.model_fields.keys()
    in_a_win = game.win_fields - Win.model_fields.keys() - {"soft", "wilds", "on"}

    assert own == set(game.columns), "declare each as a Column"
    assert in_a_win == set(game.flags), "declare each as a Flag"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_score_slip_asks_for_all_that_a_game_declares_but_tiles(game, client):
    parts = [*game.flags.values(), *(x for x in game.columns.values() if x.holds != "tile")]
    slip = Page(client.get(f"/{game.id}/slip/")).words

    assert [x.name.id for x in parts if words(x.name) not in slip] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_name_means_two_things_in_a_link(game):
    entry = FORMS[game.id](House(game, 4, {}), QueryDict()).fields
    plumbing = ["v", "n", "ask", "back", "example", "reason", "confirmed", *DraftForm.base_fields]
    names = [*entry, *game.options.declared(), *plumbing]

    assert {name for name in names if names.count(name) > 1} == set()
