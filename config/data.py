"""The data folder, and the secret key kept in it."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def folder() -> Path:
    chosen = os.environ.get("SUANHU_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("suanhu", False)


def secret_key() -> str:
    """Empty until `prepare` has run: settling a file needs no key, and writes nothing."""
    try:
        return os.environ.get("SUANHU_SECRET_KEY") or (folder() / "secret-key").read_text().strip()
    except OSError:
        return ""


def prepare() -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not secret_key():
        key = folder() / "secret-key"
        key.touch(mode=0o600)
        key.write_text(secrets.token_urlsafe(50))
