"""Deleting what has expired, whether or not anybody visits."""

from threading import Thread
from time import sleep

from django.db import connection
from django.utils import timezone

from calculator.models import Audit, Quota
from calculator.web.outages import OUTAGES, log_outage

PAUSE = 60 * 60  # seconds


def sweep() -> None:
    Audit.objects.filter(expires_at__lte=timezone.now()).only("pk").delete()
    Quota.objects.filter(day__lt=timezone.localdate()).delete()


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
