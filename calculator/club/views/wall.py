"""What a table's wall code opens: joining its evening, or starting one."""

from itertools import chain

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from calculator.club.access import answered, locked_club
from calculator.club.core.members import members_known, persons
from calculator.club.evenings import TableInUse, open_at, start_evening
from calculator.club.names import read_list
from calculator.club.suggestions import latest_first
from calculator.ledger.commands import Close, JoinByCode
from calculator.ledger.rights import Role
from calculator.ledger.state import MOST_PLAYERS
from calculator.models import Club, Sitting, Table, WallCode
from calculator.models.club import club_day
from calculator.scoring.wording import SEATS, first_words, in_every_language, listed, words
from calculator.table import recents
from calculator.table.storage import store
from calculator.table.visit import Visit
from calculator.web.confirmation import Confirmation
from calculator.web.limits import spend
from calculator.web.problems import problem
from calculator.web.responses import keep_private
from rules import Refusal
from rules.core.messages import Unreadable
from rules.games import GAMES

IN_SIGHT = 20  # names, until one is searched for


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def wall(request: HttpRequest, key: str) -> HttpResponse:
    code = WallCode.objects.select_related("club").filter(key=key, club__deleted=False).first()
    if not code:
        text = _("This wall code has been replaced. Ask whoever runs the club for the new one.")
        return keep_private(problem(request, 404, text))
    respond = _act if request.method == "POST" else _scanned
    return answered(request, request.path, lambda: respond(request, code))


def _scanned(request: HttpRequest, code: WallCode) -> HttpResponse:
    table = open_at(code.club, code.number)
    if (
        table
        and (table.day == club_day() or table.tournament_id)
        and recents.scores_at(request, table)
    ):
        return _enter(request, table)
    return _page(request, code)


def _act(request: HttpRequest, code: WallCode) -> HttpResponse:
    with locked_club(code.club) as club:
        if not club.wall_codes.filter(key=code.key).exists():
            raise Http404
        if "join" not in request.POST and "close" not in request.POST:
            return _start(request, club, code)
        # The buttons are for the evening that was shown, and another may have begun since.
        table = open_at(club, code.number)
        if table and request.POST.get("join") == table.opening[:12]:
            return _join(request, table)
        if table and not table.tournament_id and request.POST.get("close") == table.opening[:12]:
            _close(request, table)
    return redirect(request.path)


def _start(request: HttpRequest, club: Club, code: WallCode) -> HttpResponse:
    try:
        names, game = _picked(request), request.POST.get("game", "")
    except Unreadable as error:
        return _page(request, code, words(error.message))
    if _is_between_rounds(code):
        text = _("It will not count in the tournament, whose next round has yet to be seated.")
        Confirmation(
            _("Start a game of your own?"),
            _("Start playing"),
            text,
            decline=_("Never mind"),
            declining_is_likelier=True,
        ).require(request)
    try:
        with transaction.atomic():
            spend(request, "tables")
            table = start_evening(club, code.number, names, game if game in GAMES else "")
    except Refusal as refusal:
        return _page(request, code, first_words(refusal))
    except TableInUse as in_use:
        here = in_use.table.state.present_names
        if in_use.table.day == club_day() and _people(club, here) == _people(club, names):
            return _join(request, in_use.table)
        return _page(request, code, _("Another group has just started at this table."))
    return _enter(request, table)


def _ticked(request: HttpRequest) -> list[str]:
    """A form sends its boxes in the page's order, so a script adds the order of the taps."""
    ticked = request.POST.getlist("player")[:IN_SIGHT]
    order = request.POST.get("order", "").splitlines()[:IN_SIGHT]
    return sorted(ticked, key=lambda name: order.index(name) if name in order else len(order))


def _picked(request: HttpRequest) -> list[str]:
    guests = read_list(request.POST.get("guests", ""), MOST_PLAYERS)
    return [*_ticked(request), *guests.names, *guests.left_out]


def _people(club: Club, names: list[str]) -> set[object]:
    known = members_known(club.pk, names)
    return {known.get(name.casefold(), name.casefold()) for name in names}


def _join(request: HttpRequest, evening: Table) -> HttpResponse:
    if not recents.scores_at(request, evening):
        store.carry_out(evening, store.by(Role.WALL_CODE), JoinByCode())
    return _enter(request, evening)


def _close(request: HttpRequest, evening: Table) -> None:
    is_mid_hand = bool(evening.state.taps)
    if evening.day == club_day() or is_mid_hand:
        text = _("The figures of %(names)s are kept, but they can save no more.")
        text %= {"names": listed(evening.state.present_names)}
        text += "\n" + _("The sets of its hand in play are not paid.") if is_mid_hand else ""
        title, accept = _("Have they finished?"), _("Close their evening")
        Confirmation(title, accept, text, decline=_("Not yet")).require(request)
    store.carry_out(evening, store.by(Role.WALL_CODE), Close(abandons=True))


def _enter(request: HttpRequest, table: Table) -> HttpResponse:
    visit = Visit(table, table.key)
    response = redirect(visit.url("table_hand"))
    recents.remember_visit(request, response, visit)
    return response


def _page(request: HttpRequest, code: WallCode, error: str = "") -> HttpResponse:
    club, table = code.club, open_at(code.club, code.number)
    context = {"club": club, "number": code.number, "error": error, "picked": _ticked(request)}
    context["guests"] = request.POST.get("guests", "")
    if table:
        context |= {"evening": table.opening[:12], "names": table.state.present_names}
        context["earlier_day"] = table.day if table.day != club_day() else None
        context |= {"tournament": table.tournament, "round": table.tournament_round}
        context["seats"] = list(zip(SEATS, table.state.names(table.state.seats), strict=False))
        return render(request, "club/wall_in_use.html", context)
    names = _names_to_offer(request, club)
    context["names"] = list(dict.fromkeys([*_ticked(request), *names[:IN_SIGHT]]))
    context["to_find"] = "\n".join([*names[IN_SIGHT:], *_earlier_names(club)])
    context["games"] = [GAMES[id] for id in GAMES if id in {club.variant, *club.rules}]
    context["is_between_rounds"] = _is_between_rounds(code)
    context["game"] = request.POST.get("game", club.variant)
    return render(request, "club/wall.html", context)


def _is_between_rounds(code: WallCode) -> bool:
    last = code.club.tables.filter(number=code.number, day=club_day()).order_by("pk").last()
    return bool(
        last and last.closed and last.tournament and last.tournament.round < last.tournament.rounds
    )


def _names_to_offer(request: HttpRequest, club: Club) -> list[str]:
    """Those whom this phone has played with come first, and those at another table last."""
    now = persons(club.pk)
    seated = Sitting.objects.filter(table__club=club, table__closed=False, table__day=club_day())
    playing = {now.get(member, member) for member in seated.values_list("member", flat=True)}
    known = set(recents.used_names(request))
    members = list(latest_first(club).values_list("pk", "name"))
    members.sort(key=lambda member: (member[0] in playing, member[1] not in known))
    winds = set(chain.from_iterable(map(in_every_language, SEATS)))
    return [name for _member, name in members if name not in winds]


def _earlier_names(club: Club) -> list[str]:
    """Each after its member's name and a tab."""
    earlier = club.members.exclude(same_as=None).exclude(name="").select_related("same_as")
    return [f"{each.person.name}\t{each.name}" for each in earlier]
