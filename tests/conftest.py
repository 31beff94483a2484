"""What every test gets. Only a test that asks for `qapp` or `qtbot` makes a QApplication."""

import gc
import os
import random
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.xserver import ROOT, XServer, need
from ui.system.import_hook import drop_feature_hook

# Not setdefault: a desktop that sets this for itself would get test windows on its screen.
os.environ["QT_QPA_PLATFORM"] = os.environ.get("FRACAS_TEST_PLATFORM", "offscreen")
if sys.platform == "win32":
    # Offscreen, Qt does not ask Windows for fonts, and warns unless it is given a folder of them.
    os.environ.setdefault("QT_QPA_FONTDIR", str(ROOT / "resources" / "fonts"))
# The tests must not ask the real desktop to stay awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
# Nor may the phones' server listen beyond this computer.
os.environ["FRACAS_HOST"] = "127.0.0.1"

settings.register_profile(
    "fracas",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("fracas")


def pytest_configure(config):
    # The offscreen platform says this of ordinary windows; it is no fault of ours.
    config.addinivalue_line("qt_log_ignore", "^This plugin does not support ")
    # Under Wine, Qt may be refused a precise timer, and then takes a coarse one.
    config.addinivalue_line("qt_log_ignore", "registerTimer: Failed to create a precise timer")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Import as the app does when it starts, and leave what was imported out of every later search for garbage."""
    drop_feature_hook()
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_runtest_logfinish():
    """Once there is a QApplication Python no longer collects by itself, and few tests let the event loop rest."""
    if garbage := sys.modules.get("ui.context.garbage"):
        garbage.collect_if_due()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """One folder for them all, since pytest lists its own folders each time that it makes another."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def fracas_home(homes, monkeypatch):
    """The app's folders for this test alone, outside `tmp_path` so that it stays empty."""
    home = Path(tempfile.mkdtemp(dir=homes))
    monkeypatch.setenv("FRACAS_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """The dice that the app rolls are the same at every run. `FRACAS_TEST_SEED` picks other ones."""
    random.seed(os.environ.get("FRACAS_TEST_SEED", "0"))
    seeds = random.Random(random.random())
    monkeypatch.setattr(
        "tracker.engine.engine.Random", lambda seed: random.Random(seeds.random() if seed is None else seed)
    )


@pytest.fixture(scope="session")
def qapp(qapp):
    from ui.context.garbage import collect_at_rest
    from ui.style import theme

    theme.apply(qapp, "dark")
    collect_at_rest()
    return qapp


@pytest.fixture(params=["dark", "light"])
def each_theme(request, qapp):
    """Runs a test once in each theme, and gives it the tokens."""
    from ui.style import theme

    theme.apply(qapp, request.param)
    yield theme.tokens()
    theme.apply(qapp, "dark")


@pytest.fixture
def xserver():
    """A private X server, for the app as a child process: real drags, keys and monitors."""
    need("Xvfb", "xdotool")
    with XServer() as server:
        yield server


@pytest.fixture
def gm(qtbot):
    """A GM at the real window. `qtbot` makes an exception in any slot fail the test."""
    from tests.ui.gm import GM

    player = GM()
    yield player
    player.quit()


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader is told."""
    said = []
    monkeypatch.setattr("ui.widgets.announcing.is_listening", lambda: True)
    monkeypatch.setattr("ui.widgets.announcing.speak", lambda widget, words: said.append(words))
    return said
