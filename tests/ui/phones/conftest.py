import pytest

from tests.ui.phones import browser
from tests.xserver import need
from tracker.server import listener


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    """Tests that run side by side must not take turns at one port."""
    monkeypatch.setattr(listener, "USUAL_PORT", 0)


@pytest.fixture(scope="module")
def chromium():
    need("chromium")
    with browser.chromium() as launched:
        yield launched


@pytest.fixture
def phone(chromium, gm):
    """Opens the window's link on a new phone, and turns the phones on first if need be."""
    phones = []

    def scan(name=None, **options):
        if gm.window.phones.hosting is None:
            gm.act("phones")
            gm.key("Esc")
        phones.append(browser.Phone(chromium, gm.window.phones.hosting.link, **options))
        return phones[-1].sit(name) if name else phones[-1]

    yield scan
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []
