"""A disk with no room is named as that, whatever meets it."""

import errno
import resource
import subprocess

import pytest

from tests.databases import POSTGRES
from tests.pages import Page
from tests.serving import SUANHU, environment
from tests.storage.test_released import FIRST, copy_of
from tests.table.evening import Evening, win

ROOM = 100 * 512  # bytes in any one file


def run_without_room(*args, data):
    done = subprocess.run(
        [SUANHU, *args, "--lang", "en"],
        env=environment(data),
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM, ROOM)),
    )
    return done.returncode, done.stderr.decode()


@pytest.mark.server
@pytest.mark.skipif(bool(POSTGRES), reason="only SQLite is on this machine's disk")
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_backup_or_a_restore(tmp_path, command):
    live, good = copy_of(FIRST, tmp_path / "data"), copy_of(FIRST, tmp_path / "elsewhere")
    file, before = good if command == "restore" else tmp_path / "new", live.read_bytes()

    status, said = run_without_room(command, file, data=live.parent)

    assert status == 1
    assert said.split(" for more")[0] == "The disk has no room"
    assert live.read_bytes()[100:] == before[100:]  # past the header, which opening it changes
    assert not (tmp_path / "new").exists()


def test_the_excel_export(db, monkeypatch):
    def write(*args, **options):
        raise OSError(errno.EFBIG, "File too large")

    evening = Evening("nanxian")
    evening.put("one", win(0))
    monkeypatch.setattr("zipfile.ZipFile.write", write)

    page = Page(evening.client.get(f"/t/{evening.key}/export.xlsx"))

    assert page.response.status_code == 503
    assert "磁盘满了" in page.words
