"""Handing in a sheet."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from calculator.audit import running
from calculator.audit.paste import read_paste
from calculator.models import Audit, AuditFile, Table
from calculator.models.audit import KEPT_FOR
from calculator.models.table import with_a_key_in
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.memory import own_rules
from calculator.scoring.records.as_json import exact
from calculator.scoring.wording import words
from calculator.sheets.files import TOO_HEAVY
from calculator.sheets.limits import LARGEST_FILE
from calculator.web.limits import OverQuota, spend, takes_a_file
from rules.core.messages import Unreadable, say
from rules.games import GAMES

MOST_TABLES = 100


@takes_a_file
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    error, status = "", 200
    if request.method == "POST":
        try:
            return redirect("audit", _hand_in(request).key)
        except Unreadable as unreadable:
            error = words(unreadable.message)
            status = 413 if unreadable.message == TOO_HEAVY else 200
            status = 429 if isinstance(unreadable, OverQuota) else status
    context = {
        "error": error,
        "text": _pasted(request),
        "deleted": "deleted" in request.GET,
        "days": KEPT_FOR.days,
    }
    return render(
        request,
        "audit/upload.html",
        context | {"largest": LARGEST_FILE, "too_heavy": TOO_HEAVY},
        status=status,
    )


def _pasted(request: HttpRequest) -> str:
    """What was just sent or, after a paste that could not be read, what that was."""
    files = AuditFile.objects.filter(audit__state=Audit.FAILED, audit__name="").order_by("pk")
    key = request.GET.get("again", "")
    failed = files.filter(audit__key=key).first() if key.isalnum() else None
    return (
        bytes(failed.content).decode(errors="replace") if failed else request.POST.get("text", "")
    )


def _hand_in(request: HttpRequest) -> Audit:
    file, text = request.FILES.get("file"), request.POST.get("text", "")
    content = file.read(LARGEST_FILE + 1) if file else text.encode(errors="replace")
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_HEAVY)
    if not file and not text.strip():
        raise Unreadable(say("audit.nothing_given"))
    tables = {} if file else _tables_in(text)
    # The check starts from this phone's own house rules, which its owner then confirms.
    options = {
        id: exact(HouseForm(game, own_rules(request, game)).house.chosen)
        for id, game in GAMES.items()
    }
    spend(request, "uploads")
    with transaction.atomic():
        name = file.name or "" if file else ""
        choices = {"options": options, "labels": list(tables.values())}
        audit = Audit.objects.create(
            name=name, tables=list(tables), language=get_language(), choices=choices
        )
        audit.files.create(kind=AuditFile.PASTE if tables else AuditFile.SHEET, content=content)
    running.start(audit, Audit.READING)
    return audit


def _tables_in(text: str) -> dict[int, str]:
    """Each table's label. Links are looked up here, by their keys: nothing is fetched."""
    labels = read_paste(text).labels
    keys = list(labels)
    if len(keys) > MOST_TABLES:
        raise Unreadable(say("audit.too_many_tables", most=MOST_TABLES))
    found = Table.objects.filter(with_a_key_in(keys))
    pks = {
        key: table.pk for table in found for key in (table.key, table.watch_key, table.referee_key)
    }
    for number, key in enumerate(keys, start=1):
        if key not in pks:
            raise Unreadable(say("audit.no_table", number=number))
    return {pks[key]: labels[key] for key in keys}
