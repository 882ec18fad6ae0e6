"""`suanhu backup` and `suanhu restore`."""

import sys
from argparse import ArgumentParser
from pathlib import Path

from django.db import DatabaseError
from django.utils.translation import gettext as _

from calculator.web.language import add_language_argument
from config import database
from config.startup import data_opened, end_if_out_of_room


def add_backup_arguments(parser: ArgumentParser) -> None:
    text = "a new file, or a folder; default: backups/ in the data folder"
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=text)
    add_language_argument(parser)


def backup(file: Path | None, lang: str) -> None:
    with data_opened(lang):
        if not database.has_data():
            sys.exit(_("There is nothing to back up. Check SUANHU_DATA_DIR and DATABASE_URL."))
        path = file or database.backup_path("suanhu")
        path = path / database.backup_path("suanhu").name if path.is_dir() else path
        if path.exists() and path.stat().st_size:
            sys.exit(_("%(file)s is already there. Choose another name.") % {"file": path})
        try:
            database.back_up(path)
        except DatabaseError as error:
            end_if_out_of_room(error, path.parent)
            raise
        except OSError as error:
            end_if_out_of_room(error, path.parent)
            sys.exit(
                _("Cannot write %(file)s (%(error)s).") % {"file": path, "error": error.strerror}
            )
        print(_("Backed up to %(file)s") % {"file": path})


def add_restore_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="made by suanhu backup")
    add_language_argument(parser)


def restore(file: Path, lang: str) -> None:
    with data_opened(lang):
        try:
            kept = database.restore(file)
        except database.NotABackup:
            sys.exit(
                _("%(file)s is missing, damaged or no backup. Nothing was changed.")
                % {"file": file}
            )
        print(_("Restored from %(file)s") % {"file": file})
        if kept:
            print(_("What it replaced is in %(file)s") % {"file": kept})
