"""An evening with a campaign, through the real widgets."""

import pytest
from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found, health
from tests.ui.library.test_page import choose, told
from tracker import Refusal, create_encounter
from tracker.campaign.folder import Campaign, usual_place
from tracker.library.capture import combatant_entry
from tracker.library.file import library_file
from tracker.players.view import player_view
from tracker.ruleset.registry import rule_set
from ui.campaign import forecasts
from ui.campaign.party_list import HeroRow
from ui.widgets import Button
from ui.widgets.noted_button import NotedButton

FIVE = "\n".join(f"add {name} team=Party body=12" for name in ("Ann", "Bo", "Cy", "Dee", "Eli"))


@pytest.fixture(autouse=True)
def no_forecasts(monkeypatch, request):
    """Each would start a process."""
    if "forecast" not in request.node.name:
        monkeypatch.setattr(forecasts.Runner, "start", lambda *_, **__: None)


@pytest.fixture
def campaign(tmp_path):
    return found(tmp_path / "Road")


def hero_rows(gm):
    return {each.name.text(): each.health.text() for each in gm.window.page.party.rows.values()}


def statuses(gm):
    rows = gm.window.page.encounters.rows.values()
    return [(each.name.label.text(), each.status.text()) for each in sorted(rows, key=lambda each: each.y())]


def test_from_the_last_blow_to_the_next_fight_takes_two_gestures_and_three_with_a_rest(gm, campaign):
    enter(campaign, "Two")
    assert gm.launch(campaign.folder).window.windowTitle() == "The Road – Fracas"
    gm.key("Return")
    gm.session.do("damage Marrow 7")
    gm.session.do("melee Wick Ogre rolls=11,20")
    gm.gestures = 0
    gm.click(gm.button("Finish the fight"))
    gm.key("Return")
    assert (gm.gestures, gm.window.files.name, health(gm.session.fight)) == (2, "Two", {"Marrow": 5, "Wick": 9})
    assert "Marrow is updated (HP 12 → 5)" in told(gm)
    gm.session.do("melee Wick Ogre rolls=11,20")
    gm.gestures = 0
    for button in ("Finish the fight", "Rest", "Next encounter"):
        gm.click(gm.button(button))
    assert (gm.gestures, gm.window.files.name, health(gm.session.fight)) == (3, "Three", {"Marrow": 12, "Wick": 9})
    gm.line("finish")
    gm.click(gm.button("Next encounter"))
    assert [status for _, status in statuses(gm)] == ["Played"] * 3


def test_five_heroes_six_goons_and_two_bosses_take_at_most_ten_gestures_from_the_welcome_page(gm, tmp_path):
    campaign = found(tmp_path / "Road", heroes=FIVE)
    scene = play("qags", "add Baron team=Foes body=15\nadd Torch team=Foes").fight.scene()
    library_file().update(lambda library: library.changed(combatant_entry(scene, who) for who in scene.ids()))
    gm.launch(campaign.folder).launch()
    gm.gestures = 0
    gm.click(gm.button("The Road"))
    gm.click(gm.button("New encounter"))
    gm.key("Ctrl+L")
    for name in ("6 thug", "baron", "torch"):
        gm.type(name)
        # A typed name counts once.
        gm.gestures -= len(name) - 1
        gm.key("Return")
    assert gm.gestures <= 10
    thugs = ["Thug", *(f"Thug {n}" for n in range(1, 7))]
    assert sorted(gm.rows()) == [["Foes", thugs, "Baron", "Torch"], ["Party", "Ann", "Bo", "Cy", "Dee", "Eli"]]


def test_a_new_encounter_is_ready_for_its_foes(gm, campaign):
    gm.launch(campaign.folder).click(gm.window.page.encounters.name)
    for text in ("Docks", "2 Rat"):
        gm.type(text)
        gm.key("Return")
    assert gm.window.files.name == "Docks"
    assert gm.rows() == [["Party", "Marrow", "Wick"], ["Foes", ["Rat", "Rat 1", "Rat 2"]]]


def test_a_player_who_comes_late_joins_the_running_fight_and_nobody_is_healed(gm, campaign):
    gm.launch(campaign.folder).click(gm.button("Wick sits out"))
    gm.click(gm.button("Play One"))
    gm.session.do("damage Marrow 7")
    gm.click(gm.button("Campaign"))
    gm.click(gm.button("Wick sits out"))
    gm.click(gm.button("Resume One"))
    assert health(gm.session.fight) == {"Marrow": 5}
    gm.act("bring-party")
    assert health(gm.session.fight) == {"Marrow": 5, "Wick": 9}


def test_undoing_the_finish_gives_the_party_back(gm, campaign):
    gm.launch(campaign.folder / "One.fracas").session.do("damage Marrow 7")
    gm.line("finish")
    assert health(campaign.party())["Marrow"] == 5
    gm.key("Ctrl+Z")
    assert health(campaign.party())["Marrow"] == 12


def test_the_page_rests_seats_and_edits_the_party(gm, campaign):
    enter(campaign, "One", "damage Marrow 7\nfinish")
    assert hero_rows(gm.launch(campaign.folder)) == {"Marrow": "5/12", "Wick": "9/9"}
    gm.click(gm.button("Rest"))
    assert (hero_rows(gm)["Marrow"], gm.button("Rest").reason) == ("12/12", "A rest would change nothing.")
    gm.click(gm.button("Undo", gm.window.context.notices))
    gm.click(gm.button("Wick sits out"))
    gm.click(gm.button("Edit the party"))
    gm.session.do("set Marrow name=Bones")
    gm.click(gm.button("Back to the campaign"))
    gm.click(gm.button("Play Two"))
    assert health(gm.session.fight) == {"Bones": 5}


def test_the_undo_key_takes_back_a_rest_on_the_page_and_is_the_fights_own_afterwards(gm, campaign):
    enter(campaign, "One", "damage Marrow 7\nfinish")
    gm.launch(campaign.folder).click(gm.button("Rest"))
    gm.key("Ctrl+Z")
    assert hero_rows(gm)["Marrow"] == "5/12"
    gm.click(gm.button("Rest"))
    gm.click(gm.button("Play Two"))
    gm.key("Ctrl+Z")
    assert (health(gm.session.fight), health(campaign.party())["Marrow"]) == ({}, 12)


def test_the_partys_file_is_no_recent_encounter(gm, campaign):
    gm.launch(campaign.folder).click(gm.button("Edit the party"))
    gm.key("Ctrl+W")
    gm.window.campaigns.controller.leave_page()
    assert [each.text() for each in gm.window.page.findChildren(NotedButton)] == ["The Road"]


def test_a_restore_says_that_it_came_from_a_backup(gm, campaign):
    enter(campaign, "One", "damage Marrow 7")
    (campaign.folder / "One.fracas").unlink()
    gm.launch(campaign.folder).click(gm.button("Restore One"))
    assert told(gm) == "One is back from its newest backup."


def test_the_forecast_follows_the_party_and_ends_with_the_page(gm, qtbot, campaign):
    enter(campaign, "One", "damage Marrow 11\ndamage Wick 8\nfinish")
    encounters = gm.launch(campaign.folder).window.page.encounters
    figure, runner = encounters.rows["Two.fracas"].chance, encounters.forecasts.runner
    assert figure.text() == "Forecasting…"
    qtbot.waitUntil(lambda: not runner.running, timeout=60_000)
    wounded = encounters.forecasts.of("Two.fracas")
    assert figure.text() == wounded.headline
    gm.click(gm.button("Rest"))
    assert figure.text() != wounded.headline
    qtbot.waitUntil(lambda: not runner.running, timeout=60_000)
    assert encounters.forecasts.of("Two.fracas").chance > wounded.chance + 0.2
    gm.click(gm.button("Wick sits out"))
    assert runner.running
    gm.window.close()
    assert not runner.running


def test_the_page_follows_a_fight_that_is_finished_elsewhere(gm, qtbot, campaign):
    gm.launch(campaign.folder)
    enter(campaign, "One", "damage Marrow 7\nfinish")
    qtbot.waitUntil(lambda: hero_rows(gm)["Marrow"] == "5/12", timeout=30_000)
    assert statuses(gm)[:2] == [("One", "Played"), ("Two", "Next")]


def test_notes_are_kept_even_if_the_window_closes_at_once(gm, campaign):
    gm.launch(campaign.folder).click(next(iter(gm.window.page.notes.boxes.values())).viewport())
    next(iter(gm.window.page.notes.boxes.values())).setFocus()
    gm.type("<b>Wick</b> owes")
    gm.launch(campaign.folder)
    assert [box.toPlainText() for box in gm.window.page.notes.boxes.values()] == ["<b>Wick</b> owes"]


def test_encounters_are_reordered_renamed_and_taken_off_the_list(gm, campaign):
    choose(gm.launch(campaign.folder), gm.button("More for Three"), "Move up")
    choose(gm, gm.button("More for Two"), "Rename")
    gm.type("Docks")
    gm.key("Return")
    choose(gm, gm.button("More for One"), "off the list")
    assert statuses(gm) == [("Three", "Next"), ("Docks", "Prepared")]
    assert player_view(campaign.fight("Two.fracas")).title is None
    gm.click(gm.button("Undo", gm.window.context.notices))
    assert [name for name, _ in statuses(gm)] == ["One", "Three", "Docks"]


def test_a_lone_fight_founds_a_campaign(gm):
    gm.start("qags", f"{FIVE}\nteam Party players\ndamage Ann 4\nfinish")
    untitled = gm.window.files.path
    gm.click(gm.button("Start a campaign"))
    (dialog,) = (each for each in gm.window.findChildren(QDialog) if each.isVisible())
    dialog.submit()
    assert dialog.error.text() == "Give the campaign a name."
    dialog.name.setText("Us")
    gm.click(gm.button("Start the campaign"))
    assert (untitled.exists(), gm.window.files.path.parent) == (False, usual_place() / "Us")
    assert health(Campaign(usual_place() / "Us").party())["Ann"] == 8
    gm.click(gm.button("Campaign page: Us, fight 1 of 1"))
    assert statuses(gm) == [("Test", "Played")]


def test_a_file_dropped_on_the_page_is_copied_in(gm, campaign, tmp_path):
    create_encounter(lone := tmp_path / "Four.fracas", play("qags", "add Rat").fight)
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(lone)])
    gm.launch(campaign.folder).drop(mime, gm.window.page.encounters)
    assert (statuses(gm)[-1], lone.exists()) == (("Four", "Prepared"), True)


def test_damage_to_the_folder_is_told_and_mended_from_the_backups(gm, campaign):
    (campaign.folder / "One.fracas").write_text("{")
    campaign.file.path.write_text("")
    gm.launch(campaign.file.path)
    assert "campaign.json" in told(gm)
    gm.click(gm.button("Restore the backup"))
    assert statuses(gm)[:2] == [("One", "Unreadable"), ("Two", "Next")]
    gm.click(gm.button("Restore One"))
    assert statuses(gm)[0] == ("One", "Next")


def test_the_example_opens_from_the_welcome_page(gm):
    gm.launch().click(gm.button("Example campaign"))
    assert [status for _, status in statuses(gm)] == ["Played", "Next", "Prepared"]


@pytest.mark.parametrize("restarted", [False, True])
def test_enter_on_the_welcome_page_resumes_the_last_campaign(gm, restarted):
    gm.launch().key("Enter")
    assert gm.session.rules.id == "highcard"
    gm.act("example-campaign")
    gm.start("d20").act("close")
    assert (gm.launch() if restarted else gm).button("Example campaign")
    gm.key("Enter")
    assert [status for _, status in statuses(gm)] == ["Played", "Next", "Prepared"]


@pytest.mark.parametrize("undone", [False, True])
def test_a_fight_that_has_begun_or_can_be_redone_asks_before_it_takes_the_party(gm, campaign, undone):
    before = enter(campaign, "One", "melee Wick Ogre rolls=20,20" + "\nundo" * undone).fight
    assert not told(gm.launch(campaign.folder / "One.fracas"))
    gm.quit()
    play(campaign.party_engine(), 'set Marrow melee_weapon="Maul +5"')
    gm.launch(campaign.folder / "One.fracas")
    assert len(gm.session.fight.history.steps) == len(before.history.steps)
    assert ("drops the undone steps" in told(gm)) == undone
    assert "Marrow (" in told(gm) and "→ Maul +5" in told(gm)
    gm.click(gm.button("Bring the party up to date"))
    assert "→ Maul +5" in told(gm)


def test_enter_plays_the_next_encounter_after_a_click_on_rest(gm, campaign):
    play(campaign.party_engine(), "damage Marrow 1")
    gm.launch(campaign.folder).click(gm.button("Rest"))
    gm.key("Return")
    assert gm.window.files.name == "One"


def test_the_end_card_names_a_fire_that_ends_with_the_fight(gm):
    gm.start("qags", "team A players\nadd Tock team=A\nadd Wren team=A\nexpose Tock dn=8 rolls=4\nfinish")
    tock, wren = (each.facts.text() for each in gm.window.findChildren(HeroRow))
    assert (tock, wren) == ("Lost 4 health · Ends with the fight: on fire 4", "Unhurt")


def test_a_fight_that_ends_after_the_party_has_changed_is_added_to_it(gm, campaign):
    start = campaign.party().encounter.combatants[0].sheet.hp
    enter(campaign, "One", "damage Marrow 3")
    play(campaign.party_engine(), "damage Marrow 2")
    gm.launch(campaign.folder / "One.fracas")
    for line, lost in (("finish", 5), ("damage Marrow 1", 6)):
        gm.line(line)
        assert campaign.party().encounter.combatants[0].sheet.hp == start - lost
    gm.click(gm.button("Use this fight's figures"))
    assert campaign.party().encounter.combatants[0].sheet.hp == start - 4


def test_a_renamed_encounter_has_its_new_name_among_the_recent_ones(gm, campaign):
    gm.launch(campaign.folder / "Two.fracas").line("title Docks")
    gm.window.context.actions.trigger("campaign-page")
    gm.settle()
    assert [each.name for each in gm.window.files.recent()] == ["Docks"]
    choose(gm, gm.button("More for Docks"), "Rename")
    gm.type("Wharf")
    gm.key("Return")
    assert [each.name for each in gm.window.files.recent()] == ["Wharf"]


def test_undo_on_the_page_goes_back_through_every_change_of_the_visit(gm, campaign):
    gm.launch(campaign.folder)
    seen = []

    def page():
        return statuses(gm), campaign.record.sitting_out

    for name, choice in (("Three", "Move up"), ("Two", "Rename"), ("One", "off the list"), ("Three", "off the list")):
        seen.append(page())
        choose(gm, gm.button(f"More for {name}"), choice)
        if choice == "Rename":
            gm.type("Docks")
            gm.key("Return")
    # What the notice's button has taken back is not taken back again.
    gm.click(gm.button("Undo", gm.window.context.notices))
    gm.click(gm.button("Wick sits out"))
    for wanted in reversed(seen):
        assert page() != wanted
        gm.key("Ctrl+Z")
        assert page() == wanted


def test_the_page_keeps_its_undo_over_a_look_at_a_fight_and_can_redo(gm, campaign):
    enter(campaign, "One", "damage Marrow 7\nfinish")
    gm.launch(campaign.folder).click(gm.button("Rest"))
    choose(gm, gm.button("More for Three"), "off the list")
    gm.click(gm.button("Play Two"))
    gm.act("campaign-page")
    for key, count, hp, said in (
        ("Ctrl+Z", 3, "12/12", "Undone: Take Three off the list"),
        ("Ctrl+Z", 3, "5/12", "Undone: The party's rest"),
        ("Ctrl+Y", 3, "12/12", "Redone: The party's rest"),
        ("Ctrl+Y", 2, "12/12", "Redone: Take Three off the list"),
    ):
        gm.key(key)
        assert (len(statuses(gm)), hero_rows(gm)["Marrow"], gm.window.context.notices.messages()) == (count, hp, [said])


@pytest.mark.parametrize("place", ["campaign", "empty campaign", "welcome"])
def test_tab_reaches_every_button_of_a_page(gm, campaign, place):
    for name in ("One", "Two", "Three") * (place == "empty campaign"):
        campaign.change(lambda record, name=name: record.without(f"{name}.fracas"))
    gm.launch(campaign.folder)
    if place == "welcome":
        gm.click(gm.button("Close"))
    missed = {each for each in gm.window.page.findChildren(Button) if each.isVisible()}
    for _ in range(60):
        gm.key("Tab")
        missed.discard(QApplication.focusWidget())
    assert [each.text() for each in missed] == []


def test_a_campaign_is_renamed_from_the_command_bar_and_the_window_follows(gm, campaign):
    gm.launch(campaign.folder).line("rename the campaign")
    gm.type("Salt")
    gm.key("Return")
    assert gm.window.windowTitle() == "Salt – Fracas"


def test_a_die_that_was_typed_before_the_finish_does_not_bar_the_way_on(gm):
    gm.start("qags", "team P players\nadd Ann team=P\nadd Orc team=Foes\npair Ann Orc").type("7")
    gm.key("Ctrl+Shift+E")
    assert gm.refusal.startswith("A die is typed") and not gm.session.fight.encounter.ending
    gm.key("Ctrl+R")
    gm.click(gm.button("New encounter"))
    assert [each.name for each in gm.session.scene] == ["Ann"]


def test_leaving_anyway_still_takes_the_party_along(gm):
    gm.start("qags", "team P players\nadd Ann team=P\nadd Orc team=Foes\nfinish")
    gm.session.leaving_guards.append(lambda: "Something is typed.")
    gm.click(gm.button("New encounter"))
    gm.click(gm.button("Leave it anyway"))
    assert [each.name for each in gm.session.scene] == ["Ann"]


def test_a_campaign_is_founded_only_once_the_fight_may_be_left(gm):
    gm.start("qags", "team P players\nadd Ann team=P\nfinish")
    gm.session.leaving_guards.append(lambda: "Something is typed.")
    gm.click(gm.button("Start a campaign"))
    assert not any(each.isVisible() for each in gm.window.findChildren(QDialog))
    gm.click(gm.button("Leave it anyway"))
    (dialog,) = (each for each in gm.window.findChildren(QDialog) if each.isVisible())
    dialog.name.setText("Salt")
    dialog.submit()
    gm.settle()
    assert [team.name for team in Campaign(usual_place() / "Salt").party().encounter.teams] == ["P"]


def test_a_fight_of_another_game_is_refused_before_it_is_closed(gm, campaign):
    session = gm.start("highcard", "add Ann").session
    with pytest.raises(Refusal, match="campaign is QAGS"):
        gm.window.campaigns.controller.move_open_encounter(campaign)
    assert gm.session is session


def test_the_keyboard_goes_from_a_notice_back_to_the_page(gm, campaign):
    enter(campaign, "One", "damage Marrow 7\nfinish")
    gm.launch(campaign.folder).click(gm.button("Rest"))
    gm.act("go-notices")
    gm.key("Space")
    gm.settle()
    assert hero_rows(gm)["Marrow"] == "5/12"
    assert QApplication.focusWidget() is gm.window.page.play


def test_the_page_itself_never_has_the_keyboard_since_a_screen_reader_would_name_it_and_not_its_button(gm, campaign):
    gm.launch()
    focused = []
    QApplication.instance().focusChanged.connect(note := lambda _, new: focused.append(new))
    gm.window.files.campaign_chosen.emit(campaign.folder)
    gm.settle()
    QApplication.instance().focusChanged.disconnect(note)
    assert focused[-1] is gm.window.page.play
    assert gm.window.page not in focused and gm.window.page.focusProxy() is None


def test_a_high_card_campaign_shows_cards_and_orders_and_promises_no_estimate(gm, tmp_path):
    campaign = Campaign.create(tmp_path / "Ship", rule_set("highcard"), "The ship")
    gm.launch(campaign.party_path()).session.do('add Ada card=K order="Sit down"')
    gm.window.context.actions.trigger("campaign-page")
    gm.settle()
    assert [each.facts.text() for each in gm.window.page.party.rows.values()] == ["Card: K · Order: Sit down"]
    assert (
        "evening" in gm.window.page.encounters.note.text() and "forecast" not in gm.window.page.encounters.note.text()
    )


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_ctrl_n_in_a_campaign_leads_to_a_new_encounter_of_it(gm, campaign, in_a_fight):
    gm.launch(campaign.folder).key(*["Return"] * in_a_fight, "Ctrl+N")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Return)
    gm.settle()
    gm.type("The ford")
    gm.key("Return")
    assert gm.window.files.path == campaign.folder / "The ford.fracas"
    assert [each.name for each in gm.session.scene] == ["Marrow", "Wick"]


def test_ctrl_n_outside_a_campaign_offers_only_the_games(gm, campaign):
    gm.launch(campaign.folder).start("qags", "add Ann").key("Ctrl+N")
    menu = QApplication.activePopupWidget()
    assert not any("campaign" in each.text() for each in menu.actions())
    menu.close()


@pytest.mark.parametrize("button", ["Edit the party", "Play One"])
def test_closing_goes_back_to_the_campaigns_page(gm, campaign, button):
    gm.launch(campaign.folder).click(gm.button(button))
    gm.key("Ctrl+W")
    assert gm.window.context.session is None
    assert list(hero_rows(gm)) == ["Marrow", "Wick"]


@pytest.mark.parametrize(
    ("elsewhere", "text", "secret"),
    [
        ("add Dracula alias=Guest", "Bitten by Dracula", True),
        ("add Dracula alias=Guest", "Bitten by Drakula", True),
        ("add Dracula alias=Guest", '"Bitten by Dracula" public', False),
        ("add Dracula alias=Guest", "Bitten by a guest", False),
        ("add Dracula hidden", "Bitten by Dracula", False),
    ],
)
def test_a_true_name_is_kept_in_the_campaigns_other_encounters(gm, campaign, elsewhere, text, secret):
    campaign.add("Crypt", play("qags", elsewhere).fight)
    gm.launch(campaign.folder).click(gm.button("Play One"))
    gm.line(f"condition Marrow {text}")
    assert [each.secret for hero in gm.session.scene for each in hero.conditions] == [secret]
    assert any("has an alias in another" in each for each in gm.window.context.notices.messages()) == secret


def test_a_name_that_players_have_met_is_no_secret_of_the_campaigns(gm, campaign):
    campaign.add("Crypt", play("qags", "add Dracula alias=Guest").fight)
    campaign.add("Ball", play("qags", "add Dracula\nfinish").fight)
    gm.launch(campaign.folder).click(gm.button("Play One"))
    gm.line("condition Marrow Bitten by Dracula")
    assert [each.secret for hero in gm.session.scene for each in hero.conditions] == [False]


@pytest.mark.parametrize(
    ("earlier", "is_reminded"),
    [("alias=Guest\nfinish", True), ("alias=Guest", False), ("alias=Guest hidden\nfinish", False), ("\nfinish", False)],
)
def test_a_prepared_fight_is_reminded_of_the_alias_by_which_players_know_someone(gm, campaign, earlier, is_reminded):
    campaign.add("Ball", play("qags", f"add Dracula {earlier}").fight)
    campaign.add("Crypt", play("qags", "add Dracula").fight)
    gm.launch(campaign.folder / "Crypt.fracas")
    assert ("Players know Dracula only as Guest" in told(gm)) == is_reminded
    if is_reminded:
        gm.click(gm.button("Use that alias"))
        gm.check("Dracula alias=Guest")
        assert "Players know" not in told(gm)


@pytest.fixture
def reminded(gm, campaign):
    campaign.add("Ball", play("qags", "add Dracula alias=Guest\nfinish").fight)
    campaign.add("Crypt", play("qags", "add Dracula").fight)
    return gm.launch(campaign.folder / "Crypt.fracas")


def test_the_alias_reminder_returns_after_an_undo_but_not_after_an_unmasking(reminded, campaign):
    gm = reminded
    gm.click(gm.button("Use that alias"))
    gm.key("Ctrl+Z")
    assert "Players know" in told(gm)
    gm.click(gm.button("Use that alias"))
    gm.line("alias Dracula none")
    assert [each.alias for each in gm.session.scene if each.name == "Dracula"] == [None]
    assert "Players know" not in told(gm)
    gm.quit()
    assert "Players know" not in told(gm.launch(campaign.folder / "Crypt.fracas"))


@pytest.mark.parametrize("audience", ["player-screen", "phones"])
@pytest.mark.parametrize("is_dismissed", [False, True])
def test_players_who_begin_to_watch_get_the_curtain_while_the_alias_reminder_stands(reminded, audience, is_dismissed):
    gm = reminded
    if is_dismissed:
        gm.click(gm.window.context.notices.banner("alias-reminder").close_button)
    gm.act(audience)
    assert gm.window.projector.show.curtain != is_dismissed
    assert ("players would now see Dracula" in told(gm)) != is_dismissed


def test_the_curtain_takes_a_second_try_while_the_alias_reminder_stands(gm, campaign):
    campaign.add("Ball", play("qags", "add Dracula alias=Guest\nfinish").fight)
    campaign.add("Crypt", play("qags", "add Dracula").fight)
    gm.launch(campaign.folder).act("player-screen")
    gm.click(gm.button("Play One"))
    gm.window.files.open(campaign.folder / "Crypt.fracas")
    gm.settle()
    gm.key("F6")
    assert gm.window.projector.show.curtain and "would now see Dracula" in told(gm)
    gm.key("F6")
    assert not gm.window.projector.show.curtain


def test_the_curtain_no_longer_names_someone_who_has_got_the_alias(reminded):
    reminded.act("player-screen")
    reminded.click(reminded.button("Use that alias"))
    assert reminded.window.projector.show.curtain
    assert "Dracula" not in told(reminded)


def test_the_end_card_saves_the_gms_report_too(gm, monkeypatch, tmp_path):
    monkeypatch.setattr("ui.reports.menu.ask_where_to_save", lambda *_, **__: tmp_path / "mine.md")
    gm.start("qags", "add Dracula hidden\nfinish").click(gm.button("Save the GM's report…"))
    assert "Dracula" in (tmp_path / "mine.md").read_text()
