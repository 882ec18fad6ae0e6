"""Opening a table, and the rules for players' names."""

from collections.abc import Iterator

import rules
from calculator.digest import digest
from calculator.models import Table
from calculator.models.table import new_key
from calculator.scoring.house.house import House
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import LONGEST_NAME, Json, read_text, refusal
from calculator.scoring.wording import SEATS, in_every_language, words
from rules.core.messages import Unreadable, quote, say
from rules.core.refusal import Fault, malformed, refuse

MOST_PLAYERS = 8


def read_names(names: object) -> list[str]:
    if not isinstance(names, list) or not 2 <= len(names) <= MOST_PLAYERS:
        raise refusal(("players",), say("table.player_count", most=MOST_PLAYERS))
    refuse(_name_faults(names))
    return [read_text(name, LONGEST_NAME) for name in names]


def _name_faults(names: list[object]) -> Iterator[Fault]:
    seen = set()
    for player, given in enumerate(names):
        try:
            name = read_text(given, LONGEST_NAME)
        except Unreadable as error:
            yield malformed(("players", player), error.message)
            continue
        if not name:
            yield malformed(("players", player), say("table.no_name"))
        elif name.casefold() in seen:
            yield malformed(("players", player), say("table.same_name", name=quote(name)))
        seen.add(name.casefold())


def read_setup(setup: Json) -> Json:
    """A variant, players and options, as a table's fields."""
    options = setup.get("options", {})
    rules.parse({"variant": setup["variant"], "options": options})
    players = read_names(setup["players"])
    return {"variant": setup["variant"], "options": exact(options), "players": players}


def open_table(setup: Json, opener: str = "", attempt: str = "") -> Table:
    """The same `attempt` again gives the same table."""
    fields = read_setup(setup)
    seating = setup.get("seating") or list(range(len(fields["players"])))[:4]
    table, _ = Table.objects.get_or_create(
        opening=digest(attempt or new_key(), opener, fields),
        defaults={**fields, "seating": seating, "opener": opener},
    )
    return table


def house_of(table: Table) -> House:
    """A table may be down to one seated player, until another sits down."""
    return House(table.game, max(len(table.seating), 2), table.options)


def wind_names(seats: int) -> list[str]:
    """What players are called until they are given names."""
    return [words(seat) for seat in SEATS[:seats]]


def is_wind_name(name: str) -> bool:
    return any(name in in_every_language(seat) for seat in SEATS)
