import pytest
from PySide6.QtWidgets import QCheckBox

from tests.ui.secrets.test_marks import notices, take_offer, told
from tracker.commands.enlist import Enlist, Recruit
from ui.roster.adding import AddStrip

AMBUSH = "add Ann team=Heroes\nadd Imp team=Ambush hidden\nadd Hag team=Ambush hidden"
WARNING = "Players see Ogre, although the rest of Ambush is hidden."


@pytest.mark.parametrize(
    "lines", [["add Ogre team=Ambush hidden=no"], ["add Ogre team=Heroes", "move Ogre team=Ambush"]]
)
def test_a_newcomer_to_a_hidden_team_can_be_hidden_at_a_click(gm, lines):
    gm.start("qags", AMBUSH)
    for line in lines:
        gm.line(line)
    assert notices(gm) == [WARNING] and "Ogre" in told(gm)
    take_offer(gm, "Hide them too")
    assert notices(gm) == [] and "Ogre" not in told(gm)


def test_the_warning_gathers_newcomers_and_goes_once_it_is_untrue(gm):
    gm.start("qags", AMBUSH).line("add Ogre team=Ambush hidden=no")
    gm.line("add Troll team=Ambush hidden=no")
    assert notices(gm) == ["Players see Ogre and Troll, although the rest of Ambush is hidden."]
    gm.line("undo")
    assert notices(gm) == [WARNING]
    gm.line("reveal Imp")
    assert notices(gm) == []


@pytest.mark.parametrize("script", ["add Imp team=Ambush hidden", f"{AMBUSH}\nadd Troll team=Ambush"])
def test_a_team_with_one_lurker_or_with_someone_in_sight_is_no_secret(gm, script):
    gm.start("qags", script).line("add Ogre team=Ambush")
    assert notices(gm) == []


@pytest.mark.parametrize("line", ["melee Ann Imp rolls=3,20", "melee Ann Imp rolls=20,3", "shoot Imp Ann rolls=20,20"])
def test_a_blow_between_the_seen_and_the_hidden_offers_to_reveal_once(gm, line):
    gm.start("qags", AMBUSH).line(line)
    assert notices(gm) == ["Players still do not see Imp, who just fought."]
    gm.line("end-round")
    gm.line(line)
    assert notices(gm) == []


@pytest.mark.parametrize("correction", ["undo", "amend target=Rat"])
def test_a_blow_that_was_a_slip_does_not_use_the_offer_up(gm, correction):
    gm.start("qags", f"{AMBUSH}\nadd Rat team=Foes").line("melee Ann Imp rolls=3,20")
    gm.line(correction)
    assert notices(gm) == []
    gm.line("melee Imp Ann rolls=3,20 force")
    assert notices(gm) == ["Players still do not see Imp, who just fought."]


def test_reveal_shows_only_the_one_who_fought(gm):
    gm.start("qags", AMBUSH).line("melee Ann Imp rolls=3,20")
    take_offer(gm, "Unhide")
    assert "Imp" in told(gm) and "Hag" not in told(gm) and notices(gm) == []


def test_a_blow_among_the_hidden_offers_nothing(gm):
    gm.start("qags", f"{AMBUSH}\nmove Hag team=Coven").line("melee Hag Imp rolls=3,20")
    assert notices(gm) == []


@pytest.mark.parametrize(
    "command", ["add Ogre team=ambush", Enlist((Recruit({"name": "Ogre", "team": "Ambush"}),), "Add")]
)
def test_a_newcomer_to_a_hidden_team_joins_hidden(gm, command):
    gm.start("qags", AMBUSH).session.do(command)
    assert notices(gm) == ['"Ogre" joined hidden, like the rest of Ambush.']
    assert "Ogre" not in told(gm) and "Ambush" not in told(gm)


def test_a_misspelt_hidden_team_shows_nobody_before_or_after_the_move(gm):
    gm.start("qags", AMBUSH).line("add Ogre team=Ambsuh")
    assert '"Ogre" joined hidden, in case Ambush was meant.' in notices(gm)
    assert "Ogre" not in told(gm) and "Amb" not in told(gm)
    gm.click(gm.button("Move them there"))
    gm.check("Ogre team=Ambush")
    assert "Ogre" not in told(gm) and "Amb" not in told(gm)


def test_a_dealt_card_is_no_fight(gm):
    gm.start("sporebound", "add Rat team=Foes hand=2H,3H\nadd Imp team=Foes hand=4H,5H hidden").line("deal Rat,Imp")
    assert gm.session.fight.history.done == 3 and not notices(gm)


def test_the_add_box_ticks_hidden_for_a_hidden_team_and_can_be_unticked(gm):
    gm.start("qags", AMBUSH).click_row("Imp")
    gm.act("add")
    box = next(each for each in gm.window.findChildren(QCheckBox) if each.text() == "Hidden" and each.isVisible())
    assert box.isChecked()
    box.click()
    gm.type("Herald")
    gm.key("Enter")
    assert "Herald" in told(gm)


def test_everyone_who_is_added_to_the_misspelt_team_is_hidden(gm):
    gm.start("qags", AMBUSH).line("add Spy team=Ambsuh")
    gm.line("add Thug team=Ambsuh")
    gm.check("Thug hidden=yes")
    assert "Amb" not in told(gm)


def test_a_tick_of_the_gm_s_own_outlasts_a_hidden_team_in_the_add_box(gm):
    gm.start("qags", AMBUSH).act("add")
    strip = gm.window.findChild(AddStrip)
    strip.team.setText("Heroes")
    strip.hidden.click()
    for team in ("Ambush", "Heroes"):
        strip.team.setText(team)
        assert strip.hidden.isChecked()


def test_the_open_add_box_follows_a_team_that_is_hidden_meanwhile(gm):
    gm.start("qags", "add Imp team=Ambush\nadd Hag team=Ambush").click_row("Imp")
    gm.act("add")
    gm.session.do("set Imp,Hag hidden=yes")
    assert gm.window.findChild(AddStrip).hidden.isChecked()


MASKED = "add Ann team=Heroes\nadd Orlok team=Vampires alias=Beggar\nadd Bat team=Vampires hidden"


@pytest.mark.parametrize("line", ["reveal Bat", "add Wolf team=Vampires", "move Ann team=Vampires"])
def test_a_team_name_that_comes_into_sight_above_a_disguise_can_be_made_secret(gm, line):
    gm.start("qags", MASKED).line(line)
    assert notices(gm) == ["Players now see Beggar in the team “Vampires”."] and "Vampires" in told(gm)
    take_offer(gm, "Make it secret")
    assert notices(gm) == [] and "Vampires" not in told(gm)


def test_the_warning_of_a_team_name_goes_with_the_disguise(gm):
    gm.start("qags", MASKED).line("reveal Bat")
    assert len(notices(gm)) == 1
    gm.line("set Orlok alias=none")
    assert notices(gm) == []


@pytest.mark.parametrize("first", ["team Vampires alias=Paupers", "add Wolf team=Vampires"])
def test_nobody_is_warned_of_a_team_name_that_does_not_change(gm, first):
    gm.start("qags", f"{MASKED}\n{first}").line("reveal Bat")
    assert notices(gm) == []


def test_the_usual_name_of_the_foes_team_unmasks_nobody(gm):
    gm.start("qags", "add Dracula alias=Beggar team=Foes").line("add Cook team=Foes")
    assert not notices(gm)
