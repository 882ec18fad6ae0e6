"""A host upgrades a site on which the released code is running, as docs/hosting.md says."""

import io
import subprocess
import tarfile

import pytest

from tests.catalogue import PROJECT
from tests.serving import SUANHU, call, new_table, serving
from tests.storage.test_backups import run
from tests.storage.test_released import RELEASES, assert_opens_whole, holds, stored_as
from tests.table.evening import win

pytestmark = pytest.mark.server

FORMAT_2, ITS_COMMIT = RELEASES[1], "1f1fec2"


@pytest.fixture
def released_code(tmp_path):
    archive = subprocess.run(["git", "archive", ITS_COMMIT], cwd=PROJECT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy has no git history to take the released code from")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder := tmp_path / "released", filter="data")
    compiling = ["compile", "--domain=django", "--use-fuzzy", f"-d{folder}/calculator/locale"]
    subprocess.run([SUANHU.with_name("pybabel"), *compiling], check=True)
    return str(folder)


def save(server, table, id):
    return call(server, "PUT", f"{table}/hands/{id}", {"record": win(0)})[0]


def test_a_running_site_of_format_2_is_upgraded_and_each_backup_restores(tmp_path, released_code):
    env = stored_as(FORMAT_2, data := tmp_path / "data")
    with serving(data, PYTHONPATH=released_code, **env) as old:
        table = new_table(old)
        assert save(old, table, "first") == 201
        assert run("serve", "--port", old.port, data=data, **env)[0] == 1
        assert save(old, table, "second") == 201
        assert run("backup", data=data, **env)[0] == 0
        before = call(old, "GET", table)[1]

    with serving(data, **env) as new:
        assert_opens_whole(new, FORMAT_2)
        assert holds(call(new, "GET", table)[1], before)
        assert save(new, table, "second") == 200

        backups = sorted(data.glob("backups/*"))
        kinds = [path.name.split("-2")[0] for path in backups]
        assert kinds == ["automatic", "before-upgrade", "suanhu"]
        for backup in backups:
            assert save(new, table, "third") == 201
            assert run("restore", backup, data=data, **env)[0] == 0
            assert holds(call(new, "GET", table)[1], before)
            assert_opens_whole(new, FORMAT_2)
