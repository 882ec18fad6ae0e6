"""A table's trail: the events of its log that are not hands or taps, in words."""

from collections.abc import Sequence
from typing import get_args

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.ledger import events
from calculator.ledger.events import Event, Logged
from calculator.ledger.names import is_wind_name
from calculator.ledger.stored import as_told
from calculator.models import LogRow, Table
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.wording import listed, words
from rules.core.points import write_points
from rules.games import GAMES

TOLD = (
    events.Joined
    | events.Renamed
    | events.Removed
    | events.Seated
    | events.Left
    | events.RulesSet
    | events.PayingSet
    | events.DealerSet
    | events.SideStakeSet
    | events.Disputed
    | events.Withdrawn
    | events.FeeSet
    | events.FeeCollected
    | events.Called
    | events.CallEnded
    | events.JoinedByCode
    | events.Closed
    | events.Reopened
    | events.Recalled
)


def trail_of(table: Table) -> QuerySet[LogRow]:
    return table.log.filter(kind__in=[kind.__name__ for kind in get_args(TOLD)])


def line_of(logged: Logged) -> str:
    """Empty for an event that the trail does not tell of."""
    text = told(logged.event)
    return text and f"{timezone.localtime(logged.at):%H:%M} {text}"


def told(event: Event) -> str:
    match event := as_told(event):
        case events.Seated(_seats, was, now):
            return _seated(was, now)
        case events.Renamed(_player, was, name, is_a_substitute):
            if is_a_substitute or is_wind_name(was):  # a wind's first name is no correction
                return _seated([was], [name]) if is_a_substitute else ""
        case events.FeeSet(amount, _payer, name):
            text = _("The table’s fee is %(amount)s") % {"amount": write_points(amount)}
            return " · ".join(filter(None, (text, name and _("%(name)s pays it") % {"name": name})))
        case events.RulesSet(variant, options):
            house = House(GAMES[variant], USUAL_SEATS, options)
            return _("Now playing: %(rules)s") % {"rules": rules_text(house)}
        case events.SideStakeSet(_player, name, stake):
            text = _("%(name)s’s side stake is now %(stake)s")
            return text % {"name": name, "stake": write_points(stake)}
        case events.Disputed(_id, number, note):
            text = _("Hand %(number)s was marked for the referee") % {"number": number}
            return " · ".join(filter(None, (text, note))) if number else ""
        case events.Withdrawn(_id, number, note):
            text = _("The dispute over hand %(number)s was withdrawn") % {"number": number}
            return " · ".join(filter(None, (text, note)))
    return _sentence(event) % vars(event)


def _sentence(event: Event) -> str:
    match event:
        case events.DealerSet(name=""):
            return ""
        case events.PayingSet(at_once=True):
            return _("From now on each hand is paid on the spot")
        case events.FeeCollected(amount) if not amount:
            return _("The table’s fee is unpaid after all")
        case events.Closed(by_code=True):
            return _("The next group closed the table by the wall code")
    sentences: dict[type, str] = {
        events.Renamed: _("The name %(was)s was corrected to %(name)s"),
        events.Joined: _("%(name)s joined"),
        events.Removed: _("%(name)s was taken off the list"),
        events.Left: _("%(name)s left"),
        events.DealerSet: _("%(name)s was made the dealer"),
        events.PayingSet: _("From now on hands are paid at the end"),
        events.FeeCollected: _("The house has had %(amount)s for the table"),
        events.Called: _("Called the referee"),
        events.CallEnded: _("The referee is no longer waited for"),
        events.JoinedByCode: _("A phone joined by the wall code"),
        events.Closed: _("The table was closed"),
        events.Reopened: _("The table was reopened"),
    }
    return sentences.get(type(event), "")


def _seated(was: Sequence[str], now: Sequence[str]) -> str:
    changed = [(old, new) for old, new in zip(was, now, strict=False) if old != new]
    if len(was) == len(now) and len(changed) == 1 and all(changed[0]):
        old, new = changed[0]
        return _("%(name)s took the seat of %(was)s") % {"was": old, "name": new}
    return _("Now seated: %(names)s") % {"names": listed(filter(None, now))}


def dispute_text(number: int | None) -> str:
    if number:
        return _("Hand %(number)s is disputed") % {"number": number}
    return _("A hand is waiting for a ruling")


def rules_text(house: House) -> str:
    return listed(map(words, [house.name, *(rule for rule, _differs in house.summary)]))
