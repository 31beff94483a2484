"""Gathers the licence of everything that is in a bundle."""

import ast
import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

QT_NOTICE = """\
Fracas uses Qt and PySide6 from The Qt Company, unchanged, under the GNU Lesser General Public License, version 3.
They are separate shared libraries in this folder, and you may replace them. Their source is at https://code.qt.io,
and the notices of what Qt itself contains are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""

Notice = tuple[str, Path]
"""A folder's name, and a file to put in it."""


def bundled_files(work: Path) -> Iterator[Path]:
    """Where each module and library in the bundle came from, by PyInstaller's own lists."""
    for name in ("PYZ-00.toc", "COLLECT-00.toc"):
        entries = ast.literal_eval((work / "fracas" / name).read_text(encoding="utf-8"))[-1]
        yield from (Path(source) for _, source, kind in entries if source and kind != "SYMLINK")


def python_licence() -> Path:
    """Each maker of a Python has a place of its own for it, and some leave it out."""
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    usual = (folder / name for folder in folders for name in ("LICENSE.txt", "LICENSE_PYTHON.txt"))
    return next(filter(Path.is_file, usual), HERE / "licences" / "Python" / "LICENSE.txt")


def wheel_notices(files: set[Path]) -> Iterator[Notice]:
    for package in metadata.distributions():
        own = [Path(str(file.locate())) for file in package.files or ()]
        if package.name == "pyinstaller" or (package.name != "fracas" and not files.isdisjoint(own)):
            words = ("licen", "copying", "notice")
            for file in own:
                if any(word in file.name.lower() for word in words) or "licenses" in file.parts[-4:]:
                    yield package.name, file


def debian_notices(files: set[Path]) -> Iterator[Notice]:
    """The copyright file of each system library that came along."""
    libraries = [file for file in files if ".so" in file.name and not file.is_relative_to(sys.prefix)]
    if shutil.which("dpkg-query") and libraries:
        patterns = [f"*/{library.name}" for library in libraries]
        owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
        for package in {line.split(":")[0] for line in owners.splitlines()}:
            yield package, Path("/usr/share/doc", package, "copyright")


def conda_notices(files: set[Path]) -> Iterator[Notice]:
    """A conda Python takes its libraries from other packages, whose licences stay where they were unpacked."""
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] != "python" and any(Path(sys.base_prefix, name) in files for name in package["files"]):
            unpacked = Path(package.get("extracted_package_dir") or package["link"]["source"])
            yield from ((package["name"], file) for file in (unpacked / "info" / "licenses").rglob("*"))


def notices(work: Path) -> Iterator[Notice]:
    yield "Fracas", ROOT / "LICENSE"
    yield "Python", python_licence()
    yield "Bestiary", ROOT / "resources" / "bestiary" / "CREDIT.txt"
    yield from (("Inter", file) for file in (ROOT / "resources" / "fonts").glob("*.txt"))
    yield from (("Qt", file) for file in (HERE / "licences" / "Qt").iterdir())
    files = set(bundled_files(work))
    for source in (wheel_notices, debian_notices, conda_notices):
        yield from source(files)


def add_notices(folder: Path, work: Path) -> None:
    """`work` is the folder in which PyInstaller worked."""
    for owner, file in notices(work):
        if file.is_file() and file.suffix not in (".py", ".pyc"):
            (folder / owner).mkdir(parents=True, exist_ok=True)
            # A package may carry several files of one name, for the parts that it borrowed.
            taken = len(list((folder / owner).glob(f"*{file.name}")))
            shutil.copyfile(file, folder / owner / (f"{taken}-{file.name}" if taken else file.name))
    (folder / "Qt" / "NOTICE.txt").write_text(QT_NOTICE, encoding="utf-8")
