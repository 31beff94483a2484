import pytest

from tracker import rule_set
from tracker.library.bestiary import bestiary
from tracker.scene.placement import checked_fields
from tracker.text.refusal import Refusal

D20 = rule_set("d20")


def one_by_one(given):
    core, sheet = {}, {}
    for key, value in given.items():
        found = checked_fields(D20, {key: value})
        core, sheet = core | found[0], sheet | found[1]
    return core, sheet


def test_a_whole_sheet_is_read_as_its_fields_are_one_by_one():
    for creature in bestiary("d20")[::5]:
        for extra in ({}, {"Temp-HP": 3}):
            given = creature.members[0].fields | extra
            assert repr(checked_fields(D20, given)) == repr(one_by_one(given))


@pytest.mark.parametrize(
    "wrong", [{"ac": -1}, {"ac": True}, {"wings": 2}, {"actions": ["Bite (+5"]}, {"notes": "\ud800"}]
)
def test_and_is_refused_in_the_same_words(wrong):
    with pytest.raises(Refusal) as alone:
        checked_fields(D20, wrong)
    with pytest.raises(Refusal) as whole:
        checked_fields(D20, bestiary("d20")[0].members[0].fields | wrong)
    assert (whole.value.message, whole.value.field) == (alone.value.message, alone.value.field)
