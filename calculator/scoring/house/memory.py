"""What a phone remembers, in cookies: its house rules for each game, and its last games."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict

from calculator.scoring.house.house import House
from calculator.scoring.links import VERSION, Fields, is_link
from rules.core.game import Game
from rules.games import GAMES

YEAR = 365 * 24 * 60 * 60
LAST_GAMES = 3


def own_rules(request: HttpRequest, game: Game) -> QueryDict:
    return QueryDict(request.COOKIES.get(_cookie(game), ""))


def rules_query(request: HttpRequest, game: Game) -> QueryDict:
    """The request's query, over this phone's rules unless it is a link that brings its own."""
    if is_link(request.GET):
        return request.GET
    query = own_rules(request, game).copy()
    query.update(request.GET)
    return query


def must_ask(request: HttpRequest, game: Game) -> bool:
    """Whether this phone has yet to say what the game needs agreed before a first hand."""
    return game.must_be_agreed and not is_link(request.GET) and _cookie(game) not in request.COOKIES


def are_own_rules(request: HttpRequest, house: House) -> bool:
    """Whether this phone would settle a new hand under the same rules."""
    saved = request.COOKIES.get(
        _cookie(house.game), None if house.game.must_be_agreed else _saved([])
    )
    return saved == _saved(house.fields)


def has_other_rules(request: HttpRequest, house: House) -> bool:
    """Whether this phone has saved rules for the game, and these are not they."""
    return _cookie(house.game) in request.COOKIES and not are_own_rules(request, house)


def _saved(fields: Fields) -> str:
    return urlencode([("v", VERSION), *sorted(fields)])


def remember_house(response: HttpResponse, house: House) -> None:
    keep(response, _cookie(house.game), _saved(house.fields))


def last_game(request: HttpRequest) -> Game:
    return GAMES.get(request.COOKIES.get("game", "")) or next(iter(GAMES.values()))


def has_a_last_game(request: HttpRequest) -> bool:
    return request.COOKIES.get("game") in GAMES


def last_games(request: HttpRequest) -> list[Game]:
    """The latest first."""
    ids = [request.COOKIES.get("game", ""), *request.COOKIES.get("games", "").split(".")]
    return [GAMES[id] for id in dict.fromkeys(ids) if id in GAMES][:LAST_GAMES]


def remember_game(request: HttpRequest, response: HttpResponse, game: Game) -> None:
    keep(response, "game", game.id)
    if earlier := [other.id for other in last_games(request) if other is not game]:
        keep(response, "games", ".".join(earlier))


def _cookie(game: Game) -> str:
    return f"house-{game.id}"


def keep(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name, value, max_age=YEAR, secure=settings.CSRF_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
