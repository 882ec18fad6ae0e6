"""Phones that start to send something, and then lose the Wi-Fi."""

import asyncio
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from config import bodies
from config.lanes import Lanes
from tests.serving import call, environment, new_table
from tests.table.evening import win


def stalled(server, path, framing):
    phone = socket.create_connection(("127.0.0.1", server.port))
    phone.sendall(f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{framing}\r\n\r\n".encode())
    return phone


@pytest.mark.parametrize("framing", ["Content-Length: 500", "Transfer-Encoding: chunked"])
def test_with_200_of_them_waiting_others_are_served(server, framing):
    with ExitStack() as open_phones:
        phones = [
            open_phones.enter_context(stalled(server, path, framing))
            for path in ("/api/settle", "/audits/") * 100
        ]
        saved = call(server, "PUT", f"{new_table(server)}/hands/a", {"record": win(0)})

        assert saved[0] == 201
        assert call(server, "GET", "/health")[0] == 200
        for phone in phones:  # none has had to be given up on to make room
            with pytest.raises(BlockingIOError):
                phone.recv(1, socket.MSG_DONTWAIT)


def answers_to(messages, path="/api/settle", length=500):
    """The statuses sent, and the bodies that Django was given."""
    sent, given, waiting = [], [], list(messages)

    def django(environ, start_response):
        given.append(environ["wsgi.input"].read())
        start_response("200 OK", [])
        return [b""]

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message.get("status"))

    scope = {"type": "http", "method": "POST", "path": path, "query_string": b""}
    scope |= {"http_version": "1.1", "headers": [(b"content-length", b"%d" % length)]}
    # On a thread of its own, as the browser tests leave a loop running on this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, Lanes(django)(scope, receive, send)).result()
    return list(filter(None, sent)), given


def part(size, more=True):
    return {"type": "http.request", "body": b"x" * size, "more_body": more}


def test_a_body_that_comes_in_parts_reaches_django_whole():
    assert answers_to([part(200), part(300, more=False)]) == ([200], [b"x" * 500])


def test_a_body_that_stops_is_given_up_on(monkeypatch):
    monkeypatch.setattr(bodies, "LONGEST_SILENCE", 0.01)

    assert answers_to([part(200)]) == ([408], [])


@pytest.mark.parametrize("last", [{"type": "http.disconnect"}, part(0, more=False)])
def test_half_a_form_is_never_acted_on(last):
    assert answers_to([part(200), last]) == ([], [])


def test_files_that_wait_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(bodies, "MOST_HELD", 100)

    assert answers_to([part(200), part(300, more=False)], "/audits/") == ([503], [])


ANY_WSGI_SERVER = """
from io import BytesIO
from wsgiref.util import setup_testing_defaults
from config.wsgi import application

body = b'{"variant": "penghu"}'
environ = {"REQUEST_METHOD": "POST", "PATH_INFO": "/api/settle", "CONTENT_LENGTH": str(len(body))}
setup_testing_defaults(environ)
print(b"".join(application(environ | {"wsgi.input": BytesIO(body)}, lambda *_: None)).decode())
"""


@pytest.mark.server
def test_the_wsgi_application_needs_none_of_this(tmp_path):
    env = environment(tmp_path / "data", DJANGO_SETTINGS_MODULE="config.settings")
    done = subprocess.run([sys.executable, "-c", ANY_WSGI_SERVER], env=env, capture_output=True)

    assert json.loads(done.stdout)["totals"] == ["0"] * 4


def test_downloads_that_nobody_reads_hold_no_thread_and_one_that_is_read_is_whole():
    def django(environ, start_response):
        start_response("200 OK", [])
        return (bytes([number]) * 100_000 for number in range(9))

    async def download(lanes, send):
        scope = {"type": "http", "method": "GET", "path": "/c/a/export.json", "query_string": b""}
        await lanes(scope | {"http_version": "1.1", "headers": []}, None, send)

    async def never(message):
        if message.get("more_body"):
            await asyncio.Future()

    async def beside_ten_unread():
        lanes, read = Lanes(django), asyncio.Queue()
        unread = [asyncio.create_task(download(lanes, never)) for _phone in range(10)]
        await asyncio.sleep(0)
        await asyncio.wait_for(download(lanes, read.put), 30)
        assert not any(task.done() for task in unread)
        return b"".join(read.get_nowait().get("body", b"") for _ in range(read.qsize()))

    with ThreadPoolExecutor() as pool:
        content = pool.submit(asyncio.run, beside_ten_unread()).result()

    assert content == b"".join(django({}, lambda *_: None))
