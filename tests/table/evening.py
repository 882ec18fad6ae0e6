"""One fixed cast at a table, driven through the API and through its pages."""

import json
from urllib.parse import parse_qsl

from django.http import HttpResponse
from django.test import Client

from calculator.models import Table
from calculator.models.table import new_id
from calculator.scoring.records.as_json import exact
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
            and x.get("form") not in ("undo-hand", "first-rule", "first-paying")
            and ("checked" in x or x.get("type") not in ("radio", "checkbox"))
        ):
            fields.append((x["name"], x.get("value", "")))
    return fields


def from_our_pages():
    """Any other client is sent from a table's scoring link to its hand in play, the first time."""
    return Client(headers={"Referer": "http://testserver/"})


class Evening:
    def __init__(self, variant, players=CAST, **more):
        self.client = from_our_pages()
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
    def state(self):
        return Table.objects.get(key=self.key).state

    @property
    def totals(self):
        """The API's, which must also be the page's and the table row's."""
        totals, stored = self.get()["totals"], self.state
        assert self.page().totals.replace("+", "").split() == totals
        assert exact(stored.totals_by_player) == totals
        return " ".join(totals)

    def page(self, path="", key=None, **options):
        return Page(self.client.get(f"/t/{key or self.key}/{path}", **options))

    def post(self, path, fields=(), key=None):
        data = {}
        for name, value in dict(fields).items() if isinstance(fields, dict) else fields:
            data.setdefault(name, []).append(value)
        return Page(self.client.post(f"/t/{key or self.key}/{path}", data))

    def do(self, type, key=None, **args):
        """Presses a command's button, with no JavaScript."""
        return self.post("commands/", {"do": type, **args}, key)

    def mark(self, id, key=None, **more):
        return self.post(f"hands/{id}/dispute/", {"do": "mark", "entry": id, **more}, key)

    def leave(self, player, changes=""):
        return self.post("players/", self.draft(f"leaver={player}&{changes}", "players/"))

    def draft(self, answers="", path="hand/", key=None):
        """What a page's form would send, with these answers tapped."""
        tapped = parse_qsl(answers, keep_blank_values=True)
        replaced = {name for name, _ in tapped} - {"e"}
        page = self.page(path, key)
        saving = [("do", "hand")] if page.find("button", value="hand") else []
        fields = sent_by(page) + saving
        if saving and page.find("input", name="b") and not page.values("b"):
            fields.append(("b", "none"))  # 没抓, unless a bird is tapped
        return [x for x in fields if x[0] not in replaced] + tapped

    def confirm(self, confirmation, button="accept", **more):
        *_, key, path = confirmation.find("form", id="confirmation")[0]["action"].split("/", 3)
        tapped = [
            (x["name"], x["value"]) for x in confirmation.find("button", id=button) if "name" in x
        ]
        return self.post(path, [*sent_by(confirmation), *tapped, *more.items()], key)

    def from_outbox(self, type, fields=(), ago=0, phone="a", item=None, key=None, **more):
        """The reply to a command that was tapped so many seconds ago."""
        args = {}
        for name, value in fields.items() if isinstance(fields, dict) else fields:
            args.setdefault(name, []).append(str(value))
        sent = {
            "id": item or new_id(),
            "type": type,
            "args": args,
            "phone": phone,
            "age": ago * 1000,
        }
        return self.send("post", f"/t/{key or self.key}/commands/", sent | more).json()

    def answer(self, type, fields, *buttons, **sent):
        """Sends a command, answers its questions with these buttons, and gives the questions."""
        fields, asked = list(fields.items() if isinstance(fields, dict) else fields), ""
        sent = {"item": new_id()} | sent
        for button in buttons or ["accept"]:
            reply = self.from_outbox(type, fields, **sent)
            assert reply["outcome"] == "asked"
            question = Page(HttpResponse(reply["html"]))
            (tapped,) = question.find("button", id=button)
            fields.append((tapped["name"], tapped["value"]))
            asked += question.words
        assert self.from_outbox(type, fields, **sent)["outcome"] == "saved"
        return asked

    def tap(self, id, token="", phone="a", type="tap", ago=0, **more):
        args = {"id": id, "token": token, "after": self.state.last_hand, "seen": self.state.version}
        return self.from_outbox(type, args | more, ago, phone)

    def stake(self, player, stake, **sent):
        return self.from_outbox("side_stake", {"player": player, "stake": stake}, **sent)


def saved(page):
    return page.response.status_code == 302
