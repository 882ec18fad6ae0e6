"""A player's phone: it taps only what is in sight, and counts its taps and scrolls."""

import math
import time
from contextlib import suppress

from playwright.sync_api import Error, expect

# Plain http under this name is as insecure a context as a club's Wi-Fi.
HOST = "club.test"
# Under this one it is a secure context, and has a service worker.
SECURE_HOST = "club.localhost"
CENTRE_IF_IN_SIGHT = """target => {
  const box = target.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const reached = (y) => target.contains(document.elementFromPoint(x, y));
  return reached(y - box.height / 4) && reached(y + box.height / 4) ? [x, y] : null;
}"""


# What a player would tap first, to bring an answer out: an opener, a folded line, or its stand-in.
WAY_TO = """selector => {
  const inSight = (x) => x?.checkVisibility();
  const targets = [...document.querySelectorAll(selector)];
  if (targets.some(inSight)) return null;
  for (const target of targets) {
    const standIn = target.id && document.querySelector(`[data-picks="${target.id}"]`);
    const picker = (standIn || target).closest(".picker[hidden]");
    if (picker) return { first: `[data-asks="${picker.id}"]` };
    if (standIn) return { instead: `[data-picks="${target.id}"]` };
    if (target.name === "by" && inSight(document.querySelector("[data-unfold]"))) {
      return { first: "[data-unfold]" };
    }
  }
}"""
BOUNCE, FINGERTIP = 0.38, 26  # a little more than in static/js/web/double_taps.js

NO_BIRD = 'input[name="b"][value="none"]'
LAST_STEP, UNDO = ".last-step .told", "[data-undo-step]"


def answer(name, value):
    return f'input[name="{name}"][value="{value}"]'


def keys(tiles):
    return [f'[data-key="{tile}"]' for tile in tiles.split()]


def add(event):
    return f'[data-add="{event}"]'


class Phone:
    def __init__(self, browser, server, size, language="zh-hans", host=HOST, **options):
        self.url = f"http://{host}:{server.port}"
        self.taps, self.troubles, self.expects_errors = 0, [], False
        self._last_tap = (0, (0, 0))
        self.scripted = options.get("java_script_enabled", True)
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"reduced_motion": "reduce", **options}
        context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=True, **options)
        context.add_cookies([{"name": "django_language", "value": language, "url": self.url}])
        context.set_default_timeout(15_000)
        self.page = context.new_page()
        self.page.on("pageerror", self._failed)
        self.page.on("console", self._heard)
        self.page.on("request", self._asked)

    def _failed(self, error):
        self.troubles.append(error.stack)

    def _heard(self, message):
        if message.type == "error" and not self.expects_errors:
            self.troubles.append(message.text)

    def _asked(self, request):
        if not request.url.startswith((self.url, "data:")):
            self.troubles.append(request.url)

    def open(self, path, from_a_chat=False):
        """As from another of our pages, unless the link has come from a chat."""
        address = path if path.startswith("http") else self.url + path
        self.page.goto(address, referer=None if from_a_chat else self.url + "/")
        self.taps = 0
        return self.started()

    def put_away(self):
        """Chromium may never finish closing a page that is loading, so each is emptied first."""
        context = self.page.context
        self.page.remove_listener("pageerror", self._failed)  # a test's own script may fail there
        for page in context.pages:
            while page.url != "about:blank" and not page.is_closed():
                with suppress(Error):  # the page's own navigation came first
                    page.goto("about:blank", timeout=2_000)
        context.close()

    def started(self):
        if self.scripted:
            self.page.wait_for_selector("html.started", state="attached")
        return self

    def find(self, selector):
        return self.page.locator(selector).filter(visible=True)

    def centre(self, selector):
        target = self.find(selector).first
        if not (point := target.evaluate(CENTRE_IF_IN_SIGHT)):
            self.taps += 1  # a scroll counts as a tap
            target.evaluate(
                "target => target.scrollIntoView({block: 'start', behavior: 'instant'})"
            )
            point = target.evaluate(CENTRE_IF_IN_SIGHT)
        assert point, f"{selector} cannot be reached"
        return point

    def tap(self, *selectors, wait=True):
        for selector in selectors:
            self.touch(self.centre(self._brought_out(selector)), "data-key" in selector)
            if wait:
                self.wait()
        return self

    def _brought_out(self, selector):
        way = selector.startswith(("input[", "[data-add")) and self.scripted
        way = (way and self.page.evaluate(WAY_TO, selector)) or {}
        if "first" in way:
            self.tap(way["first"], wait=False)
            return self._brought_out(selector)
        return way.get("instead", selector)

    def touch(self, point, repeats=False):
        """A player who means a second tap in one place does not make it in the same instant."""
        at, place = self._last_tap
        if math.dist(point, place) < FINGERTIP and not repeats:
            self.page.wait_for_timeout(max(0, at + BOUNCE - time.monotonic()) * 1000)
        self.page.touchscreen.tap(*point)
        self._last_tap, self.taps = (time.monotonic(), point), self.taps + 1

    def follow(self, selector):
        with self.page.expect_navigation():
            self.tap(selector, wait=False)
        return self.started()

    def reply(self, button):
        """To the server's question, once there has been time to notice it."""
        self.find(f"#question {button}").wait_for()
        self.page.wait_for_timeout(550)
        return self.tap(f"#question {button}", wait=False)

    def confirm(self):
        """Accepts a question about a form, which then leads to another page."""
        with self.page.expect_navigation():
            return self.reply("#accept")

    def wait(self):
        """For the server's answer, and for any scrolling that follows it."""
        if self.scripted and self.page.locator("form[data-live]").count():
            self.expect_status("current")
            self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def expect_status(self, status):
        expect(self.page.locator("body")).to_have_attribute("data-status", status, timeout=15_000)

    @property
    def totals(self):
        """The hand's, at the foot. Where there is no hand, the evening's."""
        if not self.find("#strip .totals").count():
            return self.evening
        assert self.find("#strip .totals").evaluate(
            "x => x.getBoundingClientRect().bottom <= innerHeight"
        )
        return " ".join(self.find("#strip dd").all_inner_texts()).replace("−", "-")

    @property
    def evening(self):
        totals = self.page.locator("#players .total").all_text_contents()
        return " ".join(map(str.strip, totals)).replace("−", "-")

    def text(self, selector):
        return " ".join(" ".join(self.find(selector).all_inner_texts()).split())

    def value(self, name):
        return self.page.locator(f'input[name="{name}"]').input_value()

    def network(self, latency=0):
        session = self.page.context.new_cdp_session(self.page)
        session.send("Network.enable")
        speed = {"downloadThroughput": -1, "uploadThroughput": -1}
        session.send(
            "Network.emulateNetworkConditions", {"offline": False, "latency": latency, **speed}
        )
        return session
