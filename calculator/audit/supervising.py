"""Handing an audit to a child process, so that a long one never holds up the tables."""

import logging
from datetime import timedelta
from threading import Thread

from django.db import DatabaseError, connection
from django.db.models import F, Sum
from django.db.models.functions import Length
from django.utils import timezone

from calculator.audit.work import work
from calculator.models import Audit
from calculator.processes import Ended, Interrupted, Limits, run_limited
from calculator.scoring.records.stored import to_stored
from rules.core.messages import say

LIMITS = Limits("check", at_once=2, megabytes=600, seconds=15 * 60)
SHORT_FILE, SHORT_SHEET = 50_000, 500  # bytes, hands
SILENCE = timedelta(minutes=2)

log = logging.getLogger("suanhu.audits")


def read_again(audit: Audit) -> None:
    """After a tap on its preview. A short sheet that has been read once needs no child."""
    size = audit.files.aggregate(size=Sum(Length("content")))["size"] or 0
    start(audit, Audit.READING, here=size < SHORT_FILE and audit.reading["rows"] < SHORT_SHEET)


def start(audit: Audit, state: str, here: bool = False) -> None:
    """Any earlier run finds that it has been replaced, and stops."""
    this = Audit.objects.filter(pk=audit.pk)
    this.update(state=state, run=F("run") + 1, progress=0, heard_at=timezone.now())
    for run in this.values_list("run", flat=True):
        (work if here else launch)(audit.pk, run)


def revive(audit: Audit) -> None:
    """The server that was working on it may have been stopped."""
    if audit.is_at_work and timezone.now() - audit.heard_at > SILENCE:
        start(audit, Audit.READING if audit.state == Audit.READING else Audit.CHECKING)


def launch(pk: int, run: int) -> None:
    Thread(target=_supervise, args=(pk, run), daemon=True).start()


def _supervise(pk: int, run: int) -> None:
    try:
        run_limited(LIMITS, work, pk, run)
    except Interrupted:  # so the next page that asks for it starts it again
        _note(pk, run, heard_at=timezone.now() - SILENCE)
    except (Ended, OSError) as error:
        log.error("audit %s was ended: %s", pk, error)
        _note(pk, run, state=Audit.FAILED, error=to_stored(say("audit.gave_up")))


def _note(pk: int, run: int, **fields: object) -> None:
    try:
        Audit.objects.filter(pk=pk, run=run).update(**fields)
    except DatabaseError:
        log.exception("audit %s is left to be revived", pk)
    finally:
        connection.close()
