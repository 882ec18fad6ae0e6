"""Each game's entry form, by the game's id."""

from calculator.scoring.games.enshi import EnshiForm
from calculator.scoring.games.nanxian import NanxianForm
from calculator.scoring.games.penghu import PenghuForm
from calculator.scoring.hand.form import HandForm

FORMS: dict[str, type[HandForm]] = {
    "nanxian": NanxianForm,
    "enshi": EnshiForm,
    "penghu": PenghuForm,
}
