"""What every test gets. Only a test that asks for `qapp` or `qtbot` makes a QApplication."""

import os

import pytest
from hypothesis import HealthCheck, settings

# Not setdefault: a desktop that sets this for itself would get test windows on its screen.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("FRACAS_TEST_PLATFORM", "offscreen")

settings.register_profile(
    "fracas",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("fracas")


@pytest.fixture(autouse=True)
def fracas_home(tmp_path_factory, monkeypatch):
    """The app's folders for this test alone, outside `tmp_path` so that it stays empty."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FRACAS_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def qapp(qapp):
    from ui import theme

    theme.apply(qapp, "dark")
    return qapp


@pytest.fixture(params=["dark", "light"])
def each_theme(request, qapp):
    """Runs a test once in each theme, and gives it the tokens."""
    from ui import theme

    theme.apply(qapp, request.param)
    yield theme.tokens()
    theme.apply(qapp, "dark")
