"""这桌怎么打: the few rules that a new table is offered until its first hand."""

from collections.abc import Iterator
from itertools import takewhile
from typing import cast

from calculator.ledger.rights import Action
from calculator.scoring.house.house import spell
from calculator.scoring.typed import Json
from calculator.scoring.wording import words
from calculator.table.visit import Visit
from rules.core.options import Choice


def first_rules(visit: Visit) -> Iterator[Json]:
    """A club has set its own."""
    state, house = visit.state, visit.state.house
    if state.entry_count or visit.table.club_id or not visit.may[Action.SET_RULES]:
        return
    for id, offered in state.game.offered_first.items():
        option, chosen = cast(Choice, house.options.declared()[id]), house.option(id)
        answers = list(dict.fromkeys([*offered, chosen]))
        names = _what_differs([words(option.answers[answer]) for answer in answers])
        keys = [
            (f"{id}={spell(x)}", name, x == chosen) for x, name in zip(answers, names, strict=True)
        ]
        yield {"title": option.title, "answers": keys}


def _what_differs(texts: list[str]) -> list[str]:
    """Without the words that they all begin with, which their heading has said."""
    columns = zip(*(text.split()[:-1] for text in texts), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    return [" ".join(text.split()[shared:]) for text in texts]
