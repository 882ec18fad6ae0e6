"""A game is added by one data file, as docs/architecture.md says, and with nothing else."""

import json
import re
import shutil

import pytest

from rules.core.game import BadDeclaration
from rules.core.refusal import Refusal
from rules.games import price_list
from tests.catalogue import PROJECT
from tests.serving import call, fetch, serving, suanhu

# The page's own example: 卡五星 doubles a win, and a bird adds 1.
FILE = re.search(r"```toml\n(.*?)```", (PROJECT / "docs/architecture.md").read_text("utf-8"), re.S)[
    1
]


@pytest.mark.server
def test_it_is_on_every_page_at_a_table_in_an_export_and_in_the_commands(tmp_path):
    shutil.copytree(PROJECT / "rules", tmp_path / "code/rules")
    (tmp_path / "code/rules/games/price_list/lists/kawuxing.toml").write_text(FILE, "utf-8")
    with_it = {"PYTHONPATH": str(tmp_path / "code")}
    hand = {"wins": [{"seat": 1, "by": "self_draw", "declared": ["卡五星"]}], "hits": [0, 1, 0]}

    with serving(tmp_path / "data", **with_it) as server:
        pages = ("?v=1", "house/", "rules/", "prices/?v=1", "dispute/", "slip/")
        for path in ("/start/", *(f"/kawuxing/{page}" for page in pages)):
            assert "襄阳卡五星" in fetch(server.url + path).read().decode(), path
        opening = {"variant": "kawuxing", "players": ["甲", "乙", "丙"]}
        key = call(server, "POST", "/api/tables", opening)[1]["key"]
        assert call(server, "PUT", f"/api/tables/{key}/hands/one", {"record": hand})[0] == 201
        assert call(server, "GET", f"/api/tables/{key}")[1]["totals"] == ["-5", "10", "-5"]
        export = fetch(f"{server.url}/t/{key}/export.xlsx").read()

    checked = suanhu("audit", "-", "--json", stdin=export, **with_it).stdout
    record = json.dumps({"variant": "kawuxing", "seats": 3, **hand}).encode()
    assert json.loads(checked)["status"] == "ok"
    assert b"Xiangyang" in suanhu("settle", "-", "--lang", "en", stdin=record, **with_it).stdout


@pytest.mark.parametrize(
    ("was", "now", "named"),
    [
        ("stacking", "stack", "stack"),
        ("self_draw", "zimo", "zimo"),
        ('"清一色"', '"卡五星"', "named_twice"),
        ("[options]", "[options", "broken.toml"),
    ],
)
def test_a_file_with_a_mistake_stops_the_start_and_names_it(tmp_path, monkeypatch, was, now, named):
    (tmp_path / "broken.toml").write_text(FILE.replace(was, now), "utf-8")
    monkeypatch.setattr(price_list, "FOLDER", tmp_path)

    with pytest.raises((BadDeclaration, Refusal), match=named):
        price_list.price_list_games()
