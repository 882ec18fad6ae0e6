"""What a request says of the outbox that it came from. `static/js/table/outbox.js` sends these."""

import re
from datetime import datetime, timedelta

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from calculator.models.ledger import ENTRY_ID
from calculator.web.confirmation import NotSaved


def _header(request: HttpRequest, name: str, pattern: str) -> str:
    value = request.headers.get(name, "")
    return value if request.method == "POST" and re.fullmatch(pattern, value) else ""


def item_of(request: HttpRequest) -> str:
    """Empty unless an outbox sent the request."""
    return _header(request, "Outbox-Item", ENTRY_ID)


def phone_of(request: HttpRequest) -> str:
    return _header(request, "Outbox-Phone", ENTRY_ID)


def tapped_at(request: HttpRequest) -> datetime:
    """A phone says how long ago and not when, so that its clock may be wrong."""
    age = _header(request, "Outbox-Age", "[0-9]{1,11}")
    return timezone.now() - timedelta(milliseconds=int(age or 0))


def report_errors(request: HttpRequest, form: forms.Form) -> None:
    """An outbox is told what is wrong. A page without JavaScript is drawn again instead."""
    if item_of(request) and form.errors:
        texts = (str(error) for errors in form.errors.values() for error in errors)
        raise NotSaved("\n".join(dict.fromkeys(texts)), field=next(iter(form.errors)))
