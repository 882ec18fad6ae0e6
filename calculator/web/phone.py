"""Knowing a phone again, as the one that opened a table or made a ruling."""

from django.http import HttpRequest, HttpResponse

from calculator.digest import digest
from calculator.models.table import new_key
from calculator.scoring.house.memory import keep


def phone_secret(request: HttpRequest) -> str:
    return request.COOKIES.get("opener") or new_key()


def remember_opener(response: HttpResponse, secret: str) -> None:
    keep(response, "opener", secret)


def opener_of(request: HttpRequest) -> str:
    """As it is stored."""
    return digest(phone_secret(request))
