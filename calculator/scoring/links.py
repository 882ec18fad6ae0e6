"""A link's query holds house rules and, beside them, one hand. `docs/links.md` has the format."""

from collections.abc import Iterable
from io import BytesIO
from urllib.parse import urlencode

import segno
from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from rules.core.game import Game

VERSION = "1"

Fields = list[tuple[str, str]]


def is_link(query: QueryDict) -> bool:
    """A link names its version, and then a rule that it leaves out is the default, on any phone."""
    if query.get("v", VERSION) != VERSION:
        raise BadRequest("unknown link version")
    return "v" in query


def fields_of(query: QueryDict) -> Fields:
    return [(name, value) for name in query for value in query.getlist(name) if value]


def link(route: str, game: Game, fields: Iterable[tuple[str, str]]) -> str:
    return f"{reverse(route, args=[game])}?{urlencode([('v', VERSION), *fields])}"


def absolute(request: HttpRequest, path: str) -> str:
    """For another phone: under the public address, or else the one that this phone used."""
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path


def qr_code(url: str) -> str:
    """A picture's address: a long press in WeChat saves a picture, and not an SVG."""
    return segno.make_qr(url, error="l").png_data_uri(scale=8)


def qr_picture(url: str) -> BytesIO:
    """The same as a PNG file, for a workbook."""
    picture = BytesIO()
    segno.make_qr(url, error="l").save(picture, kind="png", scale=4)
    return picture
