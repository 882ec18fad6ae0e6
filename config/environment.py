"""The settings that come from environment variables. `docs/running.md` lists them."""

import os
import sys
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import SplitResult, urlsplit

import dj_database_url

from config import data


def _refuse(name: str, example: str) -> NoReturn:
    """No language has been loaded yet, so this is in both."""
    sys.exit(f"{name} 不对，要写成 {example} 这样。 {name} must be like {example}.")


def count(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    return int(text) if text.isdecimal() else _refuse(name, str(default or 1))


def public_url() -> SplitResult | None:
    if not (text := os.environ.get("SUANHU_PUBLIC_URL", "").strip().rstrip("/").lower()):
        return None
    try:
        url = urlsplit(text)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and not any(url[2:]):
            # As a browser sends it: a Chinese name in ASCII, and no port that goes without saying.
            host = url.netloc.removesuffix(":443" if url.scheme == "https" else ":80")
            return url._replace(netloc=host.encode("idna").decode())
    except ValueError:
        pass
    _refuse("SUANHU_PUBLIC_URL", "https://suanhu.example.org")


def sqlite(path: Path | str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        # With the defaults, racing writes fail with "database is locked".
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a save in the drive's own cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def databases() -> dict[str, Any]:
    if not os.environ.get("DATABASE_URL"):
        return {"default": sqlite(data.folder() / "suanhu.sqlite3")}
    try:
        given = dj_database_url.config(conn_max_age=600, conn_health_checks=True)
    except ValueError:
        return {}  # refused in words by whatever needs a database
    if given["ENGINE"].endswith("sqlite3"):
        return {"default": sqlite(given["NAME"])}
    # A database that has gone quiet must not hold every thread for minutes.
    patience = {"connect_timeout": 5, "tcp_user_timeout": 10_000}
    return {"default": {**given, "OPTIONS": {**patience, **given.get("OPTIONS", {})}}}
