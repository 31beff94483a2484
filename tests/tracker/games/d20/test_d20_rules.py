from pathlib import Path

import pytest

from tests.playing import play

_, *CASES = (Path(__file__).parent / "rules.txt").read_text(encoding="utf-8").split("\n== ")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.partition("\n")[0])
def test_rule(case):
    play("d20", case.partition("\n")[2])
