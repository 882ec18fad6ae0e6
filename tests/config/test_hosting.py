"""The recipe of docs/hosting.md, with its own files, on loopback."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest

from calculator.scoring.links import qr_code
from tests.catalogue import PROJECT
from tests.customs import hand_link, largest, using_all
from tests.serving import environment, fetch, free_port, serving, suanhu, wait_until

pytestmark = pytest.mark.server

RECIPE = PROJECT / "docs" / "hosting"
PUBLIC = "suanhu.example.org"


def recipes_environment(address):
    lines = (RECIPE / "suanhu.env").read_text().replace(PUBLIC, address).split()
    return {name: x for name, x in (line.split("=") for line in lines) if name != "SUANHU_DATA_DIR"}


def program(name):
    if not (path := shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("SUANHU_REQUIRE_TOOLS") else pytest.skip)(f"no {name}")
    return path


@contextmanager
def caddy(folder, port, upstream):
    """It certifies itself, and is kept off every port and folder but the test's."""
    own = "admin off\nlocal_certs\nskip_install_trust\ndefault_bind 127.0.0.1\n"
    own += f"http_port {free_port()}"
    site = (RECIPE / "Caddyfile").read_text("utf-8").replace("{", f"{{\n{own}", 1)
    site = site.replace(PUBLIC, f"localhost:{port}").replace(":8000", f":{upstream}")
    (folder / "Caddyfile").write_text(site, "utf-8")
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (
        (folder / "proxy.log").open("wb") as log,
        subprocess.Popen([program("caddy"), "run"], cwd=folder, env=env, stderr=log) as process,
    ):
        try:
            wait_until(lambda: "certificate obtained" in (folder / "proxy.log").read_text())
            trust = ssl.create_default_context(
                cafile=folder / "caddy/pki/authorities/local/root.crt"
            )
            wait_until(lambda: shakes_hands(trust, port))
            yield trust
        finally:
            process.kill()


def shakes_hands(trust, port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
        trust.wrap_socket(plain, server_hostname="localhost").close()
        return True
    return False


@contextmanager
def nginx(folder, port, upstream):
    """With the file that an earlier release shipped."""
    nginx = program("nginx")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    certify += " -keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        [*certify.split(), "-addext", "subjectAltName=DNS:localhost"], cwd=folder, check=True
    )
    site = Path(__file__).with_name("released_nginx.conf").read_text("utf-8")
    for old, new in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/suanhu": str(folder),
        PUBLIC: "localhost",
    }.items():
        site = site.replace(old, new)
    scratch = "".join(
        f"{x}_temp_path {x};" for x in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch} {site} }}"
    )
    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=[caddy, nginx])
def proxy(request):
    return request.param


@pytest.fixture(scope="module")
def site(tmp_path_factory, proxy):
    folder, port = tmp_path_factory.mktemp("site"), free_port()
    env = recipes_environment(f"localhost:{port}") | {"SUANHU_TABLES_A_DAY": "3"}
    with serving(folder / "data", **env) as server, proxy(folder, port, server.port) as trust:
        server.cookies, server.public, server.env = CookieJar(), f"https://localhost:{port}", env
        handlers = (
            ProxyHandler({}),
            HTTPSHandler(context=trust),
            HTTPCookieProcessor(server.cookies),
        )
        server.open = build_opener(*handlers).open
        yield server


def test_a_table_behind_the_proxy(site):
    form = site.open(f"{site.public}/tables/new/?switch=nanxian").read().decode()
    fields = dict(re.findall(r'<input type="hidden" name="(\w+)" value="(\w*)">', form))
    sent = urlencode(fields | {"name0": "老张", "name1": "李姐"}).encode()

    opened = site.open(Request(f"{site.public}/tables/new/", sent, {"Origin": site.public}))
    key = re.search(r"/t/(\w+)/", opened.url)[1]
    ledger = site.open(f"{site.public}/t/{key}/")
    page = ledger.read().decode()

    assert f'value="{site.public}/t/{key}/"' in page
    assert qr_code(f"{site.public}/t/{key}/") in page
    assert ledger.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert all(cookie.secure for cookie in site.cookies)
    log = site.log.read_text("utf-8")
    assert re.search(r"\d:\d\d.* POST /tables/new/ 302 \d+ ms", log)
    assert key not in log
    assert "老张" not in log
    assert_hears_news(site, key)


def assert_hears_news(site, key):
    address = f"{site.public}/t/{key}/news/?wait=1&seen="
    with ThreadPoolExecutor() as phone:
        waiting = phone.submit(site.open, address + json.load(site.open(address))["mark"])
        assert not wait([waiting], timeout=0.5).done
        site.open(f"{site.public}/api/tables/{key}/close", b"")

        assert waiting.result().headers["Suanhu"]
        assert json.load(waiting.result())["version"] == 2


def test_the_largest_house_is_saved_with_its_largest_hand_behind_the_proxy(site):
    house = largest("nanxian")
    query = hand_link("nanxian", house, using_all(house)).partition("?")[2]
    address = f"{site.public}/nanxian/house/?{query}"
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', site.open(address).read().decode())[1]

    sent = f"{query}&csrfmiddlewaretoken={token}".encode()
    page = site.open(Request(address, sent, {"Origin": site.public})).read().decode()

    assert house["payments"][7]["name"] in page


def test_a_forged_address_does_not_get_round_the_quota(site):
    def open_table(number):
        body = json.dumps({"variant": "nanxian", "players": ["甲", "乙"]}).encode()
        try:
            return site.open(
                Request(
                    f"{site.public}/api/tables", body, {"X-Forwarded-For": f"203.0.113.{number}"}
                )
            ).status
        except HTTPError as error:
            return error.code

    assert [open_table(number) for number in range(5)][-2:] == [429, 429]


def test_plain_http_is_sent_to_the_public_address_but_for_the_health_route(site):
    assert json.load(fetch(Request(f"{site.url}/health", headers={"Host": "backend"}))) == {
        "status": "ok"
    }
    assert site.open(f"{site.url}/nanxian/").url == f"{site.public}/nanxian/"


def test_a_body_past_its_limit_gets_our_own_refusal_through_the_proxy(site):
    for _ in range(10):
        with pytest.raises(HTTPError, match="422"):
            site.open(f"{site.public}/api/settle", bytes(2**21))


def test_the_proxy_says_not_saved_while_the_server_is_away(tmp_path, proxy):
    port = free_port()
    with proxy(tmp_path, port, free_port()) as trust, pytest.raises(HTTPError) as raised:
        build_opener(ProxyHandler({}), HTTPSHandler(context=trust)).open(
            f"https://localhost:{port}/t/{'a' * 32}/", b"w=0"
        )

    assert raised.value.code == 503
    assert "没保存上" in raised.value.read().decode()
    assert not any("a" * 32 in log.read_text() for log in tmp_path.glob("*.log"))


def test_the_deployment_check_is_clean(site):
    command = [sys.executable, PROJECT / "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    env = environment(site.data, DJANGO_SETTINGS_MODULE="config.settings", **site.env)

    assert (
        b"no issues (2 silenced)"
        in subprocess.run(command, env=env, capture_output=True, check=True).stdout
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SUANHU_PUBLIC_URL", PUBLIC),
        ("SUANHU_PUBLIC_URL", f"https://{PUBLIC}/app"),
        ("SUANHU_TRUSTED_PROXIES", "yes"),
    ],
)
def test_a_bad_setting_is_refused_in_words(name, value):
    done = suanhu("serve", "--port", free_port(), **{name: value})

    assert done.returncode == 1
    assert done.stderr.decode().split()[0] == name


def test_a_chinese_name_is_served_and_the_footer_has_the_icp_number(tmp_path):
    env = {"SUANHU_PUBLIC_URL": "https://算胡.example:443", "SUANHU_ICP": "湘ICP备00000000号-1"}
    as_sent = {"Host": "算胡.example".encode("idna").decode(), "X-Forwarded-Proto": "https"}
    with serving(tmp_path / "data", **env) as server:
        page = fetch(Request(f"{server.url}/start/", headers=as_sent)).read().decode()

    assert re.search(r'href="https://beian.miit.gov.cn/"[^>]*>湘ICP备00000000号-1<', page)
