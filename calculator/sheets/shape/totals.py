"""Which rows of a grid are hands, which are totals, and which are neither."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from calculator.sheets.shape.marks import DIGITS, WORDS
from calculator.sheets.shape.roles import HAND, SKIP, START, TOTAL
from calculator.sheets.shape.values import UNIT, Numbers, added, is_a_multiple
from rules.core.messages import Message, say

EDGE = 6  # rows at either end, where a sheet keeps its sums and counts
NO_ACCIDENT = 5  # different hands that a row is the sum of
IS_THE_SUM, COUNTS = say("shape.total", where=""), say("shape.counts", where="")
STATISTIC, STARTS = say("shape.statistic", where=""), say("shape.start", where="")


class GridRow(NamedTuple):
    texts: tuple[str, ...]  # the players'
    numbers: Numbers
    filled: tuple[bool, ...]
    marks: tuple[str, ...]  # what each of its other cells is like
    role: str  # where its label or the user has said
    sitting: int = 0  # it rises at a gap, and at a new date or table


@dataclass
class RowRoles:
    roles: list[str]
    reasons: dict[int, Message] = field(default_factory=dict)  # by row
    other_roles: dict[int, str] = field(default_factory=dict)  # of those that are in doubt

    def give(self, index: int, role: str, reason: Message | None, or_else: str = "") -> None:
        self.roles[index] = role
        self.reasons |= {index: reason} if reason and not or_else else {}
        self.other_roles |= {index: or_else} if or_else else {}

    def hands(self) -> list[int]:
        return [index for index, role in enumerate(self.roles) if role == HAND]

    def ways(self) -> list["RowRoles"]:
        """This, and with those that are in doubt taken the other way."""
        roles = [self.other_roles.get(index, role) for index, role in enumerate(self.roles)]
        other = RowRoles(roles, self.reasons, {x: self.roles[x] for x in self.other_roles})
        return [self, other] if self.other_roles else [self]

    def from_a_start(self, rows: Sequence[GridRow]) -> "RowRoles":
        for first in self.hands()[:1]:
            if len(set(rows[first].numbers)) == 1 and not rows[first].role:
                self.give(first, START, STARTS)
        return self


def find_totals(rows: Sequence[GridRow], is_running: bool) -> RowRoles:
    found, odd = RowRoles([row.role or HAND for row in rows]), _odd_rows(rows)
    usual = [index for index in found.hands() if index not in odd]
    if not usual:
        return found
    edges = [
        x for x in sorted(odd) if min(x, len(rows) - 1 - x) < EDGE and not usual[0] < x < usual[-1]
    ]
    _find_counts(rows, found)
    if not is_running:
        _find_carried_sums(rows, found, odd)
        _find_marked_sums(rows, found, [x for x in odd if x > usual[0]], edges)
    hands = [rows[index].numbers for index in found.hands() if index not in edges]
    for index in (index for index in edges if hands and found.roles[index] == HAND):
        if is_running and index < usual[0] and len(set(rows[index].numbers)) == 1:
            continue  # it is where all start
        _judge_an_edge(rows[index], index, hands[-1:] if is_running else hands, odd[index], found)
    if not is_running and TOTAL not in found.roles[max(found.hands(), default=0) :]:
        find_bare_sums(rows, found)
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


def _find_counts(rows: Sequence[GridRow], found: RowRoles) -> None:
    """A row that counts each player's hands. A total beside it may have been counted or not."""
    hands = found.hands()
    for index in sorted({*hands[:EDGE], *hands[-EDGE:]}):
        numbers = rows[index].numbers
        if rows[index].role or min(numbers) < 0 or 2 * sum(numbers) <= len(numbers) * UNIT:
            continue
        others = [rows[x] for x in hands if x != index]
        for way in ([x.filled for x in others], [tuple(map(bool, x.numbers)) for x in others]):
            spare = {count * UNIT - n for count, n in zip(added(way), numbers, strict=False)}
            if len(spare) == 1 and spare <= {0, UNIT, 2 * UNIT}:
                found.give(index, SKIP, COUNTS)


def _find_carried_sums(rows: Sequence[GridRow], found: RowRoles, odd: dict[int, bool]) -> None:
    """On paper the sum so far often goes under each hand. A few of them may be wrong."""
    hands = found.hands()
    numbers = [rows[index].numbers for index in hands[:200]]
    for first in (1, 2) if numbers[1:] and numbers[0] == numbers[1] else (2,):
        tried = [x for x in range(first, len(numbers), 2) if x > 1 and any(numbers[x - 1])]
        right = sum(numbers[x] == added(numbers[x - 2 : x]) for x in tried)
        # Between two players, one hand is often the sum of two others.
        least = max(len(numbers) / 4 - 1, 2 * len(tried) / 3, 2 if len(rows[0].numbers) > 2 else 5)
        sums = [index for index in hands[first::2] if not rows[index].role]
        is_plain = len(sums) >= NO_ACCIDENT or odd.keys() >= set(sums)
        if right >= least and (is_plain or not any(DIGITS in rows[x].marks for x in sums)):
            for index in sums:
                found.give(index, TOTAL, IS_THE_SUM, "" if is_plain else HAND)
            return


def _find_marked_sums(
    rows: Sequence[GridRow], found: RowRoles, marked: list[int], edges: list[int]
) -> None:
    """Of all the hands above a row that is unlike them, or of those since the last total."""
    whole = since = nothing = (0,) * len(rows[0].numbers)
    count, is_marked = 0, set(marked).__contains__
    for index, row in enumerate(rows if marked else ()):
        is_a_sum = row.numbers in (whole, since) and any(row.numbers) and count > 1
        if found.roles[index] == HAND and is_marked(index) and is_a_sum:
            found.give(index, TOTAL, IS_THE_SUM)
        if found.roles[index] == TOTAL:
            since = nothing
        elif found.roles[index] == HAND and (
            index not in edges or (is_marked(index) and min(row.numbers) < 0 < max(row.numbers))
        ):
            whole, since = added([whole, row.numbers]), added([since, row.numbers])
            count += 1


def _judge_an_edge(
    row: GridRow, index: int, hands: list[Numbers], has_label: bool, found: RowRoles
) -> None:
    """A row at either end that is unlike the hands."""
    numbers, whole = row.numbers, added(hands)
    follows_a_total = TOTAL in found.roles[max(index - EDGE, 0) : index] and index > len(hands)
    agree = sum(number == total != 0 for number, total in zip(numbers, whole, strict=True))
    is_one_way = any(numbers) and (min(numbers) >= 0 or max(numbers) <= 0)
    if numbers == whole and any(whole) and (has_label or len(found.hands()) > 2):
        found.give(index, TOTAL, IS_THE_SUM)
    elif (
        (has_label and is_one_way)
        or (follows_a_total and is_a_multiple(numbers, whole))
        or ((has_label or follows_a_total) and _is_a_statistic(numbers, hands))
    ):
        found.give(index, SKIP, STATISTIC)
    elif hands[1:] and 2 * agree >= sum(map(bool, whole)) > 2:
        found.give(index, TOTAL, None, or_else=HAND)
    elif (has_label or follows_a_total) and any(numbers):
        found.give(index, HAND, None, or_else=SKIP)


def _is_a_statistic(row: Numbers, hands: Sequence[Numbers]) -> bool:
    """Each player's best hand, worst hand or mean."""
    columns, count = list(zip(*hands, strict=True)), len(hands)
    pairs = zip(row, columns, strict=True)
    is_the_mean = all(abs(n * count - sum(column)) <= count * UNIT / 20 for n, column in pairs)
    return is_the_mean or row in (tuple(map(max, columns)), tuple(map(min, columns)))


def find_bare_sums(rows: Sequence[GridRow], found: RowRoles) -> None:
    """With nothing to mark it, 6, 6 and 12 are three hands. After more, a sum is no accident."""
    hands = found.hands()
    if any(rows[index].role for index in hands[:1] + hands[-1:]) or not hands[1:]:
        return
    runs = _runs([rows[index].numbers for index in hands])
    if len(runs) > 1 and not any(DIGITS in rows[hands[place]].marks for place in runs):
        for place in runs:
            found.give(hands[place], runs[place], None, or_else=HAND)
        return
    for index in (hands[-1], hands[0]):
        row, others = rows[index], [rows[x].numbers for x in hands if x != index]
        whole, sizes = added(others), _sizes(row.numbers)
        if not any(whole) or not (row.numbers == whole or is_a_multiple(row.numbers, whole)):
            continue
        are_varied = len(set(others)) > 1 and (len(others) > 2 or max(map(_sizes, others)) > 2)
        is_likely = sizes > 2 or (row.numbers == whole and are_varied)
        weight = is_likely + (sizes > 1 and len(set(others)) >= NO_ACCIDENT) - (DIGITS in row.marks)
        role, reason = (TOTAL, IS_THE_SUM) if row.numbers == whole else (SKIP, STATISTIC)
        if weight > 0:
            found.give(index, role, reason, or_else=HAND if weight == 1 else "")
            return
        if role == TOTAL and min(sizes, len(others)) > 2:  # 12月 is numbered, as a hand is
            found.give(index, HAND, None, or_else=TOTAL)
            return


def _sizes(numbers: Numbers) -> int:
    return len(set(map(abs, numbers)) - {0})


def _runs(rows: Sequence[Numbers]) -> dict[int, str]:
    """Where runs of hands each end in their sum, and a last row may add those up or price them."""
    sums: dict[int, str] = {}
    start, since = 0, (0,) * len(rows[0])
    for index, row in enumerate(rows):
        if row == since and any(row) and index > start + 2 and len(set(rows[start:index])) > 1:
            sums[index], start, since = TOTAL, index + 1, (0,) * len(row)
        else:
            since = added([since, row])
    whole = added(rows[index] for index in sums)
    if start == len(rows) - 1 and sums and (since == whole or is_a_multiple(since, whole)):
        return sums | {start: TOTAL if since == whole else SKIP}
    return sums if start == len(rows) else {}
