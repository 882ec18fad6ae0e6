"""Imports that are long, too long, or cut short."""

import json
from datetime import timedelta
from itertools import pairwise

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.utils import timezone

from calculator.models import EntryRow, LogRow, Table, steps
from calculator.table.exports import importing
from calculator.web import housekeeping
from tests.pages import Page
from tests.table.evening import win
from tests.table.test_exports import download, upload


@pytest.fixture
def export(evening):
    """One hand, in which nobody won."""
    evening.put("one", {})
    return json.loads(download(evening, "json"))


def with_hands(export, count):
    opened, saved = export["log"]
    hands = (saved | {"data": saved["data"] | {"entry": f"h{n}"}} for n in range(count))
    return export | {"log": [opened, *hands]}


def with_revisions(export, count):
    saved = export["log"][1]
    data = {"entry": "one", "revision": saved["data"]["revision"], "taps": None}
    return export | {
        "log": [*export["log"], *[saved | {"kind": "Revised", "data": data}] * (count - 1)]
    }


def send(evening, data):
    return upload(evening, json.dumps(data).encode())


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_long_table_is_checked_apart_and_comes_back_the_same(evening, export):
    long = with_hands(export, 300)
    assert len(json.dumps(long)) > importing.SHORT_FILE

    copy = send(evening, long)["Location"]

    assert evening.client.get(f"{copy}export.json").json() == long


def test_an_import_rests_after_every_ten_rows(evening, export, monkeypatch):
    """Every table's saves wait for each of its writes."""
    written = [LogRow.objects.count()]
    monkeypatch.setattr(steps, "sleep", lambda _: written.append(LogRow.objects.count()))

    assert send(evening, with_revisions(export, 60)).status_code == 302

    rows = [after - before for before, after in pairwise(written)]
    assert sum(rows) == 61
    assert max(rows) == 10


@pytest.mark.slow
@pytest.mark.parametrize(("count", "status"), [(1000, 302), (1001, 422)])
@pytest.mark.django_db(transaction=True)
def test_an_entry_may_have_a_thousand_revisions(evening, export, count, status):
    response = send(evening, with_revisions(export, count))

    assert response.status_code == status
    assert status == 302 or "一条最多 1000 版" in Page(response).words


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_table_may_have_twenty_thousand(evening, export):
    log = [{"kind": "Revised", "data": {"entry": str(n // 1000)}} for n in range(20_001)]

    assert "20000 版" in Page(send(evening, export | {"log": log})).words


@pytest.mark.django_db(transaction=True)
def test_millions_of_empty_entries_are_refused_before_they_are_parsed(evening, monkeypatch):
    monkeypatch.setattr(importing, "SHORT_FILE", 2**30)
    monkeypatch.setattr("calculator.table.exports.checking.read_one", None)
    content = b'{"suanhu_table":1,"entries":[' + b"[]," * 6_000_000 + b"[]]}"

    assert "太大了" in Page(upload(evening, content)).words


@pytest.mark.parametrize("field", ["reason", "note", "record", "settlement"])
def test_half_a_character_is_refused_or_can_be_exported_again(evening, export, field):
    revision = export["log"][1]["data"]["revision"]
    half = "\ud800"
    revision[field] = half if field in ("reason", "note") else revision[field] | {"more": half}

    response = send(evening, export)

    assert response.status_code == 422
    assert Table.objects.count() == 1
    assert "导入" in Page(response).words


def test_an_import_that_fails_half_way_leaves_nothing(evening, export, monkeypatch):
    def fail_later(_seconds):
        if EntryRow.objects.count() > 1:
            raise OperationalError("the database has gone")

    monkeypatch.setattr(steps, "sleep", fail_later)

    assert send(evening, with_hands(export, 25)).status_code == 503
    assert [model.objects.count() for model in (Table, EntryRow, LogRow)] == [1, 1, 2]


def test_what_a_killed_import_left_is_swept_up(evening):
    evening.put("one", win(0))
    for minutes, left in ((29, 1), (31, 0)):
        Table.objects.update(importing_since=timezone.now() - timedelta(minutes=minutes))
        housekeeping.sweep()

        assert Table.objects.count() == EntryRow.objects.count() == left


@pytest.mark.parametrize("path", ["/tables/", "/audits/"])
def test_a_file_just_past_its_limit_is_refused_as_too_large(db, client, path):
    file = SimpleUploadedFile("a.json", bytes(int(20.5 * 2**20)))
    page = Page(client.post(path, {"file": file}))

    assert page.response.status_code == 413
    assert "20" in page.words
