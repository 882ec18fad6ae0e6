"""Whether a calculator's page is this phone's own hand, or a visit to a link or an example.

The phone keeps its own in a cookie, which `static/js/scoring/own_hand.js` writes at each tap.
"""

from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict

from calculator.scoring.games import FORMS
from calculator.scoring.hand.form import HandForm
from calculator.scoring.hand.house_answers import as_played_in
from calculator.scoring.house.house import House
from calculator.scoring.house.memory import are_own_rules
from calculator.scoring.links import Fields, fields_of

VISITS = ("visit", "example", "about")  # a field that makes a page one, and stays in its address


def _kept(request: HttpRequest, house: House, cookie: str = "hand") -> HandForm:
    form = FORMS[house.game.id](house, QueryDict(request.COOKIES.get(cookie, "")))
    form.is_valid()
    return form


def _answers(form: HandForm) -> Fields:
    form.is_valid()
    return as_played_in(form.house, form.hand_fields)


def is_a_visit(request: HttpRequest, form: HandForm) -> bool:
    if any(map(request.GET.get, VISITS)) or not are_own_rules(request, form.house):
        return True
    if not request.GET:
        return False
    if "hand" not in request.COOKIES:  # and without JavaScript, it never is
        return form.is_begun and "mine" not in request.GET
    own, answers = _kept(request, form.house), sorted(_answers(form))
    if answers == sorted(_answers(own)):
        return False
    # Until the next hand has begun, Back leads to the last one as the phone's own.
    last = sorted(_answers(_kept(request, form.house, "last-hand")))
    return own.is_begun or answers not in ([], last)


def resumed(request: HttpRequest, form: HandForm) -> HandForm:
    """A blank page of the phone's own goes on from where it was left."""
    if _answers(form) or "hand" not in request.COOKIES:
        return form
    fields = [*fields_of(request.GET), *_answers(_kept(request, form.house))]
    return type(form)(form.house, QueryDict(urlencode(fields)))
