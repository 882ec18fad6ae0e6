"""Chinese, unless the user has asked for English."""

from argparse import ArgumentParser
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

View = Callable[[HttpRequest], HttpResponse]


def chosen_language(get_response: View) -> View:
    """Middleware. Pages follow the switch alone, as many players' phones are set to English."""

    def middleware(request: HttpRequest) -> HttpResponse:
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
        language = chosen if chosen in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        with translation.override(language):
            return get_response(request)

    return middleware


def add_language_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang", choices=("zh-hans", "en"), default="zh-hans", help="default: zh-hans"
    )
