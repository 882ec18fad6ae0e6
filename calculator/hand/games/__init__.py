"""Each game's entry form, by the game's id."""

from calculator.hand.entry import EntryForm
from calculator.hand.games.enshi import EnshiForm
from calculator.hand.games.nanxian import NanxianForm
from calculator.hand.games.penghu import PenghuForm

FORMS: dict[str, type[EntryForm]] = {
    "nanxian": NanxianForm,
    "enshi": EnshiForm,
    "penghu": PenghuForm,
}
