"""恩施一痞二癞."""

from rules.core.features import OwnField, Wilds
from rules.core.game import Game
from rules.core.messages import say
from rules.core.tiles import MAHJONG
from rules.games.enshi.book import (
    ALSO_CALLED,
    CLAUSES,
    EVENTS,
    HANDS,
    INDICATOR,
    PRESETS,
    PRICED,
    TILE_MARKS,
)
from rules.games.enshi.examples import EXAMPLES, TRIAL_HANDS
from rules.games.enshi.judging import REFEREE
from rules.games.enshi.primer import PRIMER
from rules.games.enshi.record import EnshiOptions, EnshiRecord, format_faults, relevant_options
from rules.games.enshi.score import score
from rules.mahjong.ways import AFTER_KONG, WAYS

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
    primer=PRIMER,
    who_pays="E12",
    format_faults=format_faults,
    score=score,
    relevant_options=relevant_options,
    referee=REFEREE,
    flags=(AFTER_KONG,),
    columns=(INDICATOR,),
    stake=OwnField("stake"),
    wilds=Wilds(soft=OwnField("soft"), held=OwnField("wilds")),
    tile_marks=TILE_MARKS,
    agreed_first=("stake", "cap"),
    often_set=("gold_cap", "minimum"),
    offered_first={"discarder_doubles": ("always", "plain_only"), "side_stakes": (False, True)},
    presets=PRESETS,
    trial_hands=TRIAL_HANDS,
)
