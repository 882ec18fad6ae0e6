"""The exceptions that 湖南碰胡's clauses make, each as a table that forgets it would pay."""

from collections.abc import Iterator, Sequence

from rules.core.judging import Slip
from rules.core.messages import Message, Seat, say
from rules.core.settlement import Line, Step, add
from rules.core.slips import changed, overlooked, with_steps
from rules.games.penghu.book import EVENTS, LATE_SETS, NEVER_DOUBLED
from rules.games.penghu.payments import PricedSplit, event_lines, offers, streak_steps
from rules.games.penghu.piles import Side
from rules.games.penghu.record import PenghuRecord

# A clause, what was forgotten in it, and the whole hand's lines.
Forgotten = Iterator[tuple[str, Message, Sequence[Line]]]

# P7: by the name of a third or fourth set, the type of event that it is.
LATE_TYPES = {name: type for (type, _place), (_id, name) in LATE_SETS.items()}


def exceptions(record: PenghuRecord, sides: list[Side], won: PricedSplit | None) -> Iterator[Slip]:
    """`won` is what the win is paid as, where there is one."""
    laid = [line for seat, side in enumerate(sides) for line in event_lines(record, seat, side)]
    events = [] if record.wins and record.wins[0].by == "deal" else laid
    lines = [*won.lines, *events] if won else events
    found = [*_who_pays(record, lines), *_late_sets(record, lines)]
    if won:
        side = sides[record.wins[0].seat]
        found += _sets_beside_a_win(record, won, laid)
        found += _fifth_set(record, won, events, side)
        found += _streak_for_the_wrong_win(record, won, events, side) if record.streak else ()
        found += _what_a_streak_doubles(record, won, events)
    elif events:
        found.append(("P6", say("penghu.slip.drawn_unpaid"), []))
    return (overlooked(clause, message, record, paid) for clause, message, paid in found)


def _but_for(lines: Sequence[Line], place: int, *instead: Line) -> list[Line]:
    return [*lines[:place], *instead, *lines[place + 1 :]]


def _is_for_all(step: Step) -> bool:
    return step.op == "times" and step.clause in ("P6", "P8")


def _who_pays(record: PenghuRecord, lines: Sequence[Line]) -> Forgotten:
    """P6: a discarder pays for every opponent. P8: so does whoever fed the 碰 under a 跑."""
    for place, line in enumerate(lines):
        if not (for_all := next(filter(_is_for_all, line.steps), None)):
            continue
        share = line._replace(steps=tuple(step for step in line.steps if step is not for_all))
        seat = Seat(line.payer)
        message = say("penghu.slip.one_share", seat=seat, name=line.cause)
        yield for_all.clause, message, _but_for(lines, place, share)
        if for_all.clause == "P8":
            shares = (share._replace(payer=payer) for payer in record.opponents(line.payee))
            yield "P8", say("penghu.slip.pao_shared", seat=seat), _but_for(lines, place, *shares)


def _late_sets(record: PenghuRecord, lines: Sequence[Line]) -> Forgotten:
    """P7: a third or fourth set has its own price, instead of the usual one."""
    late = dict.fromkeys((line.payee, line.cause) for line in lines if line.steps[0].clause == "P7")
    for seat, name in late:
        usual = record.options.price(LATE_TYPES[name])
        its_own = [line for line in lines if (line.payee, line.cause) == (seat, name)]
        others = [line for line in lines if line not in its_own]
        cheap = [_priced(line, add(usual, "P6", name)) for line in its_own]
        yield "P7", say("penghu.slip.late_as_usual", seat=Seat(seat), name=name), others + cheap
        message = say("penghu.slip.late_on_top", seat=Seat(seat), name=name)
        yield "P7", message, [*lines, *cheap]


def _priced(line: Line, *price: Step) -> Line:
    return line._replace(steps=(*price, *line.steps[1:]))


def _sets_beside_a_win(record: PenghuRecord, won: PricedSplit, laid: Sequence[Line]) -> Forgotten:
    """P6: sets are paid whoever wins. P12: but a win at the deal voids them."""
    win = record.wins[0]
    if win.by == "deal":
        yield "P12", say("penghu.slip.void_sets_paid"), [*won.lines, *laid]
        return
    own = [line for line in laid if line.payee == win.seat]
    if len({(line.payee, line.cause) for line in laid if line not in own}) > 1:
        yield "P6", say("penghu.slip.losers_sets"), [*won.lines, *own]


def _fifth_set(
    record: PenghuRecord, won: PricedSplit, events: Sequence[Line], side: Side
) -> Forgotten:
    """P11: 五福 adds nothing for its card. P10: any other fifth set has the usual price."""
    if won.id not in ("five_blessings", "peng_win", "sao_win") or not side.has_four_threes:
        return
    type = "sao" if record.wins[0].by == "self_draw" else "peng"
    name, price = EVENTS[type].name, record.options.price
    if won.id == "five_blessings":
        clause, more, message = "P11", price(type), say("penghu.slip.card_added", name=name)
    else:
        more = price(LATE_SETS[type, 4][0]) - price(type)
        clause, message = "P10", say("penghu.slip.fifth_as_late", name=name)
    dearer = (_priced(line, line.steps[0], add(more, clause, name)) for line in won.lines)
    yield clause, message, [*dearer, *events]


def _streak_for_the_wrong_win(
    record: PenghuRecord, won: PricedSplit, events: Sequence[Line], side: Side
) -> Forgotten:
    """P14: 中庄 is for the dealer's win alone, and never for three of the hands."""
    win, (added, factor) = record.wins[0], streak_steps(record, "P14")
    if win.seat != record.dealer:
        as_dealer = offers(changed(record, dealer=win.seat), win, side, won.use)
        lines = next(offer.lines for offer in as_dealer if offer.id == won.id)
        yield "P14", say("penghu.slip.not_the_dealer", seat=Seat(record.dealer)), [*lines, *events]
    elif won.id in NEVER_DOUBLED:
        lines = [_priced(line, line.steps[0], *added, *factor) for line in won.lines]
        yield "P14", say("penghu.slip.never_doubled", hand=won.lines[0].cause), [*lines, *events]


def _what_a_streak_doubles(
    record: PenghuRecord, won: PricedSplit, events: Sequence[Line]
) -> Forgotten:
    """P14: the dealer's whole win, and nothing else."""
    _added, factor = streak_steps(record, "P14")
    if not factor or record.wins[0].seat != record.dealer or won.id in NEVER_DOUBLED:
        return
    own = [line for line in events if line.payee == record.dealer]
    others = [line for line in events if line.payee != record.dealer]
    yield "P14", say("penghu.slip.sets_doubled"), [*won.lines, *with_steps(own, factor), *others]
    base_alone = [_card_after(line, factor[0]) for line in won.lines]
    yield "P14", say("penghu.slip.card_not_doubled"), [*base_alone, *events]


def _card_after(line: Line, doubling: Step) -> Line:
    """With the doubling on the win's own part alone."""
    first, *rest = (step for step in line.steps if step != doubling)
    on_the_win = (doubling,) if line.paid_for == "win" else ()
    return line._replace(steps=(first, *on_the_win, *rest))
