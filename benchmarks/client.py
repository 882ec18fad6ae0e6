"""A server to measure, and the lightest client that will do, as the two share the cores."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

HOST = "127.0.0.1"
HTMX = "HX-Request: true\r\nAccept-Encoding: gzip\r\n"
FORM = "Content-Type: application/x-www-form-urlencoded\r\n"
_SERVE = "from config.server import serve; import sys; serve('127.0.0.1', int(sys.argv[1]), 'en')"


class Server(NamedTuple):
    port: int
    pid: int
    data: Path


class Reply(NamedTuple):
    status: int
    body: bytes
    seconds: float
    head: bytes = b""  # in lower case

    @property
    def location(self) -> str:
        return self.head.partition(b"\r\nlocation:")[2].split()[0].decode()


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    with socket.create_server((HOST, 0)) as listener:
        port = listener.getsockname()[1]
    env = os.environ | {
        "SUANHU_DATA_DIR": str(folder),
        "SUANHU_TABLES_A_DAY": "100000",  # all its phones have one address
        "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
    }
    command = [sys.executable, "-c", _SERVE, str(port)]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            while not _answers(port):
                assert process.poll() is None, "the server did not start"
                time.sleep(0.2)
            yield Server(port, process.pid, folder)
        finally:
            process.terminate()


def _answers(port: int) -> bool:
    async def health() -> bool:
        async with Phone(port) as phone:
            return (await phone.ask("GET", "/health")).status == 200

    try:
        return asyncio.run(health())
    except OSError:
        return False


class Phone:
    """One connection, kept open."""

    def __init__(self, port: int) -> None:
        self.port = port

    async def __aenter__(self) -> "Phone":
        self.reader, self.writer = await asyncio.open_connection(HOST, self.port)
        return self

    async def __aexit__(self, *error: object) -> None:
        self.writer.close()

    async def ask(self, method: str, path: str, headers: str = "", body: bytes = b"") -> Reply:
        start = time.perf_counter()
        head = f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\n{headers}"
        head += f"Content-Length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)
        reply = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = reply.partition(b"content-length:")[2].split(maxsplit=1)[:1]
        content = await self.reader.readexactly(int(length[0]) if length else 0)
        return Reply(int(reply[9:12]), content, time.perf_counter() - start, reply)

    async def send(self, method: str, path: str, data: object) -> Any:
        reply = await self.ask(method, path, body=json.dumps(data).encode())
        assert reply.status == 201, reply
        return json.loads(reply.body)

    async def upload(self, path: str, name: str, content: bytes) -> str:
        """Where it leads."""
        token = "a" * 32
        headers = "Content-Type: multipart/form-data; boundary=x1x\r\n"
        headers += f"Cookie: csrftoken={token}\r\nX-CSRFToken: {token}\r\n"
        head = f'--x1x\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        reply = await self.ask("POST", path, headers, head.encode() + content + b"\r\n--x1x--\r\n")
        assert reply.status == 302, reply.status
        return reply.location
