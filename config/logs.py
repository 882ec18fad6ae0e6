"""A table's key is its password, and it is in the address: it must never reach a log."""

import logging
import re

_KEY = re.compile(r"\b[0-9a-f]{32}\b")


class WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("KEY", super().format(record))
