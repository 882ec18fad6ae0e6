"""A full disk, and a database that goes away."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest
from django.db import connection

from tests.databases import POSTGRES, needs_postgres, new_database
from tests.serving import call, fetch, new_table, post_file, serving
from tests.table.evening import Evening, saved, sent_by, win

pytestmark = pytest.mark.server


@pytest.mark.skipif(bool(POSTGRES), reason="the limit on pages is SQLite's")
def test_on_a_full_disk_nothing_is_saved_and_the_entry_is_kept(transactional_db):
    evening = Evening("nanxian")
    entry = evening.draft("w=0&by=self&h=flush&b=2&e=0.concealed_kong&e=1.concealed_kong")
    connection.cursor().execute("PRAGMA max_page_count = 1")  # as low as it will go
    try:
        full = next(x for n in range(999) if (x := evening.put(n, win(1))).status_code != 201)
        before = evening.totals
        page = evening.post("hand/", entry)
        page = evening.confirm(page) if page.find("form", id="confirmation") else page
    finally:
        connection.cursor().execute("PRAGMA max_page_count = 1000000000")

    assert full.status_code == 503
    assert full.json()["errors"][0]["code"] == "not_saved"
    assert page.response.status_code == 503
    assert evening.totals == before
    assert "没保存上" in page.words
    assert {x for x in entry if x[1]} <= set(sent_by(page))
    again = evening.post("hand/", sent_by(page))
    assert saved(again) or saved(evening.confirm(again))
    assert evening.get()["hands"][-1]["totals"] == ["38", "-10", "-14", "-14", "0"]


@pytest.mark.skipif(bool(POSTGRES), reason="only SQLite is a file")
def test_no_hand_is_acknowledged_once_the_file_is_gone(tmp_path):
    with serving(tmp_path / "data") as server:
        table = new_table(server)

        def statuses(prefix):
            return {
                call(server, "PUT", f"{table}/hands/{prefix}{n}", {"record": win(0)})[0]
                for n in range(12)
            }

        assert statuses("a") == {201}
        for file in server.data.glob("suanhu.sqlite3*"):
            file.unlink()

        assert statuses("b") == {503}
        assert call(server, "GET", "/health")[0] == 503
        assert call(server, "POST", "/api/settle", {"variant": "nanxian"})[0] == 200


@needs_postgres
def test_a_server_outlives_its_postgresql_and_carries_on(tmp_path):
    env = new_database()
    name = env["DATABASE_URL"].rpartition("/")[2]
    with (
        serving(tmp_path / "data", **env) as server,
        psycopg.connect(POSTGRES, autocommit=True) as admin,
    ):
        save = ("PUT", f"{new_table(server)}/hands/a", {"record": win(0)})
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )

        assert [call(server, *save)[0], call(server, "GET", "/health")[0]] == [503, 503]
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert [call(server, *save)[0], call(server, "GET", "/health")[0]] == [201, 200]


@needs_postgres
def test_a_busy_server_opens_no_more_than_eight_connections(tmp_path):
    env = new_database()
    counting = "SELECT count(*) FROM pg_stat_activity WHERE datname = %s"

    def work(number):
        call(server, "PUT", f"{table}/hands/{number}", {"record": win(0)})
        fetch(f"{server.url}/t/{table.split('/')[-1]}/news/?wait=1&seen=1.0").close()
        post_file(server, "/tables/", "a.json", b"{}")

    with (
        serving(tmp_path / "data", **env) as server,
        psycopg.connect(POSTGRES, autocommit=True) as admin,
        ThreadPoolExecutor(12) as pool,
    ):
        table = new_table(server)
        list(pool.map(work, range(48)))

        assert admin.execute(counting, [env["DATABASE_URL"].split("/")[-1]]).fetchone()[0] <= 8


@pytest.mark.skipif(bool(POSTGRES), reason="only SQLite is on this machine's disk")
@pytest.mark.parametrize(("free", "status"), [(2**30, "ok"), (4096, "disk full")])
def test_the_health_route_notices_a_full_disk(db, client, monkeypatch, free, status):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=free))
    response = client.get("/health")

    assert response.json()["status"] == status
    assert (response.status_code == 200) == (status == "ok")
