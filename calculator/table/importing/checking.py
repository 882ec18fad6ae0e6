"""Whether an export is sound throughout. Nothing here touches the database."""

from collections.abc import Iterator

import rules
from calculator.dispute import picture
from calculator.dispute.rulings import claim_of, view_of
from calculator.models import Revision, Ruling, Table
from calculator.scoring.hand.settlement import SettlementView
from calculator.scoring.records.as_json import as_json, exact
from calculator.scoring.records.decoding import read_one
from calculator.scoring.records.outcome import Settled
from calculator.scoring.typed import LONGEST_NOTE, Json, read_text, refusal
from calculator.scoring.wording import seated
from calculator.table import phrases, play, trail
from calculator.table.archive import Archive, SavedClaim, SavedEntry
from calculator.table.following import count
from calculator.table.importing.rows import (
    unsaved_entry,
    unsaved_play,
    unsaved_table,
    unsaved_trail,
)
from calculator.table.ledger import record_of, settlement_of, total_of
from calculator.table.requests import read_seating, settled_revision
from calculator.table.side_stakes import plays_side_stakes
from calculator.table.writing import MOST_ENTRIES
from rules import Refusal
from rules.core.features import LONGEST_STREAK
from rules.core.messages import say
from rules.games import VERSION

MOST_REVISIONS, MOST_OF_ONE_ENTRY = 20_000, 1000
# Each of these characters becomes an object in memory. Real hands have one in about ten bytes.
PARTS, MOST_PARTS = b"[{,", 3_000_000
LONGEST_TRAIL_TEXT = 4000

DAMAGED = say("table.damaged_export")
TOO_LARGE = say(
    "table.export_too_large", most=MOST_REVISIONS, each=MOST_OF_ONE_ENTRY, entries=MOST_ENTRIES
)


def checked(content: bytes) -> list[str]:
    """As lines of JSON: the table with no entries, and then each entry. Or else a `Refusal`."""
    if sum(map(content.count, PARTS)) > MOST_PARTS:
        raise refusal((), TOO_LARGE)
    data = read_one(content)
    if isinstance(data, Refusal):
        raise data
    if not isinstance(data, dict) or "suanhu_table" not in data:
        raise refusal((), say("table.not_an_export"))
    if _is_too_long(data.get("entries")):
        raise refusal((), TOO_LARGE)
    try:
        return _lines(data)
    # Whatever way a changed file fails to make sense, none of it is kept.
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RuntimeError,
        Refusal,
    ):
        raise refusal((), DAMAGED) from None


def _is_too_long(entries: object) -> bool:
    if not isinstance(entries, list):
        return False
    if len(entries) > MOST_ENTRIES:
        return True
    histories = (entry.get("revisions") for entry in entries if isinstance(entry, dict))
    lengths = [len(history) for history in histories if isinstance(history, list)]
    return sum(lengths) > MOST_REVISIONS or max(lengths, default=0) > MOST_OF_ONE_ENTRY


def _lines(data: Json) -> list[str]:
    """One entry at a time, so that the file is never in memory twice over."""
    given = data["entries"]
    archive = Archive.model_validate(exact(data | {"entries": []}))
    table, lines, ids = unsaved_table(archive), [archive.model_dump_json()], set()
    _check_table(table, archive)
    _require(isinstance(given, list))
    while given:
        saved = SavedEntry.model_validate(exact(given.pop(0)))
        _require(saved.id not in ids and saved.revisions[0].kind != Revision.VOID)
        ids.add(saved.id)
        _entry, revisions = unsaved_entry(table, saved)
        for revision in revisions:
            _require(all(_checks(table, revision)))
            _check_ruling(revision.ruling)
        count(table, revisions[-1], 1)
        lines.append(saved.model_dump_json())
    totals = [total_of(table, player) for player in range(len(table.players))]
    _require(exact(totals) == archive.totals)
    return lines


def _check_table(table: Table, archive: Archive) -> None:
    _require(set(table.removed) <= set(range(len(table.players))) - set(table.seating))
    for variant, options in table.earlier_rules.items():
        rules.parse({"variant": variant, "options": options})
    for note in unsaved_trail(table, archive):
        read_text(trail.text_of(note), LONGEST_TRAIL_TEXT)
    _require(plays_side_stakes(table) or not archive.side_stakes)
    _require(len({event.client_id for event in archive.in_play}) == len(archive.in_play))
    _require(archive.turn.seat >= 0 and archive.turn.streak in range(LONGEST_STREAK + 1))
    play.so_far(table, unsaved_play(table, archive))


def _check_ruling(ruling: Ruling | None) -> None:
    """Its page must be sure to open."""
    if not ruling:
        return
    for text in (ruling.referee, ruling.reason, *ruling.names):
        read_text(text, LONGEST_NOTE)
    with seated(ruling.names):
        view = view_of(ruling)
        _require(list(picture.cards(ruling, view)) and not sum(ruling.points))
        _require(not view or (view.clauses, view.shown and view.shown.payments))
        _require(not ruling.claim or all(_claim_checks(ruling)))


def _claim_checks(ruling: Ruling) -> Iterator[object]:
    """Its payments must be those that lead from what was paid to what the ruling gives."""
    yield SavedClaim.model_validate(ruling.claim)
    claim = claim_of(ruling)
    assert claim
    for text in claim.explanation:
        read_text(text, LONGEST_TRAIL_TEXT)
    paid, due, transfers, _false_winners = claim.remedy
    yield len(paid) == len(due) == len(ruling.names) and not sum(due)
    yield ruling.outcome == Ruling.PENALTY or tuple(ruling.points) == due
    yield all(each.amount > 0 and each.payer != each.payee for each in transfers)
    for seat in {seat for each in transfers for seat in each[:2]}:
        moved = sum(x.amount * ((x.payee == seat) - (x.payer == seat)) for x in transfers)
        yield paid[seat] in (None, due[seat] - moved)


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
