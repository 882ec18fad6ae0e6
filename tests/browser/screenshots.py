"""Takes the README's screenshots: `python -m tests.browser.screenshots`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.serving import serving

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"
ENSHI = (
    "/enshi/?v=1&m=tiles&w=1&by=2&p=6m&t=222m55p3344s7m"
    "&e=1.direct_kong.9p&e=1.pizi_kong&e=3.concealed_kong&e=3.pizi_kong"
)
PAGES = {
    "by-name": "/nanxian/?v=1&w=1&by=2&h=all_pungs&h=flush&b=2&e=0.concealed_kong&e=1.added_kong",
    "by-tiles": ENSHI,
    "settlement": f"{ENSHI}&x=5p#result",
    "penghu": "/penghu/?v=1&d=0&k=1&e=0.kan&e=1.peng.7d&e=0.sao&e=1.sao&e=2.peng.5d-pao"
    "&e=3.chi.270x&e=0.peng.2.0d",
}
# Each hand's winner, its name, and who discarded.
EVENING = [
    (1, "plain", None),
    (2, "flush", 3),
    (2, "all_pungs", None),
    (0, "seven_pairs", 1),
    (0, "all_pungs", None),
    (3, "all_pungs", 2),
]


def an_evening(api, url):
    opening = {"variant": "nanxian", "players": ["东家", "南家", "西家", "北家"]}
    key = api.post(f"{url}/api/tables", data=opening).json()["key"]
    for id, (seat, hand, feeder) in enumerate(EVENING):
        win = {"seat": seat, "by": "self_draw" if feeder is None else "discard", "from": feeder}
        api.put(
            f"{url}/api/tables/{key}/hands/{id}",
            data={"record": {"wins": [win | {"declared": [hand]}]}},
        )
    return f"/t/{key}/"


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844}, device_scale_factor=1.5)
        for name, path in (PAGES | {"ledger": an_evening(page.request, server.url)}).items():
            page.goto(server.url + path, wait_until="networkidle")
            page.screenshot(path=FOLDER / f"{name}.png")
