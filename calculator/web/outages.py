"""A full disk or a lost database: saying that nothing was saved, and keeping what was sent."""

import logging
import os
import shutil
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

from django.core.signals import request_started
from django.db import DatabaseError, InterfaceError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.recorder import MigrationRecorder
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from calculator import migrations
from calculator.disk import is_out_of_room
from calculator.models import Table
from calculator.scoring.links import fields_of
from calculator.web.language import View
from calculator.web.responses import keep_private

OUTAGES = (DatabaseError, InterfaceError)
LEAST_ROOM = 1024 * 1024  # bytes; a save takes some tens of kilobytes
# Those that this process started with, whatever has been installed over it since.
MIGRATIONS = frozenset(module.name for module in iter_modules(migrations.__path__))

log = logging.getLogger("suanhu.storage")


def _file_behind(database: BaseDatabaseWrapper) -> int | None:
    try:
        return os.stat(database.settings_dict["NAME"]).st_ino  # noqa: PTH116
    except OSError:
        return None


@receiver(connection_created)
def _note_the_file(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        vars(connection)["opened_file"] = _file_behind(connection)


@receiver(request_started)
def _let_go_of_a_lost_file(**kwargs: Any) -> None:
    """SQLite would go on writing to a file that has been deleted, and call each hand saved."""
    opened = getattr(connection, "opened_file", None)
    if opened and opened != _file_behind(connection):
        connection.close()


def log_outage(error: Exception) -> None:
    if is_out_of_room(error):
        log.error("the disk has no room: %s: %s", type(error).__name__, error)
        return
    log.error("the database failed: %s: %s", type(error).__name__, error, exc_info=_is_a_bug(error))


def _is_a_bug(error: Exception) -> bool:
    return type(error).__name__ not in ("OperationalError", "InterfaceError")


def health_route(get_response: View) -> View:
    """Middleware, so that a load balancer is answered by any name, and over plain http."""
    return lambda request: (
        _health() if request.path.rstrip("/") == "/health" else get_response(request)
    )


def _health() -> HttpResponse:
    try:
        if _is_from_a_later_version():
            return _status("the data is from a later version: upgrade and restart", 503)
        Table.objects.exists()
    except OUTAGES as error:
        log_outage(error)
        return _status("no database", 503)
    return _status("disk full", 503) if _is_nearly_full() else _status("ok", 200)


def _is_from_a_later_version() -> bool:
    applied = MigrationRecorder.Migration.objects.filter(app="calculator")
    return not MIGRATIONS.issuperset(applied.values_list("name", flat=True))


def _is_nearly_full() -> bool:
    """PostgreSQL's disk is another machine's business."""
    folder = Path(connection.settings_dict["NAME"]).parent
    return connection.vendor == "sqlite" and shutil.disk_usage(folder).free < LEAST_ROOM


def _status(text: str, code: int) -> HttpResponse:
    response = keep_private(JsonResponse({"status": text}, status=code))
    response["Content-Length"] = len(response.content)
    return response


class HonestOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """The page holds all that was sent, and sends it again. A retry never counts twice."""
        if not isinstance(error, OUTAGES) and not is_out_of_room(error):
            return None
        log_outage(error)
        context: dict[str, object] = {
            "saving": request.method == "POST",
            "here": request.get_full_path(),
        }
        context |= {"fields": fields_of(request.POST), "had_file": bool(request.FILES)}
        context["disk_is_full"] = is_out_of_room(error)
        return keep_private(render(request, "web/outage.html", context, status=503))
