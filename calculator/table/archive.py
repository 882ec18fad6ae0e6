"""A whole table as JSON, history and all, and back. The file holds no key."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from django.db import DataError, transaction
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

import rules
from calculator.dispute import picture
from calculator.dispute.rulings import view_of
from calculator.models import Entry, PlayEvent, Revision, Ruling, Table, TrailNote
from calculator.models.ledger import ENTRY_ID
from calculator.scoring.hand.settlement import SettlementView
from calculator.scoring.records.as_json import as_json, exact
from calculator.scoring.records.outcome import Settled
from calculator.scoring.typed import LONGEST_NOTE, read_text
from calculator.scoring.wording import seated, words
from calculator.table import phrases, play, trail
from calculator.table.creation import open_table
from calculator.table.following import count
from calculator.table.ledger import Ledger, record_of, settlement_of
from calculator.table.requests import Json, read_seating, refusal, settled_revision
from calculator.table.side_stakes import plays_side_stakes, set_stakes
from calculator.table.turns import Turn, turn_of
from calculator.table.writing import MOST_ENTRIES
from rules import Refusal
from rules.core.features import LONGEST_STREAK
from rules.core.messages import say
from rules.games import VERSION

Id = Annotated[str, Field(pattern=f"^{ENTRY_ID}$")]
Time = Annotated[
    AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Points = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,4})?$")]


LONGEST_TRAIL_TEXT = 4000


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", from_attributes=True)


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
    cause: Literal["", "follows", "rules_fix", "counted_before"]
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


def export(ledger: Ledger) -> str:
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
    return Archive.model_validate(fields).model_dump_json()


def restore(data: Any, opener: str, attempt: str) -> Table:
    """A new table, with keys of its own. Raises a `Refusal` unless the whole file is sound."""
    if isinstance(data, Refusal):
        raise data
    if not isinstance(data, dict) or "suanhu_table" not in data:
        raise refusal((), say("table.not_an_export"))
    try:
        with transaction.atomic():
            return _restore(Archive.model_validate(exact(data)), opener, attempt)
    # Whatever way a changed file fails to make sense, none of it is kept.
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        DataError,
        Refusal,
    ):
        raise refusal((), say("table.damaged_export")) from None


def _restore(archive: Archive, opener: str, attempt: str) -> Table:
    table = open_table(
        archive.model_dump(include={"variant", "options", "players"}), opener, attempt
    )
    if table.version:
        return table  # a retry
    for name in COPIED:
        setattr(table, name, getattr(archive, name))
    table.seating, table.turn = read_seating(table, archive.seating, least=1), asdict(archive.turn)
    _require(set(table.removed) <= set(range(len(table.players))) - set(table.seating))
    for variant, options in table.earlier_rules.items():
        rules.parse({"variant": variant, "options": options})
    _restore_trail(table, archive.trail)
    _require(plays_side_stakes(table) or not archive.side_stakes)
    set_stakes(table, list(map(int, archive.side_stakes)), list(archive.side_stakes.values()))
    table.version, table.entry_count = 1, len(archive.entries)
    _require(len({entry.id for entry in archive.entries}) == len(archive.entries))
    _require(len({event.client_id for event in archive.in_play}) == len(archive.in_play))
    _require(archive.turn.seat >= 0 and archive.turn.streak in range(LONGEST_STREAK + 1))
    for position, saved in enumerate(archive.entries):
        _restore_entry(table, position, saved)
    rows = [
        PlayEvent(table=table, round=0, table_version=1, **dict(event)) for event in archive.in_play
    ]
    play.so_far(table, rows)
    PlayEvent.objects.bulk_create(rows)
    table.save()
    _require(exact(Ledger(table).totals) == archive.totals)
    return table


def _restore_trail(table: Table, saved: list[SavedNote]) -> None:
    notes = [TrailNote(table=table, table_version=1, **dict(note)) for note in saved]
    for note in notes:
        read_text(trail.text_of(note), LONGEST_TRAIL_TEXT)
    TrailNote.objects.bulk_create(notes)


def _restore_entry(table: Table, position: int, saved: SavedEntry) -> None:
    placed = saved.model_dump(include=set(ENTRY_FIELDS))
    placed["played_at"] = saved.played_at or saved.revisions[0].saved_at
    entry = Entry.objects.create(table=table, client_id=saved.id, position=position, **placed)
    _require(saved.revisions[0].kind != Revision.VOID)
    for number, fields in enumerate(saved.revisions, start=1):
        given = dict(fields) | {"ruling": _restore_ruling(fields.ruling) if fields.ruling else None}
        entry.current = Revision(entry=entry, number=number, table_version=1, **given)
        _require(all(_checks(table, entry.current)))
        entry.current.save()
    entry.disputed, entry.dispute = (
        saved.dispute is not None,
        read_text(saved.dispute or "", LONGEST_NOTE),
    )
    entry.ruled = any(revision.ruling for revision in saved.revisions)
    entry.save()
    assert entry.current
    count(table, entry.current, 1)


def _restore_ruling(saved: SavedRuling) -> Ruling:
    """Under a new key, once its page is sure to open."""
    ruling = Ruling(**dict(saved))
    for text in (ruling.referee, ruling.reason, *ruling.names):
        read_text(text, LONGEST_NOTE)
    with seated(ruling.names):
        view = view_of(ruling)
        _require(list(picture.cards(ruling, view)) and not sum(ruling.points))
        _require(
            not view
            or (view.clauses, words(view.verdict.needs), view.shown and view.shown.payments)
        )
    ruling.save()
    return ruling


def _checks(table: Table, revision: Revision) -> Iterator[object]:
    """Its figures are those of its settlement, and every page can show it."""
    points = revision.points
    yield sum(points.values()) == 0 and all(player < len(table.players) for player in points)
    for text in (revision.reason, revision.dispute, revision.request.get("note") or ""):
        read_text(text, LONGEST_NOTE)
    is_void = revision.kind == Revision.VOID
    yield not points if is_void else read_seating(table, revision.seating, least=1)
    if direct := revision.direct:
        again = settled_revision(direct["record"], revision.seating, direct["won"])
        yield revision.kind == Revision.POINTS and "dealer" in direct["record"]
        yield revision.rules_version < VERSION or again.direct == direct
        yield points == dict(zip(revision.seating, settlement_of(revision).totals, strict=True))
    yield (revision.record is not None) == (revision.kind in (Revision.HAND, Revision.REFUSED))
    if revision.kind == Revision.REFUSED:
        yield not points and record_of(revision).seats == len(revision.seating)
    if revision.kind == Revision.HAND:
        record, settlement = record_of(revision), settlement_of(revision)
        yield {"dealer", "options"} <= set(revision.record)
        yield points == dict(zip(revision.seating, settlement.totals, strict=True))
        yield settlement.next.dealer in range(record.seats) and record.seats == len(points)
        yield settlement.variant == record.variant and settlement.next.streak in range(
            LONGEST_STREAK + 1
        )
        with seated(table.names(revision.seating)):
            view = SettlementView(record, settlement)
            yield (
                as_json(Settled(record, settlement, ())),
                [[shown_group.tiles for shown_group in groups] for _, groups in view.wins],
                view.payments,
            )
    yield phrases.headline(table, revision) is not None


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("unsound export")
