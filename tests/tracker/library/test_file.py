import json

import pytest
from msgspec.structs import replace

from tracker.library.entries import Library, Preset, key_of_item
from tracker.library.file import library_file, library_path, own_presets, read_exported, starters
from tracker.text.refusal import Refusal

PIKE = Preset("qags", "weapon", "Pike", "Pike:3")
AXE = replace(PIKE, name="Axe")


def exported(tmp_path, **contents):
    path = tmp_path / "mine.fracas-library"
    path.write_text(json.dumps({"fracas_library": 1, **contents}))
    return path


def entry(rules="qags", **fields):
    return {"rules": rules, "kind": "combatant", "name": "Rat", "members": [{"fields": {"name": "Rat", **fields}}]}


def test_reading_writes_nothing_and_a_deleted_example_stays_deleted():
    assert library_file().read() == starters()
    assert not library_path().exists()
    library_file().update(lambda library: library.changed([PIKE], map(key_of_item, starters().items)))
    assert json.loads(library_path().read_bytes())["fracas_library"] == 1
    assert read_exported(library_path()) == Library(presets=(PIKE,))
    assert (own_presets("qags", "weapon"), own_presets("qags", "armor")) == ({"Pike": "Pike:3"}, {})


@pytest.mark.parametrize(
    ("text", "told"), [("{", "line 1"), ('{"fracas_library": 2}', "newer"), ("[]", "not a Fracas")]
)
def test_a_library_that_cannot_be_read_is_never_written_over(text, told):
    library_path().write_text(text)
    with pytest.raises(Refusal, match=f"(?i){told}"):
        library_file().update(lambda library: library.changed([PIKE]))
    assert library_path().read_text() == text
    assert own_presets("qags", "weapon") == {}


@pytest.mark.parametrize(
    ("contents", "told"),
    [
        ({"entries": [entry(hp="lots")]}, 'combatant "Rat": HP must be a whole number'),
        ({"entries": [entry(wings=2)]}, "no field"),
        ({"entries": [entry("sporebound", carrying=4)]}, "another encounter"),
        ({"entries": [entry(), entry()]}, "twice"),
        ({"entries": [entry() | {"members": []}]}, "damaged"),
        ({"presets": [{"rules": "qags", "kind": "armor", "name": "Tin", "text": "thick"}]}, 'armor "Tin"'),
    ],
)
def test_an_import_is_checked_in_full(tmp_path, contents, told):
    with pytest.raises(Refusal, match=told):
        read_exported(exported(tmp_path, **contents))


def test_an_absent_plug_ins_entries_are_kept(tmp_path):
    (kept,) = read_exported(exported(tmp_path, entries=[entry("wizards", mana=3)])).entries
    assert kept.members[0].fields == {"name": "Rat", "mana": 3}


def test_an_import_replaces_nothing_and_a_second_one_adds_nothing():
    mine, theirs = Library().changed([PIKE, AXE]), Library().changed([replace(PIKE, text="9"), AXE])
    merged = mine.changed(mine.arrivals(theirs))
    assert {each.name: each.text for each in merged.presets} == {"Axe": "Pike:3", "Pike": "Pike:3", "Pike (2)": "9"}
    assert merged.arrivals(theirs) == []


def test_undoing_one_change_leaves_a_later_one():
    before = Library().changed([PIKE])
    after = before.changed(remove=[key_of_item(PIKE)])
    assert after.changed([AXE]).undoing(before, after) == Library().changed([PIKE, AXE])
