import json
import re
import socket
import stat
import time
from urllib.error import HTTPError

import ifaddr
import pytest

from config import server as serve
from tests.serving import fetch, free_port, serving, suanhu

pytestmark = pytest.mark.server


def test_serving_needs_no_set_up(server):
    key = server.data / "secret-key"

    assert len(key.read_text()) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert (server.data / "suanhu.sqlite3").read_bytes().startswith(b"SQLite format 3")
    assert f"{server.url}/" in server.log.read_text("utf-8")


def test_the_secret_key_outlives_a_restart(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "secret-key").write_text("kept")

    with serving(tmp_path / "data"):
        assert (tmp_path / "data" / "secret-key").read_text() == "kept"


def test_granian_serves_the_api(server):
    response = fetch(f"{server.url}/api/settle", b'{"variant": "penghu"}')

    assert response.headers["Server"] == "granian"
    assert json.load(response)["next"] == {"dealer": 1, "streak": 0}


def test_static_files_are_hashed_and_cached_for_good(server):
    path = re.search(r"/static/[\w/]+\.\w{12}\.css", fetch(server.url).read().decode())[0]

    assert "immutable" in fetch(server.url + path).headers["Cache-Control"]


def test_debug_is_off(server):
    with pytest.raises(HTTPError) as raised:
        fetch(f"{server.url}/nowhere/")

    assert "没有这个页面" in raised.value.read().decode()


def test_a_port_in_use_is_refused_in_words(server, tmp_path):
    done = suanhu("serve", "--port", server.port, SUANHU_DATA_DIR=str(tmp_path))

    assert done.returncode == 1
    assert done.stderr.decode().startswith(f"用不了 127.0.0.1 的 {server.port} 端口")


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("SUANHU_DATA_DIR", __file__, "Cannot write to"),
        ("DATABASE_URL", "nonsense", "Cannot open the database"),
    ],
    ids=["folder", "database"],
)
def test_nowhere_to_keep_data_is_refused_in_words(name, value, text):
    done = suanhu("serve", "--port", free_port(), "--lang", "en", **{name: value})

    assert done.returncode == 1
    assert done.stderr.decode().startswith(text)


@pytest.fixture
def interfaces(monkeypatch):
    def have(*addresses):
        ips = [ifaddr.IP(address, 24, "net") for address in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("net", "net", ips)])

    return have


def test_on_every_interface_the_wifi_address_comes_first_with_a_qr_code(interfaces, capsys):
    interfaces("127.0.0.1", "172.17.0.1", "169.254.3.3", ("fe80::1", 0, 0), "192.168.1.20")
    serve.announce("0.0.0.0", 8000)
    printed = capsys.readouterr().out

    assert re.findall(r"http://([\d.]+):8000/", printed) == [
        "127.0.0.1",
        "192.168.1.20",
        "172.17.0.1",
    ]
    assert printed.count("█") > 50


def test_a_machine_on_no_network_says_so(interfaces, capsys):
    interfaces("127.0.0.1")
    serve.announce("0.0.0.0", 8000)

    assert "没连网络" in capsys.readouterr().out


def test_on_localhost_no_other_address_is_offered(interfaces, capsys):
    interfaces("192.168.1.20")
    serve.announce("127.0.0.1", 8000)

    assert "192.168" not in capsys.readouterr().out


def test_a_body_sent_in_chunks_is_read(server):
    response = fetch(f"{server.url}/api/settle", iter([b'{"variant": ', b'"penghu"}']))

    assert json.load(response)["totals"] == ["0"] * 4


def test_a_server_that_is_killed_outright_leaves_its_port_free(tmp_path):
    with serving(tmp_path / "data") as server:
        server.process.kill()
        for _ in range(300):
            with socket.socket() as probe:
                if refused := probe.connect_ex(("127.0.0.1", server.port)):
                    break
            time.sleep(0.1)

    assert refused
