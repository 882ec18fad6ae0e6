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

LEFT_OUT_BY_DEFAULT = ("browser", "server", "slow")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run browser, server and slow tests")


def _is_a_quick_run(config):
    return not config.getoption("all") and not config.getoption("markexpr")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        for fixture in {"browser", "server"}.intersection(item.fixturenames):
            item.add_marker(fixture)
    if _is_a_quick_run(config):
        left_out = [
            item for item in items if any(map(item.get_closest_marker, LEFT_OUT_BY_DEFAULT))
        ]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if item not in left_out]


def pytest_terminal_summary(terminalreporter, config):
    if _is_a_quick_run(config):
        terminalreporter.write_line("Browser, server and slow tests were left out. Add --all.")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real `suanhu serve`, on a data folder that does not exist yet."""
    with serving(tmp_path_factory.mktemp("server") / "data") as running:
        yield running
