"""Cards that are mistyped, or come late."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests import sporebound
from tracker.players.view import player_view
from ui.panels.sporebound import prompts

CAST = "team Colony players; add Ann team=Colony hand=5S,9H; add Bob team=Colony; add Rot team=Blight"
REVEALED = f"{CAST}; round Ann=5S Bob=7 Rot=9"


def start(gm, script):
    return gm.open(sporebound.play(script).fight)


def test_a_card_that_is_not_in_the_hand_sets_no_other_of_its_rank(gm):
    start(gm, CAST).type("5d")
    assert "Ann has no 5♦" in gm.refusal
    assert not any(each.sheet.turn == "set" for each in gm.session.scene)
    gm.type("9h")
    gm.check("Ann card=9H")


def test_correcting_is_for_the_row_that_was_just_clicked(gm):
    start(gm, REVEALED).click_row("Bob")
    gm.type("cking")
    gm.check("Bob card=K")
    assert gm.panel.prompt is None and gm.panel.pages.form is None
    gm.check("Ann card=5S")


def test_a_latecomers_card_is_typed_like_any_other_and_keeps_its_suit_through_the_ruling(gm):
    start(gm, f"{REVEALED}; add Kesh team=Colony")
    gm.click(gm.panel.board, gm.panel.board.tiles[max(gm.session.scene.ids())].center())
    assert gm.button("Attack", gm.panel).key == ""
    gm.type("7d")
    gm.key("Ctrl+R")
    gm.check("Kesh card=7D")


def test_the_gm_is_told_when_players_see_a_win_that_is_none(gm):
    notices = start(gm, f"{CAST}; add Queen team=Blight hidden").window.context.notices
    gm.line("damage Rot 99")
    assert notices.messages() == ["Players are shown that the fight is won, since they cannot see Queen."]
    banner = notices.banner("false-win")
    gm.line("damage Ann 1")
    assert notices.banner("false-win") is banner
    gm.click(gm.button("Unhide"))
    gm.check("Queen hidden=no")
    assert not notices.messages()


@pytest.mark.parametrize(("typed", "hurt"), [("", ["Ann"]), ("bo", ["Bob"]), ("bab", []), ("x", [])])
def test_a_target_can_be_typed_by_name(gm, typed, hurt):
    start(gm, f"{CAST}; round Ann=5S Bob=7 Rot=2").type(f"a{typed}")
    gm.key("Enter")
    assert [each.name for each in gm.session.scene if each.sheet.hp < 10] == hurt


@pytest.mark.parametrize("slip", ["7", "5d", "1", "17"])
def test_backspace_after_a_refused_card_leaves_the_card_before_it(gm, slip):
    start(gm, "team Colony players; add Bob team=Colony; add Ann team=Colony hand=5S,9H; add Rot").type(f"6s{slip}")
    gm.key("Backspace")
    assert not gm.refusal
    gm.type("9h")
    gm.check("Bob card=6S")
    gm.check("Ann card=9H")
    gm.key("Backspace")
    gm.check("Ann card=none")


@pytest.mark.parametrize(("pause", "turn"), [(0.3, "due"), (2, "taken")])
def test_an_enter_straight_after_a_targets_digit_plays_no_other_turn(gm, monkeypatch, pause, turn):
    now = [100.0]
    monkeypatch.setattr("ui.panels.sporebound.panel.monotonic", lambda: now[0])
    start(gm, f"{REVEALED}; set Rot hp=30 max_hp=30").type("a1")
    now[0] += pause
    gm.key("Enter")
    assert [each.sheet.turn for each in gm.session.scene][:2] == ["taken", turn]


def test_correcting_someone_who_has_acted_amends_what_their_card_did(gm):
    start(gm, f"{CAST}; set Rot hp=30 max_hp=30; round Ann=5S Bob=5 Rot=9; attack Ann Rot; attack Bob Rot")
    gm.check("Rot hp=20")
    gm.click_row("Bob")
    gm.type("c2c")
    gm.key("Enter")
    gm.check("Rot hp=23")
    gm.check("Bob card=2C")


@pytest.mark.parametrize(
    ("zone", "title"),
    [("Hall", "No foe is in Ann's Zone. Attack anyway?"), ("none", "Ann is in no Zone. Attack anyway?")],
)
def test_an_attack_says_why_no_foe_is_in_reach_and_offers_them(gm, zone, title):
    start(gm, f"{REVEALED}; zone Hall Ann,Bob; zone Yard Rot; set Ann zone={zone}").type("a")
    prompt = gm.panel.prompt
    assert (prompt.title, prompt.chosen) == (title, [])
    assert "Rot" in [each.label for each in prompt.options if not each.refusal]


def test_a_phones_card_between_a_refused_card_and_backspace_costs_no_other_card(gm):
    start(gm, "team Colony players; add Bob team=Colony; add Ann team=Colony hand=5S,9H; add Cy team=Colony").type("67")
    gm.session.engine.do("card Cy 4")
    gm.session.catch_up(by_phone=True)
    gm.key("Backspace")
    gm.check("Bob card=6")


@pytest.mark.parametrize(
    ("word", "card"), [("ace", "A"), ("ten", "10"), ("jack", "J"), ("jack of hearts", "JH"), ("king of spades", "KS")]
)
@pytest.mark.parametrize("others", ["", "; add Rot; add Mold; add Moss"])
def test_a_rank_in_words_sets_one_card(gm, word, card, others):
    start(gm, f"add Bob{others}").type(word)
    assert [each.sheet.card for each in gm.session.scene if each.sheet.turn == "set"] == [card]


def test_ace_is_found_in_a_hand_without_the_ace_of_clubs(gm):
    start(gm, "add Ann hand=AS,5H; add Bob").type("ace")
    gm.check("Ann card=AS")
    assert not gm.refusal and [each.sheet.turn for each in gm.session.scene] == ["set", "none"]


def test_the_same_keys_one_by_one_are_two_cards(gm, monkeypatch):
    clock = iter(range(0, 1000, 2))
    monkeypatch.setattr("ui.panels.sporebound.rank_words.monotonic", lambda: next(clock))
    start(gm, "add Bob; add Rot").type("ace")
    assert [(each.sheet.card, each.sheet.turn) for each in gm.session.scene] == [("AC", "set"), (None, "set")]


def test_the_board_marks_the_hidden(gm):
    start(gm, "add Bob hidden; add Rot")
    assert "Hidden from the players" in gm.panel.board.spoken


def test_a_turn_that_comes_back_is_played_from_its_notice(gm):
    start(gm, f"{CAST}; round Rot=3 Ann=5S Bob=7; attack Rot Ann; pass Bob").line("amend back=1 strike")
    gm.click(gm.button("Play it"))
    assert gm.button("Defend", gm.panel).reason is None
    gm.key("Enter")
    gm.check("Rot hp=5")
    assert not gm.window.context.notices.messages()


def test_a_refused_target_is_the_one_that_is_marked_for_overrule(gm):
    start(gm, f"{CAST}; add Husk team=Blight; round Ann=5S Bob=7 Rot=9 Husk=9")
    gm.click(gm.panel.board, gm.panel.board.tiles[gm.session.scene.ids()[1]].center())
    gm.key("A")
    gm.click_row("Husk")
    assert "must wait" in gm.refusal and [gm.session.scene.name(who) for who in gm.panel.targets] == ["Husk"]


def test_an_owed_turn_is_offered_on_reopening_with_those_who_were_up_then_and_is_missed_at_the_rounds_end(gm):
    script = "round Rot=3 Ann=5S Bob=7; set Rot hp=6; attack Rot Ann; attack Bob Rot; amend back=1 strike"
    start(gm, f"{CAST}; {script}")
    assert "Ann gets a turn back" in gm.window.context.notices.messages()[0]
    gm.key("Ctrl+Return")
    assert "Ann had a turn back" in gm.window.context.notices.banner("slip").message()
    gm.click(gm.button("Take it back"))
    gm.click(gm.button("Play that turn"))
    gm.key("A")
    assert [each.label for each in gm.panel.prompt.options] == ["Rot"]
    gm.key("Enter")
    assert gm.session.fight.history.to_undo.title == "Ann attacks Rot"


def test_a_step_that_an_amendment_leaves_with_nobody_to_wait_for_is_resolved_by_enter(gm):
    script = "add Husk team=Blight; round Rot=3 Ann=5S Bob=5 Husk=9; attack Rot Husk; attack Ann Rot; amend target=Bob"
    start(gm, f"{CAST}; {script}")
    assert gm.button("Resolve it", gm.panel)
    gm.key("Enter")
    gm.check("Rot hp=5")
    assert "by itself" in gm.session.attempt("resolve-step").message


def test_a_turn_that_came_back_has_its_own_preview_and_its_choice_closes_with_the_ruling(gm):
    start(gm, f"{CAST}; add Husk team=Blight; round Rot=3 Ann=5S Husk=7; attack Rot Ann; attack Husk Bob")
    gm.line("amend back=1 strike")
    gm.click(gm.button("Play it"))
    gm.key("A", "Right")
    (odds := gm.workspace.exchange.odds).refresh()
    assert "Husk HP 10 → 5, Flinches" in odds.notes[0].text()
    gm.key("Enter", "Ctrl+R")
    gm.check("Husk hp=5")
    assert gm.panel.prompt is None and gm.panel.turn.who != gm.session.scene.ids()[0]
    gm.click(gm.button("Strike it out"))
    gm.key("Ctrl+Z")
    assert gm.button("Strike it out")


def test_an_owed_turn_is_marked_on_the_board_and_its_notice_outlasts_a_question(gm):
    script = "set Bob anchors=1; round Rot=3 Ann=5S Bob=7; attack Rot Ann; pass Bob; amend back=1 strike"
    notices = start(gm, f"{CAST}; {script}").window.context.notices
    board, ann = gm.panel.board, gm.session.scene.ids()[0]
    assert [band.mark for band in board.bands] == ["done", "BACK", "done"]
    assert "gets a turn back" in board.summary(ann) and list(gm.panel.marks()) == [ann]
    gm.line("damage Bob 99")
    assert gm.session.fight.pending and not notices.banner("regained-turn")
    gm.key("N")
    assert not gm.session.fight.pending and notices.banner("regained-turn")
    gm.line("pass Ann")
    assert "BACK" not in [band.mark for band in board.bands] and "back" not in board.summary(ann)


def test_a_card_that_would_change_the_order_gets_a_notice(gm):
    notices = start(gm, f"{CAST}; round Rot=3 Ann=5S Bob=7; attack Rot Bob").window.context.notices
    gm.line("amend cards=4")
    assert not notices.banner("slip")
    gm.line("amend cards=6")
    assert "would change the order with Ann" in notices.banner("slip").message()


def test_the_board_shows_the_wound_about_which_the_question_is(gm):
    start(gm, f"{CAST}; set Bob hp=2 anchors=1; round Rot=3 Ann=5S Bob=7").line("attack Rot Bob")
    assert gm.session.fight.pending and "0/10 HP" in gm.panel.board.summary(gm.session.scene.ids()[1])


@pytest.mark.parametrize("line", ["set Rot status=escaped", "set Rot hidden"])
def test_a_win_that_is_none_is_told_however_the_last_foe_in_sight_goes(gm, line):
    start(gm, f"{CAST}; add Queen team=Blight hidden; add Husk team=Blight; damage Husk 99").line(line)
    assert "Players are shown that the fight is won" in gm.window.context.notices.banner("false-win").message()


def test_an_action_that_was_struck_out_for_a_flinch_is_offered_back(gm):
    start(gm, f"{CAST}; round Rot=3 Ann=5S Bob=7; attack Rot Bob; attack Ann Rot")
    gm.line("amend back=1 target=Ann force")
    gm.click(gm.button("Strike it out"))
    gm.check("Rot hp=10")
    gm.line("amend back=1 target=Bob force")
    gm.click(gm.button("Bring it back"))
    gm.check("Rot hp=5")


def test_players_see_a_turn_that_has_come_back_as_still_to_come(gm):
    def order():
        stage = player_view(gm.session.fight, gm.session.out_of_turn).stage
        return [(band.portraits[0].name, band.mark, band.portraits[0].done) for band in stage.bands]

    script = "add Cy team=Colony; round Rot=3 Ann=5S Bob=7 Cy=9; attack Rot Ann; pass Bob; amend back=1 strike"
    start(gm, f"{CAST}; {script}")
    assert order() == [("Rot", "done", True), ("Ann", "next", False), ("Bob", "done", True), ("Cy", "now", False)]
    assert not gm.roster.roster.row(gm.roster.roster.node(gm.index("Ann"))).acted
    gm.click(gm.button("Play it"))
    assert [mark for _, mark, _ in order()] == ["done", "now", "done", "next"]
    gm.line("pass Ann")
    assert order()[1:] == [("Ann", "done", True), ("Bob", "done", True), ("Cy", "now", False)]


def test_a_foe_keeps_its_digit_when_another_falls_and_a_hidden_one_is_marked(gm):
    foes = "add Husk team=Blight count=2; add Queen team=Blight; add Lurker team=Blight hidden"
    start(gm, f'add Ann team=Colony; {foes}; damage "Husk 1" 99; card Ann 2H; card Queen 9; card Lurker 9')
    gm.line('card "Husk 2" 9')
    gm.line("reveal")
    gm.key("Escape", "A")
    offered = [(each.label, each.key) for each in gm.panel.prompt.options]
    assert offered == [("Husk 2", "2"), ("Queen", "3"), ("Lurker (hidden)", "4")]
    gm.key("1")
    assert "has the key 1" in gm.refusal


def test_enter_does_not_strike_back_at_a_hidden_attacker(gm):
    cast = "add Ann team=Colony hp=30; add Imp team=Blight hidden; add Rot team=Blight"
    start(gm, f"{cast}; round Imp=2; attack Imp Ann; end-round force; round Ann=5").key("Enter")
    assert gm.session.scene.name(gm.session.scene.sheet(1).last_target) == "Rot"


def test_one_undo_takes_back_a_card_with_its_suit_and_returns_to_its_owner(gm):
    start(gm, f"{CAST}; card Ann 5S").type("6c")
    assert [line.text for step in gm.session.fight.history.past[-2:] for line in step.log] == [
        "Ann sets 5♠",
        "Bob sets 6♣",
    ]
    gm.key("Ctrl+Z")
    gm.type("2h")
    gm.check("Bob card=2H")
    gm.check("Rot card=none")


def test_enter_never_has_a_hero_attack_a_foe_whom_nobody_has_seen(gm):
    start(gm, f"{CAST}; set Rot hidden; round Ann=5S Bob=7 Rot=9")
    before = gm.session.fight
    assert gm.panel.turn.who == 1
    gm.key("Enter")
    assert gm.session.fight is before
    gm.type("a")
    assert [each.label for each in gm.panel.prompt.options] == ["Rot (hidden)"]


TWO_BANDS = (
    "add Rot team=Blight count=3; add Lurker team=Ambush count=2; team Us players; add Ann team=Us; add Bob team=Us"
)


def test_a_hero_has_one_key_whichever_of_the_gms_teams_attacks():
    scene = sporebound.play(TWO_BANDS).fight.scene()
    for foe in (1, 4):
        prompt = prompts.attack(scene, foe)
        assert [(each.label, each.key) for each in prompt.options[:2]] == [("Ann", "1"), ("Bob", "2")]
        assert len({each.key for each in prompt.options}) == len(prompt.options) > 2
        assert prompt.chosen == [6]


def test_the_gms_teams_are_offered_each_other_to_defend():
    scene = sporebound.play(TWO_BANDS).fight.scene()
    offered = [each.label for each in prompts.defend(scene, 4).options]
    assert offered == ["Lurker 1", "Lurker 2", "Rot 1", "Rot 2", "Rot 3"]


@pytest.mark.parametrize(("typed", "hit"), [("stalker 1", "Stalker 1"), ("rat 2", "Rat 2"), ("rot q", "Rot Queen")])
def test_a_targets_name_can_be_typed_with_its_number_or_second_word(gm, typed, hit):
    foes = 'add Rat count=2 team=B; add Stalker count=2 team=C; add "Rot Queen" team=B'
    start(gm, f"team Us players; add Bo team=Us; {foes}; round Bo=5").type(f"a{typed}")
    gm.key("Enter")
    assert [each.name for each in gm.session.scene if each.sheet.hp < 10] == [hit]


def test_a_typed_name_with_a_number_that_nobody_has_hits_nobody(gm):
    start(gm, "team Us players; add Bo team=Us; add Rat count=3 team=B; add Imp count=2 team=B; round Bo=5")
    gm.type("aimp 3")
    gm.key("Enter")
    assert "Nobody here is called" in gm.refusal and all(each.sheet.hp == 10 for each in gm.session.scene)


NAMESAKES = (
    "team Us players; add Cora team=Us germs=Spit:H:attack,Mend:H:heal; add Dex team=Us; add Ant team=B; "
    "add Rat count=2 team=B; add Bram team=B zone=Yard; round Cora=5H Dex=7"
)


@pytest.mark.parametrize(
    ("keys", "hurt"),
    [
        ("aant", ["Ant"]),
        ("gspit\nrat 2", ["Rat 2"]),
        ("gspit\nrat 1,ant", ["Ant", "Rat 1"]),
        ("gspit\nratx\b 2", ["Rat 2"]),
        ("gspit\nzed", []),
        ("ar2", ["Rat 2"]),
        ("arat 3\n\b2", ["Rat 2"]),
        ("afrat 2", []),
        ("gspit\nrat 2, 1", ["Rat 1", "Rat 2"]),
    ],
)
def test_names_are_typed_at_every_choice_and_play_no_further_turn(gm, keys, hurt):
    start(gm, NAMESAKES)
    for key in f"{keys}\n":
        gm.key({"\n": "Enter", "\b": "Backspace"}[key]) if key in "\n\b" else gm.type(key)
    assert [each.name for each in gm.session.scene if each.sheet.hp < 10] == hurt
    assert gm.session.scene.sheet(2).turn == "due"


def test_a_name_that_starts_with_the_actions_key_is_not_taken_for_a_confirmation(gm):
    start(gm, NAMESAKES).type("ddex")
    assert gm.panel.heading.label.text() == "Typed: Dex"
    gm.key("Enter")
    gm.check("Dex defense=5")


def test_someone_out_of_reach_can_be_named_and_the_rule_is_told(gm):
    start(gm, NAMESAKES).type("abram")
    gm.key("Enter")
    assert "Bram" in gm.refusal and "Zone" in gm.refusal


def test_a_name_in_the_command_bar_does_not_undo_a_step_that_names_them(gm):
    start(gm, f'{NAMESAKES}; attack Cora "Rat 2"').line("rat 2")
    gm.check('"Rat 2" hp=5')


def test_a_hazard_leaves_the_zones_buttons_where_they_are(gm):
    start(gm, "add Ann zone=Crypt; add Bob zone=Yard").line("hazard 2 zone=Yard")
    assert list(gm.panel.zones.boxes) == ["Crypt", "Yard"]


def test_the_suit_of_a_discard_is_not_the_start_of_a_name(gm):
    cast = "team Us players; add Greta team=Us max_hp=30 hp=20 hand=5H,7D,7S germs=Balm:C:heal; add Dex team=Us"
    start(gm, f"{cast}; add Rot team=B; round Greta=5H").type("g7d")
    gm.key("Enter")
    assert gm.session.scene.sheet(1).left == ("7S",) and gm.session.scene.sheet(1).hp > 20


def test_the_heroes_keep_their_keys_when_none_is_in_reach():
    cast = "team Us players; add Ann team=Us zone=Hall; add Dex team=Us zone=Hall; add Drone count=2 team=B zone=Nest"
    options = prompts.attack(sporebound.play(cast).fight.scene(), 3).options
    assert {each.label: each.key for each in options} == {"Ann": "1", "Dex": "2", "Drone 2": "3"}


def test_a_suit_s_letter_does_not_return_to_a_discard_that_was_left_by_a_click(gm):
    cast = "team Us players; add Greta team=Us hand=5H,7D,7S germs=Balm:C:heal; add Spore team=B; add Rot team=B"
    start(gm, f"{cast}; round Greta=5H").type("g7")
    gm.click(gm.button("Back", gm.panel))
    gm.click(gm.button("Attack", gm.panel.buttons))
    gm.type("s")
    gm.key("Enter")
    gm.check("Spore hp=5")


def test_a_screen_reader_is_told_of_a_typed_name_that_has_no_button(gm):
    start(gm, NAMESAKES).type("abram")
    assert "Marked: Bram" in gm.panel.up_next()


@pytest.mark.parametrize(("name", "rows"), [("Rat", 2), ("Sporeling", 3)])
def test_long_names_take_a_third_row_of_buttons(gm, name, rows):
    start(gm, f"add Ann team=A; add {name} count=8 team=B; round Ann=5").window.resize(1280, 720)
    gm.settle()
    gm.type("a")
    assert len({gm.button(f"{name} {n}", gm.panel.buttons).y() for n in range(1, 9)}) == rows


HEROES = "team Colony players; " + "; ".join(f"add {name} team=Colony" for name in ("Marl", "Greta", '"Old Tom"'))
GOONS_FIRST = f'{HEROES}; add Goon count=3 team=Foes; card "Goon 1" 2; card "Goon 2" 3; card "Goon 3" 4; '
GOONS_FIRST += "round Marl=8 Greta=9 Tom=10"


def test_escape_rubs_out_a_mistyped_name_and_leaves_the_question_open(gm):
    start(gm, GOONS_FIRST).type("agrtea")
    gm.key("Return", "Escape")
    assert gm.refusal is None
    gm.type("greta")
    gm.key("Return")
    assert gm.session.fight.history.to_undo.title == "Goon 1 attacks Greta"


def test_a_second_enter_after_a_typed_name_plays_no_turn(gm, monkeypatch):
    monkeypatch.setattr("ui.panels.sporebound.panel.monotonic", lambda: 0)
    start(gm, GOONS_FIRST).type("agreta")
    gm.key("Return", "Return")
    assert gm.session.fight.history.to_undo.title == "Goon 1 attacks Greta"


def test_a_typed_name_corrects_the_target_in_the_menu(gm):
    start(gm, f'{GOONS_FIRST}; attack "Goon 1" Marl').type("f")
    assert gm.button("Target, more")
    gm.type("m")

    def press(keys):
        for key in keys:
            QTest.keyClick(QApplication.activePopupWidget(), key)
            gm.settle()

    enter = Qt.Key.Key_Return
    press([*"instead", enter, *"tmo", enter])
    assert gm.session.fight.history.to_undo.amends == 0
    press([*"old tom", enter])
    assert gm.session.fight.history.to_undo.title == "Amend: Goon 1 attacks Old Tom"


def test_an_alias_is_typed_like_a_name(gm):
    start(gm, f'{GOONS_FIRST}; set Greta alias="Bee Keeper"').type("abee keeper")
    gm.key("Return")
    assert gm.session.fight.history.to_undo.title == "Goon 1 attacks Greta"


def test_a_zone_counts_its_fallen(gm):
    start(gm, f"{CAST}; zone Barn Ann; damage Ann 99")
    assert gm.button("Barn").text() == "Barn · 0, 1 down"


@pytest.mark.parametrize(("card", "key", "step"), [("9s", "p", "pass"), ("9h", "e", "escape")])
def test_the_last_cards_suit_does_not_swallow_the_first_action(gm, card, key, step):
    start(gm, "add Ann team=Colony; add Rot team=Blight; card Ann 2").type(card)
    gm.click(gm.button("Reveal", gm.panel))
    gm.type(key)
    assert gm.session.fight.history.to_undo.recipe.verb == step


def test_a_corrected_cards_suit_does_not_swallow_a_later_key(gm, monkeypatch):
    now = [100.0]
    monkeypatch.setattr("ui.panels.sporebound.suit_typing.monotonic", lambda: now[0])
    start(gm, "add Ann team=Colony; add Rot team=Blight; round Ann=2 Rot=9").type("c3s")
    now[0] += 5
    gm.type("p")
    assert gm.session.fight.history.to_undo.recipe.verb == "pass"


FALLEN_FOE = f"{CAST}; add Hound team=Blight; set Hound hp=0 status=incapacitated; round Ann=5S Bob=7 Rot=9"


@pytest.mark.parametrize(
    ("keys", "text", "test"),
    [
        *((each, each, False) for each in ("force the gate", "torches it", "open up", "cut the rope", "I kick it")),
        ("0take the key", "take the key", True),
    ],
)
def test_an_interaction_can_be_described_while_someone_could_be_carried(gm, keys, text, test):
    start(gm, FALLEN_FOE).type("i")
    assert gm.panel.prompt
    gm.key("Down")
    gm.type(keys)
    command = gm.panel.pages.form.command()
    assert (command.text, command.test, command.carry) == (text, test, None)


def test_carrying_a_foe_is_offered_but_not_suggested(gm):
    start(gm, FALLEN_FOE).key("I", "Return")
    assert gm.panel.pages.form.command().carry is None


def test_enter_declares_from_the_list_of_whom_to_pick_up(gm):
    start(gm, FALLEN_FOE).type("ilift")
    gm.key("Tab", "Tab", "H", "Return")
    gm.check("Hound carried_by=Ann")


def test_a_late_d_deals_although_suits_have_been_typed(gm, monkeypatch):
    now = [100.0]
    monkeypatch.setattr("ui.panels.sporebound.suit_typing.monotonic", lambda: now[0])
    start(gm, f"{CAST}; set Bob hand=2S").type("5s2")
    now[0] += 5
    gm.type("d")
    assert [each.sheet.turn for each in gm.session.scene] == ["set"] * 3


def test_enter_after_a_correction_does_not_end_the_round(gm):
    start(gm, f"{REVEALED}; attack Ann Rot; pass Bob").click_row("Rot")
    gm.type("cjc")
    gm.key("Enter")
    gm.check("Rot card=JC")
    assert gm.session.scene.table.round == 1
    gm.key("Enter")
    assert gm.session.scene.table.round == 2


def test_a_corrected_card_is_one_step_with_its_suit(gm):
    start(gm, f"{CAST}; round Ann=9H Bob=5D Rot=9")
    before = gm.session.fight.history.done
    gm.type("c3d")
    gm.check("Bob card=3D")
    assert gm.session.fight.history.done == before + 1


def test_the_sheet_strikes_out_the_spent_cards_of_a_hand(gm):
    start(gm, f"{CAST}; set Ann hand=5S,5S,9H; round Ann=5S Bob=7 Rot=9").click_row("Ann")
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    gm.line("pass Ann")
    assert [each.is_spent for each in sheet.editors["hand"].hand.widgets] == [False, True, False]


def test_one_esc_takes_back_a_germ_that_has_led_to_a_question(gm):
    cast = 'team Us players; add Ann team=Us hp=2 anchors=1; add Rot team=Them germs="Spines (Hearts, attack)"'
    gm.open(sporebound.play(f"{cast}; round Rot=5H Ann=9").fight).key("G", "Enter")
    assert "Emergency" in gm.session.fight.pending.question.prompt
    gm.key("Esc")
    assert gm.session.fight.pending is None


def test_players_are_not_shown_the_cards_while_one_of_them_has_yet_to_choose(gm):
    start(gm, f"{CAST}; card Bob 7; card Rot 9").key("F5", "Ctrl+Return")
    assert gm.refusal.startswith("No card is set for Ann yet") and not gm.session.scene.table.revealed
    gm.key("Ctrl+R")
    assert gm.session.scene.table.revealed


@pytest.mark.parametrize(("cards", "keys"), [("card Bob 7", ["F5", "F6"]), ("card Ann 5; card Bob 7", ["F5"])])
def test_the_reveal_waits_neither_behind_the_curtain_nor_for_a_foe(gm, cards, keys):
    start(gm, f"{CAST}; {cards}").key(*keys, "Ctrl+Return")
    assert gm.session.scene.table.revealed


@pytest.mark.parametrize(("wounds", "healed"), [("", "Ann"), ("damage Ann 2; damage Bob 5", "Bob")])
def test_a_healing_germ_suggests_whoever_is_worst_off(wounds, healed):
    scene = sporebound.play(f"{CAST}; set Ann germs=Sap:S:heal; {wounds}; round Ann=5S").fight.scene()
    assert list(map(scene.name, prompts.germ(scene, scene.ids()[0]).chosen)) == [healed]


@pytest.mark.parametrize(
    "later", ["zone Grove Ann", "hazard 2 zone=Grove", "rename-zone Bridge Span", "rename-zone Gate Door"]
)
def test_the_zones_stand_in_the_order_of_their_naming_also_after_a_restart_of_the_app(gm, later):
    gm.start("sporebound", "add Ann zone=Gate\nadd Bo zone=Gate\nset Bo zone=Bridge\nadd Cy zone=Grove").line(later)
    expected = ["Door" if "Door" in later else "Gate", "Span" if "Span" in later else "Bridge", "Grove"]
    assert list(gm.panel.zones.boxes) == expected
    fight = gm.session.fight
    gm.quit()
    assert list(gm.open(fight).panel.zones.boxes) == expected


def test_a_refused_suit_leaves_no_card_to_redo(gm):
    gm.start("sporebound", "team Crew players\nadd Ann team=Crew hand=9D,2S\nadd Bo")
    gm.key("9", "H")
    assert gm.refusal
    assert (gm.session.scene.sheet(1).card, gm.session.fight.history.to_redo) == (None, None)


def test_a_secret_zone_is_not_told_of_again_when_someone_leaves_it(gm):
    gm.start("sporebound", 'add Voss alias=Monk\nadd Ann zone=Yard\nset Voss zone="Voss\'s loft"\nreveal').line(
        "zone Yard Voss"
    )
    assert [line.text for line in gm.session.fight.history.to_undo.log] == ["The Storyteller puts Voss in Yard"]
