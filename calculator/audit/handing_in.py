"""From an upload, a paste or a club's tables to an audit that has started."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language

from calculator.audit import supervising
from calculator.audit.paste import read_paste
from calculator.models import Audit, AuditFile, Club
from calculator.sheets.files.reading import TOO_HEAVY
from calculator.sheets.limits import LARGEST_FILE
from calculator.table.visit import Visit, visit_of
from calculator.web.limits import spend
from rules.core.messages import Unreadable, say
from rules.games import GAMES

MOST_TABLES = 100

Rules = Mapping[str, Any]  # by game
Labelled = list[tuple[Visit, str]]  # tables, each with what it is to be called


def hand_in(request: HttpRequest, rules: Rules) -> Audit:
    """The check starts from `rules`, which its owner then confirms."""
    file, text = request.FILES.get("file"), request.POST.get("text", "")
    content = file.read(LARGEST_FILE + 1) if file else text.encode(errors="replace")
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_HEAVY)
    if not file and not text.strip():
        raise Unreadable(say("audit.nothing_given"))
    tables = [] if file else _tables_in(text)
    spend(request, "uploads")
    with transaction.atomic():
        audit = _new_audit(file.name or "" if file else "", tables, rules)
        audit.save()
        audit.files.create(kind=AuditFile.PASTE if tables else AuditFile.SHEET, content=content)
    supervising.start(audit, Audit.READING)
    return audit


def check_tables(
    request: HttpRequest, club: Club, name: str, tables: Labelled, differences: list[str]
) -> Audit:
    """Under the club's rules, with nothing left to confirm. `differences` head its report."""
    spend(request, "uploads")
    audit = _new_audit(name, tables, club.rules)
    audit.club = club
    audit.choices |= {"at_once": True, "differences": differences}
    audit.save()
    supervising.start(audit, Audit.READING)
    return audit


def _new_audit(name: str, tables: Labelled, rules: Rules) -> Audit:
    choices = {
        "options": {id: rules.get(id, {}) for id in GAMES},
        "labels": [label for _visit, label in tables],
        "watch_keys": [visit.watch_key for visit, _label in tables],
    }
    pks = [visit.table.pk for visit, _label in tables]
    return Audit(name=name, tables=pks, language=get_language(), choices=choices)


def _tables_in(text: str) -> Labelled:
    """Links are looked up here, by their keys: nothing is fetched."""
    labels, tables = read_paste(text).labels, {}
    if len(labels) > MOST_TABLES:
        raise Unreadable(say("audit.too_many_tables", most=MOST_TABLES))
    for number, (key, label) in enumerate(labels.items(), start=1):
        if not (visit := visit_of(key)):
            raise Unreadable(say("audit.no_table", number=number))
        tables[visit.table.pk] = (visit, label)
    return list(tables.values())
