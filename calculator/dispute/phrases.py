"""One payment, and the argument over it, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from calculator.scoring.wording import listed, signed, words
from rules.core.messages import Message, Seat, say
from rules.core.options import Options
from rules.core.settlement import Line, for_the_win, owed
from rules.games import GAMES

MOST_SETS_NAMED = 3


def sentences(texts: Iterable[str]) -> str:
    """Chinese has no space after a full stop."""
    return " ".join(filter(None, texts)).replace("。 ", "。")


def who_gives(payer: Seat, payee: Seat, points: Decimal) -> str:
    if points < 0:
        return who_gives(payee, payer, -points)
    text = (
        _("%(payer)s gives %(payee)s %(points)s")
        if points
        else _("%(payer)s owes %(payee)s nothing")
    )
    return text % {"payer": words(payer), "payee": words(payee), "points": words(points)}


def why(lines: Sequence[Line], payer: int, payee: int) -> str:
    """In one sentence: the win step by step, and then whatever else passes between the two."""
    theirs = [line for line in lines if {line.payer, line.payee} == {payer, payee}]
    won = for_the_win(theirs)
    parts = [*(_(", ").join(_steps(line)) for line in won)]
    laid = [line for line in theirs if line.paid_for != "win"]
    if len(laid) > MOST_SETS_NAMED:
        parts.append(f"{_('all that was laid')} {signed(owed(laid, payer, payee))}")
    else:
        parts += (
            f"{words(Seat(x.payee))} {words(x.cause)} {signed(owed([x], payer, payee))}"
            for x in laid
        )
    return _("%(steps)s.") % {"steps": _("; ").join(parts)} if parts else ""


def _steps(line: Line) -> Iterator[str]:
    for place, step in enumerate(line.steps):
        sign = {"add": "+" if place else "", "times": "×", "cap": ""}[step.op]
        yield f"{words(step.message)} {sign}{words(step.value)}"


def rule_in(options: Options, variant: str, patch: Mapping[str, Any]) -> Message:
    """The one rule that a patch is about, as these options have it."""
    for id in patch.get("values", ()):
        return say("option.price", name=GAMES[variant].prices[id].name, points=options.price(id))
    return options.describe(*patch)


def our_way(rule: Message) -> str:
    return _("Tables differ on this. This one plays “%(rule)s”.") % {"rule": words(rule)}


def also_fits(titles: Iterable[Message]) -> str:
    named = dict.fromkeys(map(words, titles))
    return _("It would also fit: %(slips)s.") % {"slips": listed(named)} if named else ""


def what_each_says(sides: Mapping[str, str]) -> str:
    """From the fields that a mark or a ruling has kept."""
    if not sides:
        return ""
    payer, payee = (words(Seat(int(seat))) for seat in sides["between"].split("."))
    names = {"payer": payer, "payee": payee}
    texts = {"asks": _("%(payee)s says %(payer)s owes"), "offers": _("%(payer)s says it is")}
    return _(", ").join(f"{texts[x] % names} {sides[x]}" for x in texts if x in sides)
