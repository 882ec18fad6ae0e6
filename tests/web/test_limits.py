import json
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory

from calculator.models import Quota
from calculator.scoring.hand import views
from calculator.web import housekeeping
from calculator.web.limits import address_of
from tests.pages import EVERY_PAGE, Page
from tests.table.evening import Evening


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "198.51.100.7", "192.0.2.1"),
        (1, "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        (2, "203.0.113.9, 198.51.100.7, 192.0.2.2", "198.51.100.7"),
        (1, None, "192.0.2.1"),
        (1, "2001:db8::5", "2001:db8::/64"),
        (1, "::ffff:198.51.100.7", "198.51.100.7"),
    ],
)
def test_a_forwarded_address_is_trusted_only_as_configured(settings, proxies, forwarded, address):
    settings.TRUSTED_PROXIES = proxies
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}

    assert (
        address_of(RequestFactory().get("/", headers=headers, REMOTE_ADDR="192.0.2.1")) == address
    )


@pytest.mark.django_db
def test_each_address_has_its_own_daily_quota(settings, client):
    settings.DAILY_QUOTAS = {"tables": 1, "uploads": 0, "rulings": 0}
    evening, table = Evening("nanxian"), json.dumps({"variant": "enshi", "players": ["甲", "乙"]})
    ruling = {"v": 1, "w": "none", "outcome": "void", "referee": "刘", "reason": "误会"}
    refused = [
        client.post("/api/tables", table, "application/json"),
        client.post(f"/t/{evening.key}/again/"),
        client.post("/tables/new/", {"v": 1, "game": "nanxian", "name0": "甲", "name1": "乙"}),
        client.post("/tables/", {"file": SimpleUploadedFile("a.json", b"{}")}),
        client.post("/nanxian/dispute/", ruling),
        client.post("/audits/", {"text": "甲,乙"}),
    ]

    assert [(x.status_code, "到上限了" in x.content.decode()) for x in refused] == [(429, True)] * 6
    assert Page(refused[-1]).text["text"] == "甲,乙"
    assert (
        client.post("/api/tables", table, "application/json", REMOTE_ADDR="192.0.2.9").status_code
        == 201
    )
    Quota.objects.update(day=Quota.objects.first().day - timedelta(days=1))
    housekeeping.sweep()
    assert not Quota.objects.exists()


def test_a_body_past_its_limit_is_refused_unread(client):
    assert client.post("/nanxian/house/", {"v": "1" * 70_000}).status_code == 413
    assert client.post("/audits/", {}, CONTENT_LENGTH=str(22 * 2**20)).status_code == 413


@pytest.mark.parametrize("depth", [65, 20_000])
def test_nesting_past_its_limit_is_refused(client, depth):
    reply = client.post("/api/settle", "[" * depth + "]" * depth, "application/json")

    assert reply.status_code == 422
    assert "64 层" in reply.json()["errors"][0]["text"]


@pytest.mark.slow
@pytest.mark.parametrize("url", [*EVERY_PAGE, "/audits/"])
def test_no_page_needs_an_inline_script_or_style(client, url):
    page = Page(client.get(url))
    scripts = [
        x for x in page.find("script") if "src" not in x and x.get("type") != "application/json"
    ]

    assert "default-src 'self';" in page.response["Content-Security-Policy"]
    assert "unsafe" not in page.response["Content-Security-Policy"]
    assert scripts == page.find("style") == []
    assert [
        name for _, attrs in page.tags for name in attrs if name == "style" or name[:2] == "on"
    ] == []


@pytest.mark.parametrize(
    ("language", "text"), [("zh-hans", "去算一局"), ("en", "Open the calculator")]
)
@pytest.mark.parametrize(
    ("error", "status"), [(PermissionDenied, 403), (None, 404), (ZeroDivisionError, 500)]
)
def test_an_error_page_is_friendly(monkeypatch, language, text, error, status):
    def fail(form):
        raise error

    monkeypatch.setattr(views, "answer", fail)
    client = Client(raise_request_exception=False)
    client.cookies["django_language"] = language

    page = Page(client.get("/nanxian/" if error else "/nowhere/"))

    assert page.response.status_code == status
    assert page.find("a")[0]["href"] == "/"
    assert text in page.words
    assert "Traceback" not in page.words


@pytest.mark.parametrize(("events", "code"), [(100, "impossible"), (101, "malformed")])
def test_a_record_may_list_100_events_and_no_more(client, events, code):
    record = {"variant": "nanxian", "events": [{"seat": 0, "type": "pung"}] * events}
    (error,) = client.post("/api/settle", record, "application/json").json()["errors"]

    assert error["code"] == code
    assert ("100" in error["text"]) == (events > 100)
