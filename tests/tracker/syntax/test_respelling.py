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
        ("mele Bram gon 2", "melee Bram Goon 2"),
        ("damge Zelda 3", "damage Zelda 3"),
        ("hurt Bram 3", "damage Bram 3"),
        ("delete Brm", "remove Bram"),
        ("hide Bram", None),
        ("revael Bram", "reveal Bram"),
        ("delte Bram", "remove Bram"),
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


def test_accents_may_be_left_out_unless_another_name_is_spelt_so():
    cast = 'add "Zoë Müller" hp=9\nadd Łukasz hp=9\nadd René hp=9\nadd Rene hp=9\n'
    play(
        "qags",
        cast
        + 'damage Zoe 1\ndamage muller 1\ndamage Luk 3\ndamage Rene 4\n? "Zoë Müller" hp=7\n? Łukasz hp=6\n? René hp=9',
    )
