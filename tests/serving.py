"""Running the `suanhu` command as a user would."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(data, command=SUANHU):
    server = Server(free_port(), data, data.with_name("serve.log"))
    with server.log.open("wb") as log:
        process = subprocess.Popen(
            [command, "serve", "--port", str(server.port)],
            env=os.environ | {"SUANHU_DATA_DIR": str(data)},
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
            return fetch(server.url, timeout=10).close()
        except OSError:
            assert process.poll() is None, server.log.read_text("utf-8")
            time.sleep(0.1)
    raise TimeoutError("the server never answered")
