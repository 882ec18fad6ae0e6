"""Random evenings, written down in each of the shapes that groups keep."""

from dataclasses import dataclass
from itertools import accumulate

NAMES = (
    "老张",
    "李姐",
    "王叔",
    "小陈",
    "阿五",
    "Ann",
    "Bo Li",
    "大勇",
    "秀英",
    "七叔",
    "666",
    "007",
)
LETTERS = "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未申酉戌亥qwrzkvj"


@dataclass
class Evening:
    rng: object
    names: list
    hands: list
    slip: int  # the hand that does not add up

    @property
    def totals(self):
        return [sum(column) for column in zip(*self.hands, strict=True)]

    @property
    def by_name(self):
        return dict(zip(self.names, map(str, self.totals), strict=True))

    def label(self):
        """One that no list of headings has."""
        return "".join(self.rng.sample(LETTERS, 3))

    def key(self, hand):
        return f"2026-03-{hand + 1:02}" if len(self.hands) % 2 else hand + 1


def random_evening(rng):
    names = rng.sample(NAMES, rng.choice([3, 4, 4, 4, 5, 6]))
    hands = [_hand(rng, len(names)) for _ in range(rng.randint(7, 24))]
    # Everybody plays in two hands that add up, or nothing would show that they are a player.
    for hand in rng.sample(range(len(hands)), 2):
        hands[hand] = _self_draw(rng, range(len(names)), len(names))
        kept = hand
    slip = rng.choice([x for x, hand in enumerate(hands) if x != kept])
    payer = rng.choice([seat for seat, points in enumerate(hands[slip]) if points < 0])
    hands[slip][payer] -= rng.choice([1, 3, 7, 10])
    return Evening(rng, names, hands, slip)


def _self_draw(rng, seats, players):
    share, winner = rng.choice([2, 4, 5, 8, 10, 16]), rng.choice(seats)
    hand = [-share if seat in seats else 0 for seat in range(players)]
    hand[winner] = share * (len(seats) - 1)
    return hand


def _hand(rng, players):
    seats = rng.sample(range(players), min(players, 4))
    return _self_draw(rng, seats if rng.random() < 0.6 else seats[:2], players)


# Each shape gives the rows, and the number of the row that has the slip.


def plain(evening):
    return [evening.names, *evening.hands], evening.slip + 2


def keyed(evening):
    rows = ([evening.key(x), *hand] for x, hand in enumerate(evening.hands))
    return [[evening.label(), *evening.names], *rows], evening.slip + 2


def with_a_value_and_a_cost(evening):
    (header, *rows), slip = keyed(evening)
    rng = evening.rng
    rows = [[row[0], rng.choice([1, 2, 5]), *row[1:], rng.choice([20, 30, 45])] for row in rows]
    return [[header[0], evening.label(), *header[1:], evening.label()], *rows], slip


def with_a_cost_and_a_bare_total(evening):
    costs = [evening.rng.choice([5, 5, 10]) for _ in evening.hands]
    rows = ([*hand, cost] for hand, cost in zip(evening.hands, costs, strict=True))
    header, total = [*evening.names, evening.label()], [*evening.totals, sum(costs)]
    return [header, *rows, total], evening.slip + 2


def with_a_check(evening):
    (header, *rows), slip = keyed(evening)
    return [[*header, "校验"], *([*row, sum(row[1:])] for row in rows)], slip


def with_a_total_below(evening):
    rows, slip = keyed(evening)
    return [*rows, [evening.rng.choice([evening.label(), ""]), *evening.totals]], slip


def with_a_total_on_top(evening):
    (header, *rows), slip = keyed(evening)
    return [header, [evening.rng.choice([evening.label(), ""]), *evening.totals], *rows], slip + 1


def with_counts_and_a_total(evening):
    rows, slip = with_a_total_below(evening)
    return [*rows, [evening.label(), *[len(evening.hands)] * len(evening.names)]], slip


def with_marks_for_sitting_out(evening):
    mark = evening.rng.choice("-_/×")
    rows = ([points or mark for points in hand] for hand in evening.hands)
    return [evening.names, *rows], evening.slip + 2


def under_a_title(evening):
    rows, slip = with_a_total_below(evening)
    return [[evening.label()], [], *rows], slip + 2


def with_statistics(evening):
    rows, slip = with_a_total_below(evening)
    columns, rate = list(zip(*evening.hands, strict=True)), evening.rng.choice([2, 5, 10])
    best, mean = map(max, columns), (f"{sum(x) / len(x):.2f}" for x in columns)
    money = [rate * total for total in evening.totals]
    return [*rows, *([evening.label(), *row] for row in (best, mean, money))], slip


def under_dates(evening):
    header, half = evening.names, len(evening.hands) // 2
    rows = [header, ["3月1日"], *evening.hands[:half], ["3月2日"], *evening.hands[half:]]
    return rows, evening.slip + 3 + (evening.slip >= half)


def with_the_sum_under_each_hand(evening):
    sums = zip(*map(accumulate, zip(*evening.hands, strict=True)), strict=True)
    rows = (row for pair in zip(evening.hands, sums, strict=True) for row in pair)
    return [evening.names, *rows], 2 * evening.slip + 2


def with_two_columns_for_each_name(evening):
    sums = zip(*map(accumulate, zip(*evening.hands, strict=True)), strict=True)
    upper = [cell for name in evening.names for cell in (name, "")]
    rows = (
        [cell for pair in zip(hand, so_far, strict=True) for cell in pair]
        for hand, so_far in zip(evening.hands, sums, strict=True)
    )
    lower = [evening.label(), evening.label()] * len(evening.names)
    return [upper, lower, *rows], evening.slip + 3


def with_names_in_each_row(evening):
    # A column that has mostly digits for names cannot be told from one of figures.
    evening.names = [name.replace("007", "零零七") for name in evening.names]
    seats, name, points = range(len(evening.names)), evening.label(), evening.label()
    header = [f"{word}{seat + 1}" for seat in seats for word in (name, points)]
    rows = (
        [
            cell
            for x in evening.rng.sample(seats, len(seats))
            for cell in (evening.names[x], hand[x])
        ]
        for hand in evening.hands
    )
    return [header, *rows], evening.slip + 2


def running_totals(evening):
    start = [evening.rng.choice([0, 100, 500])] * len(evening.names)
    rows = accumulate(
        evening.hands, lambda a, b: list(map(sum, zip(a, b, strict=True))), initial=start
    )
    return [evening.names, *rows], evening.slip + 3


def down_the_side(evening):
    header = [evening.label(), *(f"3月{x + 1}日" for x in range(len(evening.hands)))]
    rows = zip(evening.names, *evening.hands, strict=True)
    return [header, *rows], 1


def down_the_side_with_totals(evening):
    (header, *rows), slip = down_the_side(evening)
    rows = ([*row, sum(row[1:])] for row in rows)
    return [[*header, evening.label()], *rows], slip


def _results(evening, figures):
    rows = [
        [evening.key(x), name, *figures(points)]
        for x, hand in enumerate(evening.hands)
        for name, points in zip(evening.names, hand, strict=True)
    ]
    header = [evening.label() for _ in rows[0]]
    return [header, *rows], evening.slip * len(evening.names) + 2


def a_row_for_each_result(evening):
    return _results(evening, lambda points: [points])


def in_out_and_net(evening):
    return _results(evening, lambda points: [100, 100 + points, points])


def in_and_out(evening):
    return _results(evening, lambda points: [100, 100 + points])


def side_by_side(evening):
    rows, slip = keyed(evening)
    others = [f"隔壁{x}" for x in "甲乙丙丁"]
    hands = [_hand(evening.rng, 4) for _ in evening.hands[1:]] + [
        _self_draw(evening.rng, range(4), 4)
    ]
    beside = [[rows[0][0], *others], *([evening.key(x), *hand] for x, hand in enumerate(hands))]
    evening.hands = [[*x, 0, 0, 0, 0] for x in evening.hands] + [
        [0] * len(evening.names) + x for x in hands
    ]
    evening.names = evening.names + others
    return [[*one, "", *other] for one, other in zip(rows, beside, strict=True)], slip


def a_note(evening):
    evening.names = [f"{name}号" if name.isdigit() else name for name in evening.names]
    evening.names = [
        name.replace("666号", "老六").replace("007号", "七哥") for name in evening.names
    ]
    written = evening.rng.choice(["{} {:+}", "{}：{}", "{}{:+}"]).format
    rows = (
        row
        for x, hand in enumerate(evening.hands)
        for row in ([f"3月{x + 1}日"], [" ".join(map(written, evening.names, hand))])
    )
    return list(rows), 2 * evening.slip + 2


SHAPES = (
    side_by_side,
    a_note,
    plain,
    keyed,
    with_a_value_and_a_cost,
    with_a_cost_and_a_bare_total,
    with_a_check,
    with_a_total_below,
    with_a_total_on_top,
    with_counts_and_a_total,
    with_marks_for_sitting_out,
    under_a_title,
    with_statistics,
    under_dates,
    with_the_sum_under_each_hand,
    with_two_columns_for_each_name,
    with_names_in_each_row,
    running_totals,
    down_the_side,
    down_the_side_with_totals,
    a_row_for_each_result,
    in_out_and_net,
    in_and_out,
)


# Each of these gives some columns that are not players.


def _so_far(evening):
    return [list(accumulate(column)) for column in zip(*evening.hands, strict=True)]


def flags(evening):
    rng = evening.rng
    odds = [rng.choice([0, 0.1, 0.3, 0.6]) for _ in range(rng.randint(1, 3))]
    return [[int(rng.random() < x) for _ in evening.hands] for x in odds]


def a_check(evening):
    sign = evening.rng.choice([1, -1])
    return [[sign * sum(hand) for hand in evening.hands]]


def a_value(evening):
    return [[abs(min(hand)) for hand in evening.hands]]


def totals_so_far(evening):
    start = evening.rng.choice([0, 0, 100])
    return [[start + total for total in column] for column in _so_far(evening)]


def money(evening):
    rate = evening.rng.choice([2, 5, 10])
    return [[rate * points for points in column] for column in zip(*evening.hands, strict=True)]


def ranks(evening):
    rows = [sorted(range(len(hand)), key=hand.__getitem__) for hand in evening.hands]
    return [[row.index(seat) + 1 for row in rows] for seat in range(len(evening.names))]


def best_and_worst(evening):
    return [list(map(pick, evening.hands)) for pick in (max, min)]


def a_cost(evening):
    return [[evening.rng.choice([5, 10, 20]) for _ in evening.hands]]


def a_fee_from_the_winner(evening):
    fees = [evening.rng.choice([1, 1, 0]) if max(hand) > 3 else 0 for hand in evening.hands]
    for hand, fee in zip(evening.hands, fees, strict=True):
        hand[hand.index(max(hand))] -= fee
    return [fees]


NOT_PLAYERS = (
    flags,
    a_check,
    a_value,
    totals_so_far,
    money,
    ranks,
    best_and_worst,
    a_cost,
    a_fee_from_the_winner,
)


def with_more_columns(evening, kinds):
    """Before or after the players, under labels that say nothing. A fee changes the figures."""
    blocks = [kind(evening) for kind in sorted(kinds, key=NOT_PLAYERS.index, reverse=True)]
    blocks = [[[evening.label(), *column] for column in block] for block in blocks]
    blocks.append(list(zip(evening.names, *evening.hands, strict=True)))
    evening.rng.shuffle(blocks)
    return list(zip(*(column for block in blocks for column in block), strict=True))
