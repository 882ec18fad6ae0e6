"""Phones that wait for news."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from tests.databases import new_database
from tests.serving import call, fetch, serving
from tests.table.evening import win

pytestmark = pytest.mark.server

OPENING = {"variant": "nanxian", "players": ["老张", "李姐"]}


def news(server, key, seen=""):
    with fetch(f"{server.url}/t/{key}/news/?wait=1&seen={seen}", timeout=60) as response:
        return json.load(response)


def test_they_hold_no_thread_and_hear_of_a_save_on_another_server(tmp_path):
    env = new_database()
    with ExitStack() as running, ThreadPoolExecutor(30) as phones:
        one, other = (
            running.enter_context(serving(tmp_path / name, **env))
            for name in ("ab" if env else "aa")
        )
        key = call(one, "POST", "/api/tables", OPENING)[1]["key"]
        mark = news(one, key)["mark"]
        waiting = [phones.submit(news, one, key, mark) for _ in range(30)]
        assert not wait(waiting, timeout=1).done
        assert call(one, "GET", "/health")[0] == 200

        call(other, "PUT", f"/api/tables/{key}/hands/a", {"record": win(0)})

        totals = [["+2", "gain"], ["−2", "loss"]]
        assert [each.result()["totals"] for each in waiting] == [totals] * 30


def test_one_whose_table_is_deleted_is_told_so(server):
    keys = call(server, "POST", "/api/tables", OPENING)[1]
    with ThreadPoolExecutor() as phones:
        waiting = phones.submit(news, server, keys["key"], news(server, keys["key"])["mark"])
        assert not wait([waiting], timeout=0.5).done

        fetch(Request(f"{server.url}/api/tables/{keys['owner_key']}", method="DELETE")).close()

        assert isinstance(gone := waiting.exception(), HTTPError)
        assert gone.code == 404
        assert gone.headers["Suanhu"] == "1"
