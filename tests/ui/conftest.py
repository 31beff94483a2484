import pytest


@pytest.fixture
def gm(qtbot):
    """A GM at the real window. `qtbot` makes an exception in any slot fail the test."""
    from tests.ui.gm import GM

    player = GM()
    yield player
    player.quit()
