"""Files and faults for the tests of saving."""

import errno
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.playing import play
from tracker.saves.encounter_file import create_encounter, read_fight

ROOT = Path(__file__).parent.parent
DUEL = """
add Ann team=Heroes hp=12
add Bob team=Thugs hp=9
damage Bob 2
"""


def saved(folder, script=DUEL, rules="qags", name="fight.fracas"):
    """The path of a new file, made by these lines."""
    create_encounter(folder / name, play(rules, script).fight)
    return folder / name


def names(fight_or_path):
    fight = read_fight(fight_or_path) if isinstance(fight_or_path, Path) else fight_or_path
    return [each.name for each in fight.encounter.combatants]


@contextmanager
def edited(path):
    """The file's JSON, which is written back afterwards as an editor would: in place."""
    document = json.loads(path.read_bytes())
    yield document
    path.write_text(json.dumps(document, indent=4), encoding="utf-8")


def fracas(*arguments, prelude="", **options):
    """Start the command line as a child process."""
    code = f"import sys; from ui.cli import main; {prelude}\nsys.exit(main())"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, "-c", code, *map(str, arguments)], cwd=ROOT, **pipes | options)


def file_size_limit(size):
    """A prelude for `fracas`. Under the limit, Python would cache cut-off bytecode, which breaks every later import."""
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"
    return f"sys.dont_write_bytecode = True; import resource; {limit}"


@contextmanager
def full_disk(*folders):
    """No file can be created under these folders. Permissions would not do, since root ignores them."""
    real = os.open

    def refusing(path, flags, *more, **options):
        if flags & os.O_CREAT and any(Path(path).is_relative_to(folder) for folder in folders):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(path, flags, *more, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "open", refusing)
        yield
