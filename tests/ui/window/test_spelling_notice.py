import pytest

from tracker import rule_set
from tracker.commands.enlist import combatant_of
from tracker.library.bestiary import bestiary


def asked(gm):
    banner = gm.window.context.notices.banner("misspelt")
    return banner and banner.message()


@pytest.mark.parametrize(
    ("field", "typed", "right"),
    [
        ("actions", "Bite (+5, 1d8+3 peircing)", "Bite (+5, 1d8+3 piercing)"),
        (
            "actions",
            "Sting (+4, 7, then DC 11 con, 2d8 posion, half)",
            "Sting (+4, 7, then DC 11 con, 2d8 poison, half)",
        ),
        ("actions", "Colds (+1, 2d6 colds - 1d4 psionic)", "Colds (+1, 2d6 cold - 1d4 psionic)"),
        ("resist", "fier", "fire"),
        ("immune", "posion", "poison"),
        ("resist", "lightening", "lightning"),
    ],
)
def test_a_misspelt_type_is_put_right_for_the_whole_mob(gm, field, typed, right):
    gm.start("d20", "add Ann").line(f'add Wasp count=30 {field}="{typed}"')
    assert "Did you mean" in asked(gm)
    gm.click(gm.button("Put it right"))
    assert [getattr(each.sheet, field) for each in gm.session.scene] == [(), *[(right,)] * 30]
    assert not asked(gm)


def test_a_word_that_the_gm_keeps_is_asked_about_once(gm):
    gm.start("d20", "add Ann").line("set Ann resist=forge")
    assert "forge" in asked(gm)
    gm.window.context.notices.clear("misspelt")
    gm.line("set Ann ac=12")
    assert not asked(gm)


def test_the_notice_goes_with_an_undo_and_with_the_encounter(gm):
    gm.start("d20", "add Ann").line("set Ann immune=posion")
    gm.key("Ctrl+Z")
    assert not asked(gm)
    gm.line("set Ann immune=posion")
    assert asked(gm) and not asked(gm.start("d20", "add Bo"))


def test_nothing_in_the_bestiary_is_taken_for_a_slip():
    rules = rule_set("d20")
    sheets = [combatant_of(rules, each.members[0]).sheet for each in bestiary("d20")]
    assert len(sheets) > 300 and not any(map(rules.misspelt_words, sheets))
