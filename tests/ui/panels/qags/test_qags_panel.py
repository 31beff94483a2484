"""The QAGS panel, played through the real window."""

from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.ui.panels.menus import choose
from tracker.games.qags.pairings import order_of_action

HEROES = ["Ann", "Bo", "Cyrus", "Dee", "Eli"]
FIVE_AND_EIGHT = (
    "team Heroes players\n"
    + "".join(f"add {name} team=Heroes body=14 hp=60 important\n" for name in HEROES)
    + "add Thug count=8 team=Gang body=12 hp=60\n"
)
PAIRS = [(HEROES[n % 5], f"Thug {n + 1}") for n in range(8)]
LAST_ROUND = "".join(f'melee {hero} "{thug}" rolls=20,20\n' for hero, thug in PAIRS) + "end-round\n"
DUEL = """team Heroes players
add Ann team=Heroes body=12 hp=30 words=Ninja:14 skills=Swords:2 melee_weapon=broadsword important
add Bob team=Gang body=10 hp=30
add Thug count=3 team=Gang hp=30
"""


def cards(gm):
    return gm.panel.board.left.name.text(), gm.panel.board.right.name.text()


def enter(gm, *texts):
    for text in texts:
        gm.type(text)
        gm.key("Enter")


def duel(gm, extra="", kind=None):
    gm.start("qags", DUEL + extra)
    if kind:
        gm.key(kind)
    gm.click_row("Ann")
    gm.click_row("Bob")
    return gm.panel.board


def all_fought(gm):
    scene = gm.session.scene
    return sorted((each.name, scene.name(who)) for each in scene if each.team == "Heroes" for who in each.sheet.fought)


# Budgets. Every die has two digits, which is the worst case.


def test_a_round_of_eight_with_the_players_dice_typed_takes_at_most_30(gm):
    gm.start("qags", FIVE_AND_EIGHT + LAST_ROUND)
    enter(gm, *["10"] * 8)
    assert all_fought(gm) == sorted(PAIRS)
    gm.key("Ctrl+Return")
    gm.check("table round=3")
    assert gm.gestures == 25


def test_a_round_of_eight_with_every_die_typed_takes_at_most_55(gm):
    gm.start("qags", FIVE_AND_EIGHT + LAST_ROUND + "team Gang dice=typed")
    enter(gm, *["12", "10"] * 8)
    for _, thug in PAIRS:
        gm.check(f'"{thug}" hp=58')
    gm.key("Ctrl+Return")
    gm.check("table round=3")
    assert gm.gestures == 49


@pytest.mark.parametrize("by_drop", [False, True])
def test_a_fire_blast_on_a_group_of_eight_takes_at_most_8_and_one_key_takes_it_back(gm, by_drop):
    gm.start("qags", FIVE_AND_EIGHT + 'set "Thug 1","Thug 8" dodge=1\n' + LAST_ROUND)
    before = gm.session.fight.encounter
    gm.key("A")
    gm.click_row("Cyrus")
    gm.drag(["Thug"], gm.panel.board.crowd) if by_drop else gm.click_row("Thug")
    gm.key("I")
    enter(gm, "14")
    thugs = [each.sheet for each in gm.session.scene if each.team == "Gang"]
    assert len(thugs) == 8 and all(0 < sheet.ofn == 60 - sheet.hp for sheet in thugs)
    assert gm.gestures == 7
    gm.key("Ctrl+Z")
    assert gm.session.fight.encounter == before
    assert len(gm.panel.board.crowd.people) == 8


def test_one_key_takes_back_an_exchange_with_its_roll_against_death_and_readies_it_again(gm):
    duel(gm, "set Ann hp=2\nteam Gang dice=typed")
    enter(gm, "20", "9")
    assert "death" in gm.workspace.question.prompt.text()
    enter(gm, "3")
    gm.check("Ann status=dying")
    assert cards(gm) == ("Nobody yet", "Thug 1")
    gm.key("Ctrl+Z")
    gm.check("Ann hp=2 status=up")
    assert cards(gm) == ("Ann", "Bob")
    enter(gm, "9", "8")
    gm.check("Bob hp=25")


# Choosing


def test_two_are_chosen_by_drop_by_key_or_from_a_menu(gm):
    gm.start("qags", DUEL)
    board = gm.panel.board
    gm.drag(["Bob"], board.right)
    gm.drag(["Ann"], board.left)
    assert cards(gm) == ("Ann", "Bob") and board.actor_card is board.left
    gm.key("X")
    assert cards(gm) == ("Ann", "Bob") and board.actor_card is board.right
    gm.key("Esc", "Ctrl+1", "Home", "Down", "Space", "Down", "Down", "Space")
    assert cards(gm) == ("Ann", "Bob")
    gm.click(board.right.choose)
    choose(gm, "Thug 2")
    assert cards(gm) == ("Ann", "Thug 2")


def test_each_penalty_is_worked_in_and_named(gm):
    board = duel(gm, 'set Ann melee=Ninja+Swords armor=2\nmelee "Thug 1" Ann rolls=20,20')
    gm.type("d-3")
    left = board.left
    assert (left.word.placeholderText(), left.weapon.placeholderText()) == ("Ninja 14 + 2 Swords", "Broadsword +4")
    assert (left.notes.text(), left.number.text()) == ("−2 ganged up · −3 modifier", "11")
    assert "Armor 2" in left.chips.texts()
    assert gm.panel.proposal().mod == -3


def test_a_word_and_weapon_are_remembered_but_a_modifier_is_not_and_the_sheet_keeps_its_own(gm):
    board = duel(gm)
    gm.click(board.left.word, board.left.word.opener.center())
    choose(gm, "Ninja + Swords")
    gm.key("E")
    enter(gm, "chainsaw", "d+1")
    gm.type("17")
    gm.click(board.right.die)
    enter(gm, "10")
    gm.check("Bob hp=17")
    gm.check("Ann melee=Body melee_weapon=broadsword")
    gm.key("Ctrl+Return")
    left = board.left
    assert (left.number.text(), left.weapon.placeholderText(), left.mod.text()) == ("16", "Chainsaw +6", "")
    gm.key("E", "Down")
    choose(gm, "The usual")
    assert left.weapon.placeholderText() == "Broadsword +4"


def test_a_dodge_is_remembered_until_the_sheet_says_otherwise(gm):
    gm.start("qags", DUEL + "shoot Bob Ann target_word=Ninja rolls=20,20\nend-round")
    assert gm.panel.board.left.number.text() == "14"
    gm.session.do("set Ann dodge=7")
    assert gm.panel.board.left.number.text() == "7"


def test_point_blank_uses_the_ranged_number_and_weapon(gm):
    board = duel(gm, "set Bob ranged=15 ranged_weapon=9mm\nteam Gang dice=typed")
    gm.click(board.right.point_blank)
    assert board.right.number.text() == "15"
    enter(gm, "1", "15")
    gm.check("Ann hp=14")


def test_dropping_a_group_on_a_target_lines_up_the_gang_in_one_step(gm):
    gm.start("qags", DUEL + "pair Ann Bob shoot")
    steps = gm.session.fight.history.done
    gm.drag(["Thug"], gm.panel.board.left)
    assert gm.session.fight.history.done == steps + 1
    seen = []
    for _ in range(3):
        seen.append((gm.panel.draft.kind, *cards(gm), gm.panel.board.left.number.text()))
        enter(gm, "1")
    assert seen == [("melee", "Ann", f"Thug {n + 1}", str(12 - 2 * n)) for n in range(3)]


def test_the_fifth_of_a_gang_does_not_hold_up_the_round(gm):
    gm.start("qags", FIVE_AND_EIGHT + "pair Thug Ann")
    enter(gm, *["20"] * 4)
    assert cards(gm) == ("Bo", "Nobody yet")
    assert "Yet to act: Bo, Cyrus" in gm.panel.tolls.idle.text()


def test_a_gang_is_lined_up_without_a_drag(gm):
    gm.start("qags", DUEL)
    gm.click_row("Thug")
    gm.check('"Thug 3" paired_with=')
    gm.click_row("Ann")
    gm.check('"Thug 3" paired_with=Ann')


def test_a_skipped_pair_waits_until_the_others_have_fought(gm):
    gm.start("qags", DUEL + "pair Thug Ann")
    gm.key("N")
    seen = []
    for key in "RRNR":
        seen.append(cards(gm)[1])
        gm.key(key)
    assert seen == ["Thug 2", "Thug 3", "Bob", "Thug 1"]
    assert gm.panel.tolls.idle.text() == "Yet to act: Bob"
    gm.session.do("acted Bob")
    assert gm.panel.tolls.idle.text().startswith("All have acted")


def test_an_area_leaves_out_the_dead_and_takes_a_focus_and_typed_dice(gm):
    gm.start("qags", DUEL + 'kill "Thug 1"\nset "Thug 2" status=stable important\nteam Gang dice=typed')
    gm.key("A")
    gm.click_row("Ann")
    gm.drag(["Gang"], gm.panel.board.crowd)
    rows = gm.panel.board.crowd.rows
    gm.click(rows[2].focus)
    assert [(row.name.text(), row.number.text()) for row in rows] == [("Bob", "10"), ("Thug 2", "–"), ("Thug 3", "8")]
    enter(gm, "10", "9", "9", "5")
    for claim in ("Bob hp=29", '"Thug 3" hp=20', '"Thug 2" status=dying'):
        gm.check(claim)


@pytest.mark.parametrize("keys", ["A", "O", "FF"])
def test_eight_targets_or_thirteen_places_fit_a_720p_window(gm, keys):
    gm.start("qags", FIVE_AND_EIGHT + "set Ann,Bo ofn=4\nset Dee ofn=70\nset Eli ofn=3\nset Cyrus ranged_weapon=fire")
    gm.window.resize(1280, 720)
    gm.key(*keys)
    if keys == "A":
        gm.click_row("Cyrus")
    gm.click_row("Thug")
    gm.type("9")
    gm.workspace.exchange.odds.refresh()
    gm.settle()
    assert gm.workspace.exchange.odds.isVisible()
    assert gm.workspace.exchange.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_a_card_is_built_when_first_used_and_takes_its_place_in_the_tab_order(gm):
    gm.start("qags", DUEL)
    assert not gm.panel.findChildren(QScrollArea)
    gm.key("A")
    gm.click_row("Ann")
    gm.click_row("Thug")
    gm.type("5")
    passed = []
    while not gm.panel.main.hasFocus() and len(passed) < 20:
        passed.append(QApplication.focusWidget())
        gm.key("Tab")
    assert [each for each in passed if each in gm.panel.board.dice] == gm.panel.board.dice
    assert gm.panel.main.hasFocus()


# Refusals


@pytest.mark.parametrize(
    ("key", "box", "text", "words"),
    [
        (None, "die", "21", "A d20 shows 1 to 20, not 21."),
        (None, "die", "0", "A d20 shows 1 to 20, not 0."),
        (None, "die", "1ash", "must be a whole number"),
        ("E", "weapon", "halberd", 'There is no weapon "halberd"'),
        ("W", "word", "Pirate", 'no Word or Skill "Pirate"'),
        ("D", "mod", "a", "must be a whole number"),
    ],
)
def test_bad_input_is_refused_beside_its_field_and_stays(gm, key, box, text, words):
    card = duel(gm).left
    before = gm.session.fight
    if key:
        gm.key(key)
    enter(gm, text)
    gm.click(gm.panel.main)
    assert words in card.error.text() and card.error.isVisible()
    assert getattr(card, box).text().endswith(text) and getattr(card, box).hasFocus()
    assert gm.session.fight is before and gm.panel.draft.kind == "melee"
    gm.key("Esc")
    assert not card.error.isVisible() and cards(gm) == ("Ann", "Bob")


def test_a_dead_target_is_refused_beside_it_and_can_be_overruled(gm):
    board = duel(gm, "kill Bob")
    assert board.right.error.text() == "Bob is dead."
    enter(gm, "7")
    assert (gm.refusal, board.left.die.text()) == ("Bob is dead.", "7")
    gm.key("Ctrl+R")
    assert gm.session.fight.history.to_undo.forced and not board.left.die.text()


def test_what_is_half_typed_survives_another_step_and_a_removal(gm):
    board = duel(gm)
    gm.type("1")
    gm.session.do("damage Bob 3")
    gm.session.do("remove Bob")
    assert (cards(gm), board.left.die.text()) == (("Ann", "Nobody yet"), "1")


def test_a_players_die_is_never_rolled_unasked(gm):
    board = duel(gm)
    gm.key("Enter")
    gm.check("Ann acted=no")
    assert "Type this die" in board.left.error.text()
    gm.key("R")
    gm.check("Ann acted=yes")


# Fire and the rest


def test_end_round_shows_who_will_burn_asks_a_fires_roll_in_place_and_is_one_step(gm):
    gm.start("qags", DUEL + "set Bob ofn=6 hp=5\nset Ann in_fire=13")
    before = gm.session.fight.encounter
    assert "Bob burns for 6 (to 0 HP); Ann burns for 2–26 (in a fire)" in gm.panel.tolls.label.text()
    gm.click(gm.button("End round"))
    enter(gm, "10")
    gm.check("Ann hp=24 ofn=3")
    gm.check("Bob status=dead")
    gm.key("Ctrl+Z")
    assert gm.session.fight.encounter == before


def test_fire_offers_someone_yet_to_act_and_the_helpless_are_said_to_face_death(gm):
    aflame = 'set Ann,Bob,"Thug 1","Thug 2" ofn=3\nset "Thug 1" status=dying\n'
    gm.start("qags", DUEL + aflame + "melee Ann Bob rolls=20,20")
    gm.key("F")
    assert cards(gm) == ("Thug 2", "Their own flames")
    assert "Thug 1 burns for 3 (facing death)" in gm.panel.tolls.label.text()


def test_fire_by_keys_standing_in_it_leaving_it_putting_it_out_and_helping(gm):
    gm.start("qags", DUEL + "team Gang dice=typed")
    gm.key("F", "F")
    gm.click_row("Ann")
    enter(gm, "12", "2")
    gm.check("Ann hp=20 ofn=10 in_fire=12")
    gm.key("F")
    assert cards(gm) == ("Ann", "Their own flames")
    gm.click(gm.button("Leave it"))
    enter(gm, "3")
    gm.check("Ann ofn=7 busy=yes in_fire=none")
    gm.key("F")
    gm.click_row("Bob")
    gm.click_row("Ann")
    gm.click(gm.panel.board.options.box)
    enter(gm, "1", "6", "4")
    gm.check("Ann ofn=4")


def test_closing_the_cruel_forces_and_going_first(gm):
    board = duel(gm, "team Gang dice=typed", "L")
    gm.click(board.options.box)
    enter(gm, "2", "5")
    gm.check("Ann closing_on=Bob")
    gm.key("U")
    gm.click_row("Bob")
    enter(gm, "15", "4")
    gm.check("Bob hp=19")
    gm.key("G")
    gm.click_row("Bob")
    gm.click_row("Ann")
    enter(gm, "2", "9")
    assert gm.session.scene.name(order_of_action(gm.session.scene)[0]) == "Bob"


def test_a_rare_verb_opens_in_place_for_the_selection(gm):
    gm.start("qags", DUEL)
    gm.click_row("Bob")
    gm.key("M")
    choose(gm, "Afflict")
    gm.type("poison")
    gm.key("Tab")
    enter(gm, "3")
    gm.check("Bob afflictions=poison:3")
    assert gm.panel.board.isVisible()


def test_declarations_are_typed_dragged_moved_by_key_and_ticked(gm, qtmodeltester):
    gm.start("qags", DUEL)
    gm.key("O", "D")
    enter(gm, "Guard the door", "<b>Run</b>")
    gm.check('Ann declaration="Guard the door"')
    gm.check("Bob declaration=<b>Run</b>")
    places = gm.panel.pages.order.list
    gm.drop(places.dragged_mime(), places.viewport(), QPoint(50, 2))
    assert [place.name for place in places.places] == ["Thug 1", "Ann", "Bob", "Thug 2", "Thug 3"]
    gm.click(places.viewport(), QPoint(50, 10))
    places.setFocus()
    gm.key("Ctrl+Down", "T")
    gm.check('table order="Ann,Thug 1,Bob,Thug 2,Thug 3"')
    gm.check('"Thug 1" acted=yes')
    qtmodeltester.check(places.model())


def test_the_sheet_builds_a_weapon_and_shows_its_sum(gm):
    gm.start("qags", DUEL)
    gm.click_row("Bob")
    gm.act("tab-Sheet")
    builder = gm.button("Build the weapon: Melee weapon").parent()
    gm.click(builder.button)
    builder.size_choice.setFocus()
    gm.key("Down", "Down", "Down", "Down")
    for trait in ("pointy", "fire"):
        gm.click(builder.traits[trait], QPoint(8, 10))
    gm.check("Bob melee_weapon=big+pointy+fire")
    assert builder.sum.text() == "3 big + 1 pointy = 4, and sets alight"


def test_the_gms_own_presets_are_copied_in(gm, monkeypatch):
    own = {"weapon": {"Laser sword": "Laser sword:5+fire"}, "armor": {"Mail": "3"}}
    for module in ("ui.panels.qags.builder", "tracker.library.file"):
        monkeypatch.setattr(f"{module}.own_presets", lambda rules, field: own[field])
    board = duel(gm)
    gm.key("E", "Down")
    choose(gm, "Preset", "Laser sword")
    assert board.left.weapon.placeholderText() == "Laser sword +5, fire"
    gm.key("E")
    enter(gm, "laser sword+scary")
    assert gm.panel.proposal().weapon == "Laser sword:5+fire+scary"
    gm.act("tab-Sheet")
    gm.click(gm.button("Choose one of your presets: Armor"))
    choose(gm, "Mail")
    gm.check("Bob armor=3")


def test_no_run_of_gestures_trips_the_panel(gm):
    """An exception in any slot fails the test."""
    random = Random(1)
    gm.start("qags", DUEL + 'set Bob ofn=5 words=Ninja:9\nset "Thug 2" status=stable important\npair Thug Ann')
    board, steps = gm.panel.board, gm.session.fight.history.done
    keys = [*"HSAFLKJUGRRNXIPOTWEDB1295", "Enter", "Enter", "Enter", "Esc", "Esc", "Ctrl+Z", "Ctrl+Return", "Ctrl+R"]
    for _ in range(250):
        names = [each.name for each in gm.session.scene]
        rows = [*names, *{each.team for each in gm.session.scene} - {None}]
        shown = [card for card in (board.left, board.other) if card.isVisible()]
        luck = random.random()
        if luck < 0.2 and rows:
            gm.click_row(random.choice(sorted(rows)))
        elif luck < 0.28 and rows and shown:
            gm.drag([random.choice(sorted(rows))], random.choice(shown))
        elif luck < 0.33 and names:
            line = random.choice(['remove "{}"', "add Orc count=2 team=Gang", 'set "{}" words=none hp=20', "redo"])
            gm.session.attempt(line.format(random.choice(names)))
        else:
            gm.key(random.choice(keys))
        assert all(who in gm.session.scene for who in gm.panel.involved())
    assert any(step.kind == "exchange" for step in gm.session.fight.history.steps[steps:])


def test_in_a_fire_the_ring_is_on_the_box_that_the_next_digit_goes_to(gm):
    gm.start("qags", "team Us players\nadd Mara team=Us\nadd Rot").click_row("Mara")
    gm.key("F")
    board = gm.panel.board
    assert (board.options.box._next, board.dice[0]._next) == (True, False)
    gm.type("8")
    gm.key("Enter")
    assert (board.options.box._next, board.dice[0]._next) == (False, True)
