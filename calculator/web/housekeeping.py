"""Deleting what has expired, whether or not anybody visits."""

from datetime import timedelta
from threading import Thread
from time import sleep

from django.db import connection, transaction
from django.utils import timezone

from calculator.models import Audit, Quota, Revision, Ruling, Table
from calculator.web.outages import OUTAGES, log_outage

PAUSE = 60 * 60  # seconds
LONGEST_IMPORT = timedelta(minutes=30)


def sweep() -> None:
    Audit.objects.filter(expires_at__lte=timezone.now()).only("pk").delete()
    Quota.objects.filter(day__lt=timezone.localdate()).delete()
    for table in Table.objects.filter(importing_since__lt=timezone.now() - LONGEST_IMPORT):
        discard_import(table)


@transaction.atomic
def discard_import(table: Table) -> None:
    """One that never finished. Nobody has been given its keys, nor its rulings'."""
    ruled = Revision.objects.filter(entry__table=table, ruling__isnull=False)
    rulings = list(ruled.values_list("ruling", flat=True))
    table.delete()
    Ruling.objects.filter(pk__in=rulings).delete()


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
