"""A table's trail: each change of players, seats or rules, and what is said of it."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.models import Table, TrailNote
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.typed import Json, refusal
from calculator.scoring.wording import listed, words
from rules.core.messages import say
from rules.games import GAMES

MOST_NOTES = 2000


def note(table: Table, kind: str, **details: object) -> None:
    """On a `locked` table, before its seating is changed."""
    if table.trail.count() >= MOST_NOTES:
        raise refusal((), say("table.trail_full", most=MOST_NOTES))
    table.trail.create(
        kind=kind, table_version=table.version, seating=table.seating, details=details
    )


def paid_at_once_at(table: Table, moment: datetime) -> bool:
    changed_since = table.trail.filter(kind=TrailNote.PAYING, made_at__gt=moment)
    first = changed_since.order_by("pk").first()
    return not first.details["at_once"] if first else table.pays_at_once


def seating_before_leavers(table: Table) -> list[int]:
    seating: list[int] = table.seating
    for change in table.trail.filter(kind__in=(TrailNote.SEATED, TrailNote.LEFT)).order_by("-pk"):
        if change.kind == TrailNote.SEATED:
            break
        seating = change.seating
    return [player for player in seating if player in table.present]


def text_of(change: TrailNote) -> str:
    return f"{timezone.localtime(change.made_at):%H:%M} {_what(change.kind, change.details)}"


def _what(kind: str, details: Json) -> str:
    match kind:
        case TrailNote.SEATED:
            return _seats(details["was"], details["now"])
        case TrailNote.RULES:
            house = House(GAMES[details["variant"]], USUAL_SEATS, details["options"])
            return _("Now playing: %(rules)s") % {"rules": rules_text(house)}
        case TrailNote.PAYING if details["at_once"]:
            return _("From now on each hand is paid on the spot")
        case TrailNote.PAYING:
            return _("From now on hands are paid at the end")
    sentences = {
        TrailNote.RENAMED: _("The name %(was)s was corrected to %(name)s"),
        TrailNote.JOINED: _("%(name)s joined"),
        TrailNote.REMOVED: _("%(name)s was taken off the list"),
        TrailNote.LEFT: _("%(name)s left"),
        TrailNote.JOINED_BY_CODE: _("A phone joined by the wall code"),
        TrailNote.CLOSED_BY_CODE: _("The next group closed the table by the wall code"),
        TrailNote.DEALER: _("%(name)s was made the dealer"),
    }
    return sentences[kind] % details


def _seats(was: list[str], now: list[str]) -> str:
    changed = [(old, new) for old, new in zip(was, now, strict=False) if old != new]
    if len(was) == len(now) and len(changed) == 1:
        return _("%(name)s took the seat of %(was)s") % {
            "was": changed[0][0],
            "name": changed[0][1],
        }
    return _("Now seated: %(names)s") % {"names": listed(now)}


def rules_text(house: House) -> str:
    return listed(map(words, [house.game.name, *(rule for rule, _differs in house.summary)]))
