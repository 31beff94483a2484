import pytest

from tests.playing import play
from tracker.syntax.respelling import respelt

CAST = "add Bram\nadd Goon count=2"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mele Bram goon1 rolls=4,9", 'melee Bram "Goon 1" rolls=4,9'),
        ("shoot Barm Goon2", 'shoot Bram "Goon 2"'),
        ("condition Brma Goons", "condition Bram Goons"),
        ("damage Bram 3", None),
        ("damage Zelda 3", None),
        ("damage Bram lots", None),
        ('damage "Bram', None),
    ],
)
def test_only_what_makes_it_a_command_is_respelt(typed, meant):
    fight = play("qags", CAST).fight
    assert respelt(typed, fight.rules, fight.scene()) == meant


def test_a_count_may_be_written_with_a_times_sign():
    play("qags", 'add Rat x2 hp=5\n? "Rat 2" hp=5\nadd x3\n? x3 hp=11')
