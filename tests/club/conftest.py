import pytest

from tests.audit.conftest import _work_here  # noqa: F401
from tests.club.card_room import CardRoom


@pytest.fixture
def room(db):
    return CardRoom()
