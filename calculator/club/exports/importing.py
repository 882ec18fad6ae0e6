"""A new club from an export, with keys of its own.

It is written a little at a time, and is still all or nothing: no link leads to it until the end.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from graphlib import TopologicalSorter
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.utils import timezone

import rules
from calculator.club.core.members import MOST_MEMBERS
from calculator.club.core.results import count_afresh
from calculator.club.exports import layout
from calculator.club.founding import set_table_count
from calculator.club.paper.adding import STEP, write_sheet
from calculator.club.paper.rows import PaperRow
from calculator.digest import digest
from calculator.migrations._paper_members import members_by_name
from calculator.models import Club, Member, PaperFee, Sitting, Tournament
from calculator.models.keys import new_key
from calculator.models.steps import create_in_steps, in_steps
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.decoding import read_one
from calculator.scoring.typed import refusal
from calculator.table.exports.checking import NONSENSE, rows_of
from calculator.table.exports.soundness import require
from calculator.table.exports.storing import store
from rules import Refusal
from rules.core.messages import say

Members = Mapping[int, int]  # from the file's ids to ours


def import_club(content: bytes, attempt: str) -> Club:
    """The same `attempt` again gives the same club. Raises a `Refusal` unless all is sound."""
    opening = digest(attempt, sha256(content).hexdigest())
    if club := Club.objects.filter(opening=opening).first():
        return club
    data = read_one(content)
    if isinstance(data, Refusal):
        raise data
    if not isinstance(data, dict) or "suanhu_club" not in data:
        raise refusal((), say("club.not_an_export"))
    club = Club.objects.create(importing_since=timezone.now())
    found = Club.objects.filter(pk=club.pk)
    try:
        _fill(club, layout.ExportedClub.model_validate(data))
        found.update(opening=opening, importing_since=None)
    except (*NONSENSE, IntegrityError):
        found.update(deleted=True)
        if not Club.objects.filter(opening=opening).exists():  # or else a second tap has won
            raise refusal((), say("club.damaged_export")) from None
    return Club.objects.get(opening=opening)


def _fill(club: Club, file: layout.ExportedClub) -> None:
    for name in ("name", "founded_at", "variant", "rules", "hides_standings", "usual_fee"):
        setattr(club, name, exact(getattr(file, name)))
    for variant, options in club.rules.items():
        rules.parse({"variant": variant, "options": options})
    club.save()
    set_table_count(club, file.table_count)
    members = _members(club, file.members)
    tournaments = {each.id: _tournament(club, each, members) for each in file.tournaments}
    for table in file.tables:
        _table(club, table, members, tournaments[table.tournament] if table.tournament else None)
    for sheet in file.sheets:
        _sheet(club, sheet, members)


def _members(club: Club, listed: list[layout.ExportedMember]) -> Members:
    require(sum(bool(each.name) and each.same_as is None for each in listed) <= MOST_MEMBERS)
    made = {}
    for each in listed:
        made[each.id] = Member(club=club, is_a_guest=each.is_a_guest, last_sat=each.last_sat)
        made[each.id].call(each.name)
    create_in_steps(made.values(), STEP)
    earlier = {each.id: each.same_as for each in listed if each.same_as is not None}
    TopologicalSorter({name: [member] for name, member in earlier.items()}).prepare()  # no circle
    for name, member in earlier.items():
        made[name].same_as = made[member]
    for step in in_steps(map(made.__getitem__, earlier), STEP):
        Member.objects.bulk_update(step, ["same_as"])
    return {id: member.pk for id, member in made.items()}


@transaction.atomic
def _tournament(club: Club, file: layout.ExportedTournament, members: Members) -> Tournament:
    fields = exact(file.model_dump(exclude={"id", "entrants"}))
    rules.parse({"variant": file.variant, "options": fields["options"]})
    require(len(file.seeds) <= file.rounds)
    require(len({each.member for each in file.entrants}) == len(file.entrants))
    tournament = club.tournaments.create(client_id=file.id, request=new_key(), **fields)
    for number, each in enumerate(file.entrants):
        own = each.model_dump(include={"withdrawn", "substitutes"})
        entrant = tournament.entrants.create(number=number, member_id=members[each.member], **own)
        for penalty in each.penalties:
            entrant.penalties.create(attempt=new_key(), **penalty.model_dump())
    return tournament


def _table(
    club: Club, file: layout.ExportedTable, members: Members, held: Tournament | None
) -> None:
    place = {"club": club, "number": file.number, "day": file.day}
    table = store(rows_of(file.table), "", new_key(), **place)
    file.table = {}  # so that the file leaves memory as it is written
    state = table.state
    require(len(file.members) == len(state.players))
    if held:
        require(1 <= (file.round or 0) <= held.round and len(file.entrants) == len(state.players))
        require(set(file.entrants) <= set(range(held.entrants.count())))
        table.tournament, table.tournament_round, table.entrants = held, file.round, file.entrants
        table.is_set_aside = file.is_set_aside
    with transaction.atomic():
        Club.objects.filter(pk=club.pk).update(importing_since=timezone.now())
        table.save()
        Sitting.objects.bulk_create(
            Sitting(table=table, player=player, member_id=members[id], name=state.players[player])
            for player, id in enumerate(file.members)
            if id is not None
        )
        count_afresh(table)


def _sheet(club: Club, file: layout.ExportedSheet, members: Members) -> None:
    named = file.members
    if named is None:
        hands = [hand.model_dump() for hand in file.hands]
        named = members_by_name(hands, (result.member for result in file.results))
    sheet = write_sheet(
        club,
        list(map(_row, file.hands)),
        members={name: members[id] for name, id in named.items()},
        **file.model_dump(include={"name", "added_at", "mark", "answers"}),
    )
    stated = _totals((members[result.member], result.total) for result in file.results)
    require(stated == _totals(sheet.results.values_list("member", "total")))
    fees = (exact(fee.model_dump()) for fee in file.fees)
    create_in_steps((PaperFee(sheet=sheet, **fee) for fee in fees), STEP)
    club.sheets.filter(pk=sheet.pk).update(unfinished_since=None)


def _row(hand: layout.ExportedHand) -> PaperRow:
    record = json.dumps(exact(hand.record)) if hand.record else ""
    row = PaperRow(0, hand.day, hand.table, hand.variant, hand.names, tuple(hand.figures))
    require(len(hand.written) in (0, len(hand.names)))
    return row._replace(record=record, is_a_night=hand.is_a_night, written=hand.written)


def _totals(results: Iterable[tuple[int, Decimal | str]]) -> dict[int, Decimal]:
    totals = defaultdict[int, Decimal](Decimal)
    for member, total in results:
        totals[member] += Decimal(total)
    return totals
