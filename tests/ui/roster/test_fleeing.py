import pytest

from tests.tracker.commands.test_fleeing import BEGUN, statuses
from tests.ui.panels.menus import choose


@pytest.mark.parametrize("rules", BEGUN)
def test_a_rows_menu_makes_a_group_flee_and_return(gm, rules):
    gm.start(rules, BEGUN[rules]).session.select((3, 4))
    for entry, status in (("Flee", "fled"), ("Return to the fight", "up")):
        gm.roster.customContextMenuRequested.emit(gm.roster.rect().center())
        choose(gm, entry)
        assert statuses(gm.session)[2:] == [status] * 2


@pytest.mark.parametrize("rules", BEGUN)
def test_the_condition_fled_is_one_click_from_a_flight(gm, rules):
    gm.start(rules, BEGUN[rules]).line("condition Bo Fled")
    gm.click(gm.button("Flee instead"))
    assert (statuses(gm.session)[1], gm.session.scene[2].conditions) == ("fled", ())


def test_removing_a_hero_who_was_hurt_offers_a_flight_instead(gm):
    gm.start("qags", BEGUN["qags"] + 'damage Bo 4\ndamage "Rat 1" 1').line("remove Ann")
    assert gm.window.context.notices.messages() == []
    gm.line('remove "Rat 1"')
    assert gm.window.context.notices.messages() == []
    gm.line("remove Bo")
    gm.click(gm.button("Flee instead"))
    gm.check("Bo hp=16")
    assert statuses(gm.session) == ["fled", "up"]
