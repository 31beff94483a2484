import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.playing import play, refusal, who
from tests.tracker.transfer.spreadsheets.casts import encounters
from tests.tracker.transfer.spreadsheets.importing import cast
from tracker.commands.enlist import recruit_of
from tracker.library import capture, checks, enlisting, parties, presets
from tracker.library.entries import Library, Preset
from tracker.library.file import export_library, read_exported, starters
from tracker.library.search import search
from tracker.library.summary import summary
from tracker.ruleset.registry import rule_set
from tracker.text.refusal import Refusal

QAGS = rule_set("qags")


def party_of(engine, name="Heroes"):
    scene = engine.fight.scene()
    return capture.party_entry(scene, next(team for team in scene.frame.teams if team.name == name))


def joined(entry, *arguments, script=""):
    engine = play(entry.rules, script)
    engine.do(enlisting.enlisting(entry, *arguments))
    return engine


def starter(name):
    return next(item for item in starters().items if item.name == name)


def test_wounds_and_lost_body_carry_over_but_not_what_belongs_to_the_fight():
    script = """
        add Ann team=Heroes body=12 important
        team Heroes players health=bar dice=app
        damage Ann 12 rolls=1
        hour rolls=20
        heal Ann 3
        set Ann in_fire=4
        condition Ann Cursed
        condition Ann Dazed rounds=2
    """
    engine = joined(party_of(play("qags", script)))
    assert cast(engine, "body hp max_hp in_fire conditions") == [
        (11, 3, 11, None, [{"text": "Cursed", "rounds": None}])
    ]
    (team,) = engine.fight.encounter.teams
    assert (team.name, team.players, team.health, team.dice) == ("Heroes", True, "bar", "app")


def test_spent_anchors_vulnerable_and_germs_carry_over():
    script = """
        add Ann team=Heroes anchors=2 vulnerable hand=AH,5S
        learn Ann Spines suit=H effect=attack
        damage Ann 10
        answer yes
        set Ann defense=3
    """
    before = play("sporebound", script)
    after = play(joined(party_of(before)), "? Ann anchors=1 vulnerable=yes defense=0 hand=AH,5S")
    assert cast(after, "germs") == cast(before, "germs") != [[]]


def test_those_who_escaped_are_in_the_next_fight():
    party = party_of(play("sporebound", "add Ann team=Heroes zone=Cellar\nset Ann status=escaped"))
    assert cast(joined(party), "status zone") == [("up", None)]


def test_saving_back_updates_those_present_and_keeps_the_absent():
    engine = play(joined(party := starter("Night Shift")), 'damage Teo 4\nremove Wren\nadd Ida team="Night Shift"')
    play(engine, 'team "Night Shift" name=Us')
    scene = engine.fight.scene()
    saved = parties.saved_back(scene, party, parties.team_in_play(scene, party))
    assert (saved.name, saved.example) == ("Night Shift", False)
    assert cast(joined(saved), "name hp") == [("Marisol", 13), ("Teo", 6), ("Ida", 11), ("Wren", 11)]
    assert parties.team_in_play(play("qags", "add Teo team=Foes").fight.scene(), party) is None


def test_eight_thugs_are_numbered_in_a_group_as_one_step():
    engine = joined(starter("Thug"), 8, script="add Thug count=2\nremove Thug")
    assert cast(engine, "name team group") == [(f"Thug {n}", "Foes", "Thug") for n in range(3, 11)]
    assert cast(play(engine, "undo")) == []


def test_a_drop_chooses_the_team_and_group_except_for_a_party():
    script = "add Ann team=Reds group=Pair"
    assert cast(joined(starter("Thug"), None, "Reds", "Pair", script=script), "team group")[1] == ("Reds", "Pair")
    assert cast(joined(starter("Patrol"), None, "Reds", None, script=script), "team group")[1] == ("Reds", "Patrol")
    assert cast(joined(starter("Thug"), None, None, None), "team") == [None]
    assert cast(joined(starter("Night Shift"), None, "Reds", "Pair", script=script), "team")[1] == "Night Shift"


def test_a_team_that_is_set_up_already_keeps_its_settings():
    engine = joined(starter("Night Shift"), script='team "night shift" health=nothing')
    assert [(team.name, team.health) for team in engine.fight.encounter.teams] == [("night shift", "nothing")]


def test_a_group_never_uses_a_number_twice():
    engine = play(joined(starter("Patrol")), "remove Patrol")
    engine.do(enlisting.enlisting(starter("Patrol")))
    assert cast(engine) == ["Sergeant", "Sentry 3", "Sentry 4"]


def test_one_of_a_mob_is_kept_without_its_number():
    engine = play("qags", 'add Spy count=2 alias=Waiter\nadd "Agent 47"')
    spy, agent = (capture.combatant_entry(engine.fight.scene(), who(engine, name)) for name in ("Spy 2", "Agent 47"))
    assert (spy.name, agent.name) == ("Spy", "Agent 47")
    assert cast(joined(spy), "name alias group") == [("Spy", "Waiter", None)]


def test_too_many_are_refused():
    for count in (0, 2001):
        with pytest.raises(Refusal, match="from 1 to 2,000"):
            enlisting.enlisting(starter("Thug"), count)
    assert "at most 2,000" in refusal(play("qags", "add Ann"), enlisting.enlisting(starter("Thug"), 2000)).message


def test_a_weapon_preset_carries_its_name_to_the_sheet():
    preset = presets.labelled(QAGS, Preset("qags", "weapon", "laser sword", "5+fire"))
    assert (preset.text, presets.unlabelled(preset)) == ("laser sword:5+fire", "5+fire")
    engine = play("qags", "add Ann")
    engine.do(presets.applying(QAGS, preset, QAGS.fields["melee_weapon"], [who(engine, "Ann")]))
    assert cast(engine, "melee_weapon") == ["laser sword:5+fire"]


@pytest.mark.parametrize(
    ("typed", "count", "first"),
    [
        ("", None, "Night Shift"),
        ("8 Thug", 8, "Thug"),
        ("8t", 8, "Thug"),
        ("8x thugs", 8, "Thug"),
        ("dog x3", 3, "Guard dog"),
        ("wren", None, "Night Shift"),
        ("9m", None, "9mm Zoë"),
        ("zoe", None, "9mm Zoë"),
    ],
)
def test_search(typed, count, first):
    items = [*(item for item in starters().items if item.rules == "qags"), replace(starter("Thug"), name="9mm Zoë")]
    asked, found = search(items, typed)
    assert (asked, found[0].name) == (count, first)
    assert search(items, f"{typed} qq")[1] == []


def test_the_starters_are_marked_and_usable():
    assert {item.rules for item in starters().items} == {"highcard", "qags", "sporebound"}
    for item in starters().items:
        assert item.example
        checks.check_item(rule_set(item.rules), item)
    assert summary(QAGS, starter("Guard dog")) == "7 HP · Body 12 · Brain 6 · Nerve 13 · Melee weapon small+sharp"


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
@settings(max_examples=20)
@given(data=st.data())
def test_any_party_comes_back_through_an_exported_library(rules, tmp_path_factory, data):
    scene = data.draw(encounters(rules)).fight.scene()
    library = Library().changed(capture.party_entry(scene, team) for team in scene.frame.teams)
    path = tmp_path_factory.getbasetemp() / f"{rules}.fracas-library"
    export_library(library, path)
    engine = play(rules)
    for entry in read_exported(path).entries:
        engine.do(enlisting.enlisting(entry))
    after = engine.fight.scene()
    assert {each.name: recruit_of(scene.rules, each) for each in after} == {
        each.name: recruit_of(scene.rules, each) for each in scene
    }
    assert set(after.frame.teams) == set(scene.frame.teams)
