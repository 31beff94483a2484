"""One worked case for each rule, ruling and house rule, with numbers that come out otherwise if it is broken."""

from pathlib import Path

import pytest

from tests.playing import play, refusal
from tracker.scene.command import objection
from tracker.syntax.parser import parse
from tracker.text.refusal import Forbidden

CASES = [block.split("\n", 1) for block in Path(__file__).with_name("rules.txt").read_text("utf-8").split("\n== ")[1:]]
PAIR = "add Ann body=12 hp=30\nadd Bob body=12 hp=30\n"


@pytest.mark.parametrize("script", [pytest.param(script, id=title) for title, script in CASES])
def test_rule(script):
    play("qags", script)


@pytest.mark.parametrize(
    ("before", "line", "words"),
    [
        ("set Ann status=dying", "melee Ann Bob", "Ann is dying"),
        ("set Ann status=stable", "shoot Ann Bob", "helpless"),
        ("kill Ann", "close Ann Bob", "Ann is dead"),
        ("kill Bob", "melee Ann Bob", "Bob is dead"),
        ("kill Bob", "shoot Ann Bob", "Bob is dead"),
        ("kill Bob", "area Ann Bob", "Bob is dead"),
        ("kill Bob", "close Ann Bob", "Bob is dead"),
        ("set Bob ofn=3\nkill Bob", "put-out Ann Bob", "Bob is dead"),
        ("kill Bob", "expose Bob dn=5", "Bob is dead"),
        ("kill Bob", "cfu Bob", "Bob is dead"),
        ("kill Bob", "afflict Bob poison 2", "Bob is dead"),
        ("kill Bob", "damage Bob 2", "Bob is dead"),
        ("kill Bob", "heal Bob 2", "Bob is dead"),
        ("kill Bob", "kill Bob", "Bob is dead"),
        ("", "treat Bob", "Only the dying"),
        ("set Bob status=stable", "treat Bob", "Only the dying"),
        ("", "shoot Ann Ann", "themselves"),
        ("", "area Ann Ann,Bob", "themselves"),
        ("set Ann ofn=9\nput-out Ann rolls=1", "melee Ann Bob", "busy"),
        ("set Ann ofn=9\nput-out Ann rolls=1", "put-out Ann", "busy"),
        ("", "put-out Ann", "not on fire"),
        ("", "put-out Ann Bob", "Bob is not on fire"),
        ("set Ann ofn=9\nacted Ann", "put-out Ann", "already acted"),
        ("melee Ann Bob rolls=20,20", "melee Bob Ann", "already fought"),
        ("close Ann Bob rolls=20", "melee Bob Ann", "still closing"),
        ("", "leave-fire Ann", "not in a fire"),
        ("", "yum-yums Ann -1", "too few"),
    ],
)
def test_the_gm_can_overrule_every_game_rule(before, line, words):
    engine = play("qags", PAIR + before)
    refused = refusal(engine, line)
    assert isinstance(refused, Forbidden) and words in refused.message
    assert engine.do(f"{line} force").log[-1].text == "The GM's ruling"


@pytest.mark.parametrize(
    ("line", "field", "words"),
    [
        ("melee Ann Bob rolls=21,4", "actor", "1 to 20, not 21"),
        ("melee Ann Bob rolls=4,0", "target", "1 to 20, not 0"),
        ("melee Ann Ann", "target", "themselves"),
        ("melee Ann Bob weapon=brodsword", "weapon", "did you mean broadsword?"),
        ("melee Ann Bob weapon=big++sharp", "weapon", "one is missing"),
        ("melee Ann Bob word=Pirate", "word", '"Pirate" on Ann\'s sheet'),
        ("shoot Ann Bob target_word=Ninja", "target_word", "Bob's sheet"),
        ("melee Ann Bob word=Swords", "word", "Swords is a Skill"),
        ("melee Ann Bob word=Ninja+Body", "word", "one Word"),
        ("melee Ann Bob shooter=Cy", "shooter", "not in this melee"),
        ("area Ann Bob focus=Cy", "focus", "one of the targets"),
        ("add Dee melee=Ninja", "melee", '"Ninja"'),
        ("set Ann words=none", "melee", '"Ninja"'),
        ("add Dee words=Body:14", "words", "body=12"),
        ("add Dee hp=9 max_hp=5", "hp", "Max HP is 5"),
        ("set Ann hp=0 status=up", "status", "Nobody is up"),
        ("set Ann afflictions=poison", "afflictions", "poison:3"),
        ("set Ann melee_weapon=9999+1", "melee_weapon", "at most"),
        ("close Ann Ann", "target", "themselves"),
        ("melee Ann Bob target_word=Ninja", "target_word", "Bob's sheet"),
        ("yum-yums Ann 0", "change", "how many"),
        ("cure Ann poison", "name", "not an affliction"),
        ("pair Ann,Bob Bob", "target", "themselves"),
    ],
)
def test_nonsense_names_its_field_and_cannot_be_forced(line, field, words):
    engine = play("qags", PAIR + "add Cy\nset Ann words=Ninja:14 skills=Swords:2 melee=Ninja")
    refused = refusal(engine, f"{line} force")
    assert (refused.field, isinstance(refused, Forbidden)) == (field, False)
    assert words in refused.message


def logged(before, line):
    return "\n".join(map(str, play("qags", PAIR + before).do(line).log))


def test_the_log_gives_the_arithmetic_and_names_each_penalty():
    before = "add Cy\nset Ann words=Ninja:14 melee=Ninja melee_weapon=broadsword\nset Bob armor=2 cover=1\n"
    log = logged(before + "melee Cy Ann rolls=20,20", "melee Ann Bob mod=1 rolls=12,7")
    assert "12 − 7 + 4 broadsword − 2 armor − 1 cover = 6; HP 30 → 24" in log
    assert "Ann rolls 12 against 13 [Ninja 14 − 2 ganged up + 1 modifier]" in log


@pytest.mark.parametrize(
    ("extra", "labels"),
    [
        ("rolls=12,5", ["Lucky Break"]),
        ("rolls=1,5", ["Quirky Success"]),
        ("rolls=20,5", ["Bad Break"]),
        ("rolls=11,13", []),
        ("mod=-1 rolls=11,5", ["Lucky Break"]),
        ("word=20 rolls=20,5", ["Bad Break"]),
        ("word=0 rolls=1,5", []),
    ],
)
def test_labels(extra, labels):
    log = logged("", f"melee Ann Bob {extra}")
    assert [label for label in ("Lucky Break", "Quirky Success", "Bad Break") if label in log] == labels


@pytest.mark.parametrize(("mods", "warns"), [("mod=5 target_mod=-5", False), ("mod=6", True), ("target_mod=-6", True)])
def test_a_modifier_beyond_five_gets_a_warning(mods, warns):
    assert ("beyond the usual ±5" in logged("", f"shoot Ann Bob {mods}")) == warns


@pytest.mark.parametrize(
    ("weapon", "bonus"),
    [
        pair.split("=")
        for pair in """tiny=0 small=1 medium=2 big=3 large=3 huge=4 pointy=1 sharp=1 mechanical=1 scary=1 fire=0
        building-destroying=50 pea-shooter=0 bb-gun=0 arrow=1 small-pistol=1 .22-rifle=1 9mm=2 magnum=2 .44-magnum=3
        gatling-gun=3 .50-cal=4 telephone-pole=4 thrown-car=4 broadsword=4 chainsaw=6 cathedralpult=55 7=7 BIG+Pointy=4
        2+fire=2 Thrown_Car=4 "laser:5+scary"=6 big+-1=2 none=0""".split()  # noqa: SIM905
    ],
)
def test_what_each_weapon_adds(weapon, bonus):
    play("qags", f"add Ann melee_weapon={weapon}\nadd Bob hp=99\nmelee Ann Bob rolls=2,1\n? Bob hp={98 - int(bonus)}")


ROLLS = ["melee Ann Bob", "shoot Ann Bob", "area Ann Bob", "close Ann Bob", "put-out Ann Bob", "first Ann Bob"]
HAZARDS = ["expose Ann dn=5", "cfu Ann"]


@pytest.mark.parametrize("line", ROLLS + HAZARDS)
def test_every_roll_checks_its_word_beforehand_and_warns_of_a_large_modifier(line):
    scene = play("qags", PAIR + "set Bob ofn=5").fight.scene()
    assert "Ann's sheet" in objection(parse(f"{line} word=Pirate", scene.rules, scene), scene).message
    assert "beyond the usual" in logged("set Bob ofn=5", f"{line} mod=6")


@pytest.mark.parametrize("line", [*ROLLS[:5], "melee Bob Ann", "acted Ann"])
def test_the_hidden_can_appear_when_they_act(line):
    play("qags", f"{PAIR}set Bob ofn=5\nset Ann hidden\nunhide-on-action yes\n{line}\n? Ann hidden=no")


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        ("damage Ann 4", "heal Ann 9", "Ann is healed by 4 (HP 26 → 30, and 30 is the most)"),
        ("", "melee Ann Bob rolls=9,4", "Ann beats Bob for 5 (9 − 4 = 5; HP 30 → 25)"),
        ("", "shoot Ann Bob rolls=9,14", "(9 − 0 = 9; HP 30 → 21; Bob fails with 14 against 12)"),
        ("", "shoot Ann Bob rolls=14,3", "Ann misses Bob (Ann fails with 14 against 12)"),
        ("", "shoot Ann Bob rolls=3,9", "(Ann rolls 3 against 12; Bob rolls 9 against 12)"),
        ("house-rule tie higher-number", "melee Ann Bob word=13 weapon=2 rolls=5,5", "28; the higher Number takes"),
        ("", "shoot Ann Bob weapon=2+fire rolls=9,4", "(9 − 4 + 2 weapon = 7; HP 30 → 23; on fire 0 → 7)"),
        ("", "expose Ann dn=7 rolls=7", "Ann withstands the fire"),
        ("afflict Ann poison 5", "end-round", "Ann suffers poison for 5 (HP 30 → 25; poison 5 → 3)"),
        ("set Ann ofn=5 armor=2\nhouse-rule armor-stops-burning yes", "end-round", "(5 − 2 armor = 3; HP 30 → 27"),
        ("set Bob armor=9", "shoot Ann Bob rolls=5,2", "does no damage (5 − 2 − 9 armor = −6, so 0"),
        ("set Bob ofn=9", "put-out Ann Bob bonus=1 rolls=7,5", "(7 − 5 + 1 bonus = 3 off; on fire 9 → 6"),
    ],
)
def test_the_log_explains(before, line, told):
    assert told in logged(before, line)


def test_a_weapon_that_starts_with_a_digit_is_set_off_from_its_bonus():
    log = play("qags", "add Ann ranged_weapon=9mm\nadd Bo\nshoot Ann Bo rolls=5,20").fight.history.to_undo.log
    assert log[0].detail.startswith("5 − 0 + 2 (9mm) = 7")
