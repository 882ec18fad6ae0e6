"""Whether an event from a file could have been decided, and every page can show what it leaves."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

import rules
from calculator.dispute import picture
from calculator.dispute.ruling_form import penalty_shares
from calculator.dispute.rulings import claim_of, view_of
from calculator.ledger import events, taps
from calculator.ledger.deciding.revisions import read_seating, settled
from calculator.ledger.entries import ID, Kind, Revision, record_of, settlement_of
from calculator.ledger.events import Event
from calculator.ledger.names import read_names
from calculator.ledger.state import State
from calculator.models import Ruling
from calculator.scoring.hand.settlement import SettlementView
from calculator.scoring.records.as_json import as_json
from calculator.scoring.records.outcome import Settled
from calculator.scoring.records.stored import from_stored
from calculator.scoring.typed import LONGEST_NOTE, Json, read_text
from calculator.scoring.wording import seated
from calculator.table.phrases import entries, trail
from rules.core.features import LONGEST_STREAK
from rules.core.points import read_points
from rules.core.settlement import Totals
from rules.games import GAMES, VERSION

LONGEST_TRAIL_TEXT = 4000
LARGEST_FIGURE = 10**20

Points = Annotated[str, Field(pattern=r"^-?[0-9]{1,20}(\.[0-9]{1,4})?$")]
SeatNumber = Annotated[int, Field(ge=0, le=3)]


class SavedClaim(BaseModel):
    model_config = ConfigDict(extra="forbid")

    paid: list[Points | None] = Field(min_length=2, max_length=4)
    due: list[Points]
    transfers: list[tuple[SeatNumber, SeatNumber, Points]]
    false_winners: list[SeatNumber]
    if_so: list[Points] | None
    slips: Any


class SavedSides(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    between: Annotated[str, Field(pattern=r"^[0-3]\.[0-3]$")]
    asks: Points = "0"
    offers: Points = "0"


class SavedRuling(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    referee: str
    reason: str
    outcome: Literal["stands", "no_win", "void", "penalty"]
    offender: Annotated[int, Field(ge=0, le=7)] | None
    penalty: Points | Literal[""]
    sets_paid: bool
    names: list[str] = Field(min_length=2, max_length=8)
    figures: list[Points]
    record: Json | None
    verdict: Json | None
    settlement: Json | None
    claim: Json | None
    rest: Json | None = None
    sides: Json | None = None


def require(sound: object) -> None:
    if not sound:
        raise ValueError("unsound export")


def event_checks(state: State, event: Event) -> Iterator[object]:
    """`state` is the one that the event is applied to."""
    yield isinstance(event, events.Opened) == (state.version == 0)
    read_text(trail.told(event), LONGEST_TRAIL_TEXT)
    match event:
        case events.Saved():
            yield re.fullmatch(ID, event.entry) and not state.entry(event.entry)
            yield event.revision.kind != Kind.VOID and 2000 < event.played_at.year < 3000
            yield from _revision_checks(state, event.revision)
        case events.Revised():
            yield from _revision_checks(state, event.revision)
        case events.Disputed():
            yield len(event.claim) <= 4 and all(map(_is_a_figure, filter(None, event.claim)))
            yield not event.sides or SavedSides.model_validate(event.sides)
        case events.FeeSet(amount, payer):
            yield read_points(amount) >= 0 and payer in (None, *state.present)
        case events.FeeCollected(amount):
            read_points(amount)
        case events.Called(note):
            read_text(note, LONGEST_NOTE)


def state_checks(state: State) -> Iterator[object]:
    """For the last. An earlier one is never shown."""
    players = set(range(len(read_names(list(state.players)))))
    yield read_seating(state, state.seating, least=1) and len(state.seats) <= 4
    yield {*state.removed, *state.left, *state.usual_seating, *state.side_stakes} <= players
    yield not set(state.removed).intersection(state.seating)
    yield set(state.totals | state.settled) <= players
    for variant, options in (state.earlier_rules | {state.variant: state.options}).items():
        rules.parse({"variant": variant, "options": options})
    yield state.plays_side_stakes or not state.side_stakes
    yield all(read_points(stake) >= 0 for stake in state.side_stakes.values())
    yield state.turn.seat >= 0 and state.turn.streak in range(LONGEST_STREAK + 1)
    yield len({tap.id for tap in state.taps}) == len(state.taps)
    taps.so_far(state.house, state.taps)
    for entry in state.entries:
        yield all(re.fullmatch("[A-Za-z0-9]{1,64}", tap.id) for tap in entry.taps)
        yield {*entry.last_standing.seating, *entry.contested.seating} <= players


def _is_a_figure(points: Decimal) -> bool:
    return abs(points) < LARGEST_FIGURE and points == round(points, 4)


def _revision_checks(state: State, revision: Revision) -> Iterator[object]:
    points = revision.figures
    yield all(map(_is_a_figure, points.values())) and sum(points.values()) == 0
    yield set(points) <= set(range(len(state.players))) and revision.variant in GAMES
    yield 1 <= revision.rules_version <= VERSION and set(revision.derived) <= {"dealer", "streak"}
    for text in (revision.reason, revision.dispute, revision.note):
        read_text(text, LONGEST_NOTE)
    yield (
        not points if revision.kind == Kind.VOID else read_seating(state, revision.seating, least=1)
    )
    yield (revision.record is not None) == (revision.kind in (Kind.HAND, Kind.TYPED, Kind.REFUSED))
    yield (revision.won is not None) == (revision.kind == Kind.TYPED)
    if revision.record is not None:
        record = record_of(revision)
        yield (record.variant, record.seats) == (revision.variant, len(revision.seating))
        yield from _hand_checks(state, revision) if revision.moves_the_deal else [not points]
    if revision.ruling is not None:
        _check_ruling(Ruling(**dict(SavedRuling.model_validate(revision.ruling))))
    yield entries.headline(state, revision) is not None


def _hand_checks(state: State, hand: Revision) -> Iterator[object]:
    """Its figures are those of its settlement."""
    record, settlement = record_of(hand), settlement_of(hand)
    yield hand.record and {"dealer", "options"} <= set(hand.record)
    yield hand.figures == dict(zip(hand.seating, settlement.totals, strict=True))
    yield settlement.variant == record.variant and settlement.next.dealer in range(record.seats)
    yield settlement.next.streak in range(LONGEST_STREAK + 1)
    if hand.won and hand.record:
        again = settled(hand.record, hand.seating, hand.won)
        yield hand.rules_version < VERSION or again.settlement == hand.settlement
        return
    with seated(state.names(hand.seating)):
        view = SettlementView(record, settlement)
        yield (
            as_json(Settled(record, settlement, ())),
            [[shown_group.tiles for shown_group in groups] for _, groups in view.wins],
            view.payments,
        )


def _check_ruling(ruling: Ruling) -> None:
    """Its page must be sure to open."""
    for text in (ruling.referee, ruling.reason, *ruling.names):
        read_text(text, LONGEST_NOTE)
    require(not ruling.sides or SavedSides.model_validate(ruling.sides))
    require((ruling.outcome == Ruling.NO_WIN) == bool(ruling.rest))
    require(not ruling.rest or from_stored(ruling.rest).totals == _without_its_penalty(ruling))
    with seated(ruling.names):
        view = view_of(ruling)
        require(list(picture.cards(ruling, view)) and not sum(ruling.points))
        require(not view or (view.clauses, view.shown and view.shown.payments))
        require(not ruling.claim or all(_claim_checks(ruling)))


def _without_its_penalty(ruling: Ruling) -> Totals:
    shares = penalty_shares(ruling, len(ruling.points))
    return tuple(points - share for points, share in zip(ruling.points, shares, strict=True))


def _claim_checks(ruling: Ruling) -> Iterator[object]:
    """Its payments must be those that lead from what was paid to what the ruling gives."""
    yield SavedClaim.model_validate(ruling.claim)
    claim = claim_of(ruling)
    assert claim
    for text in claim.explanation:
        read_text(text, LONGEST_TRAIL_TEXT)
    paid, due, transfers, _false_winners = claim.remedy
    yield len(paid) == len(due) == len(ruling.names) and not sum(due)
    yield _without_its_penalty(ruling) == due
    yield all(each.amount > 0 and each.payer != each.payee for each in transfers)
    for seat in {seat for each in transfers for seat in each[:2]}:
        moved = sum(x.amount * ((x.payee == seat) - (x.payer == seat)) for x in transfers)
        yield paid[seat] in (None, due[seat] - moved)
