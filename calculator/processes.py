"""Child processes: heavy work within limits, which no table has to wait for."""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from multiprocessing import parent_process
from tempfile import TemporaryFile
from threading import Thread
from typing import IO, NamedTuple, ParamSpec, TypeVar

from django.conf import settings
from filelock import FileLock, Timeout

P = ParamSpec("P")
T = TypeVar("T")
PAUSE = 0.1  # seconds spent waiting for one place before the next is tried


class Limits(NamedTuple):
    kind: str
    at_once: int  # among all of a server's workers
    megabytes: int
    seconds: int


class Ended(Exception):
    """The child met a limit, or failed."""


class Interrupted(Exception):
    """The child was told to stop, as the server is. That says nothing about its work."""


def run_limited(limits: Limits, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Waits for a place. The child's input is held open, so it can tell when we have gone."""
    command = [sys.executable, "-P", "-m", "django", "limited_work"]
    with (
        _a_place(limits),
        TemporaryFile() as output,
        _started(command, output) as child,
    ):
        try:
            assert child.stdin
            pickle.dump((limits, work, args, kwargs), child.stdin)
            child.stdin.flush()
            _check_exit(child.wait(limits.seconds))
        except BrokenPipeError:
            _check_exit(child.wait() or 1)
        except subprocess.TimeoutExpired as error:
            raise Ended(error) from None
        finally:
            child.kill()
        output.seek(0)
        result: T = pickle.load(output)
        return result


def _started(command: list[str], output: IO[bytes]) -> subprocess.Popen[bytes]:
    """In a group of its own, which Ctrl+C does not reach."""
    if sys.platform == "win32":
        flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, creationflags=flags)
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, process_group=0)


def _check_exit(status: int) -> None:
    if -status in (signal.SIGTERM, signal.SIGINT):
        raise Interrupted(f"signal {-status}")
    if status:
        raise Ended(f"exit status {status}")


@contextmanager
def _a_place(limits: Limits) -> Iterator[None]:
    """It is a lock on a file, so a worker that is killed gives its place up."""
    names = (f"{limits.kind}-{place}.lock" for place in range(limits.at_once))
    for lock in cycle([FileLock(settings.DATA_FOLDER / name) for name in names]):
        try:
            held = lock.acquire(timeout=PAUSE)
        except Timeout:
            continue
        with held:
            yield
        return


def work_as_the_child() -> None:
    limits, work, args, kwargs = pickle.load(sys.stdin.buffer)
    _limit_this_process(limits)
    collect_rarely()
    Thread(target=_end_after, args=[lambda: os.read(sys.stdin.fileno(), 1)], daemon=True).start()
    pickle.dump(work(*args, **kwargs), sys.stdout.buffer)


def _limit_this_process(limits: Limits) -> None:
    """Windows has no such limits, and macOS refuses one on memory that is below what a process
    has mapped, so there the parent's timeout is the only limit on that."""
    if sys.platform != "win32":
        import resource

        os.nice(15)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for kind, most in (
            (resource.RLIMIT_DATA, limits.megabytes * 2**20),
            (resource.RLIMIT_CPU, limits.seconds),
        ):
            _, allowed = resource.getrlimit(kind)
            most = most if allowed == resource.RLIM_INFINITY else min(most, allowed)
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (most, most))


def collect_rarely() -> None:
    """For a process that holds a whole file, which each collection would go through again."""
    gc.set_threshold(50_000)


def end_with_parent() -> None:
    """For a forked one. If its parent were killed outright, it would go on holding the port."""
    if parent := parent_process():
        Thread(target=_end_after, args=[parent.join], daemon=True).start()


def _end_after(wait: Callable[[], object]) -> None:
    wait()
    os._exit(1)
