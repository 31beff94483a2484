"""Whatever fails, and whenever: all of a step is on disk, or none of it."""

import errno
import io
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from random import Random

import pytest

from tests.saving import file_size_limit, fracas, names, saved
from tracker.disk import atomic
from tracker.engine.engine import Engine
from tracker.saves import trimming
from tracker.saves.encounter_file import EncounterFile, create_encounter, open_encounter, read_fight
from tracker.saves.recovery import ResilientStore, recovery_copies
from tracker.text.refusal import Refusal

CALLS = ("open", "write", "fsync", "close", "replace", "rename", "link", "unlink", "stat", "fstat", "fchmod", "fchown")
OPERATIONS = [(os, name) for name in (*CALLS, "mkdir", "scandir", "listdir") if hasattr(os, name)] + [(io, "open")]


@contextmanager
def failing(nth, lasting):
    """Fail the Nth file operation, and with `lasting` all later ones. Gives the names of those that were tried."""
    tried = []

    def wrap(name, real):
        def operation(*arguments, **options):
            tried.append(name)
            if len(tried) == nth or (lasting and len(tried) > nth):
                if name == "close":
                    real(*arguments)
                if name == "write":
                    real(arguments[0], arguments[1][:100])
                raise OSError(errno.EIO, os.strerror(errno.EIO))
            return real(*arguments, **options)

        return operation

    with pytest.MonkeyPatch.context() as patch:
        for module, name in OPERATIONS:
            patch.setattr(module, name, wrap(name, getattr(module, name)))
        yield tried


def folders(tmp_path):
    for nth in count(1):
        (folder := tmp_path / str(nth)).mkdir()
        yield nth, folder


@pytest.mark.parametrize("lasting", [False, True])
@pytest.mark.parametrize("trim", [False, True])
def test_failing_the_nth_file_operation_keeps_the_step_or_the_old_file(tmp_path, monkeypatch, lasting, trim):
    outcomes = set()
    for nth, folder in folders(tmp_path):
        path = saved(folder)
        old, engine = path.read_bytes(), open_encounter(path, tell=lambda _: None)
        with monkeypatch.context() as patch:
            patch.setattr(trimming, "KEPT_STEPS", 3 if trim else 100)
            with failing(nth, lasting) as tried, suppress(Refusal):
                engine.do("add Cy")
        done = "Cy" in names(engine.fight)
        outcomes.add(done)
        assert read_fight(path).encounter == engine.fight.encounter, tried
        assert done or path.read_bytes() == old
        engine.do("add Di")
        assert names(path) == ["Ann", "Bob", *["Cy"] * done, "Di"]
        assert not list(folder.glob(".*")), tried
        if len(tried) < nth:
            break
    assert outcomes == {True, False}
    assert {"write", "fsync", "replace"} <= set(tried)


@pytest.mark.parametrize("lasting", [False, True])
def test_failing_the_nth_operation_of_a_new_file_leaves_it_whole_or_absent(tmp_path, lasting):
    fight = read_fight(saved(tmp_path))
    for nth, folder in folders(tmp_path):
        path, made = folder / "new.fracas", False
        with failing(nth, lasting) as tried, suppress(Refusal):
            create_encounter(path, fight)
            made = True
        assert read_fight(path) == fight if made else not path.exists()
        if len(tried) < nth:
            break
    assert made


def test_in_the_window_a_step_outlives_any_one_failure(tmp_path):
    copies = 0
    for nth, folder in folders(tmp_path):
        file = EncounterFile(saved(folder))
        engine = Engine(file.open(), store := ResilientStore(file))
        with failing(nth, False) as tried:
            engine.do("add Cy")
        assert read_fight(store.copy_path if store.trouble else file.path) == engine.fight
        copies += len(recovery_copies())
        engine.do("add Di")
        assert (store.trouble, recovery_copies(), read_fight(file.path)) == (None, [], engine.fight)
        if len(tried) < nth:
            break
    assert copies > 5


def test_the_bytes_are_synced_before_the_rename_and_the_folder_after(tmp_path):
    with failing(10**6, False) as tried:
        atomic.write_atomically(tmp_path / "file", b"new")
    wanted = ["write", "fsync", "replace", "fsync"][: 3 if sys.platform == "win32" else 4]
    assert [name for name in tried if name in wanted] == wanted


def test_short_writes_and_a_briefly_held_file_are_tried_again(tmp_path, monkeypatch):
    path = saved(tmp_path)
    write, replace, refusals = os.write, os.replace, [PermissionError(errno.EACCES, "held")] * 2

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "write", lambda descriptor, data: write(descriptor, data[:500]))
    monkeypatch.setattr(os, "replace", held)
    open_encounter(path).do("add Cy")
    assert (names(path), refusals) == (["Ann", "Bob", "Cy"], [])


@pytest.mark.parametrize("seed", range(5))
def test_a_killed_writer_leaves_every_confirmed_step(tmp_path, seed):
    random = Random(seed)
    path = saved(tmp_path, "add Ann team=Heroes hp=9000\nadd Bob hp=9000\nteam Heroes players")
    lines = ["melee Ann Bob force", "answer 5", "damage Bob 1", "undo"] * 100
    twin = Engine(read_fight(path), seed=seed)
    with fracas("do", path, "--json", "--seed", seed, *lines) as child:
        told = [child.stdout.readline() for _ in range(random.randint(1, 12))]
        time.sleep(random.random() * 0.02)
        child.kill()
        told += child.stdout.readlines()
    confirmed = [json.loads(line) for line in told if line.endswith("\n")]
    assert all(each["ok"] for each in confirmed)
    assert len(confirmed) < len(lines)
    for line in lines[: len(confirmed)]:
        twin.do(line)
    found = read_fight(path, tell=pytest.fail)
    if found != twin.fight:
        twin.do(lines[len(confirmed)])
    assert found == twin.fight
    open_encounter(path).do("undo")
    assert list(tmp_path.iterdir()) == [path]


def test_a_writer_that_dies_holding_the_lock_blocks_nobody_and_its_temporary_is_cleared(tmp_path):
    path = saved(tmp_path)
    with fracas("do", path, "add Cy", prelude="import os; os.replace = lambda *paths: os._exit(9)") as child:
        assert child.wait() == 9
    assert (names(path), len(list(tmp_path.iterdir()))) == (["Ann", "Bob"], 2)
    open_encounter(path).do("add Di")
    assert list(tmp_path.iterdir()) == [path]


NO_FLOCK = "import tracker.disk.locking as locking; locking._lock_in_place = lambda *_: False"


@pytest.mark.parametrize("prelude", ["", NO_FLOCK], ids=["in place", "by proxy"])
def test_two_writers_at_once_both_keep_every_step(tmp_path, prelude):
    path = saved(tmp_path, "", "highcard")
    children = {who: fracas("do", path, prelude=prelude, stdin=subprocess.PIPE) for who in "AB"}
    for who, child in children.items():
        print(f"add {who}0", file=child.stdin, flush=True)
    # Both are under way before either gets the rest.
    assert all(child.stdout.readline() for child in children.values())
    for who, child in children.items():
        print(*(f"add {who}{n}" for n in range(1, 20)), sep="\n", file=child.stdin, flush=True)
    assert [(child.communicate()[1], child.returncode) for child in children.values()] == [("", 0)] * 2
    assert sorted(names(path)) == sorted(f"{who}{n}" for who in "AB" for n in range(20))
    assert [step.kind for step in read_fight(path).history.past] == ["edit"] * 40
    assert list(tmp_path.iterdir()) == [path]


def test_a_stuck_writer_gets_the_other_a_refusal(tmp_path):
    path = saved(tmp_path)
    stuck, file = open_encounter(path), EncounterFile(path, patience=0.02)
    with stuck.store.editing(stuck.fight), pytest.raises(Refusal, match="another Fracas is writing"):
        Engine(file.open(), file).do("add Cy")


def test_an_editor_that_writes_in_the_middle_of_a_step_is_not_overwritten(tmp_path):
    engine = open_encounter(path := saved(tmp_path))
    with engine.store.editing(engine.fight) as fight:
        path.write_bytes(theirs := path.read_bytes() + b"\n")
        with pytest.raises(Refusal, match="another program changed it"):
            engine.store.save(fight)
    assert path.read_bytes() == theirs


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_on_the_command_line_a_failed_save_is_an_error_and_the_old_file_is_whole(tmp_path):
    old = (path := saved(tmp_path)).read_bytes()
    with fracas("do", path, "add Cy", prelude=file_size_limit(1000)) as child:
        assert child.communicate() == ("", "fracas: fight.fracas could not be saved: file too large.\n")
    assert (child.returncode, path.read_bytes(), list(Path(tmp_path).iterdir())) == (1, old, [path])
