"""The `suanhu` command."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from importlib.metadata import version
from io import TextIOWrapper

import django
from django.core.management import load_command_class

from config import backups, club_import, server

OWN: dict[str, tuple[Callable[..., None], Callable[[ArgumentParser], None], str]] = {
    "serve": (server.serve, server.add_arguments, "run the web app"),
    "backup": (backups.backup, backups.add_backup_arguments, "copy all the data to one file"),
    "restore": (
        backups.restore,
        backups.add_restore_arguments,
        "replace all the data with a backup's",
    ),
    "import-club": (club_import.import_club, club_import.add_arguments, "import a club's export"),
}
# These are `manage.py`'s too.
SHARED = ("settle", "audit")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # Piped output has the system's own encoding, which may hold neither Chinese nor a QR code.
    os.environ["PYTHONIOENCODING"] = "utf-8:backslashreplace"  # for the processes that this starts
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = vars(_parser().parse_args())
    if (name := options.pop("command")) in OWN:
        OWN[name][0](**options)
    else:
        django.setup()
        load_command_class("calculator", name).handle(**options)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="suanhu", description="算胡: who pays whom, line by line.")
    parser.add_argument("--version", action="version", version=version("suanhu"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (_, add_arguments, text) in OWN.items():
        add_arguments(commands.add_parser(name, help=text))
    for name in SHARED:
        command = load_command_class("calculator", name)
        command.add_arguments(commands.add_parser(name, help=command.help))  # type: ignore[arg-type]
    return parser
