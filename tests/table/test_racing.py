"""A real server, under racing saves and `kill -9`."""

import json
import os
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.error import HTTPError
from urllib.request import Request

from tests.serving import fetch, serving
from tests.table.evening import CAST, win

THREADS = 16


def call(server, method, path, body=None):
    request = Request(server.url + path, body and json.dumps(body).encode(), method=method)
    try:
        with fetch(request, timeout=60) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, None


def new_table(server):
    return (
        "/api/tables/"
        + call(server, "POST", "/api/tables", {"variant": "nanxian", "players": CAST[:4]})[1]["key"]
    )


def test_16_threads_lose_no_hand_and_double_none(server):
    table = new_table(server)

    def play(thread):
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
    ledger = call(server, "GET", table)[1]
    assert len({hand["id"] for hand in ledger["hands"]}) == len(ledger["hands"]) == 171
    assert ledger["totals"] == ["940", "-260", "-339", "-341"]


def test_every_acknowledged_hand_is_there_after_kill_9(tmp_path):
    acknowledged, enough = [], Event()

    def play(thread):
        for number in range(500):
            id = f"{thread}-{number}"
            if call(server, "PUT", f"{table}/hands/{id}", {"record": win(0)})[0] == 201:
                acknowledged.append(id)
            if len(acknowledged) >= 60:
                enough.set()

    with serving(tmp_path / "data") as server, ThreadPoolExecutor(4) as pool:
        table = new_table(server)
        players = [pool.submit(play, thread) for thread in range(4)]
        assert enough.wait(60)
        os.killpg(server.process.pid, signal.SIGKILL)
        assert all(player.exception() for player in players)

    with serving(tmp_path / "data") as server:
        ledger = call(server, "GET", table)[1]
    assert set(acknowledged) <= {hand["id"] for hand in ledger["hands"]}
    assert ledger["totals"][0] == str(6 * len(ledger["hands"]))
