"""The `suanhu` command."""

import os
from argparse import ArgumentParser
from importlib.metadata import version

import django
from django.core.management import load_command_class

from config import server

# These are `manage.py`'s too.
SHARED = ("settle", "audit")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    options = vars(_parser().parse_args())
    if (name := options.pop("command")) == "serve":
        server.serve(**options)
    else:
        django.setup()
        load_command_class("calculator", name).handle(**options)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="suanhu", description="算胡: who pays whom, line by line.")
    parser.add_argument("--version", action="version", version=version("suanhu"))
    commands = parser.add_subparsers(dest="command", required=True)
    server.add_arguments(commands.add_parser("serve", help="run the web app"))
    for name in SHARED:
        command = load_command_class("calculator", name)
        command.add_arguments(commands.add_parser(name, help=command.help))  # type: ignore[arg-type]
    return parser
