"""Set Fracas up from a checkout, then open, test or bundle it. Needs only Python 3.11 or newer.

    python3 packaging/bootstrap.py run [arguments for fracas]
    python3 packaging/bootstrap.py test [arguments for pytest]
    python3 packaging/bootstrap.py bundle [--out FOLDER]
    py packaging/bootstrap.py installer [--out FOLDER]      (on Windows, with NSIS)

The locked packages go into .venv, and the uv that installs them into build/uv. After the first time it needs no
network, until uv.lock or pyproject.toml changes.
"""

# Keeps this file readable to an older Python, for long enough to say that it is too old.
from __future__ import annotations

import ast
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
UV_VENV = ROOT / "build" / "uv"
OLDEST_PYTHON = (3, 11)

# uv reads none of pip's settings, and behind a proxy or mirror those are often the only ones made.
UV_VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_EXTRA_INDEX_URL",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
}

# Like pip, look in every configured index. The hashes leave none of them a way to swap a package.
LOCKED = ("--require-hashes", "--index-strategy", "unsafe-best-match")

# A later -n among the arguments wins.
PYTEST = ("-m", "pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "loadgroup")

# Prints the missing libraries' apt packages, then advice. With no platform given, asks about the one Qt would use.
LIBRARY_PROBE = """
import sys
from ui.system import display_check as display
lacks = [display.missing_libraries(name) for name in sys.argv[1:] or display.platforms() or ["offscreen"]]
missing = lacks[-1] if all(lacks) else []
if missing:
    print(*(library.apt for library in missing))
    print(display.how_to_install(missing))
"""


class SetupError(Exception):
    """Set-up cannot go on; the message says what to do."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def program(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def call(*command: str | Path, env: dict[str, str] | None = None) -> str:
    """Run one step in the checkout and return its output. What it says on stderr, the user sees."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        raise SetupError(f"{done.stdout}Set-up stopped, because this failed:\n  {shlex.join(words)}")
    return done.stdout


def works(*command: str | Path) -> bool:
    try:
        return subprocess.run([str(word) for word in command], capture_output=True).returncode == 0
    except OSError:
        return False


def apt_install(packages: list[str]) -> bool:
    """Install system packages, if this is a system with apt and the user may."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return False
    sudo = []
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        # With no terminal, nobody could answer a password prompt.
        sudo = ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    say(f"Installing system packages with {shlex.join([*sudo, 'apt-get'])}: {' '.join(packages)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    # One broken source fails the update, though the packages may well be in the others.
    subprocess.run([*apt, "update"], stdout=subprocess.DEVNULL)
    install = [*apt, "install", "--yes", "--no-install-recommends", *packages]
    return subprocess.run(install, stdout=subprocess.DEVNULL).returncode == 0


def uv_requirement() -> str:
    locked = re.search(r'^name = "uv"\nversion = "(.+)"$', (ROOT / "uv.lock").read_text("utf-8"), re.MULTILINE)
    return f"uv=={locked[1]}" if locked else "uv"


def get_uv() -> Path:
    python = program(UV_VENV, "python")
    if not works(python, "-m", "pip", "--version"):
        # Debian and Ubuntu ship this part of Python separately.
        package = "python{}.{}-venv".format(*sys.version_info)
        if not works(sys.executable, "-c", "import ensurepip, venv") and not apt_install([package]):
            raise SetupError(f"This Python cannot make virtual environments. Try: sudo apt install {package}")
        call(sys.executable, "-m", "venv", "--clear", UV_VENV)
    call(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", uv_requirement())
    return program(UV_VENV, "uv")


def uv_environment(pip_config: str, environ: dict[str, str]) -> dict[str, str]:
    """`environ`, with the output of `pip config list` put in uv's terms. What is already set for uv stays."""
    settings = dict(line.split("=", 1) for line in pip_config.splitlines() if "=" in line)
    result = {}
    for section in ("global", "install", ":env:"):
        for option, variable in UV_VARIABLES.items():
            if value := settings.get(f"{section}.{option}"):
                result[variable] = ast.literal_eval(value).strip().replace("\n", " ")
    if "UV_INDEX_URL" in environ:
        result.pop("UV_DEFAULT_INDEX", None)
    if bundle := environ.get("REQUESTS_CA_BUNDLE"):
        result.setdefault("SSL_CERT_FILE", bundle)
    return {**result, **environ}


def uv_settings() -> dict[str, str]:
    """The environment in which to call the uv that `get_uv` gave."""
    return uv_environment(call(program(UV_VENV, "python"), "-m", "pip", "config", "list"), dict(os.environ))


def export_requirements(uv: Path, env: dict[str, str], file: Path, *options: str) -> None:
    """`uv sync` would fetch from the addresses in the lock. These are the same files, by hash, for any index."""
    export = ["export", "--quiet", "--frozen", "--no-emit-project", *options]
    call(uv, *export, "--python", sys.executable, "--output-file", file, env=env)


def fingerprint() -> str:
    """Changes when the environment must be made again: new requirements, or a moved checkout."""
    parts = [os.fsencode(ROOT), (ROOT / "uv.lock").read_bytes(), (ROOT / "pyproject.toml").read_bytes()]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def is_installed(dev: bool) -> bool:
    stamps = [VENV / f"fracas-{kind}.stamp" for kind in (["test"] if dev else ["test", "run"])]
    fresh = any(stamp.exists() and stamp.read_text() == fingerprint() for stamp in stamps)
    return fresh and program(VENV, "python").exists()


def install(dev: bool) -> None:
    say(f"Installing Fracas and its packages into {VENV}. This happens once.")
    uv, python = get_uv(), program(VENV, "python")
    env = uv_settings()
    if not works(python, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"):
        call(uv, "venv", "--quiet", "--clear", "--python", sys.executable, VENV, env=env)
    requirements = UV_VENV / "requirements.txt"
    export_requirements(uv, env, requirements, *([] if dev else ["--no-dev"]))
    pip_install: list[str | Path] = [uv, "pip", "install", "--python", python, "--no-deps"]
    call(*pip_install, *LOCKED, "--requirements", requirements.relative_to(ROOT), env=env)
    call(*pip_install, "--quiet", "--editable", ".", env=env)
    (VENV / f"fracas-{'test' if dev else 'run'}.stamp").write_text(fingerprint())


def install_system_libraries(dev: bool) -> None:
    """Get the libraries that Qt's wheels leave to a Linux system."""
    # The tests open real windows only where there is an Xvfb.
    platform = ["xcb" if shutil.which("Xvfb") else "offscreen"] if dev else []
    packages, _, advice = call(program(VENV, "python"), "-c", LIBRARY_PROBE, *platform).partition("\n")
    # The app says for itself what it lacks, and its command line works without.
    if packages and not apt_install(packages.split()) and dev:
        raise SetupError(f"Qt needs system libraries that are not installed. To install them:\n{advice.rstrip()}")


def command_for(verb: str, args: list[str]) -> list[str]:
    python = str(program(VENV, "python"))
    if verb == "run":
        # Not the `fracas` script, whose first line names the folder where it was installed.
        launch = "import sys; from ui.cli import main; sys.argv[0] = 'fracas'; sys.exit(main())"
        return [python, "-P", "-c", launch, *args]
    if verb in ("bundle", "installer"):
        return [python, str(ROOT / "packaging" / "bundle.py"), *["--installer"] * (verb == "installer"), *args]
    return [python, *PYTEST, *args]


def set_up_and_run(verb: str, args: list[str]) -> int:
    dev = verb != "run"
    if not is_installed(dev):
        install(dev)
    if sys.platform == "linux":
        install_system_libraries(dev)
    # Without cached bytecode every start compiles all of Qt's Python again, and takes twice as long.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command = command_for(verb, args)
    if verb == "test":
        os.chdir(ROOT)
    if os.name == "nt":
        return subprocess.call(command)
    # The app becomes this process, so that signals reach it.
    return os.execv(command[0], command)


def exit_status(work: Callable[[], int]) -> int:
    """A failed set-up ends with its message, not a traceback."""
    try:
        return work()
    except (SetupError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130


def main(argv: list[str]) -> int:
    if argv[:1] not in (["run"], ["test"], ["bundle"], ["installer"]):
        say(__doc__.strip())
        return 0 if argv[:1] in (["-h"], ["--help"]) else 2
    if sys.version_info < OLDEST_PYTHON:
        say("Fracas needs Python {}.{} or newer, and this is {}.{}.".format(*OLDEST_PYTHON, *sys.version_info[:2]))
        return 1
    return exit_status(lambda: set_up_and_run(argv[0], argv[1:]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
