"""What lets a phone do without a signal: the ping, the service worker and its pages."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.web.language import View
from calculator.web.responses import keep_private

OUR_MARK = "Suanhu"  # a header


def mark_as_ours(get_response: View) -> View:
    """Middleware. A tunnel, a proxy or a Wi-Fi portal may answer in our place, but without this."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response[OUR_MARK] = "1"
        return response

    return middleware


def answer_pings(get_response: View) -> View:
    """Middleware. A page pings before it leaves for another: see `static/js/web/leaving.js`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "HEAD" and "HTTP_PING" in request.META:
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker only serves pages below its own address, so this one cannot be under /static/."""
    script = Path(str(finders.find("worker.js"))).read_bytes()
    return HttpResponse(script, "text/javascript", headers={"Cache-Control": "no-cache"})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Each page names itself as the `start`. On an iPhone's home screen it has no other key."""
    start = request.GET.get("start", "")
    start = start if start[:1] == "/" and url_has_allowed_host_and_scheme(start, None) else "/"
    icons = [
        {"src": static("icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": static("icon-large.png"), "sizes": "512x512", "type": "image/png"},
    ]
    app = {
        "name": _("Suanhu"),
        "start_url": start,
        "scope": "/",
        "display": "standalone",
        "icons": icons,
    }
    colours = {"background_color": "#F4F1EA", "theme_color": "#1E5446"}
    return keep_private(JsonResponse(app | colours, content_type="application/manifest+json"))


@require_safe
def no_signal(request: HttpRequest) -> HttpResponse:
    """The worker keeps this, to show in place of any page that it has not kept."""
    return render(request, "web/no_signal.html")
