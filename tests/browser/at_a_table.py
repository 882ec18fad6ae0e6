"""What the tests of a table's pages share."""

import json

from playwright.sync_api import expect

from tests.serving import call, fetch

NAMES = ["老张", "李姐", "王叔", "小陈"]
COMMANDS, NEWS = "**/commands/", "**/news/*"
SAVE, MAIN = "#strip [data-saves]", ".dock .strip .main"
SAVE_UNPRICED, UNDO_HAND = "#unpriced [data-saves]", "#slot button.link"
IS_KEPT = """async ([path, text]) => {
  if (!isSecureContext) return true;
  const [page, last] = await Promise.all([path, "/no-signal/"].map((x) => caches.match(x)));
  if (!page || !last || !navigator.serviceWorker.controller) return false;
  return (await page.text()).includes(text);
}"""


def table(server, variant, players=NAMES, **more):
    opening = {"variant": variant, "players": players, **more}
    return f"/t/{call(server, 'POST', '/api/tables', opening)[1]['key']}/"


def ledger(server, path):
    return call(server, "GET", f"/api/tables/{path.split('/')[2]}")[1]


def news_of(server, path):
    return json.load(fetch(f"{server.url}{path}news/"))


def saved_events(server, path):
    return [tap["token"] for tap in news_of(server, path)["taps"]]


def go_deaf(phone, how=lambda route: route.abort()):
    """No more news reaches it, not even by the request that the server is holding."""
    phone.page.route(NEWS, how)
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def expect_totals(phone, totals):
    """As `Phone.totals`, but it waits for news."""
    shown = "#strip dd:visible, .page:not(:has(#strip dd:visible)) #players .total"
    expect(phone.page.locator(shown)).to_have_text(totals.replace("-", "−").split(), timeout=15_000)


def all_sent(phone):
    expect(phone.page.locator("body.waiting, body.keeping")).to_have_count(0, timeout=15_000)


def open_with_names(phone):
    """From the form for a new table. Gives the ledger's address."""
    phone.tap("text=开桌后再写也行")
    for row, name in enumerate(NAMES):
        phone.find(f"[name=name{row}]").fill(name)
    phone.tap(MAIN, wait=False).page.wait_for_url("**/hand/*")
    return phone.page.url.partition("hand/")[0]


def wait_until_kept(phone, path, text):
    """Where the phone has a service worker, until that has these pages and the page has `text`."""
    for _ in range(150):
        if phone.page.evaluate(IS_KEPT, [path, text]):
            return
        phone.page.wait_for_timeout(100)
    raise TimeoutError(f"{path} was never kept")
