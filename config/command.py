"""The `suanhu` command."""

import os
import sys
from argparse import ArgumentParser
from importlib.metadata import version

import django

from calculator.management.commands import settle
from config import server


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    options = vars(_parser().parse_args())
    if options.pop("command") == "serve":
        server.serve(**options)
    else:
        django.setup()
        sys.exit(settle.settle_file(**options))


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="suanhu", description="算胡: who pays whom, line by line.")
    parser.add_argument("--version", action="version", version=version("suanhu"))
    commands = parser.add_subparsers(dest="command", required=True)
    server.add_arguments(commands.add_parser("serve", help="run the web app"))
    settle.add_arguments(commands.add_parser("settle", help=settle.Command.help))
    return parser
