"""What differs on macOS, Windows and later Pythons, simulated; and the service's unit."""

import configparser
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
import xlsxwriter

from config import environment as settings_from
from tests.catalogue import PROJECT
from tests.serving import fetch, post_file, serving, simulating, suanhu, wait_until

pytestmark = pytest.mark.server

GRID = [["老张", "李姐", "王叔", "小陈"], [6, -2, -2, -2], [-1, 1, 0, 0]]
CSV = "\n".join(",".join(map(str, row)) for row in GRID).encode()

MACOS_LIMITS = """
import resource

def setrlimit(kind, limits, real=resource.setrlimit):
    if kind == resource.RLIMIT_DATA:
        raise ValueError("current limit exceeds maximum limit")
    real(kind, limits)

resource.setrlimit = setrlimit
"""


def workbook():
    with xlsxwriter.Workbook(output := BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(GRID):
            sheet.write_row(number, 0, row)
    return output.getvalue()


def page_once_read(address):
    def read():
        page = fetch(address).read().decode()
        return "hx-trigger" not in page and page

    return wait_until(read)


def test_a_workbook_is_checked_where_a_limit_on_memory_is_refused(tmp_path):
    with serving(tmp_path / "data", **simulating(tmp_path, MACOS_LIMITS)) as server:
        _status, address, _text = post_file(server, "/audits/", "a.xlsx", workbook())

        assert "王叔" in page_once_read(address)


def test_a_save_asks_macos_to_flush_the_drive(tmp_path):
    database = sqlite3.connect(tmp_path / "data")
    database.executescript(settings_from.sqlite(tmp_path / "data")["OPTIONS"]["init_command"])

    assert database.execute("PRAGMA fullfsync").fetchone() == (1,)
    database.close()


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_output_that_is_not_utf8_stops_nothing(tmp_path, encoding):
    helped = suanhu("--help", PYTHONIOENCODING=encoding)
    with serving(tmp_path / "data", PYTHONIOENCODING=encoding) as server:
        wait_until(lambda: server.url in server.log.read_text("utf-8"))

    assert helped.returncode == 0
    assert helped.stderr == b""
    assert "算胡" in helped.stdout.decode()


SPAWNING = """
import gc, multiprocessing, os, pathlib

multiprocessing.set_start_method("spawn")

def freeze(real=gc.freeze):
    if multiprocessing.parent_process():
        pathlib.Path(__file__).with_name(f"warm-{os.getpid()}").touch()
    real()

gc.freeze = freeze
"""


def test_a_spawned_worker_warms_up_before_any_visitor(tmp_path):
    with serving(tmp_path / "data", **simulating(tmp_path, SPAWNING)):
        assert wait_until(lambda: len(list(tmp_path.glob("warm-*"))) == 2)


COUNTED_CHECKS = """
import os, pathlib, sys, time

if "limited_work" in sys.orig_argv:
    here = pathlib.Path(__file__).parent
    (here / f"running-{os.getpid()}").touch()
    time.sleep(1)
    (here / f"saw-{len(list(here.glob('running-*')))}-{os.getpid()}").touch()
    (here / f"running-{os.getpid()}").unlink()
"""


def test_two_checks_run_at_once_however_many_workers_there_are(tmp_path):
    env = simulating(tmp_path, COUNTED_CHECKS) | {"SUANHU_WORKERS": "3"}
    with serving(tmp_path / "data", **env) as server, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: post_file(server, "/audits/", "a.csv", CSV), range(8)))
        wait_until(lambda: len(list(tmp_path.glob("saw-*"))) >= 8)

    assert max(path.name.split("-")[1] for path in tmp_path.glob("saw-*")) == "2"


def test_the_service_waits_for_a_late_database_for_as_long_as_it_takes():
    unit = configparser.ConfigParser(strict=False)
    unit.read(PROJECT / "docs/hosting/suanhu.service")

    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    assert unit["Service"]["Restart"] == "always"
    assert unit["Service"].getint("RestartSec") > 0


@pytest.mark.parametrize(("length", "warned"), [(49, True), (50, False)])
def test_a_short_secret_key_is_warned_of(tmp_path, length, warned):
    with serving(tmp_path / "data", SUANHU_SECRET_KEY="k" * length) as server:
        assert ("SUANHU_SECRET_KEY" in server.log.read_text("utf-8")) == warned
