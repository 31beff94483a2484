"""Build a folder that runs without Python, and an archive of it. Run `python3 packaging/bootstrap.py bundle`."""

import argparse
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import installer
from bootstrap import SetupError
from notices import add_notices
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tracker import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
EMBLEM = ROOT / "resources" / "icons" / "fracas.svg"


def draw_icons(work: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(EMBLEM)).render(painter)
    image.save(str(work / "fracas.png"))
    with Image.open(work / "fracas.png") as picture:
        picture.save(work / "fracas.ico")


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
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="for the build's own files (build)")
    parser.add_argument("--installer", action="store_true", help="also build Windows' installer")
    arguments = parser.parse_args()
    if arguments.installer:
        if sys.platform != "win32":
            raise SetupError("Away from Windows, the installer is built by: python3 packaging/wine.py installer")
        # Before the minutes of building, not after.
        installer.find_makensis()
    work = arguments.work.absolute()
    work.mkdir(parents=True, exist_ok=True)
    draw_icons(work)
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={arguments.out}", f"--workpath={work}"]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "fracas.spec"], check=True)
    folder = arguments.out / "fracas"
    if sys.platform == "darwin":
        # Beside the app, since changing what is inside would break its signature.
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(arguments.out / "Fracas.app", folder)
    add_notices(folder / "licences", work)
    if sys.platform == "win32":
        shutil.copy(work / "fracas.ico", folder)
    if sys.platform == "linux":
        strip_python(folder)
        add_desktop_files(folder)
    print(folder if arguments.no_archive else f"{folder}\n{archive(folder)}")
    if arguments.installer:
        print(installer.build(folder, arguments.out))


if __name__ == "__main__":
    try:
        main()
    except SetupError as error:
        sys.exit(str(error))
