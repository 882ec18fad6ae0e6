"""湖南碰胡."""

from rules.game import Game
from rules.messages import say
from rules.penghu.book import (
    ALSO_CALLED,
    CLAUSES,
    COLUMNS,
    EVENTS,
    FLAGS,
    FOUR_WINS,
    HANDS,
    PRICED,
    WAYS,
)
from rules.penghu.examples import EXAMPLES
from rules.penghu.judging import REFEREE
from rules.penghu.record import PenghuOptions, PenghuRecord, bearing, format_faults
from rules.penghu.settling import settle
from rules.tiles import CARDS

GAME = Game(
    id="penghu",
    name=say("penghu.name"),
    deck=CARDS,
    record=PenghuRecord,
    options=PenghuOptions,
    events=EVENTS,
    ways=WAYS,
    hands=HANDS,
    hands_stack=False,
    also_called=ALSO_CALLED,
    prices=PRICED,
    clauses=CLAUSES,
    examples=EXAMPLES,
    who_pays="P6",
    format_faults=format_faults,
    settle=settle,
    bearing=bearing,
    referee=REFEREE,
    flags=FLAGS,
    columns=COLUMNS,
    wins_on_a_set=FOUR_WINS,
)
