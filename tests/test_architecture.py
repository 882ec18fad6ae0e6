"""Imports run one way, and a game declares all that shared code knows of it."""

import ast
import re
from collections import Counter

import pytest
from django.conf import settings
from django.http import QueryDict

import rules
from calculator.scoring.games import FORMS
from calculator.scoring.house.house import House
from calculator.scoring.wording import words
from calculator.table.hand.destination import DestinationForm
from calculator.table.hand.drafts import OWN_FIELDS
from calculator.table.hand.typed_win import TypedWinForm
from rules.core.features import TileColumn
from rules.games import GAMES
from tests.catalogue import PROJECT, python_files
from tests.pages import Page

# Each may import those after it, and none before.
LAYERS = [
    "config",
    "calculator.apps",
    "calculator.templatetags",
    "calculator.management",
    "calculator.api",
    "calculator.club",
    "calculator.audit",
    "calculator.home",
    "calculator.table",
    "calculator.club.core",
    "calculator.sheets",
    "calculator.rulebook",
    "calculator.dispute",
    "calculator.web",
    "calculator.migrations",
    "calculator.models",
    "calculator.ledger",
    "calculator.scoring",
    "calculator",
    "rules.__init__",
    "rules.referee",
    "rules.pricing",
    "rules.games",
    "rules.mahjong",
    "rules.house",
    "rules.core",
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
    if module == "rules" or module.removeprefix("rules.") in rules.__all__:
        module = "rules.__init__"
    around = [layer for layer in LAYERS if f"{module}.".startswith(f"{layer}.")]
    return LAYERS.index(max(around, key=len)) if around else len(LAYERS)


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
    # A message keeps the id that it was released with, even once other games use it.
    texts = {name_of(x): re.sub(r'say\("[\w.]+"', "", x.read_text("utf-8")) for x in shared}
    named = f'GAMES["{game}"]' if game == "own" else game  # which is also an everyday word

    assert [name for name, text in texts.items() if named in text] == []


def modules_reached_from(paths):
    """Every module of ours that these files import, at any remove."""
    ours = {name_of(path).removesuffix(".py").replace("/", "."): path for path in python_files()}
    reached, waiting = set(), list(paths)
    while waiting:
        for imported in imports_of(waiting.pop()):
            parts = imported.split(".")
            packages = (".".join([*parts[:size], "__init__"]) for size in range(len(parts) + 1))
            for name in {imported, imported.rpartition(".")[0], *packages} & ours.keys() - reached:
                reached.add(name)
                waiting.append(ours[name])
    return reached


def templates_reached_from(paths):
    reached, waiting = set(paths), list(paths)
    while waiting:
        named = re.findall(r'"([\w/]+\.html)', waiting.pop().read_text("utf-8"))
        waiting += (new := {PROJECT / "templates" / name for name in named} - reached)
        reached |= new
    return reached


def test_scoring_imports_no_model_directly_or_through_its_templates_tags():
    code = list((PROJECT / "calculator/scoring").rglob("*.py"))
    templates = templates_reached_from([*code, *(PROJECT / "templates/scoring").rglob("*.html")])
    loads = (re.findall(r"{%\s*load (.*?)%}", path.read_text("utf-8")) for path in templates)
    loaded = {name for found in loads for names in found for name in names.split()}
    libraries = {f"calculator.templatetags.{name}" for name in loaded}
    libraries |= set(settings.TEMPLATES[0]["OPTIONS"]["builtins"])
    tags = [x for x in python_files() if name_of(x)[:-3].replace("/", ".") in libraries]
    reached = modules_reached_from([*code, *tags])

    assert [path.stem for path in tags] == ["suanhu"]
    assert "rules.pricing" in reached
    assert [name for name in reached if name.startswith("calculator.models")] == []
    assert [x for x in (*code, *tags) if any("django.db" in name for name in imports_of(x))] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_scorecard_asks_for_all_that_a_game_declares_but_tiles(game, client):
    parts = [*game.flags, *(x for x in game.columns if not isinstance(x, TileColumn))]
    slip = Page(client.get(f"/{game.id}/slip/")).words

    assert [x.name.id for x in parts if words(x.name) not in slip] == []


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_name_means_two_things_in_a_link(game):
    form = FORMS[game.id](House(game, 4, {}), QueryDict())
    plumbing = ["v", "n", "ask", "back", "example", "was", "once", "game", "setup", "redoes"]
    plumbing += ["do", "answer", "reason", "confirmed", "entry", "new_rules", *OWN_FIELDS]
    plumbing += [*DestinationForm.base_fields, *TypedWinForm(form).fields]
    names = [*form.fields, *game.options.declared(), *plumbing]

    assert {name for name in names if names.count(name) > 1} == set()


def test_there_are_few_caches_and_the_performance_page_accounts_for_each():
    cached = re.compile(
        r"@(?:lru_)?cache\b.*\n\s*def (\w+)|def (\w+)\(.*\n(?:    .*\n)*?.*cache\.set"
    )
    names = [a or b for x in python_files() for a, b in cached.findall(x.read_text("utf-8"))]
    page = (PROJECT / "docs/performance.md").read_text("utf-8")

    assert "find_splits" in names
    assert len(names) <= 15
    assert [name for name in names if f"{name}`" not in page] == []


def test_the_ledger_is_plain_python():
    code = list((PROJECT / "calculator/ledger").rglob("*.py"))

    assert [name for x in code for name in imports_of(x) if name.startswith("django")] == []
    assert [name for name in modules_reached_from(code) if ".models" in name] == []


def test_only_the_store_writes_a_log_or_a_state():
    writes = re.compile(r"log_fields\(|table_fields\(|\bdecide\(")
    writers = {name_of(x) for x in python_files() if writes.search(x.read_text("utf-8"))}

    assert writers == {
        "calculator/ledger/decide.py",
        "calculator/table/storage/rows.py",
        "calculator/table/storage/store.py",
        "calculator/table/exports/checking.py",
    }


def test_no_two_classes_share_a_name():
    """Django gives its commands and migrations theirs."""
    names = Counter(
        node.name
        for folder in ("calculator", "config", "rules")
        for path in (PROJECT / folder).rglob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )

    assert {name for name, count in names.items() if count > 1} == {"Command", "Migration"}
