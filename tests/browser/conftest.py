import os
import shutil

import pytest

from tests.browser.phone import HOST, SECURE_HOST, Phone
from tests.browser.signal import Signal

SIZES = {"wechat": (360, 560), "tall": (390, 844)}


@pytest.fixture(scope="session")
def browser_type_launch_args():
    names = (os.environ.get("SUANHU_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("SUANHU_REQUIRE_TOOLS") else pytest.skip
        stop("no Chromium for the browser tests: put it on PATH, or set SUANHU_CHROMIUM")
    hosts = (
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP {SECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND"
    )
    return {"executable_path": path, "args": [hosts, "--no-proxy-server"]}


@pytest.fixture(params=SIZES)
def size(request):
    return SIZES[request.param]


@pytest.fixture
def new_phone(browser, server, size):
    """Every test also fails on a console error, or a request to another host."""
    phones = []

    def new_phone(server=server, **options):
        phones.append(Phone(browser, server, size, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.put_away()
    assert [trouble for phone in phones for trouble in phone.troubles] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture(params=[HOST, SECURE_HOST], ids=["plain http", "service worker"])
def host(request):
    return request.param


@pytest.fixture
def weak_phone(new_phone, server, host):
    """Makes phones whose `signal` a test can cut."""
    signals = []

    def weak_phone(server=server, **options):
        signals.append(Signal(server))
        phone = new_phone(server=signals[-1], host=host, **options)
        phone.signal, phone.expects_errors = signals[-1], True
        return phone

    yield weak_phone
    for signal in signals:
        signal.close()
