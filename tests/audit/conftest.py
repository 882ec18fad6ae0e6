import pytest

from calculator.audit import supervising
from calculator.audit.work import work


@pytest.fixture(autouse=True)
def _work_here(db, monkeypatch):
    """A child process could not see this test's transaction. The browser tests run a real one."""
    monkeypatch.setattr(supervising, "launch", work)
