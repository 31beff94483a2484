"""Running what the manual shows."""

import re
import shlex
import subprocess
import sys

from tests.xserver import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def run_console(page, folder, env=None):
    """Run each `$ fracas` line of a page. Every line of output that the page shows must be printed."""
    ran = 0
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "fracas", command
        done = subprocess.run(
            [sys.executable, "-m", "ui", *arguments], cwd=folder, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, f"{command}: {done.stderr}"
        for line in shown.splitlines():
            assert line in done.stdout.splitlines(), f"{command} printed:\n{done.stdout}"
        ran += 1
    return ran
