"""Why a row that differs from the rules is no certain debt."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

import rules
from calculator.scoring.house.house import House, house_of_record
from calculator.sheets.cells import Cell, Misread, is_blank
from calculator.sheets.checking.houses import read_options, row_options
from calculator.sheets.checking.records import RowsHand
from rules import Record, Refusal
from rules.core.messages import Message, say
from rules.core.options import Figure
from rules.core.settlement import Totals
from rules.core.slips import changed
from rules.games import GAMES
from rules.pricing import totals_if_allowed
from rules.referee.causes import Cause
from rules.referee.readings import alternatives

LOWEST_LIMIT = Decimal("0.25")  # of the usual one


def doubts_about_figures(paid: Totals, due: Totals | None) -> Iterator[Message]:
    """Figures that cannot be what changed hands: it is the sheet that is wrong."""
    if not any(paid):
        yield say("sheet.no_figures")
    elif min(paid) >= 0 or max(paid) <= 0:
        yield say("sheet.one_sign")
    elif due and sum(paid) and list(map(abs, paid)) == list(map(abs, due)):
        yield say("sheet.wrong_sign")


def played_otherwise(hand: RowsHand, cell: Cell, paid: Totals) -> Message | None:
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


def unsaid_limit(record: Record, cell: Cell) -> str | None:
    """A cap that tables must agree on, if nobody has given it and the hand's figures hang on it."""
    game, options = GAMES[record.variant], record.options
    if not is_blank(text := cell("options")) and read_options(text, game.id)[1]:
        return None
    for id in (id for id in game.agreed_first if id not in options.model_fields_set):
        option, usual = options.declared()[id], options.default(id)
        if isinstance(option, Figure) and option.unlimited and isinstance(usual, Decimal):
            low, none = (_totals_with(record, id, limit) for limit in (usual * LOWEST_LIMIT, None))
            return id if low != none else None
    return None


def _totals_with(record: Record, id: str, limit: Decimal | None) -> Totals | None:
    options = record.options.model_copy(update={id: limit})
    return totals_if_allowed(changed(record, options=options))


def without_other_stakes(causes: Sequence[Cause], record: Record, cell: Cell) -> tuple[Cause, ...]:
    """A row that gives its stake was not played at another."""
    stake = GAMES[record.variant].stake
    if not stake or is_blank(cell("stake")) or not causes:
        return tuple(causes)
    others = [other.message for other in alternatives(record) if other.id == stake.id]
    return tuple(cause for cause in causes if cause.message.params.get("rule") not in others)
