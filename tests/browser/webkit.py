"""WebKit, the engine of every iPhone's browser, driven over WebDriver on a screen of its own."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import Request

from tests.browser.phone import BOUNCE
from tests.serving import fetch, free_port

PROGRAMS = ("WebKitWebDriver", "Xvfb")
PATIENCE = 20
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
SHOWN = "[...document.querySelectorAll(arguments[0])].filter((x) => x.getClientRects().length)"
IS_ANSWERED = """document.readyState === "complete" &&
  (!document.querySelector("form[data-live]") || document.body.dataset.status === "current")"""


class Refused(Exception):
    """The driver's answer to a command that failed."""


def send(method, url, body=None):
    data = None if body is None else json.dumps(body).encode()
    try:
        with fetch(Request(url, data, method=method), timeout=PATIENCE) as response:
            return json.load(response)["value"]
    except HTTPError as error:
        raise Refused(error.read().decode()) from None


def eventually(read, wanted):
    deadline = time.monotonic() + PATIENCE
    while (seen := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    assert seen == wanted, f"{seen!r} never became {wanted!r}"


class Window:
    def __init__(self, session, site):
        self.session, self.site = session, site

    def evaluate(self, expression, *arguments):
        script = {"script": f"return {expression}", "args": arguments}
        return send("POST", f"{self.session}/execute/sync", script)

    def expect(self, expression, *arguments):
        eventually(lambda: self.evaluate(f"Boolean({expression})", *arguments), True)

    def open(self, path):
        send("POST", f"{self.session}/url", {"url": self.site + path})
        self.expect(IS_ANSWERED)
        return self

    def click(self, *selectors):
        for selector in selectors:
            self.expect(f"{SHOWN}.length", selector)
            # The driver would scroll only as far as the dock, which then takes the click.
            self.evaluate(f"{SHOWN}[0].scrollIntoView({{block: 'center'}})", selector)
            target = self.evaluate(f"{SHOWN}[0]", selector)[ELEMENT]
            send("POST", f"{self.session}/element/{target}/click", {})
            time.sleep(BOUNCE)  # or a click on the same spot would be half of a double tap
            self.expect(IS_ANSWERED)
        return self

    def expect_text(self, selector, text):
        read = f"{SHOWN}.map((x) => x.innerText).join(' ').replaceAll('−', '-')"
        eventually(lambda: self.evaluate(read, selector), text)


@contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.communicate(timeout=PATIENCE)


@contextmanager
def screen():
    """Xvfb picks a free display, and names it once it is ready."""
    with running(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as xvfb:
        yield f":{int(xvfb.stdout.readline())}"


def is_listening(url):
    try:
        send("GET", f"{url}/status")
    except OSError:
        return False
    return True


@contextmanager
def driver(display, home):
    """Without animations, nothing is still gliding when it is clicked."""
    settings = home / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display, "LANG": "C.UTF-8"}
    port = free_port()
    with running(["WebKitWebDriver", f"--port={port}"], env=env):
        url = f"http://127.0.0.1:{port}"
        eventually(lambda: is_listening(url), True)
        yield url


@contextmanager
def window(site, home):
    with screen() as display, driver(display, home) as url:
        started = send("POST", f"{url}/session", {"capabilities": {}})
        session = f"{url}/session/{started['sessionId']}"
        try:
            send("POST", f"{session}/window/rect", {"width": 390, "height": 844})
            yield Window(session, site)
        finally:
            send("DELETE", session)
