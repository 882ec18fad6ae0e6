"""湖南碰胡."""

from rules.core.features import OwnField, WinsOnASet
from rules.core.game import Game
from rules.core.messages import say
from rules.core.tiles import CARDS
from rules.games.penghu.book import (
    ALARM,
    ALSO_CALLED,
    CLAUSES,
    EVENTS,
    FIRST_DISCARD,
    FOUR_WINS,
    HANDS,
    PRESETS,
    PRICED,
    STREAK,
    WAYS,
)
from rules.games.penghu.examples import EXAMPLES, TRIAL_HANDS
from rules.games.penghu.judging import REFEREE
from rules.games.penghu.primer import PRIMER
from rules.games.penghu.record import PenghuOptions, PenghuRecord, format_faults, relevant_options
from rules.games.penghu.score import score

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
    primer=PRIMER,
    who_pays="P6",
    format_faults=format_faults,
    score=score,
    relevant_options=relevant_options,
    referee=REFEREE,
    flags=(ALARM, FIRST_DISCARD),
    columns=(STREAK,),
    dealer_matters=True,
    streak=STREAK,
    often_set=("streak_rule", "streak_backfires"),
    offered_first={"streak_rule": ("double", "none"), "side_stakes": (False, True)},
    paid_as_it_goes=True,
    presets=PRESETS,
    trial_hands=TRIAL_HANDS,
    wins_on_a_set=WinsOnASet(FOUR_WINS, event=OwnField("on")),
)
