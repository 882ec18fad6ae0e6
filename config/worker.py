"""What each of the server's processes does before its first request."""

import gc
import sys

from django.conf import settings
from django.db import connection
from django.template.loader import get_template
from django.urls import get_resolver

from calculator.processes import end_with_parent
from calculator.web.housekeeping import keep_sweeping
from config.daily_backups import keep_backing_up

# A database that is away must not hold a thread for long, nor be given up on once it is back.
POOL = {"min_size": 1, "max_size": 3, "timeout": 2, "reconnect_timeout": 1}
TURN = 0.001  # seconds that a thread keeps the interpreter while another waits. Python's is 0.005


def start() -> None:
    warm_up()
    sys.setswitchinterval(TURN)
    _pool_connections()
    keep_sweeping()
    keep_backing_up()
    end_with_parent()


def warm_up() -> None:
    """So that no first visitor waits for it. Workers that are forked afterwards share it."""
    get_resolver().reverse_dict  # noqa: B018
    for path in settings.TEMPLATE_FOLDER.rglob("*.html"):
        get_template(path.relative_to(settings.TEMPLATE_FOLDER).as_posix())
    gc.collect()
    gc.freeze()  # or each full collection would stall a worker to go through it all
    gc.set_threshold(10_000)


def _pool_connections() -> None:
    """Here and not in the settings: a pool survives no fork, and hides why a command failed."""
    if connection.vendor == "postgresql":
        connection.settings_dict["CONN_MAX_AGE"] = 0
        connection.settings_dict["OPTIONS"].setdefault("pool", POOL)
