"""From a thumb's tap to its figures, and to an open table, in Chromium as slow as an old phone."""

import os
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median, quantiles
from time import time

from playwright.sync_api import Browser, Page, Request, sync_playwright

from benchmarks.client import HOST, Server
from benchmarks.figures import Figure

CPU_SLOWED, ROUND_TRIP = 4, 150  # times; milliseconds
TAPS = 20  # on each hand
OPENINGS = 7

# A settled hand, and two answers that are tapped in turn. Each changes the figures.
HANDS = {
    "/nanxian/?v=1&w=1&by=self&h=flush&b=3&e=0.concealed_kong": (("b", "1"), ("b", "2")),
    "/enshi/?v=1&w=1&by=2&h=flush&soft=0&e=3.pizi_kong": (("soft", "1"), ("soft", "0")),
    "/penghu/?v=1&d=0&w=1&by=stock&h=plain&e=2.kan&e=1.peng.0": (("h", "peng_win"), ("h", "plain")),
}

# The clock starts as the finger lifts, and stops once a frame with the new figures is drawn.
_START_THE_CLOCK = """() => {
  const strip = document.getElementById("strip");
  const before = strip.innerText;
  const isFaded = () => getComputedStyle(strip).opacity !== "1";
  window.timed = new Promise((done) => {
    let lifted;
    addEventListener("pointerup", (event) => (lifted = event.timeStamp), { once: true });
    new MutationObserver((_, observer) => {
      observer.disconnect();
      const stop = () => done(performance.now() - lifted);
      requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
    }).observe(strip, { childList: true });
  }).then((time) => (strip.innerText !== before && !isFaded() ? time : null));
}"""

# A thumb taps the winner in the first frame that has the cards. The clock stops once a frame with
# the next question has been drawn.
_ANSWER_THE_FIRST_QUESTION = """(function look() {
  const [winner, next] = ["w-1", "ask-by"].map((id) => document.getElementById(id));
  if (document.readyState !== "loading" && !location.pathname.endsWith("/hand/")) return;
  if (next && !winner.checked) winner.click();
  if (!next || next.closest("[data-when]:not(.on)")) return requestAnimationFrame(look);
  scheduler.postTask(() => console.log(String(Date.now())), { priority: "user-blocking" });
})()"""


def _slow_down(page: Page) -> None:
    session = page.context.new_cdp_session(page)
    network = {"offline": False, "latency": ROUND_TRIP}
    network |= {"downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", network)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})


def _tap(page: Page, name: str, value: str) -> float:
    answer = page.locator(f'input[name="{name}"][value="{value}"]')
    answer.evaluate("answer => answer.scrollIntoView({block: 'center', behavior: 'instant'})")
    page.wait_for_timeout(400)
    box = answer.bounding_box()
    assert box
    page.evaluate(_START_THE_CLOCK)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    taken: float | None = page.evaluate("timed")
    assert taken, "the figures did not change, or are still faded"
    return taken


def _phone(browser: Browser) -> Page:
    """With nothing in its cache."""
    page = browser.new_page(viewport={"width": 360, "height": 560}, has_touch=True, is_mobile=True)
    page.add_init_script(_ANSWER_THE_FIRST_QUESTION)
    _slow_down(page)
    return page


def _until_answered(page: Page, begin: Callable[[], object]) -> tuple[float, int]:
    """Milliseconds, and requests."""
    requests: list[Request] = []
    page.on("request", lambda request: requests.append(request))
    start = time()
    with page.expect_console_message(lambda message: message.text.isdigit()) as answered:
        begin()
    page.wait_for_selector("html.started", state="attached")
    page.wait_for_timeout(500)
    return int(answered.value.text) - start * 1000, len(requests)


def _openings(browser: Browser, site: str) -> Iterator[Figure]:
    opened, invited = [], []
    for _ in range(OPENINGS):
        host, guest = _phone(browser), _phone(browser)
        host.goto(site, wait_until="networkidle")
        box = host.locator("[value=nanxian]").bounding_box()
        assert box
        opened.append(
            _until_answered(host, partial(host.touchscreen.tap, box["x"] + 9, box["y"] + 9))
        )
        link = host.url.partition("hand/")[0]
        host.close()
        invited.append(_until_answered(guest, partial(guest.goto, link, wait_until="commit")))
        guest.close()
    for work, runs in (
        ("From 开一桌", opened),
        ("From a scoring link, on a first visit,", invited),
    ):
        times = [each for each, _requests in runs]
        detail = f"median of {len(runs)}; the slowest {max(times):.0f} ms"
        yield Figure(
            f"{work} to an answered first question", median(times), "ms", 1200, detail=detail
        )
        yield Figure("Its requests", max(requests for _time, requests in runs), "", 15)


def _taps(browser: Browser, site: str) -> Figure:
    page, times = _phone(browser), []
    for path, answers in HANDS.items():
        page.goto(site + path)
        times += [_tap(page, *answers[count % 2]) for count in range(TAPS)]
    page.close()
    work = "From a tap to its figures on a slow phone"
    detail = f"{len(times)} taps; p90 {quantiles(times, n=10)[8]:.0f} ms"
    return Figure(work, median(times), "ms", 250, detail=detail)


def measure(server: Server) -> Iterator[Figure]:
    chromium = os.environ.get("SUANHU_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        site = f"http://{HOST}:{server.port}"
        yield _taps(browser, site)
        yield from _openings(browser, site)
