"""Replaying an export, to see that it is sound throughout. Nothing here touches the database."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from zipfile import is_zipfile

from calculator.ledger.decide import MOST_EVENTS
from calculator.ledger.deciding.writing import MOST_ENTRIES
from calculator.ledger.events import Logged
from calculator.ledger.fold import apply
from calculator.ledger.state import State
from calculator.ledger.stored import read_event
from calculator.migrations._format_2 import log_of
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.decoding import read_one
from calculator.scoring.typed import Json, refusal
from calculator.table.exports.archive import ExportHeading, Row
from calculator.table.exports.soundness import event_checks, require, state_checks
from calculator.table.storage.rows import entry_fields, log_fields, ruling_fields, table_fields
from rules import Refusal
from rules.core.messages import say

MOST_REVISIONS, MOST_OF_ONE_ENTRY = 20_000, 1000
# Each of these characters becomes an object in memory. Real hands have one in about ten bytes.
PARTS, MOST_PARTS = b"[{,", 3_000_000

DAMAGED = say("table.damaged_export")
TOO_LARGE = say(
    "table.export_too_large", most=MOST_REVISIONS, each=MOST_OF_ONE_ENTRY, entries=MOST_ENTRIES
)


# Whatever way a changed file fails to make sense, none of it is kept.
NONSENSE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RuntimeError,
    Refusal,
)


class TooLarge(Exception):
    pass


def checked(content: bytes) -> list[str]:
    """As lines of JSON, each a model's name and a row's fields. Or else a `Refusal`."""
    if is_zipfile(BytesIO(content)):
        raise refusal((), say("table.workbook_for_import"))
    if sum(map(content.count, PARTS)) > MOST_PARTS:
        raise refusal((), TOO_LARGE)
    data = read_one(content)
    if isinstance(data, Refusal):
        raise data
    if not isinstance(data, dict) or "suanhu_table" not in data:
        is_a_clubs = isinstance(data, dict) and "suanhu_club" in data
        raise refusal((), say("table.clubs_export") if is_a_clubs else say("table.not_an_export"))
    return rows_of(data)


def rows_of(data: Json) -> list[str]:
    try:
        return [json.dumps(row, default=datetime.isoformat) for row in _rows(_as_format_2(data))]
    except TooLarge:
        raise refusal((), TOO_LARGE) from None
    except NONSENSE:
        raise refusal((), DAMAGED) from None


def _as_format_2(data: Json) -> Json:
    if data["suanhu_table"] != 1:
        return data
    _check_size(len(data["entries"]), [len(entry["revisions"]) for entry in data["entries"]])
    log = [{name: row[name] for name in Row.model_fields} for row in log_of(data)]
    return {name: data[name] for name in ExportHeading.model_fields} | {
        "suanhu_table": 2,
        "log": log,
    }


def _check_size(entries: int, revisions: list[int]) -> None:
    if entries > MOST_ENTRIES or sum(revisions) > MOST_REVISIONS:
        raise TooLarge
    if max(revisions, default=0) > MOST_OF_ONE_ENTRY:
        raise TooLarge


def _rows(data: Json) -> Iterator[tuple[str, Json]]:
    """The table's own row comes last."""
    log, state = data.pop("log"), State()
    heading = ExportHeading.model_validate(exact(data))
    if len(log) > MOST_EVENTS + 1:  # a full table can still close
        raise TooLarge
    revisions = Counter(row["data"]["entry"] for row in log if row["kind"] in ("Saved", "Revised"))
    _check_size(len(revisions), list(revisions.values()))
    log.reverse()
    while log:  # one row at a time, so that the file is never in memory twice over
        row = Row.model_validate(exact(log.pop()))
        logged = Logged(read_event(row.kind, row.data), row.at)
        require(all(event_checks(state, logged.event)))
        state = apply(state, logged)
        yield "logrow", log_fields(logged, state.version)
    require(all(state_checks(state)))
    require(
        (heading.players, heading.totals) == (list(state.players), exact(state.totals_by_player))
    )
    for position, entry in enumerate(state.entries):
        yield "entryrow", entry_fields(entry, position)
    yield from (("ruling", fields) for entry in state.entries for fields in ruling_fields(entry))
    yield "table", table_fields(state) | {"opened_at": heading.opened_at}
