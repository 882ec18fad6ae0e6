from django.urls import path, register_converter
from django.views.i18n import set_language

from calculator.api import views as api
from calculator.hand import views as hand
from calculator.house import views as house
from calculator.rulebook import views as rulebook
from rules.game import Game
from rules.games import GAMES


class GameConverter:
    regex = "|".join(GAMES)

    def to_python(self, id: str) -> Game:
        return GAMES[id]

    def to_url(self, game: Game) -> str:
        return game.id


register_converter(GameConverter, "game")

urlpatterns = [
    path("", hand.home, name="home"),
    path("<game:game>/", hand.calculator, name="calculator"),
    path("<game:game>/house/", house.house_rules, name="house"),
    path("<game:game>/rules/", rulebook.rulebook, name="rulebook"),
    path("language/", set_language, name="language"),
    path("api/settle", api.settle),
]

handler400 = "calculator.problems.bad_request"
handler404 = "calculator.problems.not_found"
handler500 = "calculator.problems.server_error"
