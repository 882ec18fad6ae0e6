"""From a thumb's tap to its figures on the screen, in Chromium as slow as an old phone."""

import os
import shutil
from collections.abc import Iterator
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from benchmarks.client import HOST, Server
from benchmarks.figures import Figure

CPU_SLOWED, ROUND_TRIP = 4, 150  # times; milliseconds
TAPS = 20  # on each hand

# A settled hand, and two answers that are tapped in turn. Each changes the figures.
HANDS = {
    "/nanxian/?v=1&w=1&by=2&h=flush&e=0.concealed_kong": (("by", "self"), ("by", "2")),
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
    page.wait_for_timeout(300)
    box = answer.bounding_box()
    assert box
    page.evaluate(_START_THE_CLOCK)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    time: float | None = page.evaluate("timed")
    assert time, "the figures did not change, or are still faded"
    return time


def measure(server: Server) -> Iterator[Figure]:
    chromium, times = os.environ.get("SUANHU_CHROMIUM") or shutil.which("chromium"), []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        page = browser.new_page(
            viewport={"width": 360, "height": 560}, has_touch=True, is_mobile=True
        )
        _slow_down(page)
        for path, answers in HANDS.items():
            page.goto(f"http://{HOST}:{server.port}{path}")
            times += [_tap(page, *answers[count % 2]) for count in range(TAPS)]
    detail = f"{len(times)} taps; p90 {quantiles(times, n=10)[8]:.0f} ms"
    yield Figure(
        "From a tap to its figures on a slow phone", median(times), "ms", 300, detail=detail
    )
