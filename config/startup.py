"""Opening the data, for any command that needs it."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from django.utils import translation
from django.utils.translation import gettext as _

from calculator.disk import is_out_of_room
from config import data, database


@contextmanager
def data_opened(lang: str) -> Iterator[None]:
    """Whatever goes wrong with the folder or the database ends the command, in words."""
    try:
        try:
            data.prepare()  # first, as the settings read its key
        finally:
            django.setup()  # even so, as a failure is reported in the user's language
            translation.activate(lang)
        yield
    except OSError as error:
        end_if_out_of_room(error)
        text = _("Cannot write to %(folder)s (%(error)s). Set SUANHU_DATA_DIR to another folder.")
        sys.exit(text % {"folder": data.folder(), "error": error.strerror})
    except (DatabaseError, ImproperlyConfigured, sqlite3.Error) as error:
        end_if_out_of_room(error)
        text = _("Cannot open the database. Check DATABASE_URL, if it is set. (%(error)s)")
        sys.exit(text % {"error": error})
    except database.FromALaterVersion:
        sys.exit(_("This data was saved by a later version of Suanhu. Upgrade first."))


def end_if_out_of_room(error: Exception, folder: Path | None = None) -> None:
    if is_out_of_room(error):
        text = _("The disk has no room for more in %(folder)s. Free some, and try again.")
        sys.exit(text % {"folder": folder or data.folder()})


def end_if_the_data_is_lost() -> None:
    """A folder that has been served from before, and no tables, is not a first start."""
    if not is_data_lost():
        return
    said = [
        _("The database in %(folder)s is gone, so nothing was started.") % {"folder": data.folder()}
    ]
    if latest := database.latest_backup():
        said.append(_('To restore the latest backup: suanhu restore "%(file)s"') % {"file": latest})
    else:
        said.append(_("To restore a backup that is kept elsewhere: suanhu restore FILE"))
    sys.exit("\n".join([*said, _("To start with no data: suanhu serve --afresh")]))


def is_data_lost() -> bool:
    was_served = (data.folder() / "static").exists() or database.backups_folder().exists()
    return connection.vendor == "sqlite" and was_served and not database.has_data()
