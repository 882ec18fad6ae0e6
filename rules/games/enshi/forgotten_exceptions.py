"""The exceptions that 恩施一痞二癞's clauses make, each as a table that forgets it would pay."""

from collections.abc import Iterator

from rules.core.judging import Slip
from rules.core.messages import Seat, say
from rules.core.settlement import Line, Step
from rules.core.slips import changed, overlooked, with_steps, with_wins
from rules.games.enshi.book import FAN, HANDS, PAIRS
from rules.games.enshi.hands import Combination, small_hand
from rules.games.enshi.payments import offer_for
from rules.games.enshi.record import EnshiRecord
from rules.mahjong.laid import Laid


def exceptions(record: EnshiRecord, table: list[Laid], combination: Combination) -> Iterator[Slip]:
    """For a hand that was won."""
    for forgotten in (_whose_kongs, _hands_that_do_not_stack, _who_pays, _gold):
        yield from forgotten(record, table, combination)


def lines_for(record: EnshiRecord, table: list[Laid], combination: Combination) -> list[Line]:
    return offer_for(record, record.wins[0], table, combination).lines


def _whose_kongs(
    record: EnshiRecord, table: list[Laid], combination: Combination
) -> Iterator[Slip]:
    """E6: a payment counts the winner's kongs and that payer's own, and no others."""
    winner = record.wins[0].seat
    losers = [laid for laid in table if laid.type in FAN and laid.seat != winner]
    if losers:
        pooled = [laid._replace(seat=winner) for laid in table]
        message = say("enshi.slip.everyones_kongs")
        yield overlooked("E6", message, record, lines_for(record, pooled, combination))
    if len(losers) > 1:  # one alone is `event_missed`
        own = [laid for laid in table if laid.seat == winner]
        message = say("enshi.slip.winners_kongs")
        yield overlooked("E6", message, record, lines_for(record, own, combination))


def _hands_that_do_not_stack(
    record: EnshiRecord, table: list[Laid], combination: Combination
) -> Iterator[Slip]:
    """E8: only the highest seven-pairs row counts, and a big hand leaves no small one."""
    hands, small = combination.hands, small_hand(record.wins[0].by)
    if small not in hands:
        with_small = combination._replace(hands=(*hands, small))
        message = say("enshi.slip.small_added", hand=HANDS[small])
        yield overlooked("E8", message, record, lines_for(record, table, with_small))
    if not set(hands).isdisjoint(PAIRS[1:]):
        with_pairs = combination._replace(hands=(*hands, PAIRS[0]))
        message = say("enshi.slip.pairs_added")
        yield overlooked("E8", message, record, lines_for(record, table, with_pairs))


def _who_pays(record: EnshiRecord, table: list[Laid], combination: Combination) -> Iterator[Slip]:
    """E12: every opponent pays. E11: 杠上炮 doubles every payment, and a robbed kong none."""
    win = record.wins[0]
    if win.feeder is None:
        return
    as_a_discard = lines_for(with_wins(record, by="discard"), table, combination)
    feeders = [line for line in as_a_discard if line.payer == win.feeder]
    if win.by == "discard":
        message = say("enshi.slip.discarder_alone", seat=Seat(win.feeder))
        yield overlooked("E12", message, record, feeders)
    if win.after_kong and win.by == "discard":
        plain = lines_for(with_wins(record, after_kong=False), table, combination)
        others = [line for line in plain if line.payer != win.feeder]
        yield overlooked("E11", say("enshi.slip.kong_discard_alone"), record, [*feeders, *others])
    if win.after_kong and win.by == "robbed_kong":
        robbed_pays = record.options.robbed_pays_all
        lines = [line._replace(payer=win.feeder) if robbed_pays else line for line in as_a_discard]
        yield overlooked("E11", say("enshi.slip.fan_for_robbing"), record, lines)


def _gold(record: EnshiRecord, table: list[Laid], combination: Combination) -> Iterator[Slip]:
    """E13: the 金顶 figure is paid when every payment reaches the cap, and only then."""
    cap, gold_cap = record.options.cap, record.options.gold_cap
    if not cap or not gold_cap:
        return
    offer = offer_for(record, record.wins[0], table, combination)
    if offer.top:
        capped = changed(record, options=record.options.without("gold_cap", "diamond_cap"))
        message = say("enshi.slip.no_gold", gold=gold_cap)
        yield overlooked("E13", message, record, lines_for(capped, table, combination))
        return
    gold = [Step("cap", gold_cap, "E13", say("win.gold"))]
    at_the_cap = [line for line in offer.lines if line.amount == cap]
    under = [line for line in offer.lines if line.amount < cap]
    message = say("enshi.slip.gold_for_some")
    yield overlooked("E13", message, record, [*with_steps(at_the_cap, gold), *under])
