"""An export's parts as rows that have not been saved. Each key in them is new."""

from dataclasses import asdict

from calculator.models import Entry, PlayEvent, Revision, Ruling, Table, TrailNote
from calculator.scoring.typed import LONGEST_NOTE, read_text
from calculator.table.archive import COPIED, ENTRY_FIELDS, Archive, SavedEntry
from calculator.table.creation import read_setup
from calculator.table.requests import read_seating
from calculator.table.side_stakes import set_stakes


def unsaved_table(archive: Archive) -> Table:
    setup = read_setup(archive.model_dump(include={"variant", "options", "players"}))
    table = Table(**setup, **archive.model_dump(include=set(COPIED)), version=1)
    table.seating, table.turn = read_seating(table, archive.seating, least=1), asdict(archive.turn)
    set_stakes(table, list(map(int, archive.side_stakes)), list(archive.side_stakes.values()))
    return table


def unsaved_trail(table: Table, archive: Archive) -> list[TrailNote]:
    return [TrailNote(table=table, table_version=1, **dict(note)) for note in archive.trail]


def unsaved_play(table: Table, archive: Archive) -> list[PlayEvent]:
    return [
        PlayEvent(table=table, round=0, table_version=1, **dict(tap)) for tap in archive.in_play
    ]


def unsaved_entry(table: Table, saved: SavedEntry) -> tuple[Entry, list[Revision]]:
    """At the end of the table's ledger."""
    placed = saved.model_dump(include=set(ENTRY_FIELDS))
    placed["played_at"] = saved.played_at or saved.revisions[0].saved_at
    entry = Entry(table=table, client_id=saved.id, position=table.entry_count, **placed)
    table.entry_count += 1
    entry.disputed = saved.dispute is not None
    entry.dispute = read_text(saved.dispute or "", LONGEST_NOTE)
    entry.ruled = any(revision.ruling for revision in saved.revisions)
    revisions = []
    for number, fields in enumerate(saved.revisions, start=1):
        given = dict(fields) | {"ruling": Ruling(**dict(fields.ruling)) if fields.ruling else None}
        revisions.append(Revision(entry=entry, number=number, table_version=1, **given))
    return entry, revisions
