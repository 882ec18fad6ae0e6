"""What a release stored and sent out opens whole in this version. Never change these files."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.request import Request

import psycopg
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.catalogue import PROJECT
from tests.databases import needs_postgres, new_database
from tests.pages import Page
from tests.serving import call, environment, fetch, serving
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


def page_at(server, path):
    """As reached from another page: a scoring link that comes from outside opens the next hand."""
    request = Request(server.url + path, headers={"Referer": server.url})
    return fetch(request).read().decode(errors="replace")


def assert_opens_whole(server, release):
    stored = expected(release)
    for key in stored["keys"]:
        assert holds(call(server, "GET", f"/api/tables/{key}")[1], stored["table"])
    for path, reply in stored.get("api", {}).items():
        assert holds(call(server, "GET", path)[1], reply), path
    exported = json.load(fetch(f"{server.url}/t/{stored['keys'][0]}/export.json"))
    assert history_in(exported) == history_in_format_1(
        json.loads((release / "export.json").read_bytes())
    )
    for path, texts in stored["pages"].items():
        page = page_at(server, path)
        assert [text for text in texts if text not in page] == [], path


def history_in(export):
    """Each revision of each entry, to the second, and the hand in play."""
    rows = [row for row in export["log"] if row["kind"] in ("Saved", "Revised")]
    revisions = [_told(x["data"]["entry"], x["at"], x["data"]["revision"]) for x in rows]
    taps = [row["data"]["tap"]["token"] for row in export["log"] if row["kind"] == "Tapped"]
    trail = [row["at"][:19] for row in export["log"] if row["kind"] == "Recalled"]
    return revisions, taps, trail


def history_in_format_1(export):
    revisions = [
        _told(entry["id"], each["saved_at"], each | (each.get("direct") or {}))
        for entry in export["entries"]
        for each in entry["revisions"]
    ]
    trail = [note["made_at"][:19] for note in export.get("trail", ())]
    return revisions, [tap["token"] for tap in export["in_play"]], trail


def _told(id, at, revision):
    ruling = revision["ruling"] or {}
    said = [revision[name] for name in ("figures", "seating", "record", "reason", "dispute")]
    return id, at[:19], said, [ruling.get(name) for name in ("referee", "reason", "figures")]


@pytest.mark.server
@each_release
def test_its_database_opens_whole_and_takes_the_next_hand(release, tmp_path):
    with serving(copy_of(release, tmp_path / "data").parent) as server:
        assert_opens_whole(server, release)
        path = f"/api/tables/{expected(release)['keys'][0]}/hands/next"
        assert call(server, "PUT", path, {"points": [1, -1, 0, 0, 0]})[0] == 201
        # The table's own count, which the migration had to work out.
        ledger = page_at(server, f"/t/{expected(release)['keys'][0]}/")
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


@pytest.mark.server
@needs_postgres
@each_release
def test_its_data_is_migrated_on_postgresql_itself(release, tmp_path):
    env = stored_as(release, tmp_path / "data")

    with serving(tmp_path / "data", **env) as server:
        assert_opens_whole(server, release)


def stored_as(release, data):
    """The environment of a site that has this release's data, on whichever database is tested.

    A restore would migrate it in SQLite first, so PostgreSQL is given its rows as they are.
    """
    if not (env := new_database()):
        copy_of(release, data)
        return env
    path = copy_of(release, data.with_name("old"))
    with closing(sqlite3.connect(path)) as old, psycopg.connect(env["DATABASE_URL"]) as new:
        (last,) = old.execute("SELECT max(name) FROM django_migrations").fetchone()
        command = [sys.executable, PROJECT / "manage.py", "migrate", "calculator", last]
        as_a_host = environment(data, DJANGO_SETTINGS_MODULE="config.settings", **env)
        subprocess.run(command, env=as_a_host, check=True)
        for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if table.startswith("calculator_"):
                _copy_table(table, old, new)
    return env


def _copy_table(table, old, new):
    rows = old.execute(f"SELECT * FROM {table}")
    columns = ", ".join(f'"{column[0]}"' for column in rows.description)
    new.execute("SET TIME ZONE 'UTC'")
    with new.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
    if ("id", "INTEGER") in (x[1:3] for x in old.execute(f"PRAGMA table_info({table})")):
        new.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


@pytest.mark.server
def test_a_programs_retry_is_still_known_after_the_upgrade(tmp_path):
    release = RELEASES[1]
    export = json.loads((release / "export.json").read_bytes())
    (entry,) = (each for each in export["entries"] if each["id"] == "one")
    path = f"/api/tables/{expected(release)['keys'][0]}/hands/one"

    with serving(copy_of(release, tmp_path / "data").parent) as server:
        assert call(server, "PUT", path, entry["revisions"][0]["request"])[0] == 200
        assert call(server, "PUT", path, {"record": {}})[0] == 409
