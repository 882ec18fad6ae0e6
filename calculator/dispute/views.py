from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from calculator.dispute import picture
from calculator.dispute.case import Case
from calculator.dispute.games import CHECKS
from calculator.dispute.page import render_dispute
from calculator.dispute.rulings import RulingForm, decided, sentence, view_of
from calculator.models import Revision, Ruling
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.house import memory
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.links import VERSION, absolute, fields_of, link, qr_code
from calculator.scoring.typed import digest
from calculator.scoring.wording import seated
from calculator.web.limits import spend
from calculator.web.problems import problem
from calculator.web.responses import keep_private
from rules.core.game import Game


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: HttpRequest, game: Game) -> HttpResponse:
    """The hand is in the query, as in the calculator. Posting rules on it."""
    posted = request.method == "POST"
    rules = HouseForm(game, request.POST if posted else memory.rules_query(request, game))
    entry = FORMS[game.id](rules.house, rules.query)
    if not answer(entry).record or not rules.is_valid():
        back = link(
            "calculator", game, (field for field in fields_of(request.GET) if field[0] != "v")
        )
        context = {"game": game, "check": CHECKS.get(game.id), "back": back if request.GET else ""}
        return render(request, "dispute/start.html", context)
    case, fields = Case(entry.record()), entry.house.fields + entry.hand_fields
    form = RulingForm(case, request.POST if posted else None)
    if form.is_valid():
        spend(request, "rulings")
        return redirect("ruling", _saved_once(form.ruling, request.POST.get("attempt", "")).key)
    edit = link("calculator", game, fields)
    share = absolute(request, link("dispute", game, fields))
    page = {"form": form, "back": edit, "edit": edit, "share_link": share}
    return render_dispute(request, case, [("v", VERSION), *fields], page)


def _saved_once(ruling: Ruling, attempt: str) -> Ruling:
    """A double tap sends the same attempt twice."""
    ruling.attempt = digest(attempt or ruling.key, decided(ruling))
    Ruling.objects.bulk_create([ruling], ignore_conflicts=True)
    return Ruling.objects.get(attempt=ruling.attempt)


@require_safe
def ruling(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := Ruling.objects.filter(key=key).first()):
        return problem(request, 404, _("This link opens no ruling. It may have been cut short."))
    view, url = view_of(found), absolute(request, request.path)
    with seated(found.names):
        context = {
            "ruling": found,
            "sentence": sentence(found),
            "signature": picture.signature(found),
            "figures": picture.figures(found),
            "replaced": Revision.objects.filter(ruling=found)
            .exclude(entry__current=F("pk"))
            .exists(),
            "picture": list(picture.cards(found, view)),
            "url": url,
            "qr_code": qr_code(url),
        }
        if view:
            context |= {"view": view, "house": view.house, "rules_link": view.house.rules_link}
        return keep_private(render(request, "dispute/ruling.html", context))


@require_safe
def check(request: HttpRequest, game: Game) -> HttpResponse:
    if game.id not in CHECKS:
        raise Http404
    return CHECKS[game.id].view(request, game)
