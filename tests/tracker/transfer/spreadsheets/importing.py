"""Importing bytes into an engine, as `fracas import` does."""

import io
from pathlib import Path

import openpyxl
import pytest

from tests.playing import play
from tracker.reports.state_json import state_of
from tracker.text.refusal import Refusal
from tracker.transfer.sources import plan_import

SAMPLES = Path(__file__).parent / "samples"


def imported(data, rules="qags", script=""):
    """The engine after the import, and the import's remarks as one text."""
    engine = play(rules, script)
    plan = plan_import(data.encode() if isinstance(data, str) else data, engine.fight.scene())
    engine.do(plan.command())
    return engine, " ".join(plan.remarks)


def cast(engine, keys="name"):
    rows = [tuple(each[key] for key in keys.split()) for each in state_of(engine.fight)["combatants"]]
    return rows if " " in keys else [row[0] for row in rows]


def read(data, keys="name", rules="qags", script=""):
    return cast(imported(data, rules, script)[0], keys)


def refused(data, rules="qags"):
    with pytest.raises(Refusal) as caught:
        imported(data, rules)
    assert "\n" not in caught.value.message
    return caught.value.message


def workbook(*rows, then=None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if then:
        then(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
