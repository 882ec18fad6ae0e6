"""Each game's entry form, by the game's id."""

from calculator.scoring.games.enshi import EnshiForm
from calculator.scoring.games.nanxian import NanxianForm
from calculator.scoring.games.penghu import PenghuForm
from calculator.scoring.games.price_list import PriceListForm
from calculator.scoring.hand.form import HandForm
from rules.games import GAMES

FORMS: dict[str, type[HandForm]] = {
    "nanxian": NanxianForm,
    "enshi": EnshiForm,
    "penghu": PenghuForm,
    **{id: PriceListForm for id, game in GAMES.items() if game.price_list},
}
