"""Each parser with what must hold of it, and sound input to spoil."""

import json
from contextlib import suppress
from functools import cache
from urllib.parse import urlencode

from django.test import Client

import rules
from calculator.scoring.games import FORMS
from calculator.scoring.house.house import house_of_record
from calculator.scoring.records.as_json import as_json
from calculator.scoring.records.decoding import read_one
from calculator.scoring.records.outcome import outcome_of
from calculator.scoring.wording import words
from calculator.sheets.columns import HEADINGS
from calculator.sheets.writing.rows import hand_row
from rules.core.messages import Unreadable
from rules.core.tiles import CARDS, MAHJONG, write_tiles
from rules.games import GAMES
from rules.referee.verdicts import hear
from tests.rules.worked import SETTLED
from tests.sheets.saving import SAMPLES, as_text, findings

CLIENT = Client()
PIECES = [
    *"0123456789mpsxd万筒条一五十伍拾东南张三杠碰跑提软硬癞自摸",
    *"&=.-~%#,;；、+\"'\\[]{}: \t\n\r\x00\ufeff²٣－−",
    *(
        "NaN",
        "1e999",
        "-0",
        "9" * 40,
        "null",
        "true",
        "%00",
        "%ff",
        "合计",
        "幺鸡",
        "#9",
        "×4",
        "\\ud800",
    ),
]


def spoiled(rng, seeds):
    text = rng.choice(seeds)
    for _ in range(rng.choice([1, 1, 2, 4])):
        start, other = rng.randint(0, len(text)), rng.choice(seeds)
        borrowed = other[(at := rng.randint(0, len(other))) : at + rng.randint(1, 20)]
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), borrowed, ""])
        text = text[:start] + piece + text[start + rng.choice([0, 1, 1, 3, 9]) :]
    return text


def tiles(text):

    for deck in (MAHJONG, CARDS):
        try:
            read = deck.read(text)
        except Unreadable as error:
            words(error.message).encode()
        else:
            assert set(read) <= set(deck.tiles)
            assert len(read) > 100 or deck.read(write_tiles(read)) == read


def records(text):

    outcome = outcome_of(read_one(text.encode()))
    json.dumps(as_json(outcome), ensure_ascii=False).encode()
    if outcome.record:
        assert not (settlement := hear(outcome.record).settlement) or sum(settlement.totals) == 0


def links(text):

    game, _, query = text.partition("?")
    sent = {"QUERY_STRING": query.encode().decode("latin-1"), "HTTP_HX_REQUEST": "true"}
    for page in ("", "dispute/", "house/", "check/"):
        reply = CLIENT.get(f"/{game if game in GAMES else 'penghu'}/{page}", **sent)
        assert reply.status_code in (200, 302, 400, 404)


def sheets(text):

    with suppress(Unreadable):
        for finding in findings(text.encode(), running_totals=len(text) % 2):
            json.dumps(finding, ensure_ascii=False).encode()
            assert (finding["status"] == "ok") == (finding["due"] == finding["paid"] is not None)


TARGETS = {target.__name__: target for target in (tiles, records, links, sheets)}


@cache
def seeds_of(name):

    if name == "tiles":
        return ["123m456p789s", "一二三万 幺鸡，伍万", "１２３Ｍ", "123x2770d", "一二三 贰柒柒拾"]
    if name == "records":
        return [json.dumps(case["record"], ensure_ascii=False) for case in SETTLED]
    hands = [(x, rules.settle(x)) for x in (rules.parse(case["record"]) for case in SETTLED)]
    if name == "links":
        claim = [("v", "1"), ("paid0", "+6"), ("paid1", "2"), ("sign0", "gets")]
        entries = (
            (x, house_of_record(x).fields + FORMS[x.variant].answers_for(x, paid))
            for x, paid in hands
        )
        return [f"{x.variant}?{urlencode(claim + fields)}" for x, fields in entries]
    rows = (hand_row(x, paid, ["张三", "李四", "王五", "赵六"][: x.seats]) for x, paid in hands)
    filled = (
        {HEADINGS[id]: cell for id, cell in row.items() if cell not in (None, "")} for row in rows
    )
    grid = (SAMPLES / "grid.csv").read_text("utf-8")
    return [as_text([row.keys(), row.values()]).decode() for row in filled] + [grid] * 60


def fuzz(name, rng, rounds):
    for _ in range(rounds):
        text = spoiled(rng, seeds_of(name))
        try:
            TARGETS[name](text)
        except Exception as error:
            error.add_note(f"{name}: {text!r}")
            raise
