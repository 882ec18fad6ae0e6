import pytest

from tests.table.evening import Evening


@pytest.fixture
def evening(db):
    return Evening("nanxian")


@pytest.fixture
def penghu(db):
    return Evening("penghu")
