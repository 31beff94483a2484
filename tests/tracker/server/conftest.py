import pytest

from tests.phoning import Table
from tests.playing import play


@pytest.fixture
def serve():
    """Starts a server for a script, or for an engine."""
    tables = []

    def start(rules, script=""):
        tables.append(Table(play(rules, script)))
        return tables[-1]

    yield start
    for table in tables:
        table.stop()
