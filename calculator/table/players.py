"""Changing who is at a table. Correcting a name and seating someone else are different acts."""

from dataclasses import asdict
from decimal import Decimal

from django.http import HttpRequest
from django.utils.translation import gettext as _

from calculator.digest import digest
from calculator.models import Revision, Table, TrailNote
from calculator.models.table import new_id
from calculator.scoring.wording import listed, signed
from calculator.table import phrases, play, trail
from calculator.table.creation import MOST_PLAYERS, is_wind_name
from calculator.table.forms import PlayersForm
from calculator.table.ledger import has_played, total_of, transfers_of
from calculator.table.turns import Turn, turn_of
from calculator.table.writing import Change, write
from calculator.web.confirmation import Confirmation, NotSaved
from rules.core.transfers import Transfer

SAME_PERSON, OTHER_PERSON = "same", "other"


def players_seen(table: Table) -> str:
    return digest(table.players, table.seating)


def change_players(request: HttpRequest, table: Table, form: PlayersForm) -> None:
    """On a `locked` table, from a valid form. Raises `Confirmation` or `NotSaved`."""
    if request.POST.get("seen") != players_seen(table) and not _is_as_it_stands(table, form):
        text = _(
            "Another phone has just changed this; now seated: %(names)s. Check, and save again."
        )
        raise NotSaved(text % {"names": listed(table.names(table.seating))})
    others = _rows_of_other_people(request, table, form.names)
    for player in set(table.present) - set(form.names):
        _remove(table, player)
    people = _people_by_row(table, form.names, others)
    _seat(table, [people[row] for row in form.seating], TrailNote.SEATED)
    _set_dealer(table, people.get(form.cleaned_data["dealer"]), form.cleaned_data["streak"])
    _forget_the_never_seated(table)


def _is_as_it_stands(table: Table, form: PlayersForm) -> bool:
    same_names = list(form.names.values()) == table.names(table.present)
    return same_names and form.seating == table.seating


def _rows_of_other_people(request: HttpRequest, table: Table, names: dict[int, str]) -> list[int]:
    """Where a name was typed over that of somebody with hands, only the player knows why."""
    retyped = [
        row for row in table.present if names.get(row, table.players[row]) != table.players[row]
    ]
    moved = [row for row in retyped if names[row] in table.players]
    # Names that have changed places are one question, with those that they displaced.
    moved += [row for row in retyped if row not in moved and table.players[row] in names.values()]
    groups = filter(None, [moved, *([row] for row in retyped if row not in moved)])
    others: list[int] = []
    for rows in groups:
        if not any(_may_have_hands(table, row) for row in rows):
            continue
        answer = request.POST.get(f"person{rows[0]}")
        if answer not in (SAME_PERSON, OTHER_PERSON):
            raise _same_person_question(table, names, rows)
        others += rows if answer == OTHER_PERSON else []
    return others


def _may_have_hands(table: Table, player: int) -> bool:
    """A seated player's hands may be waiting on a phone with no signal. A wind is nobody yet."""
    is_at_stake = has_played(table, player) or player in table.seating
    return is_at_stake and not is_wind_name(table.players[player])


def _same_person_question(table: Table, names: dict[int, str], rows: list[int]) -> Confirmation:
    line = _("%(was)s is at %(total)s. If only the name was wrong, that becomes %(name)s’s.")
    text = "\n".join(
        line
        % {"was": table.players[row], "name": names[row], "total": signed(total_of(table, row))}
        for row in rows
    )
    field = f"person{rows[0]}"
    return Confirmation(
        _("Someone else, or a wrong name?"),
        _("Someone else, from the next hand"),
        text,
        answer=(field, OTHER_PERSON),
        other=(_("The same person: correct the name"), field, SAME_PERSON),
        can_edit=True,
    )


def _people_by_row(table: Table, names: dict[int, str], others: list[int]) -> dict[int, int]:
    """Corrects names and adds newcomers, and gives the player whom each row now stands for."""
    known = [row for row in names if row in table.present and row not in others]
    for player in known:
        if names[player] != table.players[player]:
            trail.note(table, TrailNote.RENAMED, was=table.players[player], name=names[player])
            table.players[player] = names[player]
    return {row: row if row in known else _find_or_add(table, name) for row, name in names.items()}


def _find_or_add(table: Table, name: str) -> int:
    for player in table.present:
        if table.players[player].casefold() == name.casefold():
            return player
    trail.note(table, TrailNote.JOINED, name=name)
    if len(table.players) < MOST_PLAYERS:
        table.players.append(name)
        return len(table.players) - 1
    if not table.removed:
        raise NotSaved(_("A table takes at most %(most)s players.") % {"most": MOST_PLAYERS})
    player = int(table.removed.pop())
    table.players[player] = name
    return player


def _remove(table: Table, player: int) -> None:
    trail.note(table, TrailNote.REMOVED, name=table.players[player], player=player)
    table.take_off(player)
    table.side_stakes.pop(str(player), None)


def _forget_the_never_seated(table: Table) -> None:
    """Anybody else may yet be in a hand that is waiting on a phone with no signal."""
    saved = Revision.objects.filter(entry__table=table).values_list("seating", flat=True)
    seatings = table.trail.values_list("seating", flat=True)
    while (last := len(table.players) - 1) in table.removed:
        if any(last in seating for seating in (*seatings, *saved)):
            return
        table.players.pop()
        table.removed.remove(last)


def _seat(table: Table, seating: list[int], kind: str, **details: object) -> None:
    if seating == table.seating:
        return
    if why := play.mid_hand(table):
        raise NotSaved(why)
    trail.note(table, kind, was=table.names(table.seating), now=table.names(seating), **details)
    table.seating, table.round = seating, table.round + 1


def _set_dealer(table: Table, player: int | None, streak: int | None) -> None:
    if player is None and streak is None:
        return
    if player is None:
        player = table.seating[turn_of(table).at(table.seating)["dealer"]]
    trail.note(table, TrailNote.DEALER, name=table.players[player])
    table.turn = asdict(Turn(table.seating.index(player), player, streak or 0, by_hand=True))


def let_leave(request: HttpRequest, table: Table, player: int) -> None:
    """Notes what a player pays or is paid on leaving, so that the last transfers leave them out."""
    name, staying = table.players[player], [other for other in table.seating if other != player]
    own = [each for each in transfers_of(table) if player in (each.payer, each.payee)]
    stands = player in table.seating and bool(staying)
    if stands and (why := play.mid_hand(table)):
        raise NotSaved(why)
    if own or stands:
        lines = [phrases.transfer_text(table, transfer) for transfer in own]
        text = "\n".join(lines) or _("Nobody pays anything.")
        title = _("%(name)s settles up and leaves") % {"name": name}
        Confirmation(title, _("It is paid"), text).require(request)
    if own:
        write(table, Change(new_id(), {"payment": _payment(table, own)}))
    if stands:
        _seat(table, staying, TrailNote.LEFT, name=name)


def _payment(table: Table, transfers: list[Transfer]) -> list[Decimal]:
    """By player, what the payment takes off their debt."""
    figures = [Decimal(0)] * len(table.players)
    for payer, payee, amount in transfers:
        figures[payer] += amount
        figures[payee] -= amount
    return figures
