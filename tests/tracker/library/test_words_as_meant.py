"""Words that a GM types without knowing ours."""

import pytest

from tests.playing import play
from tracker.library.as_meant import as_meant
from tracker.syntax.respelling import respelt


@pytest.mark.parametrize(
    ("typed", "name"),
    [("wolves", "Wolf"), ("harpies", "Harpy"), ("werewolves", "Werewolf"), ("goblins", "Goblin")],
)
def test_a_plural_is_the_bestiarys_creature(typed, name):
    fight = play("d20").fight
    command = as_meant(f"add 3 {typed}", fight, fight.scene(), ()).command
    assert command.name == name and command.fields["actions"]


def test_revive_is_taken_for_heal_and_not_for_reveal():
    fight = play("sporebound", "add Husk hidden").fight
    assert respelt("revive Husk 4", fight.rules, fight.scene()) == "heal Husk 4"


@pytest.mark.parametrize(("weapon", "is_gun"), [("Musket +4", True), ("9mm", True), ("Sabre +4", False)])
def test_a_gun_among_the_melee_weapons_is_offered_for_shooting_and_a_shot_says_so(weapon, is_gun):
    fight = play("qags", f'add Ann melee_weapon="{weapon}"\nadd Bo hp=40\nshoot Ann Bo rolls=9,20').fight
    sheet = next(iter(fight.scene())).sheet
    assert (fight.rules.likely_fields(sheet).get("ranged_weapon") == sheet.melee_weapon) == is_gun
    assert ("adds nothing to a shot" in fight.history.to_undo.log[-1].text) == is_gun


def test_an_amended_death_save_says_whose_turn_it_was():
    script = "add Ann initiative=9\nadd Pip initiative=5 hp=3 important\ninitiative\ndamage Pip 3\nnext rolls=3"
    fight = play("d20", f"{script}\namend rolls=13").fight
    assert fight.history.to_undo.log[0].text == "Amended: The start of Pip's turn"


def test_someone_with_a_gun_is_offered_a_word_for_it():
    fight = play("qags", 'add Bo words=Sniper:14 ranged_weapon="Rifle +3"\nadd Cy words=Sniper:14').fight
    assert [fight.rules.likely_fields(each.sheet).get("ranged") for each in fight.scene()] == ["Sniper", None]
