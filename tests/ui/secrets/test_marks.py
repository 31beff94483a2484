import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from tests.playing import play
from tracker import view_for_players
from tracker.games.highcard.orders import GiveOrder
from ui.context.audience import AudienceButton
from ui.panels.sporebound.zones import ZoneBox


def told(gm):
    return str(view_for_players(gm.session.fight))


def notices(gm):
    return gm.window.context.notices.messages()


def take_offer(gm, text):
    buttons = gm.window.context.notices.findChildren(QAbstractButton)
    gm.click(next(each for each in buttons if each.text() == text and each.isVisible()))


def labels(gm):
    return [each.text() for each in gm.window.findChildren(QLabel) if each.isVisible()]


def marks(page):
    return [each for each in page.findChildren(AudienceButton) if each.isVisible()]


def test_text_that_names_the_hidden_gets_a_notice_and_one_click_shows_it(gm):
    gm.start("qags", "add Ann\nadd Dracula hidden").line('condition Ann "Charmed by Dracula"')
    assert notices(gm) == ["“Charmed by Dracula” names Dracula, so players do not see it."]
    assert "Charmed by Dracula, secret" in gm.roster.roster.row(gm.roster.roster.node(gm.index("Ann"))).described()
    take_offer(gm, "Show it")
    assert ("Charmed" in told(gm), notices(gm)) == (True, [])


def test_hiding_someone_warns_of_the_title_that_names_them_until_it_is_untrue(gm):
    gm.start("qags", 'title "Wolf Creek"\nadd "Dire Wolf"').click_row("Dire Wolf")
    gm.act("hide")
    assert notices(gm) == ["Players can read “Wolf Creek”, which names Dire Wolf."]
    gm.act("hide")
    assert notices(gm) == []
    gm.act("hide")
    take_offer(gm, "Make it secret")
    assert ("Wolf" in told(gm), notices(gm)) == (False, [])


def test_a_gap_in_the_numbers_is_closed_from_its_notice(gm):
    gm.start("qags", "add Thug count=3").click_row("Thug 2")
    gm.act("hide")
    take_offer(gm, "Renumber")
    gm.check('"Thug 3" hidden=yes')
    assert notices(gm) == []


def test_the_page_lists_every_text_and_each_mark_turns_over_just_its_own(gm):
    script = "add Imp count=2 team=Host\nteam Host players\ntitle Crypt\ngoal Host Flee\nzone Crypt Imp"
    gm.start("sporebound", script + "\ncondition 1,2 Dazed").act("secrets")
    page, before = gm.workspace.side.page, told(gm)
    assert [kind for kind, _ in page.rows] == ["title", "goal", "table", "condition", "team", "group"]
    for row in page.rows.values():
        gm.click(row.mark)
        assert [each for each in page.rows.values() if each.mark.text() == "Secret"] == [row]
        assert told(gm) != before or row.places[0].kind == "group"
        gm.click(row.mark)
        assert told(gm) == before


@pytest.mark.parametrize("key", [("team", "host"), ("group", "imp")])
def test_an_alias_is_typed_on_the_page(gm, key):
    gm.start("qags", "add Imp count=2 team=Host").act("secrets")
    gm.click(gm.workspace.side.page.rows[key].alias)
    gm.type("Choir")
    gm.key("Return")
    assert getattr(view_for_players(gm.session.fight).stage.portraits[0], key[0]) == "Choir"
    assert gm.workspace.side.page.rows[key].where.text().endswith("players see Choir")


def test_a_zones_own_menu_makes_it_secret(gm):
    gm.open(play("sporebound", "add Ann\nzone Crypt Ann").fight)
    box = next(each for each in gm.panel.findChildren(ZoneBox) if each.name)
    gm.click(box.button)
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text() == "Keep “Crypt” from the players").trigger()
    menu.close()
    assert ("Crypt" in told(gm), box.button.text()) == (False, "Crypt (secret) · 1")


def test_the_sheet_writes_a_secret_condition_and_marks_it_beside_the_order(gm):
    gm.start("highcard", "add Ann order=Kneel").session.select([1])
    sheet = gm.workspace.side.show_tab("Sheet")
    gm.settle()
    gm.click(sheet.conditions.secret, sheet.conditions.secret.rect().center() / 2)
    gm.click(sheet.conditions.text)
    gm.type("Cursed")
    gm.key("Return")
    assert sorted(each.text() for each in marks(sheet)) == ["Public", "Secret"]
    assert ("Kneel" in told(gm), "Cursed" in told(gm)) == (True, False)
    for mark in marks(sheet):
        gm.click(mark)
    assert ("Kneel" in told(gm), "Cursed" in told(gm)) == (False, True)


def test_a_last_word_that_may_have_been_the_flag_is_one_click_from_secret(gm):
    gm.start("highcard", "add Ann card=K\nadd Bob card=2\ncombat Ann Bob\nresolve").line("order Drop the gun secret")
    assert "Drop the gun secret" in told(gm)
    take_offer(gm, "Make it secret")
    assert "Drop the gun" not in told(gm)


def test_the_secrets_page_says_that_a_foes_goal_is_not_shown(gm):
    gm.start("sporebound", "add Rat team=Pack\ngoal Pack Feast").act("secrets")
    assert "Feast" not in told(gm)
    assert "Goal · Pack · not shown, since it is no players' team" in labels(gm)


def test_the_sheet_says_which_text_a_mark_is_for(gm, qtbot):
    gm.start("sporebound", "add Ann zone=Yard").click_row("Ann")
    gm.workspace.side.show_tab("Sheet")
    qtbot.waitUntil(lambda: "Zone: Yard" in labels(gm))


def test_an_order_is_shown_after_the_next_fight_has_left_it_only_on_the_sheet(gm):
    gm.start("highcard", "add Ann card=2\nadd Varn card=K alias=Monk\nadd Cy card=3\ncombat Varn Ann now")
    gm.line("order Kneel to Varn")
    gm.line("combat Varn Cy now")
    take_offer(gm, "Show it")
    assert not gm.refusal and not gm.session.scene[1].secret_texts


def test_the_page_names_who_is_hidden_and_who_is_disguised(gm):
    gm.start("qags", "add Wolf hidden\nadd Vlad alias=Smith\nadd Ann").act("secrets")
    assert any(each.startswith("Hidden: Wolf.\nDisguised: Vlad as Smith.\n") for each in labels(gm))


DISGUISED = "add Dracula card=K alias=Beggar\nadd Bob card=2\ncombat Dracula Bob\nresolve"


@pytest.mark.parametrize("command", ["order Obey Drakula", GiveOrder("Obey Drakula"), 'title "Obey Drakula"'])
def test_a_misspelt_true_name_is_held_back(gm, command):
    gm.start("highcard", DISGUISED).session.do(command)
    assert notices(gm) == ["“Obey Drakula” may be meant to name Dracula, so players do not see it."]
    assert "Drakula" not in told(gm)
    take_offer(gm, "Show it")
    assert ("Drakula" in told(gm), notices(gm)) == (True, [])


@pytest.mark.parametrize("line", ['set Bob order="Obey Drakula"', 'add Cy order="Obey Drakula"'])
def test_a_line_holds_it_back_from_a_sheet(gm, line):
    gm.start("highcard", "add Dracula alias=Beggar\nadd Bob").line(line)
    assert notices(gm) == ["“Obey Drakula” may be meant to name Dracula, so players do not see it."]
    assert "Drakula" not in told(gm)
    take_offer(gm, "Show it")
    assert "Drakula" in told(gm)


def test_once_it_is_public_it_is_one_click_from_secret(gm):
    gm.start("highcard", "add Dracula alias=Beggar\nadd Bob").line('set Bob order="Obey Drakula" public')
    assert notices(gm) == ["“Obey Drakula” may be meant to name Dracula, and players can read it."]
    assert "Drakula" in told(gm)
    take_offer(gm, "Make it secret")
    assert ("Drakula" in told(gm), notices(gm)) == (False, [])


@pytest.mark.parametrize(("played", "is_warned"), [("", True), ('melee Ann "Thug 1" rolls=20,20', False)])
def test_a_prepared_fight_repeats_its_warnings_when_it_is_opened(gm, played, is_warned):
    cast = 'add Ann\nadd Thug count=3\nset "Thug 2" hidden\nadd Imp\ncondition Ann "Hunts the imp"\nset Imp hidden'
    gm.start("qags", f"{cast}\n{played}")
    assert ["gives away Thug 2" in "".join(notices(gm)), "which names Imp" in "".join(notices(gm))] == [is_warned] * 2


@pytest.mark.parametrize(
    ("name", "line", "is_warned"),
    [
        ("Varek's butler", 'alias "Lord Varek" Beggar', True),
        ("Varek's butler", 'set "Lord Varek" hidden', True),
        ("Bride of Lord Varek", 'alias "Lord Varek" Beggar', True),
        ("Lord Varek Junior", 'set "Lord Varek" hidden', False),
        ("Varek's butler", "alias Ann Beggar", False),
    ],
)
def test_a_name_in_sight_that_holds_a_new_secret_is_one_click_from_hidden(gm, name, line, is_warned):
    gm.start("qags", f'add Ann\nadd "Lord Varek"\nadd "{name}"').line(line)
    assert notices(gm) == [f"Players see “{name}”, which names Lord Varek."] * is_warned
    if is_warned:
        take_offer(gm, "Hide")
        assert ("Varek" in told(gm), notices(gm)) == (False, [])


def test_a_prepared_fight_warns_of_a_name_that_holds_a_secret_one(gm):
    gm.start("qags", """add Varek alias=Beggar\nadd "Varek's butler\"""")
    assert notices(gm) == ["Players see “Varek's butler”, which names Varek."]


def test_a_name_that_holds_a_secret_one_is_listed_on_the_page_and_can_get_an_alias(gm):
    gm.start("qags", """add Varek alias=Beggar\nadd "Varek's butler\"""").act("secrets")
    assert any("secret name in theirs: Varek's butler." in each for each in labels(gm))
    take_offer(gm, "Alias…")
    gm.type("Servant")
    gm.key("Enter")
    assert ("Varek" in told(gm), notices(gm)) == (False, [])
