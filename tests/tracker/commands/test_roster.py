import pytest

from tests.playing import play, refusal
from tracker.players.view import public_scene


def roster(engine):
    return " ".join(
        "/".join(filter(None, (each.team, each.group, each.name.replace(" ", ""))))
        for each in engine.fight.encounter.combatants
    )


CAST = "add Ann team=A\nadd Bob team=A\nadd Rat count=2 team=B\nadd Cy team=B\n"


def test_a_newcomer_is_last_in_their_team_however_it_is_spelled():
    assert roster(play("highcard", CAST + "add Di team=a")) == "A/Ann A/Bob A/Di B/Rat/Rat1 B/Rat/Rat2 B/Cy"


def test_a_number_is_never_used_twice():
    engine = play(
        "highcard", 'add Rat count=2\nremove "Rat 2"\nadd rat count=1\nadd "Rat 7"\nremove 7\nadd Rat count=1'
    )
    assert roster(engine) == "Rat/Rat1 Rat/rat3 Rat/Rat8"


def test_a_name_that_is_there_is_refused_even_by_force():
    play("highcard", "add Ann\nadd Bob\n! add ann force\n! set Bob name=ANN\nset Ann name=ann\n? ann team=none")


def test_aliases_are_numbered_like_names():
    play("highcard", 'add Vampire count=2 alias=Guest\n? "Vampire 2" alias="Guest 2"')


@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("move Ann group=rat", "A/Bob B/Rat/Rat1 B/Rat/Rat2 B/Rat/Ann B/Cy"),
        ("set Ann group=Rat", "A/Bob B/Rat/Rat1 B/Rat/Rat2 B/Rat/Ann B/Cy"),
        ("move Rat team=A", "A/Ann A/Bob A/Rat/Rat1 A/Rat/Rat2 B/Cy"),
        ("move 1 team=A", "A/Ann A/Bob A/Rat1 B/Rat/Rat2 B/Cy"),
        ("move 1 group=none", "A/Ann A/Bob B/Rat/Rat2 B/Cy B/Rat1"),
        ("move Ann,Cy group=Duo", "A/Bob A/Duo/Ann A/Duo/Cy B/Rat/Rat1 B/Rat/Rat2"),
        ("move Bob before=Ann", "A/Bob A/Ann B/Rat/Rat1 B/Rat/Rat2 B/Cy"),
        ("move Ann team=none", "A/Bob B/Rat/Rat1 B/Rat/Rat2 B/Cy Ann"),
        ("group Ann,Cy", "A/Group 1/Ann A/Group 1/Cy A/Bob B/Rat/Rat1 B/Rat/Rat2"),
        ("add Di group=Rat", "A/Ann A/Bob B/Rat/Rat1 B/Rat/Rat2 B/Rat/Di B/Cy"),
        ("team B place=1 name=C", "C/Rat/Rat1 C/Rat/Rat2 C/Cy A/Ann A/Bob"),
        ("disband A", "B/Rat/Rat1 B/Rat/Rat2 B/Cy Ann Bob"),
        ("disband B into=a", "A/Ann A/Bob A/Rat/Rat1 A/Rat/Rat2 A/Cy"),
    ],
)
def test_moving_is_one_step(line, result):
    engine = play("highcard", CAST)
    before = engine.fight.encounter
    assert roster(play(engine, line)) == result
    assert play(engine, "undo").fight.encounter == before


@pytest.mark.parametrize(("rules", "round_"), [("qags", "end-round\n"), ("sporebound", "reveal\nend-round force\n")])
def test_a_condition_ends_at_the_nth_end_of_a_round(rules, round_):
    engine = play(rules, "add Ann\ncondition Ann Stunned rounds=2\ncondition Ann Prone\n" + round_)
    assert [each.text for each in engine.fight.encounter.combatants[0].conditions] == ["Stunned", "Prone"]
    play(engine, round_)
    assert [each.text for each in engine.fight.encounter.combatants[0].conditions] == ["Prone"]
    play(engine, "end-condition Ann prone\n? Ann conditions=\n! end-condition Ann prone")


def test_the_roster_has_a_limit():
    assert "at most 2,000" in refusal(play("highcard", "add Rat count=2000"), "add Ann").message


def test_a_players_team_types_its_dice_unless_told_otherwise():
    play(
        "qags",
        """
        team Heroes players
        add Ann team=Heroes hp=90
        add Bob hp=90
        shoot Ann Bob
        ? pending yes
        undo
        team Heroes dice=app
        shoot Ann Bob
        ? pending no
        """,
    )


def test_teams_keep_their_colors_when_moved_or_renamed():
    engine = play("highcard", CAST + "team B place=1\nteam A name=Z\nadd Di team=C")
    assert engine.fight.scene().team_colors() == {"Z": 0, "B": 1, "C": 2}


def test_a_condition_and_a_title_need_no_quotes():
    encounter = play("qags", "add 🐉Dragon\ncondition drag very sleepy rounds=2\ntitle The last pod").fight.encounter
    assert (encounter.combatants[0].conditions[0].text, encounter.title) == ("very sleepy", "The last pod")


def test_a_group_stands_for_its_members_in_any_list():
    play("qags", CAST + '! damage Rat 3\ndamage Rat,Ann 3\n? "Rat 2" hp=8\n? Ann hp=8\n? Bob hp=11')


@pytest.mark.parametrize("rules", ["qags", "sporebound"])
def test_hp_never_stands_above_its_most(rules):
    play(rules, "! add Ann hp=9 max_hp=5\nadd Ann hp=9\nset Ann hp=15\n? Ann max_hp=15\nset Ann max_hp=4\n? Ann hp=4")


@pytest.mark.parametrize("line", ["remove Ann", "set Ann hidden", "move Ann team=C", "disband A", "move Cat team=B"])
def test_no_team_changes_color_when_another_empties_or_goes(line):
    engine = play("qags", "add Cat\nadd Ann team=A\nadd Bob team=B\nadd Cy team=C")
    colors = play(engine, line).fight.scene().team_colors()
    assert (colors["B"], colors["C"]) == (2, 3)


def test_players_see_no_gap_in_the_colors_but_that_of_their_own_team():
    script = "team Players players=yes\nadd Spy team=Shadows hidden\nadd Rat team=Foes"
    assert public_scene(play("qags", script).fight).team_colors() == {"Foes": 1}


@pytest.mark.parametrize(("line", "said"), [("disband A into=a", "cannot join itself"), ("disband A into=Z", '"Z"')])
def test_a_team_merges_only_into_another(line, said):
    assert said in refusal(play("highcard", CAST), line).message


@pytest.mark.parametrize(
    ("line", "result"), [("add 2 Orc team=X", "X/Orc/Orc1 X/Orc/Orc2"), ("add 1 Boss", "Boss"), ("add 7 hidden", "7")]
)
def test_a_number_before_the_name_is_the_count(line, result):
    assert roster(play("qags", line)) == result


@pytest.mark.parametrize("line", ["add 3 Orc hp=lots", "add 3 hp=lots"])
def test_a_bad_field_after_a_count_is_the_one_that_is_blamed(line):
    assert refusal(play("qags"), line).field == "hp"
