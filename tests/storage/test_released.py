"""What a release stored and sent out opens whole in this version. Never change these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.pages import Page
from tests.serving import call, fetch, serving
from tests.sheets.saving import findings

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
FIRST = RELEASES[0]

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def copy_of(release, folder):
    """With its check of a sheet kept from expiring."""
    folder.mkdir()
    path = Path(shutil.copy(release / "suanhu.sqlite3", folder))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE calculator_audit SET expires_at = '2999-01-01 00:00:00'")
    return path


def holds(now, then):
    """Fields may have been added."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], x) for name, x in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_opens_whole(server, release):
    stored = expected(release)
    for key in stored["keys"]:
        assert holds(call(server, "GET", f"/api/tables/{key}")[1], stored["table"])
    for path, reply in stored.get("api", {}).items():
        assert holds(call(server, "GET", path)[1], reply), path
    exported = json.load(fetch(f"{server.url}/t/{stored['keys'][0]}/export.json"))
    assert holds(
        _to_the_second(exported), _to_the_second(json.loads((release / "export.json").read_bytes()))
    )
    for path, texts in stored["pages"].items():
        page = fetch(server.url + path).read().decode(errors="replace")
        assert [text for text in texts if text not in page] == [], path


def _to_the_second(data):
    """`dumpdata` keeps times only to the millisecond."""
    if isinstance(data, dict):
        return {
            name: x[:19] if name.endswith("_at") else _to_the_second(x) for name, x in data.items()
        }
    return list(map(_to_the_second, data)) if isinstance(data, list) else data


@pytest.mark.server
@each_release
def test_its_database_opens_whole_and_takes_the_next_hand(release, tmp_path):
    with serving(copy_of(release, tmp_path / "data").parent) as server:
        assert_opens_whole(server, release)
        path = f"/api/tables/{expected(release)['keys'][0]}/hands/next"
        assert call(server, "PUT", path, {"points": [1, -1, 0, 0, 0]})[0] == 201
        # The table's own count, which the migration had to work out.
        ledger = fetch(f"{server.url}/t/{expected(release)['keys'][0]}/").read().decode()
        assert f"第 {len(expected(release)['table']['hands']) + 1} 局</span>" in ledger


@each_release
def test_its_links_show_the_same_hands(release, client):
    for link, totals in expected(release)["links"].items():
        assert Page(client.get(link)).totals == totals, link


@each_release
def test_its_exports_import_and_check_clean(release, client, db):
    file = SimpleUploadedFile("table.json", (release / "export.json").read_bytes())
    key = client.post("/tables/", {"file": file})["Location"].split("/")[2]
    statuses = [x["status"] for x in findings((release / "export.xlsx").read_bytes())]

    assert holds(client.get(f"/api/tables/{key}").json(), expected(release)["table"])
    assert statuses == expected(release)["statuses"]
