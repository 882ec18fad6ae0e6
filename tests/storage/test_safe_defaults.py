"""What a host who does nothing is given."""

import os
import socket
import sqlite3
import time
from contextlib import closing
from urllib.error import HTTPError

import pytest

from tests.databases import new_database
from tests.serving import call, fetch, free_port, new_table, serving, simulating, wait_until
from tests.storage.test_backups import from_a_later_version, run
from tests.storage.test_released import RELEASES, assert_opens_whole, copy_of

pytestmark = pytest.mark.server

FORMAT_2 = RELEASES[1]
OFTEN = """
import time
sleep = time.sleep
time.sleep = lambda seconds: sleep(0.2 if seconds == 30 * 60 else seconds)
"""


def automatic(data):
    return sorted(data.glob("backups/automatic-*.sqlite3"))


def age(path, days):
    os.utime(path, (time.time() - days * 86400,) * 2)


def test_a_running_server_backs_up_each_day_and_deletes_only_its_own_oldest(tmp_path):
    env = new_database() | simulating(tmp_path, OFTEN) | {"SUANHU_BACKUPS_KEPT": "2"}
    with serving(data := tmp_path / "data", **env) as server:
        table, made = new_table(server), automatic(data)
        run("backup", own := data / "backups/automatic-mine.db", data=data, **env)
        age(own, 99)
        for days in (2, 1):
            age(made[-1], days)
            made.extend(wait_until(lambda: set(automatic(data)) - set(made)))
        wait_until(lambda: not made[0].exists())

    assert sorted(data.glob("backups/*")) == [*made[1:], own]
    with closing(sqlite3.connect(made[-1])) as latest:
        assert latest.execute("SELECT key FROM calculator_table").fetchall() == [(table[-32:],)]


def test_with_its_database_gone_a_server_stops_and_says_how_to_go_on(tmp_path):
    with serving(data := copy_of(FORMAT_2, tmp_path / "data").parent):
        (backup,) = automatic(data)
    assert run("restore", backup, data=data)[0] == 0  # which leaves a later file, of unwanted data
    for file in data.glob("suanhu.sqlite3*"):
        file.unlink()

    for _start in range(2):
        status, said = run("serve", "--port", free_port(), data=data)
        assert status == 1
        assert f'suanhu restore "{backup}"' in said
    with serving(data, arguments=["--afresh"]) as server:
        assert new_table(server)
        (kept,) = data.glob("backups/before-afresh-*")
        assert run("restore", kept, data=data)[0] == 0
        assert_opens_whole(server, FORMAT_2)


def test_a_start_on_a_port_in_use_leaves_the_data_as_it_is(tmp_path):
    live = copy_of(FORMAT_2, tmp_path / "data")
    before = live.read_bytes()

    with socket.create_server(("127.0.0.1", 0)) as in_use:
        status, said = run("serve", "--port", in_use.getsockname()[1], data=live.parent)

    assert status == 1
    assert live.read_bytes() == before
    assert "Cannot listen" in said


def test_a_server_whose_data_a_later_one_has_migrated_says_so(tmp_path):
    with serving(tmp_path / "data") as server:
        assert call(server, "GET", "/health")[0] == 200
        from_a_later_version(server.data / "suanhu.sqlite3")

        with pytest.raises(HTTPError, match="503") as raised:
            fetch(f"{server.url}/health")
        assert b"later version" in raised.value.read()


def test_a_restore_that_fails_leaves_lost_data_still_missed(tmp_path):
    backup = copy_of(FORMAT_2, tmp_path / "elsewhere")
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("UPDATE calculator_wallcode SET number = 'x' || id")
    (tmp_path / "data/static").mkdir(parents=True)

    assert run("restore", backup, data=tmp_path / "data")[0] == 1
    assert "is gone" in run("serve", "--port", free_port(), data=tmp_path / "data")[1]
