"""The backups that the server makes by itself. They are the only ones that it ever deletes."""

import logging
import shutil
import sqlite3
from datetime import datetime
from pathlib import Path
from threading import Thread
from time import sleep

from django.conf import settings
from django.db import Error
from django.utils import timezone

from calculator.models.club import club_day
from calculator.processes import Ended, Interrupted, Limits, run_limited
from config import database

STEM = "automatic"
PAUSE = 30 * 60  # seconds from one look at whether a backup is due to the next
LIMITS = Limits("backup", at_once=1, megabytes=600, seconds=60 * 60)

log = logging.getLogger("suanhu.backups")


def _made() -> list[Path]:
    """The oldest first."""
    digit = "[0-9]"
    pattern = f"{STEM}-{digit * 8}-{digit * 6}-{digit * 6}.sqlite3"
    return sorted(database.backups_folder().glob(pattern), key=lambda path: path.stat().st_mtime)


def _is_from_today(path: Path) -> bool:
    made = datetime.fromtimestamp(path.stat().st_mtime, timezone.get_current_timezone())
    return club_day(made) == club_day()


def is_due() -> bool:
    return bool(settings.BACKUPS_KEPT) and not any(map(_is_from_today, _made()))


def back_up_if_due() -> None:
    """A failure is logged, and is no reason to stop serving. Nothing is deleted after one."""
    try:
        if is_due():
            _back_up()
    except (OSError, Error, sqlite3.Error, database.FromALaterVersion) as error:
        log.error("today's backup failed: %s: %s", type(error).__name__, error)


def _back_up() -> None:
    path, earlier = database.backup_path(STEM), _made()
    for cut_short in path.parent.glob(f"{database.UNFINISHED}*"):
        if not _is_from_today(cut_short):
            shutil.rmtree(cut_short)
    if earlier and shutil.disk_usage(path.parent).free < 2 * earlier[-1].stat().st_size:
        raise OSError("it would leave the disk no room for saves")
    database.back_up(path)
    for old in [*earlier, path][: -settings.BACKUPS_KEPT]:
        old.unlink()


def keep_for_good() -> None:
    """Before a start with no data, whose own backups would push these out."""
    for path in _made():
        path.rename(path.with_name(path.name.replace(STEM, "before-afresh")))


def keep_backing_up() -> None:
    Thread(target=_back_up_daily, daemon=True).start()


def _back_up_daily() -> None:
    while True:
        sleep(PAUSE)
        try:
            if is_due():
                run_limited(LIMITS, back_up_if_due)
        except (Ended, Interrupted, OSError) as error:
            log.error("today's backup was ended: %s", error)
