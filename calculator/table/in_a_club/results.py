"""Keeping a table's part of its club's standings in step with its ledger."""

from collections import defaultdict
from collections.abc import Iterable

from calculator.models import Result, Revision, Table
from calculator.table.in_a_club.members import follow_names
from calculator.table.in_a_club.sums import Sums, Won, sums_of, wins_in
from calculator.table.ledger import record_of
from rules.core.settlement import ZERO

ByPlayerAndGame = dict[tuple[int, str], Sums]


def follow_the_ledger(table: Table) -> None:
    """Under the club's lock. A new hand is added on, and any other change is counted afresh."""
    members, names_changed = follow_names(table)
    added = table.added_revisions
    if names_changed or any(revision.number > 1 for revision in added):
        counted = Revision.objects.filter(pk__in=table.entries.values("current"))
        _store(table, members, _with(table, {}, counted.select_related("entry", "ruling")))
    elif added:
        so_far = {(row.player or 0, row.variant): sums_of([row]) for row in table.results.all()}
        _store(table, members, _with(table, so_far, added))


def _with(table: Table, so_far: ByPlayerAndGame, revisions: Iterable[Revision]) -> ByPlayerAndGame:
    sums = defaultdict(Sums, so_far)
    for hand in (revision for revision in revisions if revision.counts):
        points, wins, game = hand.points, _wins(hand), _game(hand) or table.variant
        for player in {*hand.seating, *points} - set(table.removed):
            seat = hand.seating.index(player) if player in hand.seating else None
            sums[player, game].add_hand(points.get(player, ZERO), seat, wins)
    return sums


def _wins(hand: Revision) -> list[Won] | None:
    if hand.direct:
        won = hand.direct["won"]
        return [Won(won["seat"], won["by"], won.get("from"))]
    return wins_in(record_of(hand)) if hand.record else None


def _game(hand: Revision) -> str:
    record = hand.hand_record or (hand.ruling and hand.ruling.record)
    return str(record["variant"]) if record else hand.entry.variant


def _store(table: Table, members: dict[int, int], sums: ByPlayerAndGame) -> None:
    table.results.all().delete()
    evening = {"club_id": table.club_id, "day": table.day, "evening": str(table.pk)}
    Result.objects.bulk_create(
        Result(
            table=table,
            player=player,
            member_id=members[player],
            variant=game,
            **evening,
            **own.stored,
        )
        for (player, game), own in sums.items()
    )
