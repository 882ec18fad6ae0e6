"""恩施一痞二癞."""

from rules.core.game import Game
from rules.core.messages import say
from rules.core.tiles import MAHJONG
from rules.games.enshi.book import ALSO_CALLED, CLAUSES, COLUMNS, EVENTS, FLAGS, HANDS, PRICED
from rules.games.enshi.examples import EXAMPLES
from rules.games.enshi.judging import REFEREE
from rules.games.enshi.record import EnshiOptions, EnshiRecord, bearing, format_faults
from rules.games.enshi.settling import settle
from rules.mahjong.ways import WAYS

GAME = Game(
    id="enshi",
    name=say("enshi.name"),
    deck=MAHJONG,
    record=EnshiRecord,
    options=EnshiOptions,
    events=EVENTS,
    ways=WAYS,
    hands=HANDS,
    hands_stack=True,
    also_called=ALSO_CALLED,
    prices=PRICED,
    clauses=CLAUSES,
    examples=EXAMPLES,
    who_pays="E12",
    format_faults=format_faults,
    settle=settle,
    bearing=bearing,
    referee=REFEREE,
    flags=FLAGS,
    columns=COLUMNS,
    agreed_first=("stake", "cap"),
)
