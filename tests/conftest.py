import pytest
from hypothesis import HealthCheck, settings

from tests.serving import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `suanhu serve`, on a data folder that does not exist yet."""
    with serving(tmp_path_factory.mktemp("server") / "data") as running:
        yield running
