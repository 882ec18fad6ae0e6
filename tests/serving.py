"""Running the `suanhu` command as a user would."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

SUANHU = Path(sys.executable).with_name("suanhu")
fetch = build_opener(ProxyHandler({})).open


@dataclass
class Server:
    port: int
    data: Path
    log: Path
    process: subprocess.Popen | None = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


def suanhu(*args, stdin=b"", **env):
    command = [SUANHU, *map(str, args)]
    return subprocess.run(
        command, input=stdin, capture_output=True, env=os.environ | env, timeout=60
    )


def environment(data, **more):
    inherited = {name: x for name, x in os.environ.items() if name != "DJANGO_ALLOW_ASYNC_UNSAFE"}
    return inherited | {"SUANHU_DATA_DIR": str(data), **more}


def call(server, method, path, body=None):
    request = Request(server.url + path, body and json.dumps(body).encode(), method=method)
    try:
        with fetch(request, timeout=60) as response:
            return response.status, json.load(response)
    except HTTPError as error:
        return error.code, None


def new_table(server):
    """Its path in the API."""
    opening = {"variant": "nanxian", "players": ["老张", "李姐", "王叔", "小陈"]}
    return f"/api/tables/{call(server, 'POST', '/api/tables', opening)[1]['key']}"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(data, command=(SUANHU,), arguments=(), **env):
    port = free_port()
    server = Server(port, data, data.with_name(f"serve-{port}.log"))
    with server.log.open("wb") as log:
        process = subprocess.Popen(
            [*command, "serve", "--port", str(server.port), *arguments],
            env=environment(data, **env),
            cwd=data.parent,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    server.process = process
    try:
        _wait_for(server, process)
        yield server
    finally:
        process.terminate()
        process.wait(timeout=20)


def _wait_for(server, process):
    for _ in range(600):
        try:
            return fetch(f"{server.url}/health", timeout=10).close()
        except OSError:
            assert process.poll() is None, server.log.read_text("utf-8")
            time.sleep(0.1)
    raise TimeoutError("the server never answered")


def simulating(folder, code):
    """The environment in which every Python process first runs `code`, to be another platform."""
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": str(folder)}


def post_file(server, path, name, content):
    """The status, the address and the text that it leads to."""
    head = f'--x1x\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x1x", "Origin": server.url}
    headers |= {"Cookie": f"csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
    request = Request(server.url + path, head.encode() + content + b"\r\n--x1x--\r\n", headers)
    try:
        response = fetch(request, timeout=120)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.url, response.read().decode()


def wait_until(done):
    for _ in range(1200):
        if result := done():
            return result
        time.sleep(0.05)
    raise TimeoutError
