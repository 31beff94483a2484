"""An encounter's file among other files, other writers and its own backups."""

import os
import shutil
import stat
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.playing import check, play, refusal
from tests.saving import edited, full_disk, names, saved
from tracker.disk import backups, guarded_file, json_parser
from tracker.disk.backups import Backup, Backups, surplus
from tracker.disk.json_file import JsonFile
from tracker.disk.settings import Settings
from tracker.engine.engine import Engine
from tracker.saves import trimming
from tracker.saves.document import decode
from tracker.saves.encounter_file import (
    EncounterFile,
    create_encounter,
    export_without_history,
    open_encounter,
    read_fight,
)
from tracker.text.refusal import Refusal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def kept(path, occasion):
    return [each.path.read_bytes() for each in Backups(path).all() if each.occasion == occasion]


def test_opening_and_a_refused_line_write_nothing_anywhere(tmp_path, fracas_home):
    path = saved(tmp_path)
    with edited(path) as document:
        document["encounter"]["title"] = "By hand"

    def everything():
        found = (each for top in (tmp_path, fracas_home) for each in (top, *top.rglob("*")))
        # Windows locks by a file in the app's folder.
        return {each: each.stat().st_mtime_ns for each in found if not each.is_relative_to(fracas_home / "locks")}

    before = everything()
    refusal(engine := open_encounter(path), "damage Nobody 1")
    engine.do("help")
    assert everything() == before


@posix
def test_permissions_and_links_are_kept(tmp_path):
    path, link = saved(tmp_path), tmp_path / "link.fracas"
    path.chmod(0o660)
    link.symlink_to(path.name)
    open_encounter(link).do("add Cy")
    assert (link.is_symlink(), stat.S_IMODE(path.stat().st_mode), names(path)[-1]) == (True, 0o660, "Cy")


def test_a_read_only_file_opens_and_is_not_replaced(tmp_path):
    old = (path := saved(tmp_path)).read_bytes()
    path.chmod(0o444)
    assert refusal(open_encounter(path), "add Cy").message == "fight.fracas could not be saved: it is read-only."
    assert path.read_bytes() == old


@posix
@pytest.mark.parametrize("name", ["x" * 248 + ".fracas", "[a]*? é😀.fracas", ".fracas"])
def test_any_name_will_do(tmp_path, name):
    open_encounter(path := saved(tmp_path, name=name)).do("add Cy")
    assert names(path)[-1] == "Cy"
    assert decode(Backups(path).all()[0].path.read_bytes()) == read_fight(path)


@posix
def test_what_is_not_a_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "loop").symlink_to("loop")
    reasons = {"pipe": "not an ordinary file", ".": "is a folder", "gone": "does not exist", "loop": "symbolic links"}
    fight = play("qags").fight
    for name, reason in reasons.items():
        with pytest.raises(Refusal, match=reason):
            read_fight(tmp_path / name)
        if name != "gone":
            for write in (create_encounter, lambda path, fight: export_without_history(fight, path)):
                with pytest.raises(Refusal):
                    write(tmp_path / name, fight)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["loop", "pipe"]


def test_a_new_file_never_replaces_one(tmp_path):
    with pytest.raises(Refusal, match="already exists"):
        create_encounter(path := saved(tmp_path), play("highcard").fight)
    assert names(path) == ["Ann", "Bob"]


def test_a_folder_that_is_gone_is_an_error(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    engine = open_encounter(saved(folder))
    shutil.rmtree(folder)
    assert "its folder is not there" in refusal(engine, "add Cy").message


@pytest.mark.parametrize("way", ["open", "create", "replace_with"])
def test_the_empty_folder_that_a_pulled_stick_leaves_is_not_saved_to(tmp_path, monkeypatch, way):
    file, fight = EncounterFile(tmp_path / "fight.fracas"), play("qags").fight
    if way == "open":
        saved(tmp_path)
        fight = file.open()
    else:
        getattr(file, way)(fight)
    file.path.unlink()
    monkeypatch.setattr(guarded_file.GuardedFile, "_disk", lambda _: -1)
    assert "its disk is no longer there" in refusal(Engine(fight, file), "add Cy").message
    assert not file.path.exists()


def test_saving_does_not_need_the_apps_folder(tmp_path, monkeypatch):
    (tmp_path / "blocked").touch()
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "blocked" / "home"))
    open_encounter(path := saved(tmp_path)).do("add Cy")
    assert names(path)[-1] == "Cy"


# Other writers


def test_another_writers_steps_and_question_are_taken_in_one_by_one(tmp_path):
    ours = open_encounter(path := saved(tmp_path), tell=pytest.fail)
    first = ours.fight.history.steps[0]
    theirs = play(open_encounter(path), "team Heroes players\ndamage Ann 1\nmelee Ann Bob")
    assert ours.refresh()
    assert (ours.fight, ours.fight.history.steps[0] is first, ours.refresh()) == (theirs.fight, True, False)
    play(ours, "? pending yes\nundo\n? Ann hp=11\nundo\n? Ann hp=12")


def test_a_change_that_keeps_size_and_date_is_noticed(tmp_path):
    engine, before = open_encounter(path := saved(tmp_path)), path.stat()
    path.write_bytes(path.read_bytes().replace(b'"hp": 12', b'"hp": 11'))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    play(engine, "damage Ann 1\n? Ann hp=10")


def test_two_hand_edits_in_a_row_are_two_steps_and_no_conflict(tmp_path):
    engine = open_encounter(path := saved(tmp_path), tell=pytest.fail)
    for hp in (5, 3):
        with edited(path) as document:
            document["encounter"]["combatants"][0]["sheet"]["hp"] = hp
        engine.refresh()
    play(engine, "? Ann hp=3\nundo\n? Ann hp=5\nundo\n? Ann hp=12")


def test_a_conflict_keeps_both_versions(tmp_path):
    told = []
    ours = open_encounter(path := saved(tmp_path), tell=told.append)
    laptop = Path(shutil.copy(path, tmp_path / "laptop.fracas"))
    ours.do("add Mine")
    open_encounter(laptop).do("add Theirs")
    laptop.replace(path)
    ours.refresh()
    assert (names(ours.fight)[-1], len(told)) == ("Theirs", 1)
    assert [names(decode(data))[-1] for data in kept(path, "conflict") + kept(path, "rival")] == ["Mine", "Theirs"]
    ours.do("undo")
    assert names(path) == ["Ann", "Bob", "Mine"]


@pytest.mark.parametrize("contents", [b'{"fracas": 99}', b"{", b"", b'{"fracas":1,"rules":"highcard","encounter":{}}'])
def test_what_cannot_be_taken_in_is_not_written_over(tmp_path, contents):
    engine = open_encounter(path := saved(tmp_path))
    path.write_bytes(contents)
    for _ in range(2):
        refusal(engine, "add Cy")
    assert path.read_bytes() == contents


@pytest.mark.parametrize("contents", [b'{"fracas": 99}', b'{"name": "x"}', b'{"fracas":1,"rules":"gurps"}'])
def test_a_foreign_file_is_not_replaced_by_name_either_though_a_damaged_one_is(tmp_path, contents):
    fight = read_fight(path := saved(tmp_path))
    path.write_bytes(contents)
    with pytest.raises(Refusal, match="is not written over"):
        export_without_history(fight, path)
    assert path.read_bytes() == contents
    path.write_bytes(contents[:-1])
    export_without_history(fight, path)
    assert (names(path), kept(path, "replaced")) == (["Ann", "Bob"], [contents[:-1]])


# Backups


def test_a_damaged_file_names_the_newest_good_backup(tmp_path):
    play(open_encounter(path := saved(tmp_path)), "add Cy\nadd Di")
    newest, good, *_ = Backups(path).all()
    assert newest.path.read_bytes() == path.read_bytes()
    for each in (path, newest.path):
        each.write_bytes(b"\0" * 100)
    with pytest.raises(Refusal) as caught:
        read_fight(path)
    assert caught.value.message.endswith(str(good.path))
    assert names(good.path)[-1] == "Cy"


def test_a_file_from_elsewhere_is_backed_up_as_it_came(tmp_path):
    path = Path(shutil.copy(original := saved(tmp_path), tmp_path / "mailed.fracas"))
    play(open_encounter(path), "damage Ann 1\n" * 10)
    assert kept(path, "opened") == [original.read_bytes()]


def test_a_large_file_is_not_backed_up_at_every_step(tmp_path, monkeypatch):
    monkeypatch.setattr(guarded_file, "_SMALL_BYTES", 10)
    engine = play(open_encounter(path := saved(tmp_path)), "damage Ann 1\n" * 3)
    assert len(Backups(path).all()) == 2
    engine.store.guarded.back_up()
    assert Backups(path).end_with(path.read_bytes())


def test_backups_thin_with_age_but_reach_back_to_the_start():
    start, held, path = datetime(2026, 1, 1, 19, tzinfo=UTC), [], Path()
    for time in (start + timedelta(weeks=week, seconds=45 * step) for week in range(20) for step in range(200)):
        held.insert(0, Backup(path, time))
        for each in list(surplus(held)):
            held.remove(each)
    ages = [held[0].time - each.time for each in held]
    assert ages[:5] == [timedelta(seconds=45 * n) for n in range(5)]
    for low, high in ((5, 10), (30, 45), (120, 180), (7 * 1440, 8 * 1440), (100 * 1440, 140 * 1440)):
        assert any(timedelta(minutes=low) <= age <= timedelta(minutes=high) for age in ages)
    assert len(held) < 40


def test_the_newest_backup_stays_first_when_the_clock_is_set_back(tmp_path, monkeypatch):
    (store := Backups(tmp_path / "f")).add(b"first")
    monkeypatch.setattr(backups, "_now", lambda: datetime(2001, 1, 1, tzinfo=UTC))
    store.add(b"second")
    assert [each.path.read_bytes() for each in store.all()] == [b"second", b"first"]


@pytest.mark.parametrize("home_is_full", [False, True])
def test_a_damaged_history_is_kept_before_the_file_is_saved_without_it(tmp_path, fracas_home, home_is_full):
    with edited(path := saved(tmp_path)) as document:
        document["history"]["steps"][1] = 7
    damaged, told = path.read_bytes(), []
    with full_disk(*[fracas_home] * home_is_full):
        play(open_encounter(path, tell=told.append), "? Bob hp=7\n! undo\nadd Cy")
    assert len(told) == 1
    assert "history is damaged at step 2" in told[0]
    beside = [each.read_bytes() for each in tmp_path.iterdir() if each != path]
    assert (kept(path, "damaged"), beside) == (([], [damaged]) if home_is_full else ([damaged], []))


# Limits


@pytest.mark.parametrize(("limit", "value"), [("KEPT_STEPS", 8), ("KEPT_BYTES", 3_000)])
def test_a_long_history_is_trimmed_after_a_backup_and_restart_still_works(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(trimming, limit, value)
    path, told = saved(tmp_path, "add Ann hp=50\nadd Bob hp=50\nmelee Ann Bob rolls=9,20"), []
    engine = play(open_encounter(path, tell=told.append), "damage Ann 1\n" * 16)
    engine.refresh()
    assert engine.fight == read_fight(path)
    assert 5 < engine.fight.history.done < 17
    assert len(kept(path, "trimmed")) == len(told) > 0
    assert decode(kept(path, "trimmed")[-1]).history.start.combatants == ()
    play(open_encounter(path, tell=told.append), "restart\n? Ann hp=50\n? Bob hp=50\nundo\n? Ann hp=34")


def test_no_file_is_written_that_could_not_be_opened(tmp_path, monkeypatch):
    monkeypatch.setattr(json_parser, "MAX_BYTES", 12_000)
    engine = open_encounter(path := saved(tmp_path), tell=lambda _: None)
    for letter in "abc":
        engine.do(f"set Ann notes={letter * 5_000}")
        assert path.stat().st_size <= 12_000
        assert read_fight(path).encounter == engine.fight.encounter
    engine.refresh()
    assert "past the limits" in refusal(engine, f"set Bob notes={'d' * 9_000}").message


def test_a_save_that_runs_out_of_memory_is_refused(tmp_path, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    engine = open_encounter(path := saved(tmp_path))
    monkeypatch.setattr(trimming, "pieces", exhausted)
    assert "more memory than there is" in refusal(engine, "add Cy").message
    assert names(path) == names(engine.fight) == ["Ann", "Bob"]


def test_an_export_has_no_history_question_or_trace_of_the_removed(tmp_path):
    script = "add Ann team=Heroes\nteam Heroes players\nadd Rat count=2\nadd Vampire count=3 team=Undead notes=Dracula"
    engine = play("qags", f'{script}\nmelee Ann "Vampire 1" rolls=9,20\nremove Vampire\nmelee Ann "Rat 1" force')
    check(engine, "pending yes")
    export_without_history(engine.fight, path := saved(tmp_path))
    assert not any(word in path.read_text("utf-8").casefold() for word in ("vampire", "undead", "dracula", "history"))
    copy = play(open_encounter(path), '? pending no\n! undo\nadd Rat count=1\n? "Rat 3" status=up')
    assert copy.fight.history.start.combatants == engine.fight.encounter.combatants
    assert names(decode(kept(path, "replaced")[0])) == ["Ann", "Bob"]


# The app's other files


def test_a_json_file_keeps_both_writers_changes_and_recovers_from_damage(tmp_path):
    path = tmp_path / "new" / "list.json"
    one, other = (JsonFile(path, tuple, list, ()) for _ in range(2))
    assert (one.read(), path.parent.exists()) == ((), False)
    one.update(lambda items: (*items, 1))
    other.update(lambda items: (*items, 2))
    assert one.update(lambda items: (*items, 3)) == (1, 2, 3)
    path.write_text("[1,\n oops]")
    with pytest.raises(Refusal, match=r"list\.json cannot be opened\. Line 2"):
        one.update(lambda items: ())
    assert one.restore(one.newest_good_backup()) == other.read() == (1, 2, 3)
    assert [each.read_text() for each in path.parent.iterdir() if each != path] == ["[1,\n oops]"]


@pytest.mark.parametrize("damage", [b"", b"[]", b"\xff\0", b"[" * 100_000, b'{"theme": 7}'], ids=len)
def test_damaged_settings_fall_back_to_the_defaults(fracas_home, damage):
    (fracas_home / "settings.json").write_bytes(damage)
    assert Settings().get("theme", str, "system") == "system"
    Settings().set("theme", "dark")
    assert Settings().get("theme", str, "system") == "dark"


def test_two_windows_keep_each_others_settings():
    one, other = Settings(), Settings()
    one.set("theme", "dark")
    other.set("screen", "HDMI")
    assert (Settings().get("theme", str, ""), Settings().get("screen", str, "")) == ("dark", "HDMI")
