"""The list of the round, the cards' chips, and the budgets of play. A typed number counts as one gesture."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from tests.playing import who
from tests.ui.panels.menus import choose
from tests.ui.panels.qags.test_qags_panel import DUEL, FIVE_AND_EIGHT, LAST_ROUND, PAIRS, all_fought, cards, enter
from tracker.games.qags.round_list import DOING
from ui.panels.qags.cards import HEIGHT, SideCard
from ui.projector.projector import Projector

CTRL = Qt.KeyboardModifier.ControlModifier


def lines(gm):
    return [line.accessibleName() for line in gm.panel.round.lines if line.isVisible()]


def drop_on(gm, name, target):
    return gm.panel.drop_on_opponent([who(gm.session.engine, name)], [who(gm.session.engine, target)])


@pytest.mark.parametrize("all_drags_first", [False, True])
def test_eight_new_pairs_take_at_most_25(gm, all_drags_first):
    gm.start("qags", FIVE_AND_EIGHT)
    for hero, thug in PAIRS:
        gm.drag_to_row([hero], thug)
        if not all_drags_first:
            enter(gm, "9")
    enter(gm, *["9"] * 8 * all_drags_first)
    gm.key("Ctrl+Return")
    assert gm.gestures == 25
    gm.gestures = 0
    enter(gm, *["9"] * 8)
    assert all_fought(gm) == sorted(PAIRS)
    gm.key("Ctrl+Return")
    gm.check("table round=3")
    assert gm.gestures == 17


def test_eight_new_pairs_take_at_most_25_by_clicking_too(gm):
    """Whoever's turn it is stands on a card already: first the players, and then the foes who are left."""
    gm.start("qags", FIVE_AND_EIGHT)
    for place, (hero, thug) in enumerate(PAIRS):
        assert cards(gm) == ((hero, "Nobody yet") if place < 5 else ("Nobody yet", thug))
        gm.click_row(thug if place < 5 else hero)
        enter(gm, "9")
    assert all_fought(gm) == sorted(PAIRS) and gm.panel.round_over.card.isVisible()
    gm.key("Ctrl+Return")
    assert gm.gestures == 25


@pytest.mark.parametrize(
    ("gestures", "title"),
    [
        (["Thug 2"], "Ann fights Thug 2"),
        (["Ann", "Thug 2"], "Ann fights Thug 2"),
        (["Thug 1", "Thug 2"], "Ann fights Thug 2"),
        (["Bo", "Thug 2"], "Bo fights Thug 2"),
        (["Thug 2", "Bo"], "Thug 2 fights Bo"),
        (["N", "Thug 2"], "Bo fights Thug 2"),
        (["N", "Esc", "Thug 2"], "Ann fights Thug 2"),
        (["S", "Thug 2"], "Ann shoots Thug 2"),
        (["Thug 2", "S"], "Ann shoots Thug 2"),
        (["Thug 2", "S", "Bo"], "Thug 2 shoots Bo"),
        (["S", "Thug 2", "Ann"], "Thug 2 shoots Ann"),
        (["Thug 2", "A", "Bo"], "Thug 2 attacks Bo"),
    ],
)
def test_whoever_is_offered_gives_way_to_any_two_clicks(gm, gestures, title):
    gm.start("qags", FIVE_AND_EIGHT)
    for each in gestures:
        gm.key(each) if each in ("N", "S", "A", "Esc") else gm.click_row(each)
    draft, name = gm.panel.draft, gm.session.scene.name
    assert " ".join((name(draft.actor), DOING[draft.kind], *map(name, draft.targets))) == title


@pytest.mark.parametrize(("keys", "fights"), [(["Enter"], 0), (["9", "Enter"], 1), (["R"], 1), (["T"], 3)])
def test_a_gang_on_the_cards_is_rolled_at_once_when_there_is_a_die(gm, keys, fights):
    gm.start("qags", DUEL)
    gm.click_row("Ann")
    gm.click_row("Thug")
    gm.key(*keys)
    gm.check('"Thug 3" paired_with=Ann')
    assert len(all_fought(gm)) == fights


def test_a_gang_of_more_than_four_is_warned_of(gm):
    gm.start("qags", FIVE_AND_EIGHT + "set Bo huge")
    gm.click_row("Thug")
    assert gm.panel.board.right.error.text() == "Only 4 can fight Ann in a round."
    thugs = gm.session.selection
    labels = [gm.panel.drop_on_opponent(thugs, [who(gm.session.engine, name)]).label for name in ("Ann", "Bo")]
    assert ["Only 4" in label for label in labels] == [True, False]


def test_letters_stay_play_keys_in_an_empty_die_box(gm):
    gm.start("qags", DUEL + "pair Ann Bob")
    gm.key("Enter")
    die = gm.panel.board.left.die
    assert die.hasFocus() and not die.property("invalid")
    gm.key("S")
    assert (gm.panel.draft.kind, die.text()) == ("shoot", "")


def test_a_hazard_strikes_those_who_are_selected_and_not_their_opponents(gm):
    gm.start("qags", FIVE_AND_EIGHT + 'pair Bo "Thug 1"')
    gm.click_row("Bo")
    gm.key("U")
    assert list(map(gm.session.scene.name, gm.panel.involved())) == ["Bo"]
    gm.key("Esc", "5")
    gm.click_row("Bo")
    gm.click_row("Dee", modifier=CTRL)
    gm.key("Ctrl+2", "U")
    assert list(map(gm.session.scene.name, gm.panel.involved())) == ["Bo", "Dee"]


def test_the_list_says_whom_a_player_has_slain(gm):
    gm.start("qags", DUEL + "set Bob hp=1\nmelee Ann Bob rolls=9,20")
    assert lines(gm)[0].startswith("Ann fought Bob, dealt")


def test_a_removal_while_the_right_card_is_out_of_sight_trips_nothing(gm):
    gm.start("qags", DUEL + "pair Ann Bob")
    gm.key("A")
    gm.session.do("remove Bob")
    assert cards(gm)[0] == "Ann" and not gm.panel.board.right.people


def test_the_player_screen_follows_the_pair_on_the_cards_but_not_the_hidden(gm):
    pairs = 'pair Ann "Thug 1"\npair Bo "Thug 2"\npair Cyrus "Thug 3"\nset "Thug 3" hidden'
    gm.start("qags", FIVE_AND_EIGHT + pairs)
    seen = []
    for key in ("N", "N", "Esc"):
        gm.key(key)
        seen.append(gm.window.findChild(Projector).show.view.stage.banner)
    assert seen == ["Next: Bo fights Thug 2", "Next: Ann fights Thug 1", "Next: Ann fights Thug 1"]


@pytest.mark.parametrize(("acted", "clicked"), [("Bob", "Thug 1"), ("Ann", "Ann")])
def test_a_die_that_is_typed_before_the_click_is_the_players(gm, acted, clicked):
    gm.start("qags", DUEL + f"acted {acted}")
    gm.type("13")
    gm.click_row(clicked)
    assert [die.text() for die in gm.panel.board.dice] == ["13", ""]


def test_three_gang_up_on_one_in_five_gestures(gm):
    gm.start("qags", FIVE_AND_EIGHT)
    gm.click_row("Thug 1")
    gm.click_row("Thug 3", modifier=CTRL)
    gm.click_row("Thug 4", modifier=CTRL)
    assert cards(gm) == ("Ann", "Gang of 3")
    gm.click_row("Bo")
    assert gm.panel.buttons.all.text() == "Roll all 3"
    gm.key("T")
    assert all_fought(gm) == [("Bo", "Thug 1"), ("Bo", "Thug 3"), ("Bo", "Thug 4")]
    assert gm.gestures == 5


def test_rolling_a_whole_gang_stops_at_a_question_and_leaves_other_pairs_alone(gm):
    gm.start("qags", FIVE_AND_EIGHT + 'set Ann hp=1 melee=0\npair "Thug 1","Thug 2" Ann\npair "Thug 3" Bo')
    gm.click(gm.panel.board.right.die)
    gm.type("9")
    gm.click(gm.panel.buttons.all)
    assert "death" in gm.session.fight.pending.question.prompt
    enter(gm, "3")
    assert all_fought(gm) == [("Ann", "Thug 1")] and cards(gm) == ("Bo", "Thug 3")


def test_the_list_goes_round_the_table_and_the_roster_says_who_fights_whom(gm):
    gm.start("qags", FIVE_AND_EIGHT + LAST_ROUND + "team Gang dice=typed")
    enter(gm, "12", "7", "3", "5")
    assert lines(gm)[:3] == [
        "Ann fights Thug 1, 6, dealt 5, took 2",
        "Bo fights Thug 2, 7, now",
        "Cyrus fights Thug 3, 8, next",
    ]
    assert gm.panel.marks()[who(gm.session.engine, "Thug 6")].text == "fights Ann"
    assert gm.panel.tolls.idle.text() == "Yet to act: Bo, Cyrus, Dee, Eli, Thug 2, 3, 4, 5 and 2 more"


@pytest.mark.parametrize("kind", ["melee", "shoot"])
def test_the_heros_card_stays_on_the_left_and_each_die_and_modifier_goes_to_its_owner(gm, kind):
    gm.start("qags", DUEL + f"team Gang dice=typed\npair Bob Ann {kind}")
    assert cards(gm) == ("Ann", "Bob")
    gm.key("D")
    enter(gm, "-1")
    assert (gm.panel.proposal().mod, gm.panel.proposal().target_mod) == (0, -1)
    enter(gm, "2", "9")
    gm.check("Ann hp=23")


@pytest.mark.parametrize("in_list", [False, True])
def test_clicking_a_paired_hero_loads_her_fight_and_keeps_the_typed_die(gm, in_list):
    gm.start("qags", FIVE_AND_EIGHT + 'pair "Thug 1" Ann\npair "Thug 2" Bo\npair Cyrus "Thug 3"\nset Bo melee_weapon=1')
    gm.type("13")
    for place, pair in ((0, ("Ann", "Thug 1")), (2, ("Cyrus", "Thug 3")), (1, ("Bo", "Thug 2"))):
        gm.click(gm.panel.round.lines[place]) if in_list else gm.click_row(pair[0])
        assert (cards(gm), gm.panel.board.left.die.text()) == (pair, "13")
    gm.key("Enter")
    assert all_fought(gm) == [("Bo", "Thug 2")]
    assert gm.session.scene.sheet(who(gm.session.engine, "Thug 2")).hp < 60


def test_a_second_click_gives_a_hero_who_was_the_target_another_opponent(gm):
    gm.start("qags", DUEL + "pair Bob Ann shoot")
    gm.click_row("Ann")
    gm.click_row("Thug 2")
    assert gm.panel.proposal().title(gm.session.scene) == "Ann fights Thug 2"


def test_a_drop_says_what_it_will_do_and_a_foe_leaves_their_last_opponent(gm):
    gm.start("qags", FIVE_AND_EIGHT + 'pair "Thug 1" Ann\npair "Thug 2" Ann shoot\nkill "Thug 8"')
    labels = [drop_on(gm, *pair).label for pair in (("Thug 1", "Bo"), ("Thug 2", "Bo"), ("Bo", "Thug 8"))]
    assert labels == ["Thug 1 attacks Bo", "Thug 2 shoots Bo", "Thug 8 is dead."]
    assert drop_on(gm, "Thug 8", "Bo").run is None
    gm.drag(["Thug 1"], gm.panel.round.lines[1])
    gm.check('"Thug 1" paired_with=Bo team=Gang')
    assert cards(gm) == ("Bo", "Thug 1")


def test_the_likely_word_is_offered_until_it_is_taken(gm):
    gm.start("qags", DUEL + "pair Bob Ann")
    card = gm.panel.board.left
    assert card.offer.text() == "Use Ninja 14+2" and not gm.panel.board.right.offer.isVisible()
    gm.click(card.offer)
    gm.check("Ann melee=Ninja+Swords")
    assert card.number.text() == "16" and not card.offer.isVisible()


def test_the_chips_and_the_notes_change_what_they_show(gm):
    gm.start("qags", DUEL + "set Ann yum_yums=2\nset Bob hidden notes=Flees\ncondition Ann Prone\npair Bob Ann")
    left, right = gm.panel.board.left, gm.panel.board.right
    gm.type("7")
    for card, chip, entry in (
        (left, "2 Yum Yums", "Spend one"),
        (right, "Hidden", "Show"),
        (right, "Add a condition or a note", "Prone"),
        (left, "Prone", "End Prone"),
    ):
        gm.click(gm.button(chip, card))
        choose(gm, entry)
    gm.check("Ann yum_yums=1 conditions=")
    assert right.chips.texts() == ["Prone", "Condition"]
    gm.click(right.note)
    enter(gm, "<b>Stays</b>")
    assert right.note.words == "Note: <b>Stays</b>" and QApplication.activePopupWidget() is None
    assert (cards(gm), left.die.text()) == (("Ann", "Bob"), "7")


def test_what_a_chips_box_refuses_stays_with_its_reason(gm):
    gm.start("qags", DUEL + "set Ann armor=2\npair Bob Ann")
    gm.click(gm.button("Armor 2", gm.panel))
    enter(gm, "lots")
    box = QApplication.focusWidget()
    assert box.text() == "lots" and box.property("invalid") and QApplication.activePopupWidget()
    gm.key("Ctrl+A")
    enter(gm, "3")
    gm.check("Ann armor=3")


def test_chips_that_do_not_fit_fold_into_one_that_offers_them_all(gm):
    gm.start("qags", DUEL + "".join(f"condition Ann Trouble{n}\n" for n in range(9)) + "pair Bob Ann")
    row = gm.panel.board.left.chips
    assert all(row.rect().contains(each.geometry()) for each in row.buttons if each.isVisible())
    gm.click(row.buttons[len(row.texts()) - 1])
    choose(gm, "Trouble8", "End")
    assert len(gm.session.scene[who(gm.session.engine, "Ann")].conditions) == 8


def test_armor_counts_against_the_cruel_forces_while_its_box_is_ticked(gm):
    gm.start("qags", DUEL + "set Bob armor=3\nteam Gang dice=typed")
    gm.key("U")
    gm.click_row("Bob")
    for armored in (True, False, True):
        gm.click(gm.panel.board.options.armored, QPoint(8, 14))
        assert gm.panel.proposal().armored is armored
    gm.key("Ctrl+2")
    enter(gm, "15", "4")
    gm.check("Bob hp=22")


def test_a_plain_roll_is_the_heros_and_takes_a_word_and_a_difficulty(gm):
    gm.start("qags", DUEL + "pair Bob Ann")
    gm.key("K", "W")
    enter(gm, "Ninja", "b6", "5")
    assert gm.session.fight.history.to_undo.log[0].text == "Ann fails at Ninja"
    assert cards(gm) == ("Ann", "Bob")


def test_the_card_asks_for_an_unknown_weapons_bonus(gm):
    gm.start("qags", DUEL + "pair Bob Ann")
    gm.key("E")
    enter(gm, "katana", "+3")
    assert gm.panel.board.left.weapon.placeholderText() == "Katana +3" and not gm.panel.board.left.error.isVisible()
    assert gm.panel.proposal().target_weapon.bonus == 3


def test_a_step_for_several_who_are_selected_leaves_no_gang_behind(gm):
    gm.start("qags", DUEL)
    gm.click_row("Thug")
    gm.session.do('damage "Thug 1","Thug 2" 1')
    gm.click_row("Ann")
    gm.check('"Thug 1" paired_with=')


@pytest.mark.parametrize("keys", [["F"], ["F", "F"]])
def test_while_nobody_burns_fire_means_standing_in_one(gm, keys):
    gm.start("qags", DUEL).key(*keys)
    assert gm.panel.draft.kind == "expose"


@pytest.mark.parametrize("by_key", [True, False])
def test_whoever_was_only_offered_for_putting_out_is_not_stood_in_a_fire(gm, by_key):
    gm.start("qags", DUEL + "set Ann ofn=3").key("F")
    gm.key("F") if by_key else gm.click(gm.button("In a fire"))
    gm.click_row("Bob")
    assert gm.panel.involved() == (who(gm.session.engine, "Bob"),)


def test_a_note_takes_the_room_of_a_weapon_that_is_not_shown(gm):
    gm.start("qags", DUEL + 'set Ann,Bob notes="Runs once half the gang is down"\npair Ann Bob shoot')
    gm.window.resize(1280, 720)
    gm.settle()
    shooter, target = gm.panel.board.left, gm.panel.board.right
    assert target.note.height() == 2 * shooter.note.height()
    assert target.height() == shooter.height() == HEIGHT


def test_the_cards_keep_their_height_through_a_round(gm):
    gm.start("qags", FIVE_AND_EIGHT + "".join(f'\npair "{hero}" "{thug}"' for hero, thug in PAIRS))
    heights = set()
    for _ in PAIRS:
        enter(gm, "9")
        heights |= {card.sizeHint().height() for card in gm.panel.findChildren(SideCard)}
    assert max(heights) <= HEIGHT


@pytest.mark.parametrize(("clicks", "cast"), [(["Thug 3"], ["Ann", "Thug 3"]), (["Thug 3", "Bo"], ["Thug 3", "Bo"])])
def test_after_s_on_a_paired_hero_s_turn_a_click_aims(gm, clicks, cast):
    gm.start("qags", f"{FIVE_AND_EIGHT}pair-off").key("S")
    for name in clicks:
        gm.click_row(name)
    assert (gm.panel.proposal().verb, list(map(gm.session.scene.name, gm.panel.draft.cast))) == ("shoot", cast)


@pytest.mark.parametrize("by_key", [False, True])
def test_one_gesture_pairs_everyone_off(gm, by_key):
    gm.start("qags", FIVE_AND_EIGHT)
    buttons = gm.panel.buttons
    assert buttons.pair.isVisible() and not buttons.roll.isVisible()
    gm.key("V") if by_key else gm.click(buttons.pair)
    assert buttons.roll.isVisible() and not buttons.pair.isVisible()
    enter(gm, *["9"] * 8)
    assert len(all_fought(gm)) == 8 and gm.gestures == 17


def test_pair_all_says_why_it_must_wait_during_a_question(gm):
    gm.start("qags", FIVE_AND_EIGHT)
    pair = gm.panel.buttons.pair
    gm.line("damage Ann 60")
    assert gm.session.fight.pending and pair.isVisible() and "Answer" in pair.reason
    gm.key("Ctrl+Z")
    assert pair.reason is None


def test_tab_after_a_die_goes_to_the_other_die(gm):
    gm.start("qags", "team Us players\nadd Ann team=Us body=16\nadd Rat team=Them hp=30\npair Ann Rat")
    gm.type("12")
    gm.key("Tab")
    gm.type("7")
    gm.key("Enter")
    assert [die.value for die in gm.session.fight.history.to_undo.recipe.dice] == [12, 7]


def test_tab_after_a_die_without_an_opponent_does_not_lead_to_the_number(gm):
    gm.start("qags", "team Us players\nadd Ann team=Us\nadd Rat count=2 team=Them").type("5")
    gm.key("Tab")
    assert "opponent" in gm.refusal and gm.panel.board.left.die.hasFocus()


def test_a_click_on_a_free_foe_turns_the_player_who_is_up_against_them(gm):
    gm.start("qags", 'team A players\nadd Ann team=A\nadd Guard count=2 team=B\npair "Guard 2" Ann').click_row(
        "Guard 1"
    )
    gm.type("7")
    gm.key("Return")
    step = gm.session.fight.history.to_undo
    assert (step.title, step.recipe.dice[0].value) == ("Ann fights Guard 1", 7)


def test_a_die_that_is_typed_between_two_clicks_is_the_players(gm):
    gm.start("qags", 'team A players\nadd Ann team=A\nadd Guard count=2 team=B\nmelee Ann "Guard 2" rolls=20,20')
    gm.click_row("Guard 1")
    gm.type("7")
    gm.click_row("Ann")
    assert gm.panel.board.typed_dice() == {1: "7"}


def test_a_card_shows_the_wound_about_which_the_question_is(gm):
    gm.start("qags", "team A players dice=typed\nadd Rex team=A hp=3 important\nadd Thug")
    gm.drag_to_row(["Rex"], "Thug")
    gm.type("20 9")
    gm.key("Enter")
    assert gm.session.fight.pending and gm.panel.board.left.health.text == "0/3"
    assert gm.window.files.close()


def test_a_typed_die_is_not_left_behind_unasked(gm):
    gm.start("qags", "team A players dice=typed\nadd Rex team=A\nadd Thug")
    gm.drag_to_row(["Rex"], "Thug")
    gm.type("7")
    assert not gm.window.files.close() and "A die is typed" in gm.window.context.notices.messages()[-1]
    gm.key("Enter")
    assert gm.window.files.close()


def test_a_click_on_one_of_a_group_that_was_clicked_by_mistake_keeps_the_hero(gm):
    gm.start("qags", "team P players\nadd Ada team=P\nadd Bram team=P\nadd Thug count=3 team=Foes")
    gm.click_row("Thug")
    gm.click_row("Thug 2")
    gm.type("4")
    gm.key("Enter")
    step = gm.session.fight.history.to_undo
    assert "Ada" in step.title and "Thug 2" in step.title
    assert next(each.face for each in step.recipe.dice if gm.session.scene.name(each.who) == "Ada") == "4"


def test_an_exchange_with_someone_who_has_died_leaves_the_cards(gm):
    gm.start("qags", "add Ann team=A\nadd Rat team=B\nadd Orc team=B")
    gm.click_row("Ann")
    gm.click_row("Rat")
    assert len(gm.panel.draft.cast) == 2
    gm.session.do("set Rat status=dead")
    assert "Rat" not in map(gm.session.scene.name, gm.panel.draft.cast)


def test_the_roster_shows_the_fire_that_a_death_roll_is_about(gm):
    gm.start("qags", "team P players\nadd Ann team=P hp=1 important").line("expose Ann dn=8 rolls=20")
    (ann,) = gm.session.so_far
    assert gm.session.fight.pending and ann.sheet.hp == 0
    gm.line("answer 1")
    assert ann.sheet.ofn == next(iter(gm.session.scene)).sheet.ofn > 0


SIDES = "team Us players\nadd Sal team=Us\nadd Eli team=Us\nadd Goon count=3 team=Them"


@pytest.mark.parametrize("pairs", ["", "\npair-off"])
@pytest.mark.parametrize(("clicks", "actor"), [((), 1), (("Eli",), 2)])
def test_an_area_keeps_whose_turn_it_is_when_foes_are_clicked(gm, pairs, clicks, actor):
    gm.start("qags", SIDES + pairs).type("a")
    for name in (*clicks, "Goon 2", "Goon 3"):
        gm.click_row(name)
    assert (gm.panel.draft.actor, gm.panel.draft.targets) == (actor, (4, 5))


def test_a_teams_row_makes_a_gang_of_the_living(gm):
    gm.start("qags", f'{SIDES}\nkill "Goon 2" force').click_row("Them")
    assert gm.panel.draft.gang == (3, 5)


def test_an_area_in_place_of_a_melee_is_the_players_whoever_starts_that(gm):
    gm.start("qags", f'{SIDES}\npair "Goon 1" target=Sal')
    assert gm.panel.draft.actor == 3
    gm.type("a")
    assert gm.panel.draft.actor == 1


def test_the_headline_of_an_area_has_each_victim(gm):
    gm.start("qags", f'{SIDES}\narea Sal "Goon 1","Goon 2" rolls=7,2,3')
    assert gm.workspace.exchange.result.words.headline.text() == "Goon 1 takes 5 and Goon 2 takes 4"


THREE_ON_THREE = (
    "team Us players\nadd Ann team=Us\nadd Bo team=Us\nadd Guard count=3 team=Foes\n"
    'pair Ann "Guard 1"\npair Bo "Guard 2"'
)


@pytest.mark.parametrize(("clicked", "roller"), [("Bo", "Bo"), ("Guard 3", "Ann")])
@pytest.mark.parametrize(("then", "die"), [("9", 9), ("12", 12), ("", 17)])
def test_a_number_after_a_click_replaces_the_die_that_was_kept(gm, clicked, roller, then, die):
    gm.start("qags", THREE_ON_THREE).type("17")
    gm.click_row(clicked)
    gm.type(then)
    assert gm.panel.board.typed_dice() == {who(gm.session.engine, roller): str(die)}


def test_a_player_who_turns_from_a_shared_foe_is_not_asked_for_a_second_die(gm):
    gm.start("qags", f'{THREE_ON_THREE}\npair Bo "Guard 1"\nmelee Ann "Guard 1" rolls=20,20').click_row("Guard 3")
    enter(gm, "20")
    assert who(gm.session.engine, "Bo") not in gm.panel.draft.cast


def test_the_list_names_a_victim_who_is_no_opponent_any_more(gm):
    script = "team Us players\nadd Ines team=Us\nadd Sniper team=Foes\nadd Thug team=Foes hp=1"
    gm.start("qags", f"{script}\npair Sniper Ines shoot\nshoot Ines Thug rolls=9,20")
    assert lines(gm)[0].startswith("Ines shot at by Sniper; hit Thug, dealt ")


@pytest.mark.parametrize(("flag", "is_said"), [("hidden", True), ("", False)])
def test_the_panel_says_that_players_are_not_shown_a_hidden_foes_turn(gm, flag, is_said):
    gm.start("qags", f"team Us players\nadd Ines team=Us\nadd Sniper team=Foes {flag}\npair Sniper Ines shoot")
    assert ("does not show this turn: Sniper is hidden" in gm.panel.tolls.idle.text()) == is_said


@pytest.mark.parametrize("slip", [*"AFKU", "AF", "KAS"])
def test_a_wrong_kind_and_straight_back_keeps_the_pairing_on_the_cards(gm, slip):
    gm.start("qags", DUEL + "pair Bob Ann")
    gm.key(*slip, "H")
    assert (gm.panel.draft.kind, gm.panel.draft.actor, gm.panel.draft.targets) == ("melee", 2, (1,))
