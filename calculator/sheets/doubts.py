"""Why a row that differs from the rules is no certain debt."""

from collections.abc import Iterator, Sequence

import rules
from calculator.scoring.house.house import House, house_of_record
from calculator.sheets.cells import Cell, Misread, is_blank
from calculator.sheets.houses import row_options
from calculator.sheets.records import Hand
from rules import Record, Refusal
from rules.core.messages import Message, say
from rules.core.settlement import Totals
from rules.games import GAMES
from rules.referee.causes import Cause
from rules.referee.readings import alternatives


def doubts_about_figures(paid: Totals, due: Totals | None) -> Iterator[Message]:
    """Figures that cannot be what changed hands: it is the sheet that is wrong."""
    if not any(paid):
        yield say("sheet.no_figures")
    elif min(paid) >= 0 or max(paid) <= 0:
        yield say("sheet.one_sign")
    elif due and sum(paid) and list(map(abs, paid)) == list(map(abs, due)):
        yield say("sheet.wrong_sign")


def played_otherwise(hand: Hand, cell: Cell, paid: Totals) -> Message | None:
    """Where a table's own rules, which are not the club's, give just what it paid."""
    if is_blank(cell("played")):
        return None
    club = house_of_record(hand.record)
    try:
        own = row_options(lambda id: cell("played" if id == "options" else id), club.game, {})
        totals = rules.settle(rules.parse(hand.data | {"options": own})).totals
    except (Misread, Refusal):
        return None
    if totals != paid:
        return None
    return say(
        "sheet.played", rules=tuple(House(club.game, club.seats, own).differences_from(club))
    )


def without_other_stakes(causes: Sequence[Cause], record: Record, cell: Cell) -> tuple[Cause, ...]:
    """A row that gives its stake was not played at another."""
    stake = GAMES[record.variant].stake
    if not stake or is_blank(cell("stake")) or not causes:
        return tuple(causes)
    others = [other.message for other in alternatives(record) if other.id == stake.id]
    return tuple(cause for cause in causes if cause.message.params.get("rule") not in others)
