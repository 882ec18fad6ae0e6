"""For a process that another has forked."""

import os
from multiprocessing import parent_process
from threading import Thread


def end_with_parent() -> None:
    """Even if the parent is killed outright, which would leave this one holding its port."""

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=wait, daemon=True).start()
