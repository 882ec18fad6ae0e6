"""Handing an audit to a child process, so that a long one never holds up the tables."""

import logging
import subprocess
import sys
from datetime import timedelta
from threading import Thread

from django.db import DatabaseError, connection
from django.db.models import F, Sum
from django.db.models.functions import Length
from django.utils import timezone

from calculator.audit.work import work
from calculator.models import Audit
from calculator.scoring.records.stored import to_stored
from calculator.web.places import a_place
from rules.core.messages import say

MEGABYTES, SECONDS = 600, 15 * 60
SHORT_FILE, SHORT_SHEET = 50_000, 500  # bytes, hands
AT_ONCE = 2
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
    command = [sys.executable, "-P", "-m", "django", "work_on_audit", str(pk), str(run)]
    try:
        with a_place("check", AT_ONCE):
            _run(command)
    except (subprocess.SubprocessError, OSError) as error:
        log.error("audit %s was ended: %s", pk, error)
        _give_up(pk, run)


def _run(command: list[str]) -> None:
    """Its input is held open, so that it can tell when this server has gone."""
    with subprocess.Popen(command, stdin=subprocess.PIPE) as child:
        try:
            if status := child.wait(SECONDS):
                raise subprocess.CalledProcessError(status, command)
        finally:
            child.kill()


def _give_up(pk: int, run: int) -> None:
    try:
        error = to_stored(say("audit.gave_up"))
        Audit.objects.filter(pk=pk, run=run).update(state=Audit.FAILED, error=error)
    except DatabaseError:
        log.exception("audit %s is left to be revived", pk)
    finally:
        connection.close()
