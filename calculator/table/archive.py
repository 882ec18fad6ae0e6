"""A whole table as JSON, history and all. The file holds no key."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from calculator.models.ledger import ENTRY_ID
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import Json
from calculator.table import play, trail
from calculator.table.ledger import Ledger
from calculator.table.turns import Turn, turn_of
from calculator.table.writing import MOST_ENTRIES
from rules.games import VERSION

Id = Annotated[str, Field(pattern=f"^{ENTRY_ID}$")]
Time = Annotated[
    AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Points = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,4})?$")]
SeatNumber = Annotated[int, Field(ge=0, le=3)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", from_attributes=True)


class SavedClaim(Part):
    paid: list[Points | None] = Field(min_length=2, max_length=4)
    due: list[Points]
    transfers: list[tuple[SeatNumber, SeatNumber, Points]]
    false_winners: list[SeatNumber]
    if_so: list[Points] | None
    slips: Any


class SavedRuling(Part):
    made_at: Time
    referee: str
    reason: str
    outcome: Literal["stands", "void", "penalty"]
    offender: Annotated[int, Field(ge=0, le=7)] | None
    penalty: Points | Literal[""]
    sets_paid: bool
    names: list[str] = Field(min_length=2, max_length=8)
    figures: list[Points]
    record: Json | None
    verdict: Json | None
    settlement: Json | None
    claim: Json | None = None


class SavedRevision(Part):
    saved_at: Time
    reason: str
    cause: Literal["", "follows", "rules_fix", "counted_before", "late"]
    kind: Literal["hand", "points", "payment", "void", "refused"]
    request: Json
    seating: list[int]
    figures: dict[Annotated[str, Field(pattern="^[0-7]$")], Points]
    record: Json | None
    settlement: Json | None
    rules_version: int = Field(ge=1, le=VERSION)
    derived: list[Literal["dealer", "streak"]]
    direct: Json | None = None
    ruling: SavedRuling | None = None
    dispute: str = ""


class SavedEntry(Part):
    id: Id
    revisions: list[SavedRevision] = Field(min_length=1)
    dispute: str | None = None  # its note, while it is disputed
    claim: list[Points | None] = Field([], max_length=4)
    played_at: Time | None = None
    follows: Id | Literal[""] = ""
    events: list[Id] = Field([], max_length=play.MOST_TAPS)
    paid_at_once: bool = False


class SavedNote(Part):
    made_at: Time
    kind: str
    seating: list[Annotated[int, Field(ge=0, le=7)]] = Field(min_length=1, max_length=4)
    details: Json


class SavedEvent(Part):
    client_id: Id
    token: str = Field(max_length=64)
    on: Id | Literal[""]


class Archive(Part):
    """A released format: `docs/tables.md`."""

    suanhu_table: Literal[1]
    opened_at: Time
    closed: bool
    variant: str
    options: Json
    players: list[str]
    seating: list[int]
    turn: Turn
    side_stakes: dict[Annotated[str, Field(pattern="^[0-7]$")], Points] = {}
    totals: list[Points]
    entries: list[SavedEntry] = Field(max_length=MOST_ENTRIES)
    in_play: list[SavedEvent] = Field(max_length=play.MOST_TAPS)
    removed: list[int] = []
    pays_at_once: bool = False
    earlier_rules: dict[str, Json] = {}
    last_hand: Id | Literal[""] = ""
    trail: list[SavedNote] = Field([], max_length=trail.MOST_NOTES)


COPIED = ("opened_at", "closed", "removed", "pays_at_once", "earlier_rules", "last_hand")
ENTRY_FIELDS = ("played_at", "follows", "events", "paid_at_once", "claim")


def export(ledger: Ledger) -> bytes:
    table = ledger.table
    copied = (*COPIED, "variant", "options", "players", "seating", "side_stakes")
    fields = {name: getattr(table, name) for name in copied} | {
        "suanhu_table": 1,
        "turn": turn_of(table),
        "totals": exact(ledger.totals),
        "entries": [
            {
                "id": item.id,
                "revisions": item.revisions,
                "dispute": item.entry.dispute if item.entry.disputed else None,
                **{name: getattr(item.entry, name) for name in ENTRY_FIELDS},
            }
            for item in ledger.items
        ],
        "trail": list(table.trail.order_by("pk")),
        "in_play": [row for row in play.rows_in_play(table) if not row.undone],
    }
    data = Archive.model_validate(fields).model_dump(mode="json")
    # Half a character, which the first release would import, goes out as its JSON escape.
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(
        errors="backslashreplace"
    )
