"""The database that storage tests use: SQLite, or the PostgreSQL at `SUANHU_TEST_POSTGRES`."""

import os
import secrets

import psycopg
import pytest

POSTGRES = os.environ.get("SUANHU_TEST_POSTGRES")

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="SUANHU_TEST_POSTGRES is not set")


def new_database():
    """The environment of a server on an empty database. On SQLite its data folder is that."""
    if not POSTGRES:
        return {}
    name = f"suanhu_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{name}", "SUANHU_SECRET_KEY": name * 4}
