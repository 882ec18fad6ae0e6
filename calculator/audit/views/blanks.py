"""The blanks that help staff to keep score: an Excel sheet, and scorecards to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calculator.audit.blank_sheet import blank_sheet
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.memory import rules_query
from calculator.scoring.wording import SEATS
from calculator.sheets.writing.excel import XLSX
from calculator.web.responses import download
from rules.core.features import CountColumn
from rules.core.game import Game
from rules.mahjong.birds import BirdsColumn, HitsColumn


@require_safe
def sheet(request: HttpRequest) -> HttpResponse:
    return download(blank_sheet(), XLSX, "算胡记分表.xlsx")


@require_safe
def scorecard(request: HttpRequest, game: Game) -> HttpResponse:
    house = HouseForm(game, rules_query(request, game)).house
    # Who discarded the tile is asked only where they would pay for it.
    events = [
        (kind.name, kind.feeder != "never" and id in game.prices)
        for id, kind in game.events.items()
        if (kind.size != 3 or id in game.prices) and house.options.plays(id)
    ]
    context = {
        "game": game,
        "house": house,
        "hands": game.hand_names_in(house.options),
        "seats": SEATS,
        "events": events,
        "asks_feeders": any(asks_feeder for _name, asks_feeder in events),
        "birds": [column for column in game.columns if isinstance(column, BirdsColumn)],
        "hits": [column for column in game.columns if isinstance(column, HitsColumn)],
        "counts": [column for column in game.columns if isinstance(column, CountColumn)],
        "side_stake_name": game.options().side_stake_name,
        "copies": range(4),
    }
    return render(request, "audit/scorecard.html", context)
