"""The docs stay true."""

import doctest
import json
import re

import pytest
from django.http import QueryDict

from calculator.scoring.games import FORMS
from calculator.scoring.house.house import House
from calculator.sheets.columns import HEADINGS
from rules.games import GAMES, SLIP_KINDS
from tests.catalogue import PROJECT
from tests.pages import Page
from tests.rules.worked import result
from tests.serving import suanhu

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def text_of(name):
    return (PROJECT / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/record.md"])
def test_the_python_examples_run(name):
    failed, tried = doctest.testfile(str(PROJECT / name), module_relative=False, encoding="utf-8")

    assert (failed, bool(tried)) == (0, True)


def test_the_readmes_command_prints_what_it_shows():
    command, shown = re.search(
        r"```console\n\$ suanhu (.*?)\n(.*?)\.\.\.\n```", text_of("README.md"), re.S
    ).groups()
    arguments = [PROJECT / x if "/" in x else x for x in command.split()]

    assert suanhu(*arguments).stdout.decode().startswith(shown)


def test_every_setting_column_and_cause_is_described():
    source = "".join(path.read_text("utf-8") for path in (PROJECT / "config").glob("*.py"))
    settings = set(re.findall(r"SUANHU_[A-Z_]+", source)) - {"SUANHU_STATIC_ROOT"}
    columns = {name for name in HEADINGS.values() if not name.endswith("得分")}

    for page, names in (("running", settings), ("sheets", columns), ("disputes", SLIP_KINDS)):
        assert [name for name in names if name not in text_of(f"docs/{page}.md")] == []


def test_the_example_record_and_the_example_link_settle(client):
    record = json.loads(re.search(r"```json(.*?)```", text_of("docs/record.md"), re.S)[1])
    link = re.search(r"For example, `(.*?)#", text_of("docs/links.md"))[1]

    assert result(record) == [13, -19, 9, -3]
    assert Page(client.get(link)).totals == "+9 +29 -35 -3"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_id_of_a_game_is_in_its_section(game):
    section = "".join(x for x in text_of("docs/games.md").split("\n## ") if f"(`{game.id}`)" in x)
    ids = {*game.events, *game.ways, *game.hands, *game.prices, *game.options.declared()}

    assert ids - set(re.findall(r"`(\w+)`", section)) == {"multiplier"}, "docs/games.md lacks these"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_field_of_a_link_is_described(game):
    fields = FORMS[game.id](House(game, 4, {}), QueryDict()).fields

    assert set(fields) - set(re.findall(r"`(\w+)`", text_of("docs/links.md"))) <= {"h1", "h2"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text("utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []
