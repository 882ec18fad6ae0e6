"""Which rows of a grid are hands, which are totals, and which are neither."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from calculator.sheets.shape.balance import Numbers
from calculator.sheets.shape.marks import DIGITS, WORDS
from calculator.sheets.shape.roles import HAND, SKIP, TOTAL
from calculator.sheets.shape.summing_up import (
    added,
    carried_sums,
    is_a_multiple,
    is_a_statistic,
    run_sums,
)
from calculator.sheets.shape.values import UNIT

EDGE = 6  # rows at either end, where a sheet keeps its sums and counts
# Why a row was given its role.
IS_THE_SUM, NEARLY_THE_SUM, COUNTS, STATISTIC, ODD_HAND = range(5)


class GridRow(NamedTuple):
    numbers: Numbers  # the players'
    filled: tuple[bool, ...]
    marks: tuple[str, ...]  # what each of its other cells is like
    role: str  # where its label or the user has said
    is_readable: bool = True


@dataclass
class RowRoles:
    roles: list[str]
    reasons: dict[int, int] = field(default_factory=dict)  # by row
    in_doubt: set[int] = field(default_factory=set)


def find_totals(rows: Sequence[GridRow], is_running: bool = False) -> RowRoles:
    found = RowRoles([row.role or HAND for row in rows])
    odd = _odd_rows(rows)
    edges = [index for index in odd if _is_at_an_edge(index, found.roles, odd)]
    usual = [
        row for index, row in enumerate(rows) if found.roles[index] == HAND and index not in odd
    ]
    if not usual:
        return found
    _find_counts(rows, found)
    if is_running:
        _find_last_again(rows, found, edges, usual[-1].numbers)
        return found
    _find_carried_sums(rows, found, odd)
    _find_sums(rows, found, odd, edges)
    _find_statistics(rows, found, odd, edges)
    for index in edges:
        if found.roles[index] == HAND:
            _judge_odd_edge(rows, found, index, odd[index])
    _doubt_bare_run_sums(rows, found)
    _doubt_a_bare_sum(rows, found)
    return found


def _odd_rows(rows: Sequence[GridRow]) -> dict[int, bool]:
    """Those that lack a date, number or the like that the hands have, and if a word is there."""
    odd: dict[int, bool] = {}
    open_rows = [(index, row) for index, row in enumerate(rows) if not row.role]
    for column in range(len(rows[0].marks) if open_rows else 0):
        kinds = Counter(row.marks[column] for _, row in open_rows)
        is_a_key = 2 * kinds[DIGITS] >= len(open_rows) or (kinds[DIGITS] > 1 and not kinds[""])
        usual = DIGITS if is_a_key else kinds.most_common(1)[0][0]
        for index, row in open_rows:
            mark = row.marks[column]
            if mark != usual and (is_a_key or 2 * kinds[usual] > len(open_rows) > kinds[mark] ** 2):
                odd[index] = odd.get(index, False) or (is_a_key and mark == WORDS)
    return odd


def _is_at_an_edge(index: int, roles: list[str], odd: dict[int, bool]) -> bool:
    def is_clear(others: range) -> bool:
        return len(others) < EDGE and all(roles[x] != HAND or x in odd for x in others)

    return is_clear(range(index)) or is_clear(range(index + 1, len(roles)))


def _hands(rows: Sequence[GridRow], found: RowRoles, but: Sequence[int]) -> list[GridRow]:
    return [row for x, row in enumerate(rows) if found.roles[x] == HAND and x not in but]


def _give(found: RowRoles, index: int, role: str, reason: int) -> None:
    found.roles[index], found.reasons[index] = role, reason


def _ends(rows: Sequence[GridRow]) -> list[int]:
    near = {*range(min(EDGE, len(rows))), *range(max(len(rows) - EDGE, 0), len(rows))}
    return sorted(index for index in near if not rows[index].role)


def _find_counts(rows: Sequence[GridRow], found: RowRoles) -> None:
    """A row that counts each player's hands. A total beside it may have been counted or not."""
    for index in _ends(rows):
        numbers = rows[index].numbers
        if min(numbers) < 0 or not any(numbers):
            continue
        others = _hands(rows, found, [index])
        ways = ([row.filled for row in others], [tuple(map(bool, row.numbers)) for row in others])
        spare = (
            {count * UNIT - number for count, number in zip(added(way), numbers, strict=False)}
            for way in ways
        )
        if (
            any(len(each) == 1 and each <= {0, UNIT, 2 * UNIT} for each in spare)
            and sum(numbers) > len(numbers) * UNIT // 2
        ):
            _give(found, index, SKIP, COUNTS)


def _find_last_again(
    rows: Sequence[GridRow], found: RowRoles, edges: list[int], last: Numbers
) -> None:
    for index in edges:
        if rows[index].numbers == last and found.roles[index] == HAND:
            _give(found, index, TOTAL, IS_THE_SUM)


def _find_sums(
    rows: Sequence[GridRow], found: RowRoles, odd: dict[int, bool], edges: list[int]
) -> None:
    """Of all the hands above a row, or of those since the last total; or, at the top, of all."""
    nothing = (0,) * len(rows[0].numbers)
    whole, since, count = nothing, nothing, 0
    is_leading = True
    leading = []
    for index, row in enumerate(rows if odd else ()):
        is_leading = is_leading and (index in edges or found.roles[index] != HAND)
        if is_leading:
            leading += [index] if found.roles[index] == HAND else []
            continue
        is_a_sum = (
            row.numbers in (whole, since) and any(row.numbers) and (count > 1 or odd.get(index))
        )
        if found.roles[index] == HAND and index in odd and is_a_sum:
            _give(found, index, TOTAL, IS_THE_SUM)
        if found.roles[index] == TOTAL:
            since = nothing
        elif found.roles[index] == HAND and (index not in edges or not sum(row.numbers)):
            whole, since, count = (
                added([whole, row.numbers]),
                added([since, row.numbers]),
                count + 1,
            )
    for index in leading:
        if any(whole) and rows[index].numbers == whole:
            _give(found, index, TOTAL, IS_THE_SUM)


def _find_carried_sums(rows: Sequence[GridRow], found: RowRoles, odd: dict[int, bool]) -> None:
    hands = [index for index, role in enumerate(found.roles) if role == HAND]
    sums = [hands[x] for x in carried_sums([rows[index].numbers for index in hands])]
    # A few may be chance, unless they lack the number that the hands have.
    is_plain = len(sums) > 4 or odd.keys() >= set(sums)
    if is_plain or not any(DIGITS in rows[index].marks for index in sums):
        for index in (index for index in sums if not rows[index].role):
            _give(found, index, TOTAL, IS_THE_SUM)
            found.in_doubt |= set() if is_plain else {index}


def _follows_a_total(found: RowRoles, index: int) -> bool:
    return TOTAL in found.roles[max(index - EDGE, 0) : index] and index >= len(found.roles) - EDGE


def _find_statistics(
    rows: Sequence[GridRow], found: RowRoles, odd: dict[int, bool], edges: list[int]
) -> None:
    hands = [row.numbers for row in _hands(rows, found, edges)] if edges else []
    for index in edges if hands[1:] else ():
        row, is_after = rows[index], _follows_a_total(found, index)
        if found.roles[index] != HAND or row.role or not (odd[index] or is_after):
            continue
        if is_a_statistic(row.numbers, hands) or (
            is_after and is_a_multiple(row.numbers, added(hands))
        ):
            _give(found, index, SKIP, STATISTIC)


def _judge_odd_edge(rows: Sequence[GridRow], found: RowRoles, index: int, has_label: bool) -> None:
    """A row at either end that is unlike the hands, and is not their sum."""
    numbers, hands = rows[index].numbers, _hands(rows, found, [index])
    whole = added([row.numbers for row in hands])
    agree = sum(number == total != 0 for number, total in zip(numbers, whole, strict=True))
    if len(hands) > 1 and 2 * agree >= sum(map(bool, whole)) > 2 and numbers != whole:
        _give(found, index, TOTAL, NEARLY_THE_SUM)
        found.in_doubt.add(index)
    elif has_label and len(hands) > 1 and (min(numbers) >= 0 or max(numbers) <= 0):
        _give(found, index, SKIP, STATISTIC)
    elif has_label or (index > 0 and found.roles[index - 1] == TOTAL and any(numbers)):
        _give(found, index, HAND, ODD_HAND)
        found.in_doubt.add(index)


def _doubt_bare_run_sums(rows: Sequence[GridRow], found: RowRoles) -> None:
    hands = [index for index, role in enumerate(found.roles) if role == HAND]
    if TOTAL in found.roles or not hands:
        return
    sums = [hands[x] for x in run_sums([rows[index].numbers for index in hands])]
    if any(DIGITS in rows[index].marks for index in sums):
        return
    whole = added([row.numbers for row in _hands(rows, found, sums)])
    for index in (index for index in sums if not rows[index].role):
        is_priced = index - 1 in sums and rows[index].numbers != whole
        _give(found, index, SKIP if is_priced else TOTAL, STATISTIC if is_priced else IS_THE_SUM)
        found.in_doubt |= set() if is_priced else {index}


def _doubt_a_bare_sum(rows: Sequence[GridRow], found: RowRoles) -> None:
    """With nothing to mark it, 6, 6 and 12 are three hands. After more, a sum is no accident."""
    hands = [index for index, role in enumerate(found.roles) if role == HAND]
    if len(hands) < 3 or TOTAL in found.roles:
        return
    for index in (hands[-1], hands[0]):
        row, others = rows[index], [row.numbers for row in _hands(rows, found, [index])]
        if row.role or not any(whole := added(others)) or row.numbers != whole:
            continue
        is_keyed, varied = DIGITS in row.marks, len(set(others))
        if is_keyed and (varied < 5 or sum(map(bool, whole)) < 3):
            continue
        if len(others) > 2 or (varied > 1 and row.marks):
            _give(found, index, TOTAL if varied > 1 and not is_keyed else HAND, IS_THE_SUM)
            found.in_doubt.add(index)
            return
