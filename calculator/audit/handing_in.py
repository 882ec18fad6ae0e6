"""From an upload, a paste or a club's tables to an audit that has started."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language

from calculator.audit import running
from calculator.audit.paste import read_paste
from calculator.models import Audit, AuditFile, Club, Table
from calculator.models.table import with_a_key_in
from calculator.sheets.files import TOO_HEAVY
from calculator.sheets.limits import LARGEST_FILE
from calculator.web.limits import spend
from rules.core.messages import Unreadable, say
from rules.games import GAMES

MOST_TABLES = 100

Rules = Mapping[str, Any]  # by game


def hand_in(request: HttpRequest, rules: Rules) -> Audit:
    """The check starts from `rules`, which its owner then confirms."""
    file, text = request.FILES.get("file"), request.POST.get("text", "")
    content = file.read(LARGEST_FILE + 1) if file else text.encode(errors="replace")
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_HEAVY)
    if not file and not text.strip():
        raise Unreadable(say("audit.nothing_given"))
    tables = {} if file else _tables_in(text)
    spend(request, "uploads")
    with transaction.atomic():
        audit = _new_audit(file.name or "" if file else "", tables, rules)
        audit.save()
        audit.files.create(kind=AuditFile.PASTE if tables else AuditFile.SHEET, content=content)
    running.start(audit, Audit.READING)
    return audit


def check_tables(
    request: HttpRequest, club: Club, name: str, tables: dict[int, str], differences: list[str]
) -> Audit:
    """Under the club's rules, with nothing left to confirm. `differences` head its report."""
    spend(request, "uploads")
    audit = _new_audit(name, tables, club.rules)
    audit.club = club
    audit.choices |= {"at_once": True, "differences": differences}
    audit.save()
    running.start(audit, Audit.READING)
    return audit


def _new_audit(name: str, tables: dict[int, str], rules: Rules) -> Audit:
    choices = {"options": {id: rules.get(id, {}) for id in GAMES}, "labels": list(tables.values())}
    return Audit(name=name, tables=list(tables), language=get_language(), choices=choices)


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
