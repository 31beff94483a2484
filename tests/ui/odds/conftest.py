import pytest

from tests.playing import play
from ui.context.session import Session


@pytest.fixture
def session_of(qapp):
    return lambda rules, script: Session(play(rules, script))
