"""南县麻将."""

from rules.game import Game
from rules.mahjong import WAYS
from rules.messages import say
from rules.nanxian.book import ALSO_CALLED, CLAUSES, COLUMNS, EVENTS, FLAGS, HANDS, PRICED
from rules.nanxian.examples import EXAMPLES
from rules.nanxian.judging import REFEREE
from rules.nanxian.record import NanxianOptions, NanxianRecord, bearing, format_faults
from rules.nanxian.settling import settle
from rules.tiles import MAHJONG

GAME = Game(
    id="nanxian",
    name=say("nanxian.name"),
    deck=MAHJONG,
    record=NanxianRecord,
    options=NanxianOptions,
    events=EVENTS,
    ways=WAYS,
    hands={id: hand.name for id, hand in HANDS.items()},
    hands_stack=False,
    also_called=ALSO_CALLED,
    prices=PRICED,
    clauses=CLAUSES,
    examples=EXAMPLES,
    who_pays="N9",
    format_faults=format_faults,
    settle=settle,
    bearing=bearing,
    referee=REFEREE,
    flags=FLAGS,
    columns=COLUMNS,
)
