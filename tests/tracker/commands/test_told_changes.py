"""The log tells what really changed, and long lists of names cost no more than their length."""

import sys

import pytest

from tests.playing import play


def told(engine, line):
    return [(each.text, each.detail) for each in engine.do(line).log]


def test_a_condition_given_again_says_which_duration_it_replaces():
    engine = play("qags", "add Ann\ncondition Ann Stunned rounds=3")
    assert told(engine, "condition Ann Stunned rounds=1") == [
        ("Ann is still Stunned", "for 1 round, instead of for 3 rounds")
    ]
    assert told(engine, "condition Ann Stunned")[0][1] == "until it is ended, instead of for 1 round"


def test_yum_yums_log_only_what_was_gained_or_spent():
    engine = play("qags", "add Ann yum_yums=9998\nadd Bo yum_yums=1")
    assert told(engine, "yum-yums Ann 5") == [("Ann gets 1 Yum Yum", "9998 → 9999, the most that a sheet holds")]
    assert told(engine, "yum-yums Ann 5")[0][0] == "Ann gets no Yum Yums"
    assert told(engine, "yum-yums Bo -3 force")[0] == ("Bo spends 1 Yum Yum", "1 → 0")


def calls(line, count, spelling):
    engine = play("highcard", f'add A\nadd B\nadd "Extra T" count={count}\ncombat A B')
    names = ",".join(spelling.format(number) for number in range(count // 2 + 1, count + 1))
    made = []
    sys.setprofile(lambda *_: made.append(None))
    try:
        engine.do(line.format(names))
    finally:
        sys.setprofile(None)
    return len(made)


@pytest.mark.parametrize("spelling", ['"Extra T {}"', '"t {}"'])
@pytest.mark.parametrize("line", ["support {} A", "group {} Mob", "move {} team=Crew", "set {} group=Mob"])
def test_four_times_the_names_take_at_most_four_times_the_calls(line, spelling):
    assert calls(line, 200, spelling) < 4.2 * calls(line, 50, spelling)
