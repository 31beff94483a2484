"""Install, upgrade, use and uninstall Fracas, on Windows: `python packaging/trial_installer.py SETUP.exe`.

It really installs for this user, so it refuses to run where Fracas is installed or has data.
"""

import os
import shutil
import subprocess
import sys
import time
import winreg
from pathlib import Path

from trial import PATIENCE, Program, try_everything

LOCAL = Path(os.environ["LOCALAPPDATA"])
PROGRAM, DATA = LOCAL / "Programs" / "Fracas", LOCAL / "Fracas"
SHORTCUT = Path(os.environ["APPDATA"], "Microsoft", "Windows", "Start Menu", "Programs", "Fracas.lnk")
LISTING = r"Microsoft\Windows\CurrentVersion\Uninstall\Fracas"


def registered(key: str, name: str = "") -> str | None:
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, rf"Software\{key}") as opened:
            return winreg.QueryValueEx(opened, name)[0]
    except OSError:
        # It is not there, or the uninstaller has removed it at this very moment.
        return None


def install(setup: Path) -> int:
    return subprocess.run([setup, "/S"], timeout=PATIENCE).returncode


def try_installing(setup: Path) -> None:
    assert install(setup) == 0
    assert SHORTCUT.exists()
    kind = registered(r"Classes\.fracas")
    assert registered(rf"Classes\{kind}\shell\open\command") == f'"{PROGRAM / "fracas.exe"}" "%1" --same-window'
    assert Path(registered(rf"Classes\{kind}\DefaultIcon")).exists()
    assert "PYTHON SOFTWARE FOUNDATION" in next(PROGRAM.glob("licences/Python/*")).read_text("utf-8")
    # Those of the builder's system, and above all Wine's, must not stand in for the user's own.
    assert not [file for name in ("icuuc", "mscms", "ucrtbase") for file in PROGRAM.rglob(f"{name}*.dll")]


def try_upgrading(setup: Path) -> None:
    (stale := PROGRAM / "_internal" / "of_an_older_version.dll").touch()
    fracas = Program(PROGRAM / "fracas-cli.exe", DATA)
    fracas.new("qags")
    running = fracas.start("do", "a.fracas")
    try:
        assert (install(setup), stale.exists()) == (2, True), "it replaced a Fracas that was running"
    finally:
        running.communicate("add Ann", PATIENCE)
    assert (install(setup), stale.exists()) == (0, False)
    assert fracas.combatants() == ["Ann"]


def try_uninstalling() -> None:
    (own := PROGRAM / "saved here.fracas").touch()
    subprocess.run(registered(LISTING, "QuietUninstallString"), check=True, timeout=PATIENCE)
    # The uninstaller goes on in a copy of itself, and removes its listing last.
    deadline = time.monotonic() + PATIENCE
    while registered(LISTING, "DisplayName"):
        assert time.monotonic() < deadline, "it was not uninstalled"
        time.sleep(0.2)
    assert list(PROGRAM.iterdir()) == [own]
    assert (SHORTCUT.exists(), registered(r"Classes\.fracas")) == (False, None)
    assert (DATA / "a.fracas").exists()


def main(setup: Path) -> None:
    if PROGRAM.exists() or DATA.exists() or registered(LISTING, "DisplayName"):
        sys.exit(f"Fracas is installed, or has been used, so nothing was tried. See {PROGRAM} and {DATA}.")
    DATA.mkdir()
    try_installing(setup)
    print("Passed: installing", flush=True)
    try_upgrading(setup)
    print("Passed: upgrading", flush=True)
    try_everything(PROGRAM / "fracas-cli.exe")
    try_uninstalling()
    print("Passed: uninstalling")
    for folder in (PROGRAM, DATA):
        shutil.rmtree(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
