"""One club, driven through the API and through its pages."""

import io
import json

from django.test import Client

from calculator.models import Club, Member
from tests.pages import Page
from tests.table.evening import CAST, Evening, from_our_pages, sent_by

FOUR, OTHERS = CAST[:4], ["阿五", "大勇", "秀英", "老周"]


def send(method, path, body=None):
    return getattr(Client(), method)(path, json.dumps(body or {}), content_type="application/json")


def accept(client, question, button="accept", **more):
    """Answers a confirmation's page."""
    (form,) = question.find("form", id="confirmation")
    (tapped,) = question.find("button", id=button) or question.find("button", name=button)
    fields = [
        *sent_by(question),
        *([(tapped["name"], tapped["value"])] if "name" in tapped else ()),
    ]
    data = {}
    for name, value in (*fields, *more.items()):
        data.setdefault(name, []).append(value)
    return Page(client.post(form["action"], data))


def import_club(content, **fields):
    return Page(Client().post("/clubs/import/", {"file": io.BytesIO(content)} | fields))


class ClubTable(Evening):
    def __init__(self, key, watch_key=""):
        self.client, self.key, self.watch_key = from_our_pages(), key, watch_key

    def close(self):
        return send("post", f"/api/tables/{self.key}/close")


class CardRoom:
    def __init__(self, **more):
        self.client = Client()
        founding = {"name": "沿河棋牌室", "variant": "nanxian", "tables": 3, "members": CAST} | more
        keys = send("post", "/api/clubs", founding).json()
        self.key, self.referee_key, self.watch_key = (
            keys["key"],
            keys["referee_key"],
            keys["watch_key"],
        )
        self.pk = Club.objects.get(key=self.key).pk

    @classmethod
    def imported(cls, export):
        room = cls.__new__(cls)
        room.client = Client()
        club = Club.objects.get(key=import_club(export).response["Location"].split("/")[2])
        room.pk, room.key = club.pk, club.key
        room.referee_key, room.watch_key = club.referee_key, club.watch_key
        return room

    @property
    def export(self):
        return b"".join(self.client.get(f"/c/{self.key}/export.json"))

    @property
    def club(self):
        return Club.objects.get(pk=self.pk)

    def get(self, key=None):
        return self.client.get(f"/api/clubs/{key or self.key}").json()

    @property
    def totals(self):
        return {row["name"]: row["total"] for row in self.get()["standings"]}

    def open(self, number=1, players=FOUR):
        keys = send("post", f"/api/clubs/{self.key}/tables", {"number": number, "players": players})
        return ClubTable(**keys.json())

    def wall(self, number=1):
        return f"/w/{self.club.wall_codes.get(number=number).key}/"

    def page(self, path="", key=None, **options):
        return Page(self.client.get(f"/c/{key or self.key}/{path}", **options))

    def post(self, path, fields=None, key=None):
        return Page(self.client.post(f"/c/{key or self.key}/{path}", fields or {}))

    def do(self, path, fields=None, button="accept"):
        """Posts, and accepts the question that comes back."""
        return accept(self.client, self.post(path, fields), button)

    def staff_key(self, table, key=None):
        """The key to a table that Tonight gives the referee."""
        first = table.get()["players"][0]
        page = self.page(key=key or self.referee_key).response.text
        cards = page.partition('id="tables"')[2].split('<a class="card" href="/t/')[1:]
        return next(card[:32] for card in cards if first in card)

    def member(self, name):
        return Member.objects.get(club=self.pk, name=name).pk
