"""What a referee is told of a hand by a price list, and what to ask."""

from collections.abc import Iterator

from rules.core.judging import CLAIMANT, Bar, Candidate, Ground, Referee, RefereeQuestion
from rules.core.messages import Seat, say
from rules.games.price_list.payments import win_lines
from rules.games.price_list.record import PriceListRecord
from rules.games.price_list.score import barred, settled_win
from rules.games.price_list.slips import OWN_SLIPS, other_hands, slips

# Nothing here is published, so every verdict rests on what the table agreed.
AS_AGREED = Ground("L1", say("price_list.as_agreed"), "house")
UP_TO_THE_TABLE = say("price_list.ask.up_to_the_table")
IS_IT_THERE = RefereeQuestion("L1", say("price_list.ask.tiles"), say("price_list.ask.tiles.yes"))
ROBBED = RefereeQuestion("L2", say("price_list.ask.robbed"), UP_TO_THE_TABLE)


def candidates(record: PriceListRecord, index: int) -> list[Candidate]:
    """With no tiles, the only way to take a win is as it was declared."""
    win, fault = record.wins[index], barred(record, index)
    needs = [say("needs.self_draw"), say("nanxian.needs.robbing")]
    if record.options.discard_wins == "big":
        needs.append(say("price_list.needs.big_hand"))
    bar = Bar("L2", fault.message, tuple(needs)) if fault else None
    return [Candidate(settled_win(win, record.options), list(win_lines(record, win)), bar)]


def questions(record: PriceListRecord) -> Iterator[RefereeQuestion]:
    for win in record.wins:
        yield IS_IT_THERE
        if win.by == "robbed_kong":
            yield ROBBED
        if win.feeder is not None:
            yield RefereeQuestion("L2", say("ask.passed_win", seat=Seat(win.seat)), UP_TO_THE_TABLE)


REFEREE = Referee(
    slips=slips,
    other_hands=other_hands,
    candidates=candidates,
    choosing=("L1", AS_AGREED.message),
    filled_gaps=lambda record, settlement: (AS_AGREED,),
    questions=questions,
    fouls=(
        IS_IT_THERE,
        RefereeQuestion("L1", say("ask.tile_count"), UP_TO_THE_TABLE),
        ROBBED,
        RefereeQuestion("L2", say("ask.passed_win", seat=CLAIMANT), UP_TO_THE_TABLE),
    ),
    own_slips=OWN_SLIPS,
)
