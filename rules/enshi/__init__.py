"""恩施一痞二癞."""

from rules.enshi.book import ALSO_CALLED, CLAUSES, COLUMNS, EVENTS, FLAGS, HANDS, PRICED
from rules.enshi.examples import EXAMPLES
from rules.enshi.judging import REFEREE
from rules.enshi.record import EnshiOptions, EnshiRecord, bearing, format_faults
from rules.enshi.settling import settle
from rules.game import Game
from rules.mahjong import WAYS
from rules.messages import say
from rules.tiles import MAHJONG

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
