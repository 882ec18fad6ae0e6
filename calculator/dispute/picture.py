"""A ruling as cards of rows, for the page's script to draw."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.dispute.rulings import sentence
from calculator.dispute.verdicts import VerdictView
from calculator.models import Ruling
from calculator.scoring.hand.settlement import Row
from calculator.scoring.wording import gain_or_loss, listed, signed, words
from rules.core.messages import Seat


def signature(ruling: Ruling) -> str:
    time = f"{timezone.localtime(ruling.made_at):%Y-%m-%d %H:%M}"
    return _("Ruled by %(name)s, %(time)s") % {"name": ruling.referee, "time": time}


def figures(ruling: Ruling) -> list[tuple[Seat, Decimal]]:
    return [(Seat(seat), points) for seat, points in enumerate(ruling.points)]


def cards(ruling: Ruling, view: VerdictView | None) -> Iterator[Row]:
    totals = [(words(seat), signed(x), gain_or_loss(x)) for seat, x in figures(ruling)]
    yield {"title": sentence(ruling), "rows": [[ruling.reason], [signature(ruling)], *totals]}
    if not view:
        return
    verdict, house = view.verdict, view.house
    wins = view.wins
    rules = (house.game.name, *(rule for rule, _differs in house.summary))
    texts = [
        *(f"{words(win.seat)} {win.hands} · {words(win.way)}" for win, _groups in wins),
        *(
            [_("It was really waiting for") + " " + words(tuple(x for x, _wins in verdict.waits))]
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
        "tiles": [[_tile(x) for x in group.tiles] for _win, groups in wins for group in groups],
        "rows": [[text] for text in texts if text],
    }
    if view.shown and view.shown.workings:
        yield {"title": _("Step by step"), "rows": list(_workings(view))}


def _tile(tile: Row) -> Row:
    return tile | {"face": str(tile["face"])}


def _workings(view: VerdictView) -> Iterator[list[str]]:
    for working in view.shown.workings if view.shown else ():
        yield [working.title, words(working.amount)]
        steps = (
            f"{x.clause} {words(x.message)} {change or words(now)}"
            for x, change, now in working.running
        )
        yield ["  ".join(steps)]
