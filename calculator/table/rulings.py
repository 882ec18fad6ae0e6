"""From a saved hand to its case, and from a ruling to the change that it makes in the ledger."""

from dataclasses import replace

from calculator.digest import digest
from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.rulings import decided
from calculator.models import Revision, Ruling, Table
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import Json
from calculator.table.writing import Change
from rules.core.settlement import ZERO


def saved_case(table: Table, revision: Revision, players: list[int]) -> Case | AgreedCase:
    if revision.record:
        return Case(revision.record, table.names(players))
    return AgreedCase(
        tuple(revision.points.get(player, ZERO) for player in players), table.names(players)
    )


def as_saved_again(table: Table, revision: Revision) -> Json:
    """The request that would save this revision again."""
    if revision.record:
        return {"record": revision.record, "seating": revision.seating}
    if direct := revision.direct:
        return {"record": direct["record"], "won": direct["won"], "seating": revision.seating}
    points = revision.by_player(table)
    return {"points": points, "note": revision.request.get("note"), "seating": revision.seating}


def ruled_change(table: Table, standing: Change, players: list[int], ruling: Ruling) -> Change:
    """`standing` is the change that lets the hand stand."""
    sent = standing.request
    if ruling.outcome == Ruling.VOID:
        sent = {"void": True}
    if ruling.outcome == Ruling.PENALTY:
        figures = dict(zip(players, ruling.points, strict=True))
        points = exact([figures.get(player, ZERO) for player in range(len(table.players))])
        sent = {"points": points, "note": ruling.reason, "seating": sent["seating"]}
    # The digest tells a retry from another ruling that comes to the same figures.
    return replace(standing, request=sent | {"ruling": digest(decided(ruling))}, ruling=ruling)
