"""南县麻将."""

from rules.core.game import Game
from rules.core.messages import say
from rules.core.tiles import MAHJONG
from rules.games.nanxian.book import ALSO_CALLED, CLAUSES, EVENTS, FLAGS, HANDS, PRESETS, PRICED
from rules.games.nanxian.examples import EXAMPLES, TRIAL_HANDS
from rules.games.nanxian.judging import REFEREE
from rules.games.nanxian.primer import PRIMER
from rules.games.nanxian.record import (
    NanxianOptions,
    NanxianRecord,
    format_faults,
    relevant_options,
)
from rules.games.nanxian.score import score
from rules.mahjong.birds import BIRDS
from rules.mahjong.ways import WAYS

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
    primer=PRIMER,
    who_pays="N9",
    format_faults=format_faults,
    score=score,
    relevant_options=relevant_options,
    referee=REFEREE,
    flags=FLAGS,
    columns=(BIRDS,),
    often_set=("birds_drawn", "share_cap", "plain_on_discard", "discarder_shares"),
    offered_first={
        "birds_drawn": (0, 1, 2),
        "discarder_shares": (1, 2, 3),
        "side_stakes": (False, True),
    },
    presets=PRESETS,
    trial_hands=TRIAL_HANDS,
)
