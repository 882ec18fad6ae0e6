"""One fixed cast at a table, driven through the API and through its pages."""

import json
from urllib.parse import parse_qsl, urlencode

from django.http import HttpResponse
from django.test import Client

from calculator.models import Table
from calculator.models.table import new_id
from tests.pages import Page

CAST = ["老张", "李姐", "王叔", "小陈", "阿五"]


def win(seat, hand="plain", by="self_draw", **more):
    return {"wins": [{"seat": seat, "by": by, "declared": [hand], **more}]}


def sent_by(page):
    """What a page's form would post as it stands."""
    fields, select = [], None
    for tag, x in page.tags:
        select = x["name"] if tag == "select" else select
        if tag == "option" and "selected" in x:
            fields.append((select, x["value"]))
        elif (
            tag == "input"
            and "name" in x
            and ("checked" in x or x.get("type") not in ("radio", "checkbox"))
        ):
            fields.append((x["name"], x.get("value", "")))
    return fields


class Evening:
    def __init__(self, variant, players=CAST, **more):
        self.client = Client()
        keys = self.send(
            "post", "/api/tables", {"variant": variant, "players": players, **more}
        ).json()
        self.key, self.watch_key = keys["key"], keys["watch_key"]
        self.referee_key, self.owner_key = keys["referee_key"], keys["owner_key"]

    def send(self, method, path, body):
        return getattr(self.client, method)(path, json.dumps(body), content_type="application/json")

    def put(self, id, record=None, key=None, **body):
        body |= {} if record is None else {"record": record}
        return self.send("put", f"/api/tables/{key or self.key}/hands/{id}", body)

    def get(self, key=None):
        return self.client.get(f"/api/tables/{key or self.key}").json()

    @property
    def totals(self):
        """The API's, which must also be the page's and the table row's."""
        totals, stored = self.get()["totals"], Table.objects.get(key=self.key).totals
        assert self.page().totals.replace("+", "").split() == totals
        assert [stored.get(str(player), "0") for player in range(len(totals))] == totals
        return " ".join(totals)

    def page(self, path="", key=None, **options):
        return Page(self.client.get(f"/t/{key or self.key}/{path}", **options))

    def post(self, path, fields=(), key=None):
        data = {}
        for name, value in dict(fields).items() if isinstance(fields, dict) else fields:
            data.setdefault(name, []).append(value)
        return Page(self.client.post(f"/t/{key or self.key}/{path}", data))

    def draft(self, answers="", path="hand/"):
        """The fields of an entry page, with these answers tapped."""
        tapped = parse_qsl(answers, keep_blank_values=True)
        replaced = {name for name, _ in tapped} - {"e"}
        return [x for x in sent_by(self.page(path)) if x[0] not in replaced] + tapped

    def confirm(self, confirmation, **more):
        *_, key, path = confirmation.find("form", id="confirmation")[0]["action"].split("/", 3)
        button = [
            (x["name"], x["value"]) for x in confirmation.find("button", id="accept") if "name" in x
        ]
        return self.post(path, [*sent_by(confirmation), *button, *more.items()], key)

    def from_outbox(self, path, fields=(), ago=0, phone="a", item=None):
        """The reply to an item that was tapped so many seconds ago."""
        headers = {
            "Outbox-Item": item or new_id(),
            "Outbox-Phone": phone,
            "Outbox-Age": str(ago * 1000),
        }
        form = "application/x-www-form-urlencoded"
        url = f"/t/{self.key}/{path}"
        return self.client.post(url, urlencode(fields), form, headers=headers).json()

    def answer(self, path, fields, button="accept", **sent):
        """Sends an item, answers its one question with this button, and gives the question."""
        asked = self.from_outbox(path, fields, **sent)
        assert asked["outcome"] == "asked"
        question = Page(HttpResponse(asked["html"]))
        (tapped,) = question.find("button", id=button)
        given = [*fields, *sent_by(question), (tapped["name"] or "unused", tapped["value"])]
        assert self.from_outbox(path, given, **sent)["outcome"] == "saved"
        return question.words

    def tap(self, id, token="", phone="a", **more):
        table = Table.objects.get(key=self.key)
        tap = {
            "id": id,
            "token": token,
            "phone": phone,
            "round": table.round,
            "seen": table.version,
        }
        return self.client.post(f"/t/{self.key}/play/", tap | more).json()


def saved(page):
    return page.response.status_code == 302
