from django.apps import AppConfig


class SmallGame(AppConfig):
    name = "tests.small_game"

    def ready(self):
        """A real game has these two lines in the registries themselves."""
        from calculator.scoring.games import FORMS
        from rules.games import register
        from tests.small_game.form import SmallForm
        from tests.small_game.rules import GAME

        register(GAME)
        FORMS[GAME.id] = SmallForm
