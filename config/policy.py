"""What a browser may load and run on our pages: our own files, and no inline script or style."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from calculator.web.language import View

# QR codes and saved pictures are data: addresses.
POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= 400):  # Django's own pages are inline
            response["Content-Security-Policy"] = POLICY
        return response

    return middleware
