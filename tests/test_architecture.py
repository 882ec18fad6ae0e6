"""Imports run one way, and only a game's own files know of that game."""

import ast
import re

import pytest

from rules.games import GAMES
from tests.catalogue import PROJECT, python_files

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
    "calculator.hand",
    "calculator.house",
    "calculator.records",
    "calculator",
    "rules",
]
REGISTRIES = {"rules/games.py", *(f"calculator/{x}/games/__init__.py" for x in ("hand", "dispute"))}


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
