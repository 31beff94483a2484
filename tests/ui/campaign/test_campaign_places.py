"""Where a campaign goes, and what it is called there."""

import pytest

from tests.tracker.campaign.test_campaign import found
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
