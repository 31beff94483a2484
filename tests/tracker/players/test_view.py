import json
from random import Random

import pytest

from tests.intrigue import (
    CAST,
    LURKERS,
    RULES,
    SEEN,
    after,
    name_from_words_in_sight,
    public_line,
    random_fight,
    with_one_secret_changed,
)
from tests.playing import play
from tracker.engine.engine import Engine
from tracker.model.player_layout import FACE_DOWN, Health
from tracker.model.records import to_plain
from tracker.players.view import player_view, public_scene
from tracker.reports.markdown import to_markdown
from tracker.reports.report import players_report
from tracker.saves.document import decode, encode
from tracker.saves.encounter_file import without_history

each_rule_set = pytest.mark.parametrize("rules", RULES)


def view(engine):
    return player_view(engine.fight)


def told(engine):
    return json.dumps(to_plain(view(engine)), ensure_ascii=False).casefold()


def portraits(engine):
    return {each.name: each for band in view(engine).stage.bands for each in band.portraits}


def marks(engine):
    return [(band.mark, *(each.name for each in band.portraits)) for band in view(engine).stage.bands]


@each_rule_set
def test_changing_any_secret_leaves_the_view_equal(rules):
    seen = set()
    for seed in range(20):
        fight = random_fight(rules, seed)
        seen.add(before := player_view(fight))
        assert not any(name in str(before) for name in ("Vampire", "Spy", "Ghost", "Shadows"))
        for line, changed in with_one_secret_changed(fight, seed):
            assert player_view(changed) == before, f"seed {seed}: {line}"
    assert len(seen) > 12


def _hidden_moves(fight, random):
    rules = fight.rules.id
    if rules == "d20":
        turn = fight.encounter.table.turn
        return ["attack Spy Ghost damage=0", *["next"] * bool(turn and fight.encounter.cast[turn].hidden)]
    if rules == "highcard":
        pair, ending = random.choice(["Spy Ghost", "Spy Bob", "Bob Spy"]), random.choice(["resolve", "call-off"])
        helping = [f"support Ann {pair.split()[0]}", "withdraw Ann", f"support Wolf {pair.split()[1]}"]
        return [f"combat {pair}", *helping, "count", ending, random.choice(['order "Sit down"', "order Kneel"])]
    if rules == "qags":
        return [random.choice(["melee Spy Ghost", "shoot Ghost Spy", "damage Spy 2 fire", "pair Spy Ann"])]
    return [f"card Spy {random.choice('A369Q')}", "defend Spy", "pass Ghost"]


@each_rule_set
def test_a_fight_looks_the_same_with_the_hidden_busy_in_it_as_without_them(rules):
    # Otherwise a hidden fight would be the first to ask for his card.
    cast, hidden_steps = CAST + "set Bob card=8\n" * (rules == "highcard"), 0
    lurkers = LURKERS
    if rules == "d20":
        # Otherwise their initiative would take dice from the others.
        cast += "".join(f'set "{name}" initiative={20 - 2 * at}\n' for at, name in enumerate(SEEN))
        lurkers += "set Spy initiative=17\nset Ghost initiative=1"
    for seed in range(6):
        random = Random(seed)
        plain, haunted = play(rules, cast).fight, play(rules, cast + lurkers).fight
        for step in range(60):
            line = public_line(rules, random)
            # These would act on the hidden pair's own fight.
            lingering = rules == "highcard" and haunted.encounter.table != plain.encounter.table
            if lingering and not line.startswith("combat"):
                continue
            plain, haunted = after(plain, line, step), after(haunted, line, step)
            assert player_view(haunted) == player_view(plain), f"seed {seed}: {line}"
            renamed = after(haunted, f'set Spy name="{name_from_words_in_sight(haunted, random)}"')
            assert player_view(renamed) == player_view(plain), f"seed {seed}: {renamed.encounter.combatants}"
            for line in () if getattr(plain.encounter.table, "counting", False) else _hidden_moves(haunted, random):
                haunted, before = after(haunted, line), haunted
                hidden_steps += haunted is not before
                assert player_view(haunted) == player_view(plain), f"seed {seed}: {line}"
    assert hidden_steps > 30


@each_rule_set
def test_what_is_public_does_show(rules):
    engine = play(rules, CAST + LURKERS)
    for line in ("set Spy hidden=no", "set Vampire alias=none", "condition Ann Dazed", "set Bob hidden", "title Duel"):
        before = view(engine)
        assert view(play(engine, line)) != before, line


def test_the_turn_marker_moves_on_while_a_hidden_foe_acts():
    engine = play(
        "sporebound", "add Ann\nadd Bob\nadd Spy hidden\ncard Ann 2\ncard Spy 5\ncard Bob 9\nreveal\npass Ann"
    )
    assert marks(engine) == [("done", "Ann"), ("now", "Bob")]
    before = view(engine)
    assert view(play(engine, "defend Spy")) == before


def test_a_step_that_waits_for_someone_hidden_stays_now():
    cards = "card Ann 5\ncard Spy 5\ncard Bob 9\nreveal"
    engine = play("sporebound", f"add Ann\nadd Bob\nadd Spy hidden\n{cards}\nattack Ann Bob")
    assert marks(engine) == [("now", "Ann"), ("next", "Bob")]
    assert marks(play(engine, "pass Spy"))[0] == ("done", "Ann")


@pytest.mark.parametrize("initiative", [15, 1])
def test_a_hidden_turn_of_d20_looks_like_the_next_one_in_sight(initiative):
    cast = f"add Ann initiative=20\nadd Bob initiative=10\nadd Spy hidden initiative={initiative}"
    engine = play("d20", cast + "\ninitiative")
    while engine.fight.encounter.table.turn != 3:
        play(engine, "next")
    before = view(engine)
    assert ("now", "Bob" if initiative == 15 else "Ann") in marks(engine)
    assert view(play(engine, "next")) == before


def test_no_card_shows_before_the_reveal():
    engine = play("sporebound", "add Ann hand=QH,3S\nadd Bob\ncard Ann QH\ncard Bob none")
    assert [each.card for each in portraits(engine).values()] == [FACE_DOWN, FACE_DOWN]
    assert "qh" not in told(engine)
    assert portraits(play(engine, "reveal"))["Ann"].card == "QH"
    assert "3s" not in told(engine)


def test_ranks_show_only_by_the_house_rule_and_never_count_a_hidden_supporter():
    engine = play(
        "highcard", "add Ann card=K\nadd Bob card=4\nadd Spy hidden\ncombat Ann Bob\nsupport Spy Ann\nresolve"
    )
    assert [(band.portraits[0].card, band.note) for band in view(engine).stage.bands] == [(None, "")] * 2
    play(engine, "house-rule show-cards yes")
    assert [(band.portraits[0].card, band.note) for band in view(engine).stage.bands] == [("K", "13"), ("4", "4")]


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("highcard", "add Ann\nadd Bob\ncombat Ann Bob\ncount\ncount\n|resolve"),
        ("qags", "add Ann\nadd Bob\nteam none dice=typed|melee Ann Bob"),
        ("sporebound", "add Ann anchors=1|damage Ann 50"),
    ],
)
def test_an_open_question_does_not_show(rules, script):
    opening, line = script.split("|")
    engine = play(rules, opening)
    before = view(engine)
    assert view(play(engine, f"{line}\n? pending yes")) == before


@pytest.mark.parametrize(
    ("rules", "script", "health"),
    [
        ("qags", "add Ann team=Us hp=5 important\ndamage Ann 9", "0/5"),
        ("d20", "add Ann team=Us hp=20\nconcentrate Ann Bless\ndamage Ann 9", "11/20"),
    ],
)
def test_a_player_who_must_roll_after_a_blow_is_shown_with_it(rules, script, health):
    engine = play(rules, f"team Us players\n{script}\n? pending yes")
    assert view(engine).question and portraits(engine)["Ann"].health.text == health


@pytest.mark.parametrize(
    ("shown", "health"),
    [("numbers", Health("7/13", 7 / 13)), ("bar", Health("", 0.55)), ("words", Health("Hurt")), ("nothing", None)],
)
def test_health_and_damage_show_as_the_team_says(shown, health):
    engine = play("sporebound", f"add Husk hp=13 team=Foes\ndamage Husk 6\nteam Foes health={shown}")
    assert portraits(engine)["Husk"].health == health
    assert ("6" in "".join(view(engine).result)) == (shown == "numbers")


@pytest.mark.parametrize(("hp", "word"), [(10, "Unhurt"), (9, "Hurt"), (6, "Hurt"), (5, "Badly hurt"), (0, "Down")])
def test_the_words_for_health(hp, word):
    assert portraits(play("sporebound", f"add Husk\nset Husk hp={hp}"))["Husk"].health == Health(word)


def test_old_lines_follow_a_later_alias_and_go_when_someone_is_hidden():
    engine = play("qags", "add Ann\nadd Vampire\nshoot Vampire Ann rolls=20,1")
    assert view(engine).result == ("Vampire misses Ann",)
    assert view(play(engine, "set Vampire alias=Guest")).result == ("Guest misses Ann",)
    assert view(play(engine, "set Vampire hidden")).result == ()


def test_what_was_done_in_hiding_stays_unsaid_after_a_reveal():
    engine = play("qags", "add Ann\nadd Spy hidden\nshoot Spy Ann rolls=20,1\nset Spy hidden=no")
    assert view(engine).result == ()


@pytest.mark.parametrize(
    ("rules", "act"),
    [
        ("highcard", "combat Spy Ann"),
        ("qags", "shoot Spy Ann rolls=20,1"),
        ("sporebound", "reveal\npass Ann\ndefend Spy"),
    ],
)
def test_the_hidden_appear_on_acting_if_the_gm_wants_that(rules, act):
    cast = "add Ann\nadd Spy hidden alias=Shadow\n"
    assert "Shadow" not in portraits(play(rules, cast + act))
    assert "Shadow" in portraits(play(rules, f"{cast}unhide-on-action yes\n{act}"))


@each_rule_set
def test_a_group_or_team_does_not_name_its_aliased_members(rules):
    engine = play(rules, "add Ann team=Heroes\nadd Vampire count=3 alias=Guest team=Vampires")
    assert "vampire" not in told(engine)
    assert (portraits(engine)["Guest 2"].group, portraits(engine)["Guest 2"].team) == ("Guest", "Guest’s side")


def test_one_aliased_member_is_not_shown_in_the_group_of_its_kind():
    engine = play("qags", 'add Vampire count=3\nset "Vampire 1" alias=Butler')
    assert [each.group for each in portraits(engine).values()] == [None, "Vampire", "Vampire"]


def test_a_group_of_one_in_sight_is_no_group_and_a_hidden_team_takes_no_colour():
    engine = play("qags", "add Spy team=Shadows hidden\nadd Ann team=Heroes group=Pair\nadd Mole group=Pair hidden")
    assert view(engine) == view(play("qags", "add Ann team=Heroes"))
    assert [team.name for team in public_scene(engine.fight).frame.teams] == ["Heroes"]


def test_a_hidden_survivor_does_not_keep_the_win_off_the_screen():
    fight = "add Ann team=Heroes\nadd Husk team=Foes\n{}\ndamage Husk 50"
    assert view(play("sporebound", fight.format("add Spy team=Foes hidden"))) == view(
        play("sporebound", fight.format(""))
    )


@pytest.mark.parametrize("secret", ["hidden", "alias=Guest"])
@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("highcard", 'set Ann card=K\nset Bob card=2\ncombat Ann Bob\nresolve\norder "Go and find dracula"'),
        ("highcard", 'set Ann order="Obey Dracula"\ntitle "Dracula at home"'),
        (
            "qags",
            'condition Ann "Charmed by Dracula"\ndeclare Bob "Stake dracula"\nafflict Ann "dracula bite" 3\nend-round',
        ),
        ("qags", 'move Ann,Bob group="Friends of Dracula"\nteam Heroes name="Dracula hunters"'),
        ("sporebound", 'goal Heroes "Stop dracula"\nzone "dracula crypt" Ann\nhazard 1 zone="dracula crypt"'),
        ("sporebound", 'card Ann 2\nreveal\ninteract Ann "Wake dracula" move="dracula crypt"'),
        ("sporebound", 'card Ann 2\nreveal\ninteract Ann "Wake dracula" against=2'),
        ("sporebound", 'learn Ann "dracula bane" suit=H effect=note\ncard Ann 2H\nreveal\ngerm Ann "dracula bane"'),
        ("sporebound", 'arbitrate "We leave dracula be" force'),
    ],
)
def test_a_secret_name_in_free_text_keeps_it_secret_even_after_its_bearer_is_removed(rules, script, secret):
    engine = play(rules, f'add Ann team=Heroes\nadd Bob team=Heroes\nadd "Count Dracula" {secret}\n{script}')
    assert "dracula" not in told(engine)
    assert "dracula" not in told(play(engine, "remove Dracula"))
    assert "dracula" not in told(Engine(decode(encode(without_history(engine.fight)))))
    assert "dracula" not in to_markdown(players_report(engine.fight)).casefold()


@pytest.mark.parametrize("secret", ["hidden", "alias=Guest"])
def test_renaming_someone_does_not_unveil_their_old_secret_name(secret):
    engine = play("qags", f'add Ann\nadd Dracula {secret}\ncondition Ann "Fears Dracula"\nset Dracula name=Vlad')
    assert portraits(engine)["Ann"].chips == ()


def test_secret_text_stays_the_gms_until_it_is_made_public():
    engine = play("qags", 'add Ann\nadd Dracula hidden\ncondition Ann "Charmed by Dracula"')
    assert portraits(engine)["Ann"].chips == ()
    assert portraits(play(engine, "set Dracula hidden=no"))["Ann"].chips == ()
    assert portraits(play(engine, "public Charmed by Dracula"))["Ann"].chips[0].text == "Charmed by Dracula"


@pytest.mark.parametrize("name", ["Up", "Dead", "Hurt", "Fire Imp", "Set", "None"])
@each_rule_set
def test_a_secret_name_that_is_one_of_the_games_words_changes_nothing(rules, name):
    fight = random_fight(rules, 3)
    assert view(play(Engine(fight), f'set Spy name="{name}"')) == player_view(fight)


@pytest.mark.parametrize("line", ["remove Dee", "set Dee hidden"])
def test_an_older_fight_does_not_come_back_when_someone_in_the_last_one_goes(line):
    cast = "add Ann card=2\nadd Bob card=3\nadd Cy card=4\nadd Dee card=5\nadd Spy hidden"
    seen = view(play("highcard", f"{cast}\ncombat Ann Bob\nresolve\ncombat Cy Dee\nresolve\n{line}"))
    assert (seen.result, seen.stage.layout) == ((), "order")


def test_shown_cards_do_not_betray_the_hidden_supporters_who_turned_a_fight():
    cast = "house-rule show-cards yes\nadd Ann card=9\nadd Bob card=10\nadd Spy count=2 hidden"
    stage = view(play("highcard", f"{cast}\ncombat Ann Bob\nsupport Spy Ann\nresolve")).stage
    assert (stage.banner, [band.note for band in stage.bands]) == ("Ann wins", ["", ""])


def test_the_end_of_high_card_shows_everyone_and_not_only_the_last_duel():
    engine = play("highcard", "add Ann card=K\nadd Bob card=2\nadd Cy\ncombat Ann Bob\nresolve\nfinish Peace")
    assert (list(portraits(engine)), view(engine).ending) == (["Ann", "Bob", "Cy"], "Peace")


def test_a_fire_leaves_the_screen_with_the_end_of_the_fight():
    engine = play("qags", "add Ann ofn=4\nadd Bob")
    assert "On fire" in str(player_view(engine.fight))
    assert "On fire" not in str(player_view(play(engine, "finish").fight))


def test_a_second_roll_against_death_stands_by_its_outcome():
    engine = play("qags", "team Us players\nadd Ann team=Us important\ndamage Ann 20 rolls=4\ndamage Ann 3 rolls=5")
    lines = [(line.text, [die.value for die in line.dice]) for line in player_view(engine.fight).lines]
    assert lines == [("Ann is hurt for 3", []), ("Ann is still dying", [5])]


def test_a_correction_that_later_steps_overtook_names_the_health_that_it_leaves():
    cast = "team Us players\nadd Ann team=Us hp=6 important=yes\nadd Goon count=2 team=Them"
    shots = 'shoot "Goon 1" Ann rolls=10,20\nanswer 5\nshoot "Goon 2" Ann rolls=8\nanswer 4'
    view = player_view(play("qags", f"{cast}\n{shots}\namend back=1 rolls=15 force\nanswer 6").fight)
    assert [line.text for line in view.lines] == ["The GM corrects an earlier result", "Ann now has 4 HP"]
