"""Takes the README's screenshots: `python -m tests.browser.screenshots`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.at_a_table import MAIN, SAVE, table
from tests.browser.phone import Phone, add, answer
from tests.serving import call, serving

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
PLAYERS = ["东家", "南家", "西家", "北家"]
ENSHI = (
    "/enshi/?v=1&m=tiles&w=1&by=2&p=6m&t=222m55p3344s7m&x=5p"
    "&e=1.direct_kong.9p&e=1.pizi_kong&e=3.concealed_kong&e=3.pizi_kong"
)
# Each hand's winner, its name, and who discarded.
EVENING = [
    (1, "plain", None),
    (2, "flush", 3),
    (2, "all_pungs", None),
    (0, "seven_pairs", 1),
    (3, "all_pungs", 2),
    (1, "luxury_pairs", None),
]


def an_evening(server):
    path = table(server, "nanxian", PLAYERS)
    for id, (seat, hand, feeder) in enumerate(EVENING):
        win = {"seat": seat, "by": "self_draw" if feeder is None else "discard", "from": feeder}
        record = {"wins": [win | {"declared": [hand]}]}
        call(server, "PUT", f"/api/tables/{path.split('/')[2]}/hands/{id}", {"record": record})
    return path


def each_picture(phone, server):
    path = an_evening(server)
    phone.open(path + "hand/").tap(answer("w", 2), answer("by", "self"), answer("h", "all_pungs"))
    yield "by-name"
    phone.tap(answer("b", 1), SAVE).follow("#to-ledger").follow("#corner button")
    phone.tap("[value=hand_over]").find(".given").wait_for()
    yield "ending"
    phone.follow(MAIN)
    yield "bill"
    phone.open(table(server, "penghu", PLAYERS) + "hand/")
    phone.tap(add("0.kan"), add("3.sao"), add("3.peng"), add("2.kan"), add("1.peng.3"))
    yield "penghu"
    phone.open(ENSHI + "#result")
    yield "settlement"


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone = Phone(browser, server, (360, 600), host="127.0.0.1", device_scale_factor=1.5)
        for name in each_picture(phone, server):
            phone.page.wait_for_timeout(500)
            phone.page.screenshot(path=FOLDER / f"{name}.png")
