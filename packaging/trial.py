"""Try a built Fracas from outside, through its command line: `python packaging/trial.py PROGRAM`.

A bundle lacks whatever PyInstaller did not find, and only using a feature shows that. So each library that loads late,
and each folder of resources, has a trial here.
"""

import http.client
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = ROOT / "tests" / "tracker" / "transfer"
PATIENCE = 180


class Program:
    """It works in `folder`, and sees none of this Python's paths."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self.folder = path, folder
        kept = ("SYSTEM", "WINE", "TEMP", "TMP", "USERPROFILE", "LOCALAPPDATA")
        self.env = {name: value for name, value in os.environ.items() if name.upper().startswith(kept)}
        self.env |= {"FRACAS_HOME": str(folder / "home"), "PATH": "", "LANG": "C.UTF-8"}

    def start(self, *words: object) -> subprocess.Popen[str]:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([self.path, *map(str, words)], cwd=self.folder, env=self.env, encoding="utf-8", **pipes)

    def run(self, *words: object, lines: str = "") -> str:
        child = self.start(*words)
        try:
            output, errors = child.communicate(lines, PATIENCE)
        finally:
            child.kill()
        logs = "".join(log.read_text("utf-8") for log in self.folder.glob("home/*.log"))
        assert (child.returncode, errors, logs) == (0, "", ""), f"{words} gave {child.returncode}:\n{errors}{logs}"
        return output

    def new(self, rules: str, lines: str = "") -> None:
        (self.folder / "a.fracas").unlink(missing_ok=True)
        self.run("new", "a.fracas", "--rules", rules)
        if lines:
            self.run("do", "a.fracas", lines=lines)

    def combatants(self, field: str = "name") -> list[str]:
        return [each[field] for each in json.loads(self.run("show", "a.fracas", "--json"))["combatants"]]


def example(rules: str) -> str:
    return (ROOT / "resources" / "examples" / f"{rules}.txt").read_text("utf-8")


def games(fracas: Program) -> None:
    exchanges = {
        "highcard": "combat Captain Duchess\nresolve",
        "qags": "melee Ann 1 rolls=9,20",
        "sporebound": "deal Husk\nreveal",
        "d20": "attack Mara Quill force",
    }
    for rules, exchange in exchanges.items():
        fracas.new(rules, example(rules))
        assert fracas.run("do", "a.fracas", lines=exchange), rules


def odds_and_forecast(fracas: Program) -> None:
    fracas.new("qags", example("qags"))
    assert "%" in fracas.run("odds", "a.fracas", "melee Ann 1")
    # Enough fights for worker processes.
    assert "%" in fracas.run("forecast", "a.fracas", "--fights", 400)


def bestiary(fracas: Program) -> None:
    fracas.new("d20")
    fracas.run("library", "add", "a.fracas", "Goblin")
    assert fracas.combatants() == ["Goblin"]


def imports(fracas: Program) -> None:
    (polish := fracas.folder / "polish.csv").write_bytes("Name,HP\nPaweł,5\nMichał,7\n".encode("cp1250"))
    workbooks = ((SAMPLES / "spreadsheets" / "samples" / f"merged.{kind}", "Zoë") for kind in ("xlsx", "xls", "ods"))
    for roster, name in (*workbooks, (polish, "Michał"), (SAMPLES / "trackers" / "samples" / "note.md", "Goblin")):
        fracas.new("d20")
        fracas.run("import", "a.fracas", roster)
        assert name in fracas.combatants(), roster


def pictures(fracas: Program) -> None:
    kinds = ("png", "jpg", "webp", "gif", "bmp", "tiff", "avif")
    for place, kind in enumerate(kinds):
        Image.new("RGB", (90, 60), (place * 40, 0, 0)).save(fracas.folder / f"face.{kind}")
    fracas.new("qags", "".join(f"add {kind}\npicture {kind} face.{kind}\n" for kind in kinds))
    assert len(set(fracas.combatants("image_hash")) - {None}) == len(kinds)


def exports(fracas: Program) -> None:
    Image.new("RGB", (90, 60), "red").save(fracas.folder / "face.jpg")
    fracas.new("qags", example("qags") + "\npicture Ann face.jpg\nmelee Ann 1 rolls=9,20\n")
    for name, mark in (("a.pdf", b"/Image"), ("a.xlsx", b"xl/workbook.xml"), ("a.html", b"data:image/png")):
        fracas.run("export", "a.fracas", name)
        assert mark in (fracas.folder / name).read_bytes(), name


def phones(fracas: Program) -> None:
    fracas.new("qags", example("qags"))
    server = fracas.start("serve", "a.fracas", "--host", "127.0.0.1", "--port", 0, "--json")
    try:
        link = urlsplit(json.loads(server.stdout.readline() or "{}").get("url", ""))
        assert link.port, server.communicate(timeout=PATIENCE)[1]

        def get(name: str) -> bytes:
            connection = http.client.HTTPConnection("127.0.0.1", link.port, timeout=PATIENCE)
            connection.request("GET", link.path + name)
            with connection.getresponse() as response:
                return response.read()

        assert get("") == (ROOT / "resources" / "phone" / "index.html").read_bytes()
        fracas.run("do", "a.fracas", "add Latecomer")
        assert b"Latecomer" in get("view")
    finally:
        server.kill()
        server.communicate()


TRIALS: list[Callable[[Program], None]] = [games, odds_and_forecast, bestiary, imports, pictures, exports, phones]


def try_everything(path: Path) -> None:
    for trial in TRIALS:
        with tempfile.TemporaryDirectory(prefix="Zoë's ") as folder:
            trial(Program(path.absolute(), Path(folder)))
        print(f"Passed: {trial.__name__}", flush=True)


if __name__ == "__main__":
    try_everything(Path(sys.argv[1]))
