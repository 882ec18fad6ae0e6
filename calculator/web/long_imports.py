"""An import that can outlast a proxy's patience goes on in the background, and a page waits."""

import logging
from collections.abc import Callable
from datetime import timedelta
from threading import BoundedSemaphore, Event, Thread

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.disk import is_out_of_room
from calculator.models import LongImport
from calculator.scoring.wording import first_words, words
from calculator.web.confirmation import NotSaved
from calculator.web.limits import spend
from calculator.web.outages import OUTAGES, log_outage
from calculator.web.problems import problem
from calculator.web.responses import keep_private
from rules import Refusal
from rules.core.messages import say

PATIENCE = 25  # seconds for which the upload itself waits
HEARTBEAT, SILENCE = 10, timedelta(minutes=1)

_places = BoundedSemaphore(3)  # in this worker, as each holds its file in memory

log = logging.getLogger("suanhu.imports")


def uploaded_export(request: HttpRequest) -> bytes:
    """It counts toward the day's uploads."""
    file = request.FILES.get("file")
    if file is None or (file.size or 0) > settings.LARGEST_FILE:
        raise NotSaved(_("Choose an exported JSON file of at most 20 MB."), 413 if file else 422)
    spend(request, "uploads")
    return bytes(file.read())


def import_in_the_background(request: HttpRequest, work: Callable[[], str]) -> HttpResponse:
    """`work` gives the address of what it has made. Raises `NotSaved` if it fails in time."""
    job, done = LongImport.objects.create(back=request.path), Event()
    if not _places.acquire(blocking=False):
        raise NotSaved(_("Too many files are being imported. Try again in a few minutes."), 503)
    connection.close()  # a pooled one is wanted by others meanwhile
    Thread(target=_work, args=(job, work, translation.get_language(), done), daemon=True).start()
    Thread(target=_beat, args=(job, done), daemon=True).start()
    if not done.wait(PATIENCE):
        return redirect("long_import", job.key)
    if job.error:
        raise NotSaved(job.error, 422)
    return redirect(job.leads_to)


def _work(job: LongImport, work: Callable[[], str], language: str, done: Event) -> None:
    translation.activate(language)
    try:
        job.leads_to = work()
    except Refusal as refusal:
        job.error = first_words(refusal)
    except Exception as error:  # no request is left to fail with it
        log.error("an import failed: %s", type(error).__name__, exc_info=not is_out_of_room(error))
        full = _("The server’s disk is full, and nothing was imported.")
        job.error = full if is_out_of_room(error) else words(say("limit.interrupted"))
    finally:
        _places.release()
        _note(job, leads_to=job.leads_to, error=job.error)
        done.set()


def _beat(job: LongImport, done: Event) -> None:
    while not done.wait(HEARTBEAT):
        _note(job)


def _note(job: LongImport, **fields: str) -> None:
    try:
        LongImport.objects.filter(pk=job.pk).update(heard_at=timezone.now(), **fields)
    except OUTAGES as error:
        log_outage(error)
    finally:
        connection.close()


@require_safe
def waiting(request: HttpRequest, key: str) -> HttpResponse:
    job = get_object_or_404(LongImport, key=key)
    if job.leads_to:
        return keep_private(redirect(job.leads_to))
    if job.error or timezone.now() - job.heard_at > SILENCE:
        text = job.error or words(say("limit.interrupted"))
        return keep_private(problem(request, 422, text, job.back, _("Back")))
    response = render(request, "web/importing.html", {"back": job.back})
    response["Refresh"] = "3"
    return keep_private(response)
