"""Build a folder that runs without Python, and an archive of it. Run `python3 packaging/bootstrap.py bundle`."""

import argparse
import ast
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tracker import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = ROOT / "build"
EMBLEM = ROOT / "resources" / "icons" / "fracas.svg"

QT_NOTICE = """\
Fracas uses Qt and PySide6 from The Qt Company, unchanged, under the GNU Lesser General Public License, version 3.
They are separate shared libraries in this folder, and you may replace them. Their source is at https://code.qt.io,
and the notices of what Qt itself contains are at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def draw_icon() -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(EMBLEM)).render(painter)
    image.save(str(WORK / "fracas.png"))


def bundled_files() -> Iterator[Path]:
    """Where each module and library in the bundle came from, by PyInstaller's own lists."""
    for name in ("PYZ-00.toc", "COLLECT-00.toc"):
        entries = ast.literal_eval((WORK / "fracas" / name).read_text(encoding="utf-8"))[-1]
        yield from (Path(source) for _, source, kind in entries if source and kind != "SYMLINK")


def debian_notices(libraries: list[Path]) -> Iterator[tuple[str, Path]]:
    """The copyright file of each system library that came along."""
    if shutil.which("dpkg-query") and libraries:
        patterns = [f"*/{library.name}" for library in libraries]
        owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
        for package in {line.split(":")[0] for line in owners.splitlines()}:
            yield package, Path("/usr/share/doc", package, "copyright")


def notices() -> Iterator[tuple[str, Path]]:
    """A folder's name and a licence file, for all that is in the bundle."""
    yield "Fracas", ROOT / "LICENSE"
    for folder in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        yield "Python", folder / "LICENSE.txt"
    yield from (("Inter", file) for file in (ROOT / "resources" / "fonts").glob("*.txt"))
    yield from (("Qt", file) for file in (HERE / "licences").iterdir())
    files = set(bundled_files())
    for package in metadata.distributions():
        own = [Path(str(file.locate())) for file in package.files or ()]
        if package.name == "pyinstaller" or (package.name != "fracas" and not files.isdisjoint(own)):
            words = ("licen", "copying", "notice")
            yield from ((package.name, file) for file in own if any(word in file.name.lower() for word in words))
    yield from debian_notices([file for file in files if ".so" in file.name and not file.is_relative_to(sys.prefix)])


def add_notices(folder: Path) -> None:
    for owner, file in notices():
        if file.is_file() and file.suffix not in (".py", ".pyc"):
            (folder / owner).mkdir(parents=True, exist_ok=True)
            # A package may carry several files of one name, for the parts that it borrowed.
            taken = len(list((folder / owner).glob(f"*{file.name}")))
            shutil.copyfile(file, folder / owner / (f"{taken}-{file.name}" if taken else file.name))
    (folder / "Qt" / "NOTICE.txt").write_text(QT_NOTICE, encoding="utf-8")


def strip_python(folder: Path) -> None:
    """Python may carry 25 MB of debugging symbols. Stripping the wheels' libraries too would break them."""
    if shutil.which("strip"):
        files = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/**/lib-dynload/*.so")]
        subprocess.run(["strip", "--strip-unneeded", *files], check=bool(files))


def add_desktop_files(folder: Path) -> None:
    (folder / "desktop").mkdir()
    for file in (HERE / "linux" / "fracas.desktop", HERE / "linux" / "fracas.xml", EMBLEM):
        shutil.copy(file, folder / "desktop")
    shutil.copy(HERE / "linux" / "install.sh", folder)


def archive(folder: Path) -> str:
    name = folder.parent / f"fracas-{__version__}-{platform.system().lower()}-{platform.machine().lower()}"
    # A zip would lose the links and permissions that Linux and macOS need.
    return shutil.make_archive(str(name), "zip" if sys.platform == "win32" else "gztar", folder.parent, folder.name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where to put it (dist)")
    parser.add_argument("--no-archive", action="store_true")
    arguments = parser.parse_args()
    WORK.mkdir(exist_ok=True)
    draw_icon()
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={arguments.out}", f"--workpath={WORK}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "fracas.spec"], check=True)
    folder = arguments.out / "fracas"
    if sys.platform == "darwin":
        # Beside the app, since changing what is inside would break its signature.
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(arguments.out / "Fracas.app", folder)
    add_notices(folder / "licences")
    if sys.platform == "linux":
        strip_python(folder)
        add_desktop_files(folder)
    print(folder if arguments.no_archive else f"{folder}\n{archive(folder)}")


if __name__ == "__main__":
    main()
