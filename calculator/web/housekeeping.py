"""Deleting what has expired, whether or not anybody visits."""

from datetime import timedelta
from threading import Thread
from time import sleep

from django.db import connection
from django.utils import timezone

from calculator.models import Audit, Club, LongImport, PaperSheet, Quota, Table
from calculator.models.steps import with_gaps
from calculator.web.outages import OUTAGES, log_outage

PAUSE = 60 * 60  # seconds
LONGEST_IMPORT = timedelta(minutes=30)


def sweep() -> None:
    Audit.objects.filter(expires_at__lte=timezone.now()).only("pk").delete()
    Quota.objects.filter(day__lt=timezone.localdate()).delete()
    given_up = timezone.now() - LONGEST_IMPORT
    for table in Table.objects.filter(importing_since__lt=given_up):
        table.delete()
    LongImport.objects.filter(heard_at__lt=timezone.now() - timedelta(days=1)).delete()
    PaperSheet.objects.filter(unfinished_since__lt=given_up).only("pk").delete()
    Club.objects.filter(importing_since__lt=given_up).update(deleted=True)
    for club in Club.objects.filter(deleted=True):
        clear_away(club)


def clear_away(club: Club, most: int | None = None) -> None:
    """A deleted club, a table at a time, as every save waits for each. The next sweep goes on."""
    for pk in with_gaps(list(club.tables.values_list("pk", flat=True)[:most])):
        Table.objects.filter(pk=pk).delete()
    if not club.tables.exists():
        club.delete()


def keep_sweeping() -> None:
    Thread(target=_sweep_hourly, daemon=True).start()


def _sweep_hourly() -> None:
    while True:
        try:
            sweep()
        except OUTAGES as error:
            log_outage(error)
        connection.close()
        sleep(PAUSE)
