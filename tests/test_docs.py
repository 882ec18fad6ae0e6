"""The docs stay true."""

import doctest
import json
import re

import pytest
from django.http import QueryDict

from calculator.scoring.games import FORMS
from calculator.scoring.house.house import House
from calculator.sheets.columns import HEADINGS
from rules.core.options import Options
from rules.games import GAMES, SLIP_KINDS
from tests.catalogue import PROJECT
from tests.pages import Page
from tests.rules.worked import result
from tests.serving import suanhu

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted((PROJECT / "docs").glob("*.md"))]


def text_of(name):
    return (PROJECT / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/record.md"])
def test_the_python_examples_run(name):
    failed, tried = doctest.testfile(str(PROJECT / name), module_relative=False, encoding="utf-8")

    assert failed == 0
    assert bool(tried)


@pytest.mark.slow
def test_the_readmes_command_prints_what_it_shows():
    command, shown = re.search(
        r"```console\n\$ suanhu (.*?)\n(.*?)\.\.\.\n```", text_of("README.md"), re.S
    ).groups()
    arguments = [PROJECT / x if "/" in x else x for x in command.split()]

    assert suanhu(*arguments).stdout.decode().startswith(shown)


def test_every_setting_column_and_cause_is_described():
    source = "".join(path.read_text("utf-8") for path in (PROJECT / "config").glob("*.py"))
    settings = set(re.findall(r"SUANHU_[A-Z_]+", source)) - {"SUANHU_STATIC_ROOT"}
    columns = {name for name in HEADINGS.values() if not name.endswith(("得分", "家飘"))}

    for page, names in (("running", settings), ("sheets", columns), ("disputes", SLIP_KINDS)):
        assert [name for name in names if name not in text_of(f"docs/{page}.md")] == []


def test_the_example_record_and_the_example_link_settle(client):
    records = map(json.loads, re.findall(r"```json(.*?)```", text_of("docs/record.md"), re.S))
    link = re.search(r"For example, `(.*?)#", text_of("docs/links.md"))[1]

    assert list(map(result, records)) == [[13, -19, 9, -3], [27, 2, -30, 1]]
    assert Page(client.get(link)).totals == "+9 +29 -35 -3"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_id_of_a_game_is_in_its_section(game):
    section = "".join(
        x for x in text_of("docs/games.md").split("\n## ") if f"`{game.id}`" in x.partition("\n")[0]
    )
    ids = {*game.events, *game.ways, *game.hands, *game.prices, *game.options.declared()}

    shared = set(Options.declared())

    assert ids - set(re.findall(r"`(\w+)`", section)) == shared, "docs/games.md lacks these"
    assert all(f"`{id}`" in text_of("docs/record.md") for id in shared)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_field_of_a_link_is_described(game):
    fields = FORMS[game.id](House(game, 4, {}), QueryDict()).fields

    text = text_of("docs/links.md")
    ranges = re.findall(r"`([a-z]+)(\d)` to `\1(\d)`", text)
    numbered = {f"{name}{n}" for name, low, high in ranges for n in range(int(low), int(high) + 1)}

    assert set(fields) - set(re.findall(r"`(\w+)`", text)) - numbered == set()


def headings_of(page):
    """As a link names them."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8").lower(), re.M)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    targets = [(page.parent / (file or page.name), heading) for file, heading in links]

    assert [file for file, _heading in targets if not file.exists()] == []
    assert [(file, x) for file, x in targets if x and x not in headings_of(file)] == []
