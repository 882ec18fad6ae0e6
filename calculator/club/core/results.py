"""Keeping a table's part of its club's standings in step with its ledger."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from calculator.club.core.sittings import check_seats, follow_names
from calculator.club.core.sums import Sums, Won, sums_of, wins_in
from calculator.ledger import events
from calculator.ledger.entries import Revision, record_of
from calculator.models import Result, Table
from rules.core.settlement import ZERO

MOST_RULES = 10

ByPlayerAndGame = dict[tuple[int, str], Sums]
_MAY_CHANGE_THEM = events.Opened | events.Saved | events.Revised | events.Joined | events.Renamed


def follow_the_ledger(table: Table, new: Sequence[events.Event]) -> None:
    """Under the club's lock. A new hand is added on, and any other change is counted afresh."""
    changes = [event for event in new if isinstance(event, _MAY_CHANGE_THEM)]
    added = [x.revision for x in changes if isinstance(x, events.Saved) and x.voided is None]
    if len(added) < len(changes):
        count_afresh(table)
    elif added:
        so_far = {(row.player or 0, row.variant): sums_of([row]) for row in table.results.all()}
        _store(table, _with(table, so_far, added))
        _note_rules(table, table.rules_played, added)
    if any(isinstance(event, events.Seated) for event in new):
        check_seats(table)


def count_afresh(table: Table) -> None:
    hands = [row.entry.current for row in table.entries.filter(counts=True).order_by("position")]
    _store(table, _with(table, {}, hands))
    _note_rules(table, [], hands)


def _note_rules(table: Table, so_far: list[Any], revisions: Iterable[Revision]) -> None:
    """So that rules which were changed for one hand, and changed back, are still named."""
    played = list(so_far)
    for record in filter(None, (each.record for each in revisions if each.counts)):
        rules = [record["variant"], record.get("options", {})]
        played += [rules] if rules not in played and len(played) < MOST_RULES else []
    if played != table.rules_played:
        table.rules_played = played
        table.save(update_fields=["rules_played"])


def _with(table: Table, so_far: ByPlayerAndGame, revisions: Iterable[Revision]) -> ByPlayerAndGame:
    sums = defaultdict(Sums, so_far)
    for hand in (revision for revision in revisions if revision.counts):
        wins = _wins(hand)
        for player in {*hand.seating, *hand.figures} - set(table.state.removed):
            seat = hand.seating.index(player) if player in hand.seating else None
            sums[player, hand.variant].add_hand(hand.figures.get(player, ZERO), seat, wins)
    return sums


def _wins(hand: Revision) -> list[Won] | None:
    if won := hand.won:
        return [Won(won["seat"], won["by"], won.get("from"))]
    return wins_in(record_of(hand)) if hand.record else None


def _store(table: Table, sums: ByPlayerAndGame) -> None:
    members = follow_names(table)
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
        if player in members
    )
