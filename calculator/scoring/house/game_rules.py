"""The game and house rules in a form that offers every game. Each keeps its own in a switch."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict

from calculator.scoring.house.forms import HouseForm, house_in
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.house.memory import own_rules
from calculator.scoring.links import VERSION, Fields
from rules.core.game import Game
from rules.core.messages import Message
from rules.games import GAMES


@dataclass(frozen=True)
class GameRules:
    form: HouseForm
    kept: Fields  # the other games' rules, as they were left on this page
    is_entered: bool  # the form was sent as it stands, and not to choose another game


def game_rules(sent: QueryDict, usual: Game, saved: Callable[[Game], QueryDict]) -> GameRules:
    shown = GAMES.get(sent.get("game", ""))
    game = GAMES.get(sent.get("switch", "")) or shown or usual
    kept = {id: sent.get(f"kept-{id}", "") for id in GAMES}
    is_entered = "v" in sent and "switch" not in sent
    if shown and "v" in sent and not is_entered:
        kept[shown.id] = urlencode([("v", VERSION), *HouseForm(shown, sent).house.fields])
    query = sent if is_entered else QueryDict(kept[game.id]) or saved(game)
    others = [(f"kept-{id}", rules) for id, rules in kept.items() if rules and id != game.id]
    return GameRules(HouseForm(game, query), others, is_entered)


def own_house(request: HttpRequest, game: Game) -> House:
    return house_in(game, own_rules(request, game)) or House(game, USUAL_SEATS, {})


def own_name(request: HttpRequest, game: Game) -> Message:
    return own_house(request, game).name if game.price_list else game.name
