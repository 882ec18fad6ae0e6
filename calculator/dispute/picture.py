"""A ruling as cards of rows, for the page's script to draw."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.dispute.rulings import (
    claim_of,
    further_note,
    orders,
    sentence,
    the_argument,
    who_ruled,
)
from calculator.dispute.verdicts import VerdictView
from calculator.models import Ruling
from calculator.scoring.hand.settlement import SettlementView, ShownStep, TemplateData
from calculator.scoring.wording import gain_or_loss, listed, signed, words
from rules.core.messages import Seat

Row = list[str]  # as static/js/web/picture.js draws it: a text, and perhaps a figure and a look


def signature(ruling: Ruling) -> str:
    time = f"{timezone.localtime(ruling.made_at):%Y-%m-%d %H:%M}"
    return _("Ruled by %(name)s, %(time)s") % {"name": who_ruled(ruling.referee), "time": time}


def figures(ruling: Ruling) -> list[tuple[Seat, Decimal]]:
    return [(Seat(seat), points) for seat, points in enumerate(ruling.points)]


def cards(ruling: Ruling, view: VerdictView | None, note: str = "") -> Iterator[TemplateData]:
    yield {"title": sentence(ruling), "rows": list(_decision(ruling, note))}
    if not view:
        return
    title = words(view.verdict.sentence)
    if ruling.overrules and view.shown:
        title = f"{_('By the rules alone, before the ruling')} · {title}"
    yield {
        "title": title,
        "tiles": [
            [_tile(tile) for tile in group.tiles] for _win, groups in view.wins for group in groups
        ],
        "rows": [[text] for text in _verdict(view) if text],
    }
    if view.shown and view.shown.workings:
        title = (
            _("The whole hand, with what was already paid") if ruling.claim else _("Step by step")
        )
        if ruling.overrules:
            title = f"{_('What would have been paid')} · {_('Overruled')}"
        yield {"title": title, "rows": list(_workings(view.shown, ruling.overrules))}


def _decision(ruling: Ruling, note: str) -> Iterator[Row]:
    claim = claim_of(ruling)
    yield from ([text, "", "leads"] for text in orders(ruling))
    texts = [*(claim.explanation if claim else ()), further_note(ruling), note]
    texts += [the_argument(ruling), ruling.reason, signature(ruling)]
    if claim and not ruling.overrules:
        texts.append(_("The whole hand, with what was already paid"))
    yield from ([text] for text in texts if text)
    for seat, points in figures(ruling):
        yield [words(seat), signed(points), gain_or_loss(points)]


def _verdict(view: VerdictView) -> Iterator[str]:
    verdict, house = view.verdict, view.house
    yield from (f"{words(win.seat)} {win.hands} · {words(win.way)}" for win, _groups in view.wins)
    if verdict.needs:
        yield _("It needed one of these") if verdict.needs[1:] else _("What it needed")
    yield from map(words, verdict.needs)
    if verdict.waits:
        yield f"{view.waits_title} {words(tuple(tile for tile, _wins in verdict.waits))}"
    yield from (text for _bar, text in view.bars)
    yield listed(view.facts)
    yield view.basis
    yield from (f"{ground.clause} {words(ground.message)}" for ground in verdict.grounds)
    yield words((house.name, *(rule for rule, _differs in house.summary)))


def _tile(tile: TemplateData) -> TemplateData:
    return tile | {"face": str(tile["face"])}


def _workings(shown: SettlementView, overruled: bool) -> Iterator[Row]:
    for working, steps in (row for group in shown.step_groups for row in group):
        yield [working.title, words(working.amount), "struck" if overruled else "text"]
        yield ["  ".join(map(_step, steps))]


def _step(shown: ShownStep) -> str:
    clause = shown.step.clause if shown.names_its_clause else None
    said = (clause, words(shown.step.message), shown.change or words(shown.amount))
    return " ".join(filter(None, said))
