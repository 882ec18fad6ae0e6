"""A whole table as JSON: its log, with no key and nothing that tells one phone from another."""

import json
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from calculator.ledger import events
from calculator.ledger.stored import kind_of
from calculator.models import Table
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import Json

Time = Annotated[
    AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]


class Row(BaseModel):
    model_config = ConfigDict(extra="forbid")

    at: Time
    kind: str
    data: Json


class ExportHeading(BaseModel):
    """A released format, with a `log` of rows: `docs/tables.md`."""

    model_config = ConfigDict(extra="forbid")

    suanhu_table: Literal[2]
    opened_at: Time
    players: list[str]
    totals: list[str]


def export(table: Table) -> bytes:
    state = table.state
    rows = table.log.filter(number__lte=state.version).exclude(kind=kind_of(events.Unchanged()))
    data = {
        "suanhu_table": 2,
        "opened_at": table.opened_at,
        "players": state.players,
        "totals": exact(state.totals_by_player),
        "log": list(rows.order_by("number").values("at", "kind", "data")),
    }
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat)
    return text.encode()
