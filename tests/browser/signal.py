"""One phone's signal: a relay to the test's server that can lose requests, or their replies."""

import socket
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

GOOD, DEAD, REPLIES_LOST, TUNNEL_DOWN = "good", "dead", "replies lost", "tunnel down"


class Signal(ThreadingHTTPServer):
    """Unlike the browser's own switch, it leaves `navigator.onLine` true and reaches a worker."""

    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.server, self.port, self.open = server, self.server_address[1], set()
        self.state = GOOD
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    @property
    def state(self):
        return self._state

    @state.setter
    def state(self, state):
        """A request that the server is holding is cut off with the rest."""
        self._state = state
        for connection in list(self.open) if state != GOOD else ():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.shutdown()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        state = self.server.state
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if "/news/" in self.path:
            self.server.open.add(self.connection)
        # A phone gives up on a request whose reply never comes, and this one's comes late.
        state = DEAD if state == REPLIES_LOST and "wait=1" in self.path else state
        with suppress(OSError, HTTPException):
            reply = self.ask_the_server(body) if state in (GOOD, REPLIES_LOST) else None
            if state == GOOD:
                self.pass_on(*reply)
            elif state == TUNNEL_DOWN:
                self.send_response_only(404)
                self.end_headers()
            else:
                self.connection.shutdown(socket.SHUT_RDWR)
        self.server.open.discard(self.connection)

    def ask_the_server(self, body):
        connection = HTTPConnection("127.0.0.1", self.server.server.port, timeout=30)
        try:
            connection.request(self.command, self.path, body, dict(self.headers))
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def pass_on(self, response, content):
        self.send_response_only(response.status)
        for name, value in response.getheaders():
            if name.lower() not in ("connection", "transfer-encoding"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_HEAD = do_POST = relay
