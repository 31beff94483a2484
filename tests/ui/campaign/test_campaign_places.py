"""Where a campaign goes, and what it is called there."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from tests.tracker.campaign.test_campaign import found
from tests.ui.file_dialog import answer_the_dialog
from tracker.campaign.folder import usual_place
from tracker.campaign.progress import chapters
from ui.campaign import new_dialog
from ui.window.help import HelpWindow


@pytest.mark.parametrize("portable", [False, True])
def test_a_campaign_goes_into_documents_unless_all_is_kept_in_one_folder(monkeypatch, tmp_path, portable):
    monkeypatch.setattr(new_dialog, "documents_folder", lambda: tmp_path / "Documents")
    if not portable:
        monkeypatch.delenv("FRACAS_HOME")
    assert new_dialog._first_place() == (usual_place() if portable else tmp_path / "Documents" / "Fracas")


def test_an_encounter_keeps_a_name_that_no_file_can_have_and_players_do_not_see_it(gm, tmp_path):
    campaign = found(tmp_path)
    gm.launch(campaign.folder)
    gm.click(gm.window.page.encounters.name)
    gm.type("Act 1: Docks")
    gm.key("Enter")
    assert chapters(campaign)[-1].name == "Act 1: Docks" and gm.session.fight.encounter.secret_title


def test_help_on_a_campaigns_page_is_for_its_game(gm, tmp_path):
    campaign = found(tmp_path)
    gm.launch(campaign.folder).key("F1")
    assert gm.window.findChild(HelpWindow).tabs.tabText(0) == campaign.rules.title


def test_enter_starts_the_campaign_once_its_place_is_chosen(gm, tmp_path):
    gm.launch().act("new-campaign")
    dialog = gm.window.findChild(new_dialog.NewCampaignDialog)
    dialog.name.setText("Harbor")
    choose = next(each for each in dialog.findChildren(QAbstractButton) if each.text() == "Choose…")
    choose.setFocus()
    answer_the_dialog(str(tmp_path))
    choose.click()
    assert dialog.focusWidget() is dialog.name
    QTest.keyClick(dialog.name, Qt.Key.Key_Return)
    assert (tmp_path / "Harbor" / "campaign.json").exists()
