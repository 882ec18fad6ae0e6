"""Adding rows from paper, and taking them back. Each is done in steps, and counts all at once."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from calculator.club.core.members import members_called
from calculator.club.paper.repeats import are_counted
from calculator.club.paper.rows import PaperRow, results_of, totals_of
from calculator.digest import digest
from calculator.models import Club, PaperFee, PaperSheet, Result
from calculator.models.steps import create_in_steps, in_steps
from rules.core.points import write_points

STEP = 50  # results in one write


@dataclass(frozen=True)
class PaperAddition:
    request: str  # a digest, by which a second tap is known
    name: str
    rows: Sequence[PaperRow]
    let_in: Collection[int] = ()  # the places of repeats that are said to be other hands
    mark: str = ""  # of the whole sheet as it was written
    answers: dict[str, str] = field(default_factory=dict)
    fee_is_paid: bool = True


class AdditionPreview(NamedTuple):
    rows: int
    totals: list[tuple[str, Decimal]]
    fee: Decimal
    repeats: list[int]  # their places
    sheets: list[int]  # those that were compared

    @property
    def seal(self) -> str:
        return digest(self)[:16]


def add_if_seen(
    club: Club, addition: PaperAddition, seals: Collection[str]
) -> AdditionPreview | None:
    """Gives what it would add, unless that is just what the owner has been shown."""
    if club.sheets.filter(request=addition.request).exists():
        return None
    sheets, repeats = _sheets_of(club), _repeats(club, addition)
    left_out = set(repeats).difference(addition.let_in)
    rows = [row for place, row in enumerate(addition.rows) if place not in left_out]
    fee = sum((row.fee for row in rows), Decimal(0))
    preview = AdditionPreview(len(rows), totals_of(rows), fee, repeats, sheets)
    if preview.seal not in seals or not rows:
        return preview
    return None if _add(club, addition, rows, sheets) else add_if_seen(club, addition, ())


def _sheets_of(club: Club) -> list[int]:
    return sorted(club.sheets.filter(unfinished_since=None).values_list("pk", flat=True))


def _repeats(club: Club, addition: PaperAddition) -> list[int]:
    """A sheet that has been added whole is known under any date or names that are given for it."""
    if addition.mark and club.sheets.filter(mark=addition.mark, unfinished_since=None).exists():
        return list(range(len(addition.rows)))
    return [place for place, twin in enumerate(are_counted(club, addition.rows)) if twin]


def _add(club: Club, addition: PaperAddition, rows: list[PaperRow], compared: list[int]) -> bool:
    """False if another sheet has come or gone meanwhile, so that its repeats may have changed."""
    names = list(dict.fromkeys(name for row in rows for name in row.names if name))
    with transaction.atomic():
        Club.lock(club.pk)
        members = {x: y.pk for x, y in zip(names, members_called(club.pk, names), strict=True)}
    sheet = write_sheet(
        club,
        rows,
        name=addition.name,
        mark=addition.mark if len(rows) == len(addition.rows) else "",
        members=members,
        answers=addition.answers,
    )
    create_in_steps(_fees(sheet, rows, addition.fee_is_paid), STEP)
    with transaction.atomic():
        Club.lock(club.pk)
        if is_as_compared := _sheets_of(club) == compared:
            club.sheets.filter(pk=sheet.pk).update(unfinished_since=None, request=addition.request)
    if not is_as_compared:
        take_back(sheet)
    return is_as_compared


def write_sheet(club: Club, rows: Sequence[PaperRow], **fields: object) -> PaperSheet:
    """It is left unfinished, and is swept up if it stays so."""
    sheet = club.sheets.create(
        first_day=min(row.day for row in rows),
        last_day=max(row.day for row in rows),
        hand_count=sum(not row.is_a_night for row in rows),
        hands=[row.stored for row in rows],
        unfinished_since=timezone.now(),
        **fields,
    )
    create_in_steps(results_of(sheet, rows), STEP)
    return sheet


def _fees(sheet: PaperSheet, rows: Sequence[PaperRow], is_paid: bool) -> Iterator[PaperFee]:
    fees = defaultdict[tuple[str, date], Decimal](Decimal)
    for row in (row for row in rows if row.fee):
        fees[row.evening, row.day] += row.fee
    for (evening, day), amount in fees.items():
        if amount > 0:
            night = {"sheet": sheet, "evening": evening, "day": day}
            yield PaperFee(**night, amount=write_points(amount), is_paid=is_paid)


def take_back(sheet: PaperSheet) -> None:
    found = PaperSheet.objects.filter(pk=sheet.pk)
    with transaction.atomic():
        Club.lock(sheet.club_id)
        found.update(unfinished_since=timezone.now(), request="")
    for step in in_steps(list(sheet.results.values_list("pk", flat=True)), 10 * STEP):
        Result.objects.filter(pk__in=step).delete()
    found.only("pk").delete()
