"""A ruling as cards of rows, for the page's script to draw."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.dispute.rulings import sentence
from calculator.dispute.verdicts import VerdictView
from calculator.models import Ruling
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.wording import gain_or_loss, listed, signed, words
from rules.core.messages import Seat


def signature(ruling: Ruling) -> str:
    time = f"{timezone.localtime(ruling.made_at):%Y-%m-%d %H:%M}"
    return _("Ruled by %(name)s, %(time)s") % {"name": ruling.referee, "time": time}


def figures(ruling: Ruling) -> list[tuple[Seat, Decimal]]:
    return [(Seat(seat), points) for seat, points in enumerate(ruling.points)]


def cards(ruling: Ruling, view: VerdictView | None) -> Iterator[TemplateData]:
    totals = [
        (words(seat), signed(points), gain_or_loss(points)) for seat, points in figures(ruling)
    ]
    yield {"title": sentence(ruling), "rows": [[ruling.reason], [signature(ruling)], *totals]}
    if not view:
        return
    verdict, house = view.verdict, view.house
    wins = view.wins
    rules = (house.game.name, *(rule for rule, _differs in house.summary))
    texts = [
        *(f"{words(win.seat)} {win.hands} · {words(win.way)}" for win, _groups in wins),
        *(
            [
                _("It was really waiting for")
                + " "
                + words(tuple(tile for tile, _wins in verdict.waits))
            ]
            if verdict.waits
            else []
        ),
        listed(view.facts),
        view.basis,
        *(f"{ground.clause} {words(ground.message)}" for ground in verdict.grounds),
        words(rules),
    ]
    yield {
        "title": words(verdict.sentence),
        "tiles": [
            [_tile(tile) for tile in group.tiles] for _win, groups in wins for group in groups
        ],
        "rows": [[text] for text in texts if text],
    }
    if view.shown and view.shown.workings:
        yield {"title": _("Step by step"), "rows": list(_workings(view))}


def _tile(tile: TemplateData) -> TemplateData:
    return tile | {"face": str(tile["face"])}


def _workings(view: VerdictView) -> Iterator[list[str]]:
    for working in view.shown.workings if view.shown else ():
        yield [working.title, words(working.amount)]
        steps = (
            f"{step.clause} {words(step.message)} {change or words(now)}"
            for step, change, now in working.running
        )
        yield ["  ".join(steps)]
