"""A program written against the release keeps working: nothing in `released/surface.json` may go or change."""

import json

import pytest

from tests.fixtures.freeze import FIXTURES
from tests.promises import surface

RELEASED = json.loads((FIXTURES / "released" / "surface.json").read_bytes())


def broken_calls(old, new):
    """Why a call that fitted the parameters `old` might not fit `new`."""

    def positional(parameters):
        return [name for name, kind, _ in parameters if kind.startswith("POSITIONAL")]

    was_required = {name: required for name, _, required in old}
    faults = [f"{name} is gone" for name in was_required.keys() - {name for name, _, _ in new}]
    faults += [f"{name} is now required" for name, _, required in new if required and not was_required.get(name)]
    if positional(new)[: len(positional(old))] != positional(old):
        faults.append("the order has changed")
    return faults


@pytest.mark.parametrize("part", ["signatures", "verbs", "command_lines"])
def test_every_released_name_takes_the_calls_that_it_took(part):
    now = getattr(surface, part)()
    assert [name for name in RELEASED[part] if name not in now] == []
    faults = {name: broken_calls(old, now[name] or []) for name, old in RELEASED[part].items() if old is not None}
    assert {name: found for name, found in faults.items() if found} == {}


def test_every_released_json_key_is_still_printed():
    assert sorted(RELEASED["json_keys"].keys() - set(surface.json_keys())) == []


A, B = ["a", "POSITIONAL_OR_KEYWORD", True], ["b", "POSITIONAL_OR_KEYWORD", False]


@pytest.mark.parametrize(
    ("new", "faults"),
    [
        ([A, B, ["c", "KEYWORD_ONLY", False]], []),
        ([A], ["b is gone", "the order has changed"]),
        ([B, A], ["the order has changed"]),
        ([A, [*B[:2], True]], ["b is now required"]),
        ([A, B, ["c", "KEYWORD_ONLY", True]], ["c is now required"]),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(new, faults):
    assert broken_calls([A, B], new) == faults
