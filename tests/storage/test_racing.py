"""A real server, under racing saves and `kill -9`."""

import os
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from tests.databases import new_database
from tests.serving import call, new_table, serving
from tests.table.evening import win

pytestmark = pytest.mark.server

THREADS = 16


@pytest.fixture
def servers(tmp_path):
    """Two that start together. On PostgreSQL they share nothing else but the secret key."""
    env = new_database()
    folders = [tmp_path / name for name in ("ab" if env else "aa")]
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        yield list(pool.map(lambda data: running.enter_context(serving(data, **env)), folders))
    assert not env or not list(tmp_path.glob("*/*sqlite*")) + list(tmp_path.glob("*/secret-key"))


def test_16_threads_on_two_servers_lose_no_hand_and_double_none(servers):
    table = new_table(servers[0])

    def play(thread):
        server = servers[thread % 2]
        for number in range(10):
            yield (
                "own",
                call(server, "PUT", f"{table}/hands/own-{thread}-{number}", {"record": win(0)})[0],
            )
            yield (
                "shared",
                call(server, "PUT", f"{table}/hands/shared-{number}", {"record": win(1)})[0],
            )
        yield (
            "fought",
            call(
                server,
                "PUT",
                f"{table}/hands/fought",
                {"points": [0, 0, 1, -1], "note": str(thread)},
            )[0],
        )

    with ThreadPoolExecutor(THREADS) as pool:
        replies = Counter(
            x for some in pool.map(lambda n: list(play(n)), range(THREADS)) for x in some
        )

    assert replies == {
        ("own", 201): 160,
        ("shared", 201): 10,
        ("shared", 200): 150,
        ("fought", 201): 1,
        ("fought", 409): 15,
    }
    ledger = call(servers[1], "GET", table)[1]
    assert len({hand["id"] for hand in ledger["hands"]}) == len(ledger["hands"]) == 171
    assert ledger["totals"] == ["940", "-260", "-339", "-341"]


def test_every_acknowledged_hand_is_there_after_kill_9(tmp_path):
    acknowledged, enough, env = [], Event(), new_database()

    def play(thread):
        for number in range(500):
            id = f"{thread}-{number}"
            if call(server, "PUT", f"{table}/hands/{id}", {"record": win(0)})[0] == 201:
                acknowledged.append(id)
            if len(acknowledged) >= 60:
                enough.set()

    with serving(tmp_path / "data", **env) as server, ThreadPoolExecutor(4) as pool:
        table = new_table(server)
        players = [pool.submit(play, thread) for thread in range(4)]
        assert enough.wait(60)
        os.killpg(server.process.pid, signal.SIGKILL)
        assert all(player.exception() for player in players)

    with serving(tmp_path / "data", **env) as server:
        ledger = call(server, "GET", table)[1]
    assert set(acknowledged) <= {hand["id"] for hand in ledger["hands"]}
    assert ledger["totals"][0] == str(6 * len(ledger["hands"]))


def test_groups_that_open_one_of_a_clubs_tables_at_once_get_one_evening(tmp_path):
    founding = {"name": "沿河", "variant": "nanxian", "tables": 2}
    with serving(tmp_path / "data", **new_database()) as server, ThreadPoolExecutor(8) as pool:
        club = f"/api/clubs/{call(server, 'POST', '/api/clubs', founding)[1]['key']}"

        def open_and_play(group):
            opening = {"number": group % 2 + 1, "players": ["老张", f"客人{group}"]}
            status, keys = call(server, "POST", f"{club}/tables", opening)
            for hand in range(10) if keys else ():
                call(server, "PUT", f"/api/tables/{keys['key']}/hands/{hand}", {"record": win(0)})
            return status

        assert sorted(pool.map(open_and_play, range(8))) == [201] * 2 + [409] * 6
        after = call(server, "GET", club)[1]

    assert len(after["members"]) == 3
    assert after["standings"][0] == {"name": "老张", "total": "40", "hands": 20, "wins": 20}
