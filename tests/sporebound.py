"""Short ways to write a Sporebound fight."""

import pytest

from tests import playing


def play(script, seed=1):
    """Like `tests.playing.play`, with ";" between lines too, and "round Ann=2 Bob=9H" to set cards and reveal."""
    engine = playing.play("sporebound", seed=seed)
    go_on(engine, script)
    return engine


def go_on(engine, script):
    """Returns the log of the last step."""
    for line in map(str.strip, script.replace(";", "\n").splitlines()):
        if line.split()[:1] == ["round"]:
            line = "".join(f"card {pair.replace('=', ' ')}\n" for pair in line.split()[1:]) + "reveal"
        playing.play(engine, line)
    return engine.fight.history.to_undo.log


def cases(text):
    """Blocks that start with "== title", as parameters."""
    return [pytest.param(script, id=title) for title, script in (b.split("\n", 1) for b in text.split("\n== ")[1:])]
