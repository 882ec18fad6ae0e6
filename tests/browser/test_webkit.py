"""A short run in a second engine."""

import os
import shutil

import pytest

from tests.browser.at_a_table import SAVE, ledger, table
from tests.browser.phone import answer, keys
from tests.browser.webkit import PROGRAMS, window

pytestmark = pytest.mark.browser

ALL_PUNGS = [answer("w", 1), answer("by", 2), answer("h", "all_pungs"), answer("b", 2)]
TILE_SHAPES = """[...document.querySelectorAll("#held .tile")]
  .map((tile) => tile.getBoundingClientRect())
  .map(({width, height}) => height / width)"""
PIXELS_OF_EACH = """((picture, colours) => {
  const {naturalWidth: width, naturalHeight: height} = picture;
  const pen = Object.assign(document.createElement("canvas"), {width, height}).getContext("2d");
  pen.drawImage(picture, 0, 0);
  const {data} = pen.getImageData(0, 0, width, height);
  const counts = colours.map(() => 0);
  for (let at = 0; at < data.length; at += 4) {
    const place = colours.indexOf((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]);
    if (place >= 0) counts[place]++;
  }
  return counts;
})(document.getElementById("picture"), arguments[0])"""
TEXT, GAIN, LOSS = 0x1B2430, 0xC2302A, 0x17734A


@pytest.fixture(scope="module")
def webkit(server, tmp_path_factory):
    if not all(map(shutil.which, PROGRAMS)):
        stop = pytest.fail if os.environ.get("SUANHU_REQUIRE_TOOLS") else pytest.skip
        stop("no WebKit for the second browser: install webkit2gtk-driver and xvfb")
    with window(server.url, tmp_path_factory.mktemp("webkit")) as opened:
        yield opened


def test_a_hand_by_name(webkit):
    webkit.open("/nanxian/?v=1").click(*ALL_PUNGS)

    webkit.expect_text("#strip dd", "0 +10 -10 0")


def test_a_hand_by_tiles(webkit):
    webkit.open("/nanxian/?v=1").click(answer("w", 1), answer("by", "self"), answer("m", "tiles"))
    webkit.click(*keys("3m 4m 5m 7m 8m 9m 4p 5p 6p 7s 8s 9s 9s 6s"), answer("b", 1))

    webkit.expect_text("#strip dd", "-4 +12 -4 -4")
    assert webkit.evaluate(TILE_SHAPES) == pytest.approx([1.48] * 14, abs=0.05)


def test_a_hand_is_saved_at_a_table_and_is_in_the_bills_picture(webkit, server):
    path = table(server, "nanxian")
    webkit.open(path + "hand/").click(*ALL_PUNGS, SAVE)

    webkit.expect_text("#hand-number", "第 2 局")
    assert len(ledger(server, path)["hands"]) == 1

    webkit.open(path + "bill/").expect("document.getElementById('picture').naturalWidth === 1080")
    assert min(webkit.evaluate(PIXELS_OF_EACH, [TEXT, GAIN, LOSS])) > 500
