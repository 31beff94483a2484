"""A save whose consequence the sheet does not give leaves a reminder, for the GM alone."""

import pytest

from tests.playing import play
from tracker import view_for_players

CAST = """add Ann hp=30 ac=1
add Bob hp=30
add Wolf hp=9 actions="Bite (+4, 2, then DC 11 str)"
add Pup hp=9 actions="Nip (+4, 2, then DC 11 str, effect Prone)"
add Hag hp=9 actions="Glare (DC 11 wis)"
"""


@pytest.mark.parametrize(
    ("line", "reminders"),
    [
        ("attack Wolf Ann rolls=10,3", ["What Bite does to Ann is the GM's to apply"]),
        ("attack Wolf Ann rolls=10,18", []),
        ("attack Wolf Ann damage=99 rolls=10,3", []),
        ("attack Pup Ann rolls=10,3", []),
        ("area Hag Ann,Bob using=Glare rolls=18,3", ["What Glare does to Bob is the GM's to apply"]),
    ],
)
def test_only_a_failed_save_with_nothing_to_show_for_it_is_told(line, reminders):
    fight = play("d20", CAST + line).fight
    assert [each.text for each in fight.history.to_undo.log if "to apply" in each.text] == reminders
    assert "to apply" not in repr(view_for_players(fight))
