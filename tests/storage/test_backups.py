import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from threading import Event

import pytest

from tests.catalogue import PROJECT
from tests.databases import needs_postgres, new_database
from tests.serving import call, free_port, new_table, serving, suanhu
from tests.storage.test_released import FIRST, assert_opens_whole, copy_of
from tests.table.evening import win

pytestmark = pytest.mark.server


def run(*args, data, **env):
    done = suanhu(*args, "--lang", "en", SUANHU_DATA_DIR=str(data), **env)
    return done.returncode, (done.stdout + done.stderr).decode()


def test_a_backup_made_while_serving_is_one_moment_and_restores_elsewhere(tmp_path):
    old, new, backup, stop = new_database(), new_database(), tmp_path / "backup", Event()

    def keep_saving():
        for number in count():
            assert call(server, "PUT", f"{table}/hands/{number}", {"record": win(0)})[0] == 201
            if stop.wait(0.02):
                return

    with serving(tmp_path / "old", **old) as server, ThreadPoolExecutor() as pool:
        table = new_table(server)
        saving = pool.submit(keep_saving)
        status, _ = run("backup", backup, data=tmp_path / "old", **old)
        stop.set()
        saving.result()
        at_the_end = call(server, "GET", table)[1]["hands"]

    assert status == 0
    assert run("restore", backup, data=tmp_path / "new", **new)[0] == 0
    with serving(tmp_path / "new", **new) as server:
        hands = call(server, "GET", table)[1]["hands"]
        assert call(server, "PUT", f"{table}/hands/next", {"record": win(0)})[0] == 201
    assert hands
    assert hands == at_the_end[: len(hands)]
    with closing(sqlite3.connect(backup)) as copy:
        ((state,),) = copy.execute("SELECT stored_state FROM calculator_table")
    assert json.loads(state)["totals"]["0"] == str(6 * len(hands))


def test_restoring_brings_everything_back_and_keeps_what_it_replaces(tmp_path):
    env, data = new_database(), tmp_path / "data"
    with serving(data, **env) as server:
        replaced = new_table(server)

        assert run("restore", copy_of(FIRST, tmp_path / "first"), data=data, **env)[0] == 0
        assert_opens_whole(server, FIRST)
        assert call(server, "GET", replaced)[0] == 404

        (kept,) = data.glob("backups/before-restore-*")
        assert run("restore", kept, data=data, **env)[0] == 0
        assert call(server, "GET", replaced)[0] == 200


def test_a_club_is_in_a_backup(tmp_path):
    old, new, backup = new_database(), new_database(), tmp_path / "backup"
    with serving(tmp_path / "old", **old) as server:
        founding = {"name": "沿河", "variant": "nanxian", "tables": 1}
        club = f"/api/clubs/{call(server, 'POST', '/api/clubs', founding)[1]['key']}"
        key = call(server, "POST", f"{club}/tables", {"number": 1, "players": ["甲", "乙"]})[1][
            "key"
        ]
        call(server, "PUT", f"/api/tables/{key}/hands/a", {"record": win(0)})
        run("backup", backup, data=tmp_path / "old", **old)

    run("restore", backup, data=tmp_path / "new", **new)
    with serving(tmp_path / "new", **new) as server:
        call(server, "PUT", f"/api/tables/{key}/hands/b", {"record": win(0)})
        assert call(server, "GET", club)[1]["standings"][0]["total"] == "4"


def from_a_later_version(path):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (99, 'calculator', '9999_later', '2030-01-01')"
        )


@pytest.mark.parametrize(
    ("spoil", "text"),
    [
        (lambda path: path.unlink(), "no backup"),
        (lambda path: path.write_text("张三,李四"), "no backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "no backup"),
        (from_a_later_version, "later version"),
    ],
)
def test_a_bad_backup_changes_nothing(tmp_path, spoil, text):
    live, backup = copy_of(FIRST, tmp_path / "data"), copy_of(FIRST, tmp_path / "elsewhere")
    before = live.read_bytes()
    spoil(backup)

    status, said = run("restore", backup, data=live.parent)

    assert status == 1
    assert live.read_bytes() == before
    assert text in said


@pytest.mark.parametrize(
    "spoil", [lambda path: path.write_bytes(b"x" * 9000), from_a_later_version]
)
def test_restoring_replaces_a_database_that_cannot_be_opened(tmp_path, spoil):
    live, backup = copy_of(FIRST, tmp_path / "data"), copy_of(FIRST, tmp_path / "elsewhere")
    spoil(live)

    assert run("serve", "--port", free_port(), data=live.parent)[0] == 1
    assert run("restore", backup, data=live.parent)[0] == 0
    assert list(live.parent.glob("backups/before-restore-*"))
    with serving(live.parent) as server:
        assert_opens_whole(server, FIRST)


def test_a_backup_never_overwrites_and_never_saves_nothing(tmp_path):
    live = copy_of(FIRST, tmp_path / "data")

    assert "already there" in run("backup", live, data=live.parent)[1]
    assert "Cannot write" in run("backup", tmp_path / "nowhere/x", data=live.parent)[1]
    assert "nothing to back up" in run("backup", data=tmp_path / "empty")[1]


LATER_MIGRATION = """from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("calculator", "{last}")]
    operations = [migrations.RunSQL("CREATE TABLE upgraded (id integer)")]
"""


def tables_in(path):
    with closing(sqlite3.connect(path)) as database:
        return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def test_an_upgrade_backs_sqlite_up_before_it_migrates(tmp_path):
    live, later = copy_of(FIRST, tmp_path / "data"), tmp_path / "later"
    for folder in ("calculator", "config", "rules", "static", "templates"):
        shutil.copytree(PROJECT / folder, later / folder)
    migrations = later / "calculator/migrations"
    last = max(migrations.glob("0*.py")).stem
    (migrations / "9999_later.py").write_text(LATER_MIGRATION.format(last=last))

    for _ in range(2):
        with serving(live.parent, PYTHONPATH=str(later)) as server:
            assert_opens_whole(server, FIRST)

    (kept,) = live.parent.glob("backups/before-upgrade-*")
    assert "upgraded" in tables_in(live) - tables_in(kept)
    assert "calculator_table" in tables_in(kept)


@needs_postgres
def test_moving_to_postgresql_by_a_backup(tmp_path):
    """As in docs/hosting.md."""
    live, postgres, backup = copy_of(FIRST, tmp_path / "data"), new_database(), tmp_path / "all"

    assert run("backup", backup, data=live.parent)[0] == 0
    assert run("restore", backup, data=live.parent, **postgres)[0] == 0

    with serving(tmp_path / "new", **postgres) as server:
        assert_opens_whole(server, FIRST)
        assert new_table(server)
