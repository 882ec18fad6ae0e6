"""Every command as every role, at each kind of table: by page, from an outbox and by the API."""

import pytest
from django.db import transaction

from calculator.club.core.keys import staff_key
from calculator.models import Table
from calculator.table.phones.readers import READERS
from tests.club.card_room import FOUR, CardRoom, send
from tests.club.test_tournaments import Cup
from tests.table.evening import Evening, saved, win

RULING = {"outcome": "void", "referee": "刘", "reason": "误会"}
HAND = "w=1&by=self&h=plain"
ONE, DISPUTED, VOIDED = ({"entry": id, "replaces": 1} for id in ("one", "disputed", "voided"))

# From docs/tables.md, clubs.md and tournaments.md: who may, at a table of one's own, at a club's
# and at a tournament's. S is a scorer and R the referee. A club's owner may whatever R may.
# The arguments are a form's address and answers, or the fields themselves.
COMMANDS = {
    "a hand": ("hand", ("hand/", HAND), "SR SR SR"),
    "a typed win": ("hand", ("hand/", "w=1&by=self&m=points&each=300"), "SR SR R"),
    "a correction": ("hand", ("hand/?correct=one", HAND), "SR SR SR"),
    "a correction to a typed win": ("hand", ("hand/?correct=one", "m=points&each=300"), "SR SR R"),
    "a forgotten hand": ("hand", ("hand/?before=one", HAND), "SR SR SR"),
    "a ruled hand's correction": ("hand", ("hand/?correct=ruled", HAND), "R R R"),
    "figures": ("figures", ("points/", "points0=900"), "SR SR R"),
    "a correction to figures": ("figures", ("points/?correct=one", "points0=900"), "SR SR R"),
    "undo": ("undo", ONE, "SR SR SR"),
    "void": ("void", ONE, "SR SR SR"),
    "restore": ("restore", VOIDED | {"replaces": 2}, "SR SR SR"),
    "a ruled hand's restoring": ("restore", {"entry": "ruled", "replaces": 2}, "R R R"),
    "settle again": ("settle_again", ONE, "SR SR SR"),
    "mark": ("mark", ONE, "SR SR SR"),
    "withdraw": ("withdraw", DISPUTED, "SR SR SR"),
    "rule": ("rule", DISPUTED | RULING, "R R R"),
    "tap": ("tap", {"id": "k", "token": "0.concealed_kong", "after": "one"}, "SR SR SR"),
    "name a set": ("name_tap", {"id": "k", "token": "0.concealed_kong.5m"}, "SR SR SR"),
    "take a tap back": ("untap", {"id": "k"}, "SR SR SR"),
    "dealer": ("dealer", {"seat": 2, "after": "one"}, "SR SR SR"),
    "side stake": ("side_stake", {"player": 0, "stake": 2}, "SR SR SR"),
    "change seats": ("players", ("players/", "seat0=1&seat1=0"), "SR SR R"),
    "play with three": ("players", ("players/", "seat3="), "SR SR R"),
    "add a player": ("players", ("players/", "name4=新人"), "SR SR -"),
    "settle up": ("players", ("players/", "leaver=1"), "SR SR -"),
    "rules": ("rules", {"v": 1, "game": "nanxian", "side_stakes": 1}, "SR SR -"),
    "one rule": ("one_rule", {"rule": "birds_drawn=2"}, "SR SR -"),
    "hand over": ("hand_over", {"due": "1-0-16"}, "SR SR -"),
    "take a payment back": ("take_back", ONE, "SR SR -"),
    "the fee": ("fee", {"fee": 40}, "SR SR -"),
    "pay on the spot": ("pay_at_once", {}, "SR SR SR"),
    "pay at the end": ("pay_at_the_end", {}, "SR SR SR"),
    "call": ("call", {}, "- SR SR"),
    "end a call": ("end_call", {}, "- SR SR"),
    "close": ("close", {}, "SR SR R"),
    "reopen": ("reopen", {}, "SR R R"),
}
BY_API = {
    "a hand": lambda key: send("put", f"/api/tables/{key}/hands/x", {"record": win(1)}),
    "figures": lambda key: send("put", f"/api/tables/{key}/hands/x", {"points": [-9, 0, 0, 9]}),
    "close": lambda key: send("post", f"/api/tables/{key}/close"),
}
KINDS = ("own", "club", "tournament")


def seated(kind):
    """A table with a hand in each state, and its key for each role."""
    options = {"side_stakes": True}
    if kind == "own":
        table = Evening("nanxian", FOUR, options=options)
        keys = {"R": table.referee_key}
    else:
        room = CardRoom(options=options)
        table = room.open() if kind == "club" else Cup(room, hands=8).tables(1)[0]
        pk = Table.objects.get(key=table.key).pk
        keys = {"R": staff_key(room.referee_key, pk), "O": staff_key(room.key, pk)}
    for id in ("ruled", "voided", "disputed", "one"):
        table.put(id, win(0, "flush"))
    table.answer("rule", {"entry": "ruled", "replaces": 1} | RULING, key=keys["R"])
    table.answer("void", VOIDED)
    table.mark("disputed")
    return table, keys | {"S": table.key, "W": Table.objects.get(key=table.key).watch_key}


def by_page(table, key, type, fields, path):
    page = table.post(path, [*fields, ("do", type)], key)
    while page.find("form", id="confirmation"):
        page = table.confirm(page)
    assert page.response.status_code in (302, 403)
    return saved(page)


def from_an_outbox(table, key, type, fields):
    return table.from_outbox(type, fields, key=key)["outcome"] != "refused"


def by_api(name, key):
    status = BY_API[name](key).status_code
    assert status in (200, 201, 403)
    return status != 403


def tried(give):
    with transaction.atomic():
        allowed = give()
        transaction.set_rollback(True)
    return allowed


def test_no_type_of_command_is_left_out():
    assert {type for type, _args, _who in COMMANDS.values()} == READERS.keys()


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_every_way_in_gives_each_role_the_documented_answer(db, kind):
    table, keys = seated(kind)
    for name, (type, args, who) in COMMANDS.items():
        is_a_form = isinstance(args, tuple)
        fields = table.draft(args[1], args[0], keys["R"]) if is_a_form else list(args.items())
        path = args[0].partition("?")[0] if is_a_form else "commands/"
        for role, key in keys.items():
            ways = [
                lambda: by_page(table, key, type, fields, path),  # noqa: B023
                lambda: from_an_outbox(table, key, type, fields),  # noqa: B023
                *([lambda: by_api(name, key)] if name in BY_API else []),  # noqa: B023
            ]
            may = role.replace("O", "R") in who.split()[KINDS.index(kind)]

            assert list(map(tried, ways)) == [may] * len(ways), (name, role)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_a_page_offers_only_what_its_link_may_do(db, kind):
    table, keys = seated(kind)
    for role, key in keys.items():
        pages = [
            table.page(path, key)
            for path in ("", "hands/one/", "hands/ruled/", "hands/disputed/dispute/")
        ]
        for page in pages:
            for link in (x["href"] for x in page.find("a") if x["href"].startswith(f"/t/{key}/")):
                assert table.client.get(link).status_code in (200, 302), (role, link)
        offered = {x["value"] for page in pages for x in page.find("button", name="do")}
        allowed = {
            type
            for type, _args, who in COMMANDS.values()
            if role.replace("O", "R") in who.split()[KINDS.index(kind)]
        }

        assert offered <= allowed, role
        assert ("void" in offered) == (role != "W")
