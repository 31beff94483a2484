"""Run Windows' own Python under Wine, on Debian 12 for x86-64. Needs Python 3.11 or newer, and micromamba.

    python3 packaging/wine.py test [arguments for pytest]
    python3 packaging/wine.py run [arguments for fracas]
    python3 packaging/wine.py installer
    python3 packaging/wine.py python [arguments for Python]

Everything goes into build/wine. After the first time it needs no network, until uv.lock or this file changes.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import installer
from bootstrap import (
    LOCKED,
    PYTEST,
    ROOT,
    SetupError,
    apt_install,
    call,
    exit_status,
    export_requirements,
    get_uv,
    say,
    uv_settings,
)

HOME = ROOT / "build" / "wine"
PREFIX = HOME / "prefix"
SYSTEM = PREFIX / "drive_c" / "windows" / "system32"
PYTHON = HOME / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
ICU = HOME / "icu"
STAMP = HOME / "ready.stamp"

# Python 3.12 aborts under Wine 8, in `platform.platform()`.
PYTHON_VERSION = "3.11"
ICU_VERSION = 78
BINUTILS = "x86_64-w64-mingw32"
# The programs that set-up calls, and Debian's packages of each.
PROGRAMS = {"wine": ["wine", "wine64"], f"{BINUTILS}-ld": ["binutils-mingw-w64-x86-64"]}
# Large, and of no use to a test.
LINTERS = ("ruff", "mypy")
# Wine must offer neither Mono nor Gecko, add nothing to the desktop's menus, and not wait in a debugger after a crash.
# Its mount manager is another process that every `stat` would ask, which makes that three times as slow.
DISABLED = "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe,mountmgr.sys=d"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine_environment(mended: bool = True) -> dict[str, str]:
    """`mended` prefers the libraries that `mend_prefix` put in."""
    environ = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    return {"WINEDEBUG": "-all", **environ} | {
        "WINEPREFIX": str(PREFIX),
        "WINEDLLOVERRIDES": DISABLED + ";ucrtbase,mscms=n,b" * mended,
        # Wine reads file names in the locale's encoding.
        "LC_ALL": "C.UTF-8",
    }


def require_programs(programs: dict[str, list[str]]) -> None:
    packages = [package for name, packages in programs.items() if not shutil.which(name) for package in packages]
    if packages and not apt_install(packages):
        raise SetupError(f"These could not be installed. Check the network, or run: apt install {' '.join(packages)}")


def download(what: str, *command: str | Path, env: dict[str, str] | None = None) -> None:
    try:
        call(*command, env=env)
    except SetupError as error:
        raise SetupError(f"{error}\n{what} could not be downloaded. Check the network, and run this again.") from None


def fetch_python(uv: Path) -> None:
    """Windows' Python with the locked packages, and the ICU that Windows has and Wine lacks."""
    create = ["micromamba", "create", "--quiet", "--yes", "--platform", "win-64", "--override-channels"]
    create += ["--channel", "conda-forge", "--root-prefix", str(HOME / "mamba"), "--prefix"]
    download("Python for Windows", *create, PYTHON, f"python={PYTHON_VERSION}")
    download("ICU for Windows", *create, ICU, f"icu={ICU_VERSION}")
    # micromamba also makes a `lib`, which Windows cannot tell from `Lib`.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    env, requirements = uv_settings(), HOME / "requirements.txt"
    export_requirements(uv, env, requirements, *(f"--prune={name}" for name in LINTERS))
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION, "--only-binary=:all:"]
    install: list[str | Path] = [uv, "pip", "install", "--quiet", "--python", sys.executable, "--target", PACKAGES]
    install += [*target, *LOCKED, "--no-deps", "--requirements", requirements.relative_to(ROOT)]
    download("The packages for Windows", *install, env=env)


def make_prefix() -> None:
    require_programs(PROGRAMS)
    env = wine_environment(mended=False)
    # With a display, Wine would show windows of its own.
    env.pop("DISPLAY", None)
    for command in (["wineboot", "--init"], ["wine", "winecfg", "-v", "win10"], ["wineserver", "--wait"]):
        done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            raise SetupError(f"{done.stderr}Wine could not be set up, because this failed: {' '.join(command)}")


def link_library(name: str, exports: dict[str, str], *objects: Path) -> None:
    """Put a DLL in the prefix, in which each exported name stands for another."""
    definition = HOME / f"{name}.def"
    lines = [f"LIBRARY {name}.dll EXPORTS", *(f"{ours} = {theirs}" for ours, theirs in exports.items())]
    definition.write_text("\n".join(lines) + "\n")
    (SYSTEM / f"{name}.dll").unlink(missing_ok=True)
    call(f"{BINUTILS}-ld", "--shared", "-e", "0", "-o", SYSTEM / f"{name}.dll", *objects, definition)


def mend_prefix() -> None:
    """Fill four gaps between Wine 8 and Windows 10."""
    # numpy calls functions that only Microsoft's C library has.
    (SYSTEM / "ucrtbase.dll").unlink()
    shutil.copy(PYTHON / "ucrtbase.dll", SYSTEM)

    # Qt links to Windows' ICU, whose names carry no version.
    for part in ("uc", "dt"):
        shutil.copy(ICU / "Library" / "bin" / f"icu{part}{ICU_VERSION}.dll", SYSTEM)
    used = re.findall(r"(?i)\bucnv_\w+", call(f"{BINUTILS}-objdump", "-p", PACKAGES / "PySide6" / "Qt6Core.dll"))
    link_library("icuuc", {name: f"icuuc{ICU_VERSION}.{name}_{ICU_VERSION}" for name in used})

    # Wine's color management aborts when Qt asks about a screen. This one answers that there is no profile.
    (HOME / "zero.s").write_text(".globl zero\nzero: xor %eax, %eax\nret\n")
    call(f"{BINUTILS}-as", "-o", HOME / "zero.o", HOME / "zero.s")
    asked = ("GetColorProfileFromHandle", "CloseColorProfile", "WcsCreateIccProfile", "OpenColorProfileW")
    link_library("mscms", dict.fromkeys(asked, "zero"), HOME / "zero.o")

    # uv, with which a test installs a plug-in, asks this library for random bytes.
    link_library("bcryptprimitives", {"ProcessPrng": "advapi32.SystemFunction036"})


def set_up() -> None:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise SetupError("This needs Linux on x86-64. On Windows itself, use packaging/bootstrap.py.")
    recipe = [os.fsencode(ROOT), (ROOT / "uv.lock").read_bytes(), Path(__file__).read_bytes()]
    wanted = hashlib.sha256(b"\0".join(recipe)).hexdigest()
    if STAMP.exists() and STAMP.read_text() == wanted:
        require_programs(PROGRAMS)
        return
    if not shutil.which("micromamba"):
        raise SetupError("Windows' Python is fetched with micromamba, which is not on the PATH. Install it first.")
    say(f"Setting up Wine and Windows' Python in {HOME}. This happens once.")
    STAMP.unlink(missing_ok=True)
    for folder in (PREFIX, PYTHON, ICU):
        shutil.rmtree(folder, ignore_errors=True)
    HOME.mkdir(parents=True, exist_ok=True)
    uv = get_uv()
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(fetch_python, uv), pool.submit(make_prefix)]:
            job.result()
    mend_prefix()
    (PACKAGES / "fracas.pth").write_text(windows_path(ROOT), encoding="utf-8")
    STAMP.write_text(wanted)


def start(*command: str | Path, env: dict[str, str] | None = None) -> int:
    """Run a Windows program, and pass its output on. Under Wine, Python cannot start with a file as a stream."""
    with subprocess.Popen(
        ["wine", *command],
        env=wine_environment() | (env or {}),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as child:
        assert child.stdout
        while chunk := os.read(child.stdout.fileno(), 4096):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()
    return child.returncode


def python(*arguments: str | Path) -> int:
    env = {
        "WINEPATH": ";".join(map(windows_path, (PYTHON, PYTHON / "Library" / "bin"))),
        # The checkout's own bytecode holds Linux's paths.
        "PYTHONPYCACHEPREFIX": windows_path(HOME / "bytecode"),
    }
    return start(PYTHON / "python.exe", *arguments, env=env)


def test(arguments: list[str]) -> int:
    os.chdir(ROOT)
    # Where CI is set, a test that needs an X server fails instead of skipping, and Windows has none.
    os.environ.pop("CI", None)
    return python(*PYTEST, "-o", f"cache_dir={windows_path(HOME / 'pytest')}", *arguments)


def build_installer(arguments: list[str]) -> int:
    require_programs({"makensis": ["nsis"]})
    out, work = HOME / "dist", HOME / "work"
    options = ["--no-archive", "--out", windows_path(out), "--work", windows_path(work)]
    if status := python(windows_path(ROOT / "packaging" / "bundle.py"), *options, *arguments):
        return status
    print(installer.build(out / "fracas", ROOT / "dist"))
    return 0


VERBS = {
    "test": test,
    "run": lambda arguments: python("-m", "ui", *arguments),
    "installer": build_installer,
    "python": lambda arguments: python(*arguments),
}


def set_up_and_run(verb: str, args: list[str]) -> int:
    set_up()
    return VERBS[verb](args)


def main(argv: list[str]) -> int:
    if not argv or argv[0] not in VERBS:
        say(__doc__.strip())
        return 0 if argv[:1] in (["-h"], ["--help"]) else 2
    return exit_status(lambda: set_up_and_run(argv[0], argv[1:]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
