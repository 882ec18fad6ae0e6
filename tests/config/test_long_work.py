"""Work that outlasts a request, or is cut short by a restart."""

import json
import os
import re
import signal
from datetime import timedelta
from threading import Event

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from calculator.audit import supervising
from calculator.models import Audit, LongImport
from calculator.processes import Ended, Interrupted, Limits, run_limited
from calculator.web import long_imports
from tests.club.test_importing import RELEASED
from tests.pages import Page
from tests.serving import call, post_file, suanhu
from tests.table.evening import Evening, win

SMALL = Limits("test", at_once=1, megabytes=500, seconds=60)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sent", "raised"), [(signal.SIGTERM, Interrupted), (signal.SIGKILL, Ended)]
)
def test_a_child_that_is_told_to_stop_has_not_failed(sent, raised):
    with pytest.raises(raised):
        run_limited(SMALL, signal.raise_signal, sent)


@pytest.mark.slow
def test_ctrl_c_does_not_reach_a_child():
    assert run_limited(SMALL, os.getpgrp) != os.getpgrp()


def test_a_check_that_a_restart_stopped_is_started_again(transactional_db, monkeypatch):
    def stopped(*args):
        raise Interrupted

    audit, started = Audit.objects.create(expires_at=timezone.now() + timedelta(1)), []
    monkeypatch.setattr(supervising, "run_limited", stopped)
    monkeypatch.setattr(supervising, "launch", lambda *run: started.append(run))

    supervising._supervise(audit.pk, audit.run)
    supervising.revive(Audit.objects.get())

    assert started == [(audit.pk, audit.run + 1)]


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_long_import_is_waited_for_on_a_page(transactional_db, client, monkeypatch, is_sound):
    evening, go_on = Evening("nanxian"), Event()
    evening.put("a", win(0))
    export = client.get(f"/t/{evening.key}/export.json").content + b" " * 100_000
    export = export if is_sound else export.replace(b'"6"', b'"7"', 1)
    monkeypatch.setattr(long_imports, "PATIENCE", 0)
    monkeypatch.setattr(
        "calculator.table.exports.importing.apart",
        lambda _limits, work, content: go_on.wait() and work(content),
    )
    noted, note = Event(), long_imports._note
    monkeypatch.setattr(long_imports, "_note", lambda *x, **y: (note(*x, **y), noted.set()))

    waiting = client.post("/tables/", {"file": SimpleUploadedFile("a.json", export)})["Location"]
    assert "还在导入" in Page(client.get(waiting)).words
    go_on.set()
    assert noted.wait(30)

    page = Page(client.get(waiting, follow=True))
    assert ("老张" in page.words) == is_sound
    assert page.response.status_code == (200 if is_sound else 422)


def test_an_import_whose_server_has_gone_says_so(db, client):
    job = LongImport.objects.create(back="/tables/", heard_at=timezone.now() - timedelta(minutes=2))

    assert "请再试一次" in Page(client.get(f"/imports/{job.key}/")).words


def test_a_long_club_is_imported_by_upload_and_by_the_command(server, tmp_path):
    (file := tmp_path / "club.json").write_text(json.dumps(json.loads(RELEASED), indent=8))
    assert file.stat().st_size > 100_000

    uploaded = post_file(server, "/clubs/import/", "club.json", file.read_bytes())[1]
    printed = suanhu("import-club", file, SUANHU_DATA_DIR=str(server.data)).stdout.decode()

    keys = [re.search(r"/c/(\w+)/", text)[1] for text in (uploaded, printed)]
    one, other = (call(server, "GET", f"/api/clubs/{key}")[1]["standings"] for key in keys)
    assert one == other
    assert len(one) == 8
