"""Keeping a table's part of its club's standings in step with its ledger."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from calculator.club.core.members import follow_names
from calculator.club.core.sums import Sums, Won, sums_of, wins_in
from calculator.models import Result, Revision, Table
from calculator.table.ledger import record_of
from rules.core.settlement import ZERO

MOST_RULES = 10

ByPlayerAndGame = dict[tuple[int, str], Sums]


def follow_the_ledger(table: Table) -> None:
    """Under the club's lock. A new hand is added on, and any other change is counted afresh."""
    members, names_changed = follow_names(table)
    added = table.added_revisions
    if names_changed or any(revision.number > 1 for revision in added):
        current = Revision.objects.filter(pk__in=table.entries.values("current"))
        hands = list(current.select_related("entry", "ruling"))
        _store(table, members, _with(table, {}, hands))
        _note_rules(table, [], hands)
    elif added:
        so_far = {(row.player or 0, row.variant): sums_of([row]) for row in table.results.all()}
        _store(table, members, _with(table, so_far, added))
        _note_rules(table, table.rules_played, added)


def _note_rules(table: Table, so_far: list[Any], revisions: Iterable[Revision]) -> None:
    """So that rules which were changed for one hand, and changed back, are still named."""
    played = list(so_far)
    for record in filter(None, (revision.hand_record for revision in revisions)):
        rules = [record["variant"], record.get("options", {})]
        played += [rules] if rules not in played and len(played) < MOST_RULES else []
    if played != table.rules_played:
        table.rules_played = played
        table.save(update_fields=["rules_played"])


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
