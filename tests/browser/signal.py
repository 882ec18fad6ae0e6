"""One phone's signal: a relay to the test's server that can lose requests, or their replies."""

import socket
from contextlib import suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

GOOD, DEAD, REPLIES_LOST = "good", "dead", "replies lost"


class Signal(ThreadingHTTPServer):
    """Unlike the browser's own switch, it leaves `navigator.onLine` true and reaches a worker."""

    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.server, self.port, self.state = server, self.server_address[1], GOOD
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        state = self.server.state
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(OSError):
            reply = None if state == DEAD else self.ask_the_server(body)
            if state == GOOD:
                self.pass_on(*reply)
            else:
                self.connection.shutdown(socket.SHUT_RDWR)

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
