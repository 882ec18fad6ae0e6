import os
import shutil

import pytest

from tests.browser.phone import HOST, Phone

SIZES = {"wechat": (360, 560), "tall": (390, 844)}


@pytest.fixture(scope="session")
def browser_type_launch_args():
    names = (os.environ.get("SUANHU_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        stop = pytest.fail if os.environ.get("SUANHU_REQUIRE_TOOLS") else pytest.skip
        stop("no Chromium for the browser tests: put it on PATH, or set SUANHU_CHROMIUM")
    # Under a name other than localhost, plain http is as insecure a context as on a club's Wi-Fi.
    hosts = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    return {"executable_path": path, "args": [hosts, "--no-proxy-server"]}


@pytest.fixture(params=SIZES)
def size(request):
    return SIZES[request.param]


@pytest.fixture
def new_phone(browser, server, size):
    """Every test also fails on a console error, or a request to another host."""
    phones = []

    def new_phone(**options):
        phones.append(Phone(browser, server, size, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.page.context.close()
    assert [trouble for phone in phones for trouble in phone.troubles] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
