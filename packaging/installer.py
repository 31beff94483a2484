"""Wrap a Windows bundle in an installer, with NSIS. `bootstrap.py installer` and `wine.py installer` call it."""

import os
import re
import runpy
import shutil
from pathlib import Path

from bootstrap import ROOT, SetupError, call

SCRIPT = ROOT / "packaging" / "windows" / "installer.nsi"


def find_makensis() -> str:
    # NSIS does not put itself on the PATH.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    if found := shutil.which("makensis") or shutil.which("makensis", path=usual):
        return found
    raise SetupError("The installer is built with NSIS 3, and its makensis was not found. Install NSIS first.")


def build(bundle: Path, out: Path, version: str | None = None) -> Path:
    """Returns the installer, which is in `out`."""
    version = version or runpy.run_path(str(ROOT / "tracker" / "version.py"))["__version__"]
    out.mkdir(parents=True, exist_ok=True)
    setup = out.absolute() / f"fracas-{version}-setup.exe"
    values = {
        "BUNDLE": bundle.absolute(),
        "SETUP": setup,
        "VERSION": version,
        # Windows' own field takes four numbers and nothing else.
        "NUMBERS": ".".join([*re.findall(r"\d+", version)[:3], "0", "0", "0"][:4]),
        "KILOBYTES": sum(file.stat().st_size for file in bundle.rglob("*") if file.is_file()) // 1024,
    }
    call(find_makensis(), "-V2", "-WX", *(f"-D{name}={value}" for name, value in values.items()), SCRIPT)
    return setup
