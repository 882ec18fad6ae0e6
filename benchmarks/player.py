"""The requests that one phone's page makes at a table."""

import gzip
import json
import re
from itertools import count
from typing import Any
from urllib.parse import urlencode

from benchmarks.client import HTMX, Phone, Reply

HIDDEN = re.compile(r'<input type="hidden"\s+name="(\w+)"\s+value="([\w-]+)"')
JSON = "Content-Type: application/json\r\nAccept-Encoding: gzip\r\n"

_ids = count()


def json_in(reply: Reply) -> Any:
    return json.loads(gzip.decompress(reply.body) if b"gzip" in reply.head else reply.body)


class Player:
    def __init__(self, key: str, reads_the_ledger: bool = False) -> None:
        self.root, self.reads_the_ledger = f"/t/{key}/", reads_the_ledger
        self.entry: dict[str, object] = {}
        self.news: dict[str, Any] = {"mark": "", "version": 0, "number": 0, "follows": [""]}

    async def open(self, phone: Phone) -> None:
        await self.hear(phone)
        if not self.reads_the_ledger:
            page = (await phone.ask("GET", f"{self.root}hand/")).body.decode()
            self.entry = dict(HIDDEN.findall(page))

    async def hear(self, phone: Phone) -> Reply:
        """Waits for news."""
        news = self.news
        asked = {"wait": 1, "seen": news["mark"], "version": news["version"]}
        asked |= {"knows": news["follows"][0]} | (
            {"ledger": "latest"} if self.reads_the_ledger else {}
        )
        reply = await phone.ask("GET", f"{self.root}news/?{urlencode(asked)}", HTMX)
        if reply.status == 200:
            self.take(json_in(reply))
        return reply

    def take(self, news: dict[str, Any]) -> None:
        self.news, version = news, news["version"]
        self.entry |= {"id": f"hand{next(_ids)}", "since": version, "seen": version}
        self.entry |= {"after": news["follows"][-1], "d": news["dealer"], "turn": news["turn"]}

    def answers(self) -> list[tuple[str, object]]:
        """Who won, how, and with what."""
        return [("w", self.news["number"] % 4), ("by", "self"), ("h", "plain")]

    async def show(self, phone: Phone, taps: int) -> Reply:
        """The figures after so many taps. With none, those of a blank hand."""
        query = urlencode([*self.entry.items(), *self.answers()[:taps]])
        return await phone.ask("GET", f"{self.root}hand/?{query}", HTMX)

    async def save(self, phone: Phone) -> Reply:
        """An outbox gets a 200 for a question too, so a save is given the API's 201."""
        command = {"id": f"item{next(_ids)}", "type": "hand", "phone": "phone"}
        sent = command | {
            "args": self.entry | dict(self.answers()),
            "version": self.news["version"],
        }
        reply = await phone.ask("POST", f"{self.root}commands/", JSON, json.dumps(sent).encode())
        if reply.status != 200 or (answer := json_in(reply))["outcome"] != "saved":
            return reply
        self.take(answer["news"] | {"mark": self.news["mark"]})
        return reply._replace(status=201)
