import pytest

from tests.playing import play
from tracker.model.player_layout import Facing, Span
from tracker.players.put_right import with_correction_told
from tracker.players.view import player_view

SPORE = """
    team Heroes players
    add Wren team=Heroes anchors=2 hand=2C,5S,KD
    add Husk team=Rot alias=Shape anchors=1 hand=9H,3D
    add Rat team=Rot
    card Wren 2C
    card Husk 9H
    card Rat JH
    reveal
    attack Wren Husk
"""


def view(rules, script):
    return player_view(play(rules, script).fight)


def test_a_line_has_its_names_in_colour_and_the_card_that_was_played():
    attack, flinch = view("sporebound", SPORE).lines
    assert attack.spans == (Span("Wren", 0), Span(" attacks "), Span("Shape", 1))
    assert [(line.card, line.about_players) for line in (attack, flinch)] == [("2C", True), (None, False)]


def test_a_card_from_an_earlier_step_is_not_shown_again():
    (line,) = view("sporebound", SPORE + "damage Wren 1").lines
    assert line.card is None


def test_only_players_show_what_they_have_left():
    left = {each.name: each.resources for each in view("sporebound", SPORE).stage.portraits}
    assert left == {"Wren": ("2 Anchors", "2 cards"), "Shape": (), "Rat": ()}
    stage = view("qags", "team Heroes players\nadd Ann team=Heroes yum_yums=3\nadd Thug yum_yums=2").stage
    assert {each.name: each.resources for each in stage.portraits} == {"Ann": ("3 Yum Yums",), "Thug": ()}


def test_every_mark_is_in_words():
    def labels(rules, script):
        return {each.name: [chip.label for chip in each.chips] for each in view(rules, script).stage.portraits}

    marked = labels("sporebound", SPORE + "pass Rat\nend-round\nset Wren,Rat defense=2\ncondition Rat Wet")
    assert marked == {"Wren": ["Defense 2"], "Shape": ["Can't Flinch"], "Rat": ["Defended", "Wet"]}
    burning = labels("qags", "team Heroes players\nadd Ann team=Heroes ofn=4\nadd Thug ofn=2")
    assert burning == {"Ann": ["On fire 4"], "Thug": ["On fire"]}


def test_qags_says_who_faces_whom_and_which_exchange_is_next():
    script = "add Ann\nadd Bo\nadd Cy\nadd Di\npair Ann Cy\npair Bo Di\nmelee Ann Cy rolls=20,20"
    stage = view("qags", script).stage
    assert (stage.by_teams, stage.facings) == (True, (Facing(0, (2,)), Facing(1, (3,), now=True)))
    assert not view("qags", "add Ann\nadd Bo\norder Bo,Ann").stage.by_teams


def test_only_dice_that_tell_no_secret_are_shown():
    def dice(script):
        cast = "team Heroes players\nadd Ann team=Heroes hp=2\nadd Thug team=Foes\nadd Spy team=Foes hidden\n"
        lines = view("qags", cast + script).lines
        assert lines
        return [(die.value, die.sides) for line in lines for die in line.dice]

    assert dice("melee Ann Thug rolls=9,4") == [(9, 20)]
    assert dice("team Foes health=numbers\nmelee Ann Thug rolls=9,4") == [(9, 20), (4, 20)]
    assert dice("melee Spy Ann rolls=10,1") == []


def test_a_roll_against_death_stands_beside_the_fall_and_not_beside_the_wound():
    lines = view("qags", "team Heroes players\nadd Ann team=Heroes hp=2 ofn=5 important\nend-round rolls=20").lines
    assert [(line.text, [die.value for die in line.dice]) for line in lines if "Ann" in line.text][:2] == [
        ("Ann burns for 5", []),
        ("Ann dies", [20]),
    ]
    assert [line.text for line in lines if line.against_death] == ["Ann dies"]


def test_an_old_result_leaves_the_screen_when_a_bar_moves_without_a_word():
    script = "team A players\nadd Ann team=A hp=20\nadd Thug team=B\nadd Spy team=B hidden\nmelee Ann Thug rolls=5,20\n"
    shot, by_hand = view("qags", script + "shoot Spy Ann rolls=3,20"), view("qags", script + "set Ann hp=17")
    assert shot == by_hand and [line.text for line in shot.lines] == ["Ann now has 17 HP"]
    for unseen in ("shoot Spy Ann rolls=20,20", "set Spy hp=1", "set Thug hp=5"):
        assert view("qags", script + unseen).lines == view("qags", script).lines != ()


def test_a_whole_partys_new_health_is_left_to_their_bars():
    script = 'team A players\nadd Hero count=6 team=A hp=20\nadd Thug\nmelee Thug "Hero 1" rolls=5,20\n'
    assert view("qags", script).lines and not view("qags", script + "set Hero,Thug hp=9").lines


def test_setting_up_is_no_news_when_play_begins():
    assert view("sporebound", "team A players\nadd Mira team=A\nadd Rot\nset Mira hp=14\ncard Mira 5").lines == ()


def test_the_last_result_leaves_while_a_question_shows_a_newer_wound():
    script = "team A players dice=typed\nadd Rex team=A hp=3 important\nadd Thug\nadd Rat\nmelee Thug Rat rolls=2,20\n"
    assert view("qags", script + "melee Thug Rex").lines
    struck = view("qags", script + "melee Thug Rex rolls=9,20")
    assert struck.question and struck.lines == ()


def test_an_amendment_is_called_a_correction_only_if_players_have_seen_a_later_result():
    cast = "add Ann card=9\nadd Thug card=5\nadd Bob card=4\nadd Duke card=4\ncombat Ann Thug now\n"
    later, amend = "combat Bob Duke now\n", "amend back=1 cards=3,?"
    told = [line.text for line in view("highcard", cast + later + amend).lines]
    assert told == ["The GM corrects an earlier result", "Ann calls combat on Thug", "Thug beats Ann"]
    assert [line.text for line in view("highcard", f"{cast}set Bob,Duke hidden\n{later}{amend}").lines] == told[1:]


def test_putting_a_fight_away_takes_its_words_off_the_screen():
    fought = "add Ann card=5\nadd Bob card=9\ncombat Ann Bob\nresolve"
    assert view("highcard", fought).lines and not view("highcard", f"{fought}\nclear-fight").lines


def test_the_ending_stands_without_the_last_rounds_end_or_an_escape_to_come():
    won = "add Ann team=A\nadd Rot team=B\ncard Ann 5\ncard Rot 7\nreveal\nescape Ann\npass Rot\nend-round"
    before, after = (view("sporebound", script) for script in (won, f"{won}\nfinish"))
    assert before.lines and "Out this round" in repr(before.stage)
    assert not after.lines and "Out this round" not in repr(after.stage)


def test_a_hidden_foes_blow_is_not_left_out_beside_the_flinch_that_it_caused():
    script = "team A players\nadd Bo team=A hp=8\nadd Imp hidden\ncard Bo 8\ncard Imp 2\nreveal\nattack Imp Bo"
    assert [line.text for line in view("sporebound", script).lines] == ["Bo now has 6 HP", "Bo Flinches"]


@pytest.mark.parametrize(
    ("lines", "is_told"),
    [
        ("melee Thug Ann rolls=9,20\namend rolls=7", True),
        ("melee Thug Ann rolls=9,20\namend rolls=7\nset Ann armor=1", False),
        ("melee Thug Ann rolls=9,20\namend reroll=Ann rolls=?,10", False),
        ("melee Thug Ann rolls=9,20\namend rolls=?,19", False),
        ("melee Imp Ann rolls=9,20\namend target=Thug instead_of=Imp", False),
    ],
)
def test_the_screen_says_corrected_when_the_words_that_players_read_have_changed(lines, is_told):
    fight = play("qags", f"team A players\nadd Ann team=A yum_yums=1\nadd Thug\nadd Imp hidden\n{lines}").fight
    plain = player_view(fight)
    told = [line.text for line in with_correction_told(plain, fight).lines]
    assert plain.lines and told == ["Corrected"] * is_told + [line.text for line in plain.lines]
