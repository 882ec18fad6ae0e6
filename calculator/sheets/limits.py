"""How large a sheet may be. This is imported without Django."""

import gc
import os
import sys
from contextlib import suppress

MEGABYTE = 1024 * 1024
LARGEST_FILE = 20 * MEGABYTE
LARGEST_UNPACKED = 400 * MEGABYTE  # 100,000 full rows are about 300 MB as .ods
MOST_ROWS = 100_000
LAST_ROW = 3 * MOST_ROWS  # leaves room for empty rows between them
MOST_COLUMNS = 200
MOST_CELLS = 60 * MOST_ROWS


def limit_this_process(megabytes: int, seconds: int) -> None:
    """Past either, it ends. Windows has no such limits, and macOS refuses one on memory that is
    below what a process has mapped, so there the parent's timeout is the only limit on that."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for kind, most in (
            (resource.RLIMIT_DATA, megabytes * MEGABYTE),
            (resource.RLIMIT_CPU, seconds),
        ):
            _, allowed = resource.getrlimit(kind)
            most = most if allowed == resource.RLIM_INFINITY else min(most, allowed)
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def give_way() -> None:
    """To the processes that serve tables."""
    if sys.platform != "win32":
        os.nice(15)


def collect_rarely() -> None:
    """For a process that holds a whole sheet, which each collection would go through again."""
    gc.set_threshold(50_000)
