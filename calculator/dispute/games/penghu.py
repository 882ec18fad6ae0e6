"""比牌: may this 吃 be made?"""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from calculator.scoring.fields import TilesField, flag
from calculator.scoring.hand.settlement import shown_groups
from calculator.scoring.live import render_live
from rules.core.game import Game
from rules.core.settlement import SettledWin
from rules.core.tiles import BIG_NUMERALS, CARDS, SMALL_NUMERALS
from rules.games.penghu.chi import check_chi


class ChiCheck(forms.Form):
    title = _("May this chi be made?")
    clause = "P3"

    x = TilesField(CARDS, single=True)
    t = TilesField(CARDS)
    own = flag()

    @classmethod
    def view(cls, request: HttpRequest, game: Game) -> HttpResponse:
        form = cls(request.GET)
        keys = zip(CARDS.tiles, SMALL_NUMERALS + BIG_NUMERALS, strict=True)
        context = {"game": game, "form": form, "keys": list(keys)}
        if (
            form.is_valid()
            and (card := form.cleaned_data["x"])
            and (hand := form.cleaned_data["t"])
        ):
            chi = check_chi(hand, card[0], form.cleaned_data["own"])
            context |= {
                "chi": chi,
                "ways": [shown_groups(game, SettledWin(0, (), groups)) for groups in chi.ways],
            }
        return render_live(request, "dispute/penghu_chi.html", context)
