"""Going back to a finished fight while the next one is under way."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found, health
from tests.ui.campaign.test_campaign_window import no_forecasts  # noqa: F401
from tests.ui.library.test_page import told
from tests.ui.panels.menus import choose
from tracker.campaign import party, progress
from tracker.campaign.entering import entering
from tracker.campaign.settling import settle
from tracker.model.characters import key_from_name
from tracker.reports.aftermath import without_the_rest
from ui.widgets import Button


@pytest.fixture
def campaign(tmp_path):
    """Marrow has lost 5 in One, which is finished, and 3 in Two."""
    campaign = found(tmp_path / "Road")
    enter(campaign, "One", "melee Ogre Marrow rolls=9,4\nfinish")
    party.catch_up(campaign)
    enter(campaign, "Two", "damage Marrow 3")
    return campaign


def open_fight(gm, campaign, name):
    gm.window.files.open(campaign.folder / f"{name}.fracas")
    gm.settle()


def correct_one(gm, campaign):
    gm.launch(campaign.folder / "One.fracas")
    gm.key("C")
    gm.type("7")
    gm.key("Enter")
    gm.click(gm.button("Overrule"))


def test_a_finished_fight_is_corrected_with_one_ruling_and_stays_finished(gm, campaign):
    correct_one(gm, campaign)
    fight = gm.session.fight
    assert fight.encounter.ending and health(fight) == health(campaign.party()) == {"Marrow": 10, "Wick": 9}
    assert "Lost 2 health" in progress.tolls(fight).values()
    gm.line("rest")
    assert health(without_the_rest(gm.session.fight))["Marrow"] == 10


def test_the_offer_follows_undo_and_later_steps(gm, campaign):
    correct_one(gm, campaign)
    open_fight(gm, campaign, "Two")
    assert "Marrow (HP 4 → 7)" in told(gm)
    gm.line("damage Marrow 1")
    assert "Marrow (HP 3 → 6)" in told(gm)
    gm.click(gm.button("Bring the party up to date"))
    gm.session.do("undo")
    assert "Marrow (HP 3 → 6)" in told(gm) and "is updated" not in told(gm)


@pytest.mark.parametrize(("answer", "hp"), [("Add up both", 7), ("Use the fight's", 10), ("Keep the party's", 4)])
def test_the_question_stays_until_it_is_answered_and_returns_with_an_undo(gm, campaign, answer, hp):
    enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    correct_one(gm, campaign)
    gm.act("campaign-page")
    assert "Added up: Marrow (HP 4 → 7). From the fight: Marrow (HP 4 → 10)." in told(gm)
    gm.click(gm.button(answer))
    assert "Both the party" not in told(gm) and health(campaign.party())["Marrow"] == hp
    gm.key("Ctrl+Z")
    assert "Both the party" in told(gm) and health(campaign.party())["Marrow"] == 4
    open_fight(gm, campaign, "Three")
    gm.click(gm.button(answer))
    assert health(gm.session.fight)["Marrow"] == hp and party.catch_up(campaign) == {}


def test_a_reopened_fight_s_wounds_are_not_offered_for_erasing(gm, campaign):
    gm.launch(campaign.folder / "One.fracas").click(gm.button("Fight on"))
    open_fight(gm, campaign, "Two")
    assert told(gm).startswith("One is no longer finished")
    gm.click(gm.button("Open One"))
    assert gm.window.files.name == "One"


def test_what_came_after_a_fight_is_not_offered_once_it_is_reopened(gm, campaign):
    play(campaign.party_engine(), "heal Marrow 4")
    enter(campaign, "One", "reopen")
    gm.launch(campaign.folder / "One.fracas")
    assert entering(campaign, gm.session.fight) and told(gm) == ""


def test_a_correction_that_is_undone_leaves_no_question(campaign):
    enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    engine = enter(campaign, "One", "amend rolls=7 force")
    assert party.catch_up(campaign) == party.catch_up(campaign) == {"One.fracas": ["Marrow"]}
    play(engine, "undo")
    assert party.catch_up(campaign) == {} and health(campaign.party())["Marrow"] == 4


@pytest.mark.parametrize("rest", ["between fights", "on the end card"])
def test_a_correction_wounds_nobody_who_has_rested_since(gm, campaign, rest):
    enter(campaign, "Two", "finish\nrest" if rest == "on the end card" else "finish")
    party.catch_up(campaign)
    if rest == "between fights":
        party.rest(campaign)
    gm.launch(campaign.folder / "One.fracas")
    for line, here in (("amend damage=0 force", 12), ("undo", 7), ("damage Marrow 1", 6)):
        gm.window.context.notices.clear("campaign")
        gm.session.do(line)
        assert health(gm.session.fight)["Marrow"] == here
        assert health(campaign.party()) == {"Marrow": 12, "Wick": 9}
        assert told(gm).startswith("The party has rested since")


@pytest.mark.parametrize("on_the_card", [True, False])
def test_a_correction_counts_after_all_once_the_rest_is_undone(campaign, on_the_card):
    two = enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    resting = two if on_the_card else campaign.party_engine()
    play(resting, "rest")
    party.catch_up(campaign)
    enter(campaign, "One", "amend damage=1 force")
    assert party.catch_up(campaign) == {} and health(campaign.party())["Marrow"] == 12
    play(resting, "undo")
    for _ in range(2):
        assert party.catch_up(campaign) == {} and health(campaign.party())["Marrow"] == 12 - 1 - 3
    assert campaign.party().history.to_undo.log[0].text == "After One, without the rest"


def test_a_rest_on_an_end_card_is_also_for_a_hero_who_sat_out(campaign):
    enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    campaign.change(lambda record: record.seating(key_from_name("Marrow"), True))
    three = enter(campaign, "Three", "damage Wick 1\nfinish\nrest")
    party.catch_up(campaign)
    enter(campaign, "One", "amend damage=1 force")
    assert party.catch_up(campaign) == {} and health(campaign.party()) == {"Marrow": 12, "Wick": 9}
    play(three, "undo")
    assert party.catch_up(campaign) == {} and health(campaign.party()) == {"Marrow": 12 - 1 - 3, "Wick": 8}


def test_the_end_card_rests_one_who_sits_out_although_nobody_there_is_hurt(gm, campaign):
    campaign.change(lambda record: record.seating(key_from_name("Marrow"), True))
    enter(campaign, "Three", "finish")
    gm.launch(campaign.folder / "Three.fracas").click(gm.button("Rest"))
    assert health(campaign.party())["Marrow"] == 12 and gm.button("Rest").reason


def test_the_window_names_who_rested_from_afar_and_follows_the_undo_at_once(gm, campaign):
    campaign.change(lambda record: record.seating(key_from_name("Marrow"), True))
    enter(campaign, "Three", "damage Wick 1\nfinish")
    gm.launch(campaign.folder / "Three.fracas").click(gm.button("Rest"))
    assert "Marrow sat out, and rested too." in told(gm)
    enter(campaign, "One", "amend damage=1 force")
    party.catch_up(campaign)
    gm.key("Ctrl+Z")
    assert health(campaign.party())["Marrow"] == 11 and "rested too" not in told(gm)


def test_an_earlier_fights_card_does_not_rest_the_party_after_a_later_one(gm, campaign):
    enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    gm.launch(campaign.folder / "One.fracas").click(gm.button("Rest"))
    assert gm.button("Rest").reason


def test_a_finished_fight_counts_on_top_and_its_rest_mends_the_sum(gm, campaign):
    play(campaign.party_engine(), "damage Marrow 2")
    gm.launch(campaign.folder / "Two.fracas").line("finish")
    assert "counts on top: Marrow has 2 HP." in told(gm)
    assert "In the party now: 2/12" in gm.button("Next encounter").accessibleDescription()
    gm.click(gm.button("Rest"))
    assert health(campaign.party())["Marrow"] == 12 and "Both the party" not in told(gm)
    gm.key("Ctrl+Z")
    assert health(campaign.party())["Marrow"] == 2 and "Both the party" not in told(gm)


def test_a_rest_on_the_page_can_be_undone_there_on_a_later_visit(gm, campaign):
    party.rest(campaign)
    gm.launch(campaign.folder)
    for _ in range(2):
        gm.key("Ctrl+Z")
        assert health(campaign.party())["Marrow"] == 7


def test_undo_does_not_lie_on_the_curtain_s_place_in_a_finished_fight(gm, campaign):
    def place():
        return (button := gm.button("Curtain")).mapTo(gm.window, button.rect().center()).x()

    gm.launch(campaign.folder / "Two.fracas")
    running = place()
    open_fight(gm, campaign, "One")
    assert abs(place() - running) < gm.button("Curtain").width() / 2


def test_what_outlasts_a_rest_still_arrives(campaign):
    enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    party.rest(campaign)
    enter(campaign, "One", "amend damage=1 force\nyum-yums Marrow 2\nkill Wick")
    assert party.catch_up(campaign) == {}
    marrow, wick = (each.sheet for each in campaign.party().encounter.combatants)
    assert (marrow.hp, marrow.yum_yums, wick.status) == (12, 2, "dead")


def test_a_rest_ends_the_question_about_a_fight_s_wounds(campaign):
    enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    enter(campaign, "One", "amend damage=1 force\nyum-yums Marrow 2")
    assert party.catch_up(campaign) == {"One.fracas": ["Marrow"]}
    party.rest(campaign)
    assert party.catch_up(campaign) == {} and health(campaign.party())["Marrow"] == 12
    play(campaign.party_engine(), "undo\n? Marrow hp=8 yum_yums=2")


def test_undoing_a_correction_that_was_added_up_can_be_added_up_too(campaign):
    enter(campaign, "Two", "finish")
    party.catch_up(campaign)
    for line, hp in (("amend damage=1 force", 8), ("undo", 4)):
        enter(campaign, "One", line)
        assert party.catch_up(campaign) == {"One.fracas": ["Marrow"]}
        settle(campaign, progress.chapters(campaign)[0], adding_up=True)
        assert health(campaign.party())["Marrow"] == hp


@pytest.mark.parametrize(("damage", "offered"), [(2, True), (8, False)])
def test_a_correction_that_revives_the_last_foe_offers_to_fight_on(gm, damage, offered):
    gm.start("qags", "team P players\nadd Ann team=P hp=9\nadd Orc team=Q hp=5\nmelee Ann Orc rolls=9,20\nfinish")
    gm.line(f"amend damage={damage} force")
    assert ("nobody has won yet" in told(gm)) == offered
    if offered:
        gm.click(gm.button("Fight on", gm.window.context.notices.banner("slip")))
        assert gm.session.fight.encounter.ending is None and "nobody has won" not in told(gm)


def test_a_hero_who_is_down_is_named_and_is_offered_the_update_once_the_blow_is_amended(gm, campaign):
    enter(campaign, "Two", "damage Marrow 4")
    party.rest(campaign)
    gm.launch(campaign.folder / "Two.fracas")
    assert "Marrow went down here" in told(gm)
    gm.window.context.notices.clear("campaign-party")
    gm.line("amend damage=1")
    assert "Marrow (HP 3 → 8)" in told(gm) and "went down" not in told(gm)


@pytest.mark.parametrize("choice", ["Move up", "Take it off the list"])
def test_undo_on_the_page_takes_back_a_change_to_the_list_and_only_then_the_rest_before_it(gm, campaign, choice):
    before = campaign.record.encounters
    gm.launch(campaign.folder).click(gm.button("Rest"))
    gm.click(next(each for each in gm.window.findChildren(Button) if each.accessibleName() == "More for Three"))
    choose(gm, choice)
    assert campaign.record.encounters != before
    for wanted in (12, 7, 7):
        gm.key("Ctrl+Z")
        assert (campaign.record.encounters, health(campaign.party())["Marrow"]) == (before, wanted)


def test_a_player_who_turns_up_late_is_brought_in_from_the_fight(gm, campaign):
    campaign.change(lambda record: record.seating(key_from_name("Wick"), True))
    enter(campaign, "Three", "damage Marrow 1")
    gm.launch(campaign.folder / "Three.fracas").act("bring-party")
    assert health(gm.session.fight).keys() == {"Marrow"}
    gm.click(gm.button("Bring Wick in"))
    assert (health(gm.session.fight).keys(), campaign.record.sitting_out) == ({"Marrow", "Wick"}, ())


@pytest.mark.parametrize(("rules", "is_offered"), [("qags", True), ("d20", False)])
def test_an_encounter_is_offered_only_the_campaigns_of_its_game(gm, campaign, rules, is_offered):
    gm.launch(campaign.folder)
    gm.start(rules, "add Ann").act("into-campaign")
    menu = QApplication.activePopupWidget()
    assert (f"Into {campaign.record.title}" in [each.text() for each in menu.actions()]) == is_offered
    menu.close()
