"""湖南碰胡."""

from rules.core.game import Game
from rules.core.messages import say
from rules.core.tiles import CARDS
from rules.games.penghu.book import (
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
from rules.games.penghu.examples import EXAMPLES
from rules.games.penghu.judging import REFEREE
from rules.games.penghu.record import PenghuOptions, PenghuRecord, bearing, format_faults
from rules.games.penghu.settling import settle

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
