"""Migrating the database, and copying it. A backup is a SQLite file, whatever its source."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DatabaseError,
    OperationalError,
    connection,
    connections,
    transaction,
)
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from calculator.disk import is_out_of_room
from config import data, environment

NEW_BACKUP, OLD_BACKUP = ("new_backup", "old_backup")  # connections, for as long as each is open
UNFINISHED = "unfinished-"  # the folder that a backup is made in
REPLACED = "before-restore"
MIGRATING = 0x5A11  # any number, so long as every server takes the same lock


class NotABackup(Exception):
    pass


class FromALaterVersion(Exception):
    pass


def migrate() -> Path | None:
    """Gives the backup that it made first, if it made one."""
    with _alone():
        kept = None
        if _is_behind(DEFAULT_DB_ALIAS) and has_data():
            kept = back_up(backup_path("before-upgrade"))
        call_command("migrate", verbosity=0)  # always, as it also finishes one that was cut short
    return kept


def has_data() -> bool:
    return "calculator_table" in connection.introspection.table_names()


@contextmanager
def _alone() -> Iterator[None]:
    """Servers that start together on one PostgreSQL migrate it one at a time."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
    try:
        yield
    finally:
        connection.close()


def _migrations(alias: str) -> MigrationLoader:
    loader = MigrationLoader(connections[alias])
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise FromALaterVersion
    return loader


def _is_behind(alias: str) -> bool:
    loader = _migrations(alias)
    return bool(loader.disk_migrations.keys() - loader.applied_migrations.keys())


def backups_folder() -> Path:
    return data.folder() / "backups"


def latest_backup() -> Path | None:
    """What a restore replaced is data that the host did not want, so any other comes first."""
    return max(
        backups_folder().glob("*.sqlite3"),
        key=lambda path: (not path.name.startswith(REPLACED), path.stat().st_mtime),
        default=None,
    )


def backup_path(stem: str) -> Path:
    backups_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return backups_folder() / f"{stem}-{timezone.localtime():%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(path: Path) -> Path:
    """The database at one moment, while others write to it. The file appears once checked."""
    with TemporaryDirectory(prefix=UNFINISHED, dir=path.parent) as folder:
        copy = Path(folder) / "copy"
        copy.touch(mode=0o600)
        if connection.vendor == "sqlite":
            connection.cursor().execute("VACUUM INTO %s", [str(copy)])
        else:
            _copy_to_sqlite(copy)
        with closing(sqlite3.connect(copy)) as whole:
            whole.execute("PRAGMA journal_mode=DELETE")  # one file, that opens even read-only
            _check(whole)
        return copy.replace(path)


def _copy_to_sqlite(copy: Path) -> None:
    """In the format that the data has, which before an upgrade is not this version's."""
    with _opened(NEW_BACKUP, copy), transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        latest = max(_migrations(DEFAULT_DB_ALIAS).applied_migrations)
        state = MigrationExecutor(connections[NEW_BACKUP]).migrate([latest])
        _copy_rows(DEFAULT_DB_ALIAS, NEW_BACKUP, list(state.apps.get_models()))


def _check(backup: sqlite3.Connection) -> None:
    backup.execute("SELECT key FROM calculator_table LIMIT 1")
    if (faults := backup.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
        raise sqlite3.DatabaseError(faults[0][0])


def restore(backup: Path) -> Path | None:
    """Gives where it kept what the backup replaced. An older backup is migrated, in a copy."""
    with (
        TemporaryDirectory(dir=data.folder()) as folder,
        _opened(OLD_BACKUP, _checked_copy(backup, Path(folder) / "copy")),
    ):
        if _is_behind(OLD_BACKUP):
            call_command("migrate", database=OLD_BACKUP, verbosity=0)
        kept = _set_aside()
        try:
            _copy_rows(OLD_BACKUP, DEFAULT_DB_ALIAS, _models())
        except BaseException:
            _remove_if_empty()
            raise
    return kept


def _checked_copy(backup: Path, copy: Path) -> Path:
    try:
        with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as source:
            _check(source)
            source.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.DatabaseError as error:
        if is_out_of_room(error):
            raise
        raise NotABackup from error
    return copy


def _set_aside() -> Path | None:
    """Keeps what is there, and leaves a database that this version can write to."""
    try:
        migrate()
        if _has_rows():
            return back_up(backup_path(REPLACED))
        return None
    except (DatabaseError, FromALaterVersion) as error:
        if connection.vendor != "sqlite" or isinstance(error, OperationalError):
            raise
    # It is damaged, or a later version's, which is why it is being replaced.
    connection.close()
    live, kept = Path(connection.settings_dict["NAME"]), backup_path(REPLACED)
    for part in _parts_of(live):
        shutil.move(part, f"{kept}{part.name.removeprefix(live.name)}")
    migrate()
    return kept


def _remove_if_empty() -> None:
    """Or the next start would take the file that a failed restore made for the site's data."""
    if connection.vendor == "sqlite" and not _has_rows():
        connection.close()
        for part in _parts_of(Path(connection.settings_dict["NAME"])):
            part.unlink()


def _parts_of(live: Path) -> list[Path]:
    return list(filter(Path.exists, (Path(f"{live}{suffix}") for suffix in ("", "-wal", "-shm"))))


def _has_rows() -> bool:
    return any(model._default_manager.exists() for model in _models())


def _models() -> list[type[Model]]:
    return list(apps.get_app_config("calculator").get_models())


@contextmanager
def _opened(alias: str, path: Path) -> Iterator[None]:
    given = {DEFAULT_DB_ALIAS: environment.sqlite(path)}
    connections.settings[alias] = connections.configure_settings(given)[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def _copy_rows(source: str, target: str, models: list[type[Model]]) -> None:
    """In one transaction, so that the target ends with all the source's rows or all its own."""
    database = connections[target]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            size = 1 if model._meta.model_name == "auditfile" else 500  # a file can be 20 MB
            rows = model._default_manager.using(source).iterator(size)
            while batch := list(islice(rows, size)):
                model._default_manager.using(target).bulk_create(batch)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
