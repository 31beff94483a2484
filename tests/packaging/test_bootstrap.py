"""The decisions that set-up makes. The installing itself is tried by every CI run, which starts with it."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs system packages")


@pytest.fixture
def bootstrap(tmp_path):
    """The script, in a checkout of its own."""
    (tmp_path / "packaging").mkdir()
    for name in ("packaging/bootstrap.py", "uv.lock", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / name)
    spec = importlib.util.spec_from_file_location("bootstrap", tmp_path / "packaging/bootstrap.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def pretend_installed(bootstrap, kind):
    python = bootstrap.program(bootstrap.VENV, "python")
    python.parent.mkdir(parents=True, exist_ok=True)
    python.touch()
    (bootstrap.VENV / f"fracas-{kind}.stamp").write_text(bootstrap.fingerprint())


def test_it_explains_itself_with_only_the_standard_library(bootstrap):
    done = subprocess.run([sys.executable, "-I", "-S", bootstrap.__file__, "fly"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "bootstrap.py run" in done.stderr
    assert not bootstrap.VENV.exists()


def test_it_installs_again_only_when_something_is_new(bootstrap):
    assert not bootstrap.is_installed(dev=False)
    pretend_installed(bootstrap, "run")
    assert (bootstrap.is_installed(dev=False), bootstrap.is_installed(dev=True)) == (True, False)
    with (bootstrap.ROOT / "uv.lock").open("a") as lock:
        lock.write("\n")
    assert not bootstrap.is_installed(dev=False)
    pretend_installed(bootstrap, "test")
    assert (bootstrap.is_installed(dev=False), bootstrap.is_installed(dev=True)) == (True, True)


def test_uv_is_the_locked_one(bootstrap):
    assert bootstrap.uv_requirement().startswith("uv==")


def test_pips_index_and_certificates_reach_uv(bootstrap):
    config = ":env:.cert='/env.pem'\nglobal.cert='/file.pem'\nglobal.index-url='https://mirror.example/?a=b'\n"
    config += "install.trusted-host='\\none.example\\ntwo.example'\nglobal.timeout='60'"
    assert bootstrap.uv_environment(config, {}) == {
        "SSL_CERT_FILE": "/env.pem",
        "UV_DEFAULT_INDEX": "https://mirror.example/?a=b",
        "UV_INSECURE_HOST": "one.example two.example",
    }
    assert bootstrap.uv_environment(config, {"UV_DEFAULT_INDEX": "mine"})["UV_DEFAULT_INDEX"] == "mine"


def test_a_failed_step_is_a_message_not_a_traceback(bootstrap, monkeypatch, capsys):
    monkeypatch.setattr(bootstrap, "get_uv", lambda: bootstrap.call(sys.executable, "-c", "raise SystemExit(3)"))
    assert bootstrap.main(["run"]) == 1
    assert "Set-up stopped" in capsys.readouterr().err
    assert not bootstrap.is_installed(dev=False)


@pytest.fixture
def without_egl(bootstrap, tmp_path, monkeypatch):
    """A machine with no libEGL, whose only programs are those that the test puts in `tmp_path`."""
    (tmp_path / "libEGL.so.1").touch()
    for name, value in (("LD_LIBRARY_PATH", tmp_path), ("PATH", tmp_path), ("PYTHONPATH", ROOT)):
        monkeypatch.setenv(name, str(value))
    monkeypatch.setattr(bootstrap, "program", lambda venv, name: Path(sys.executable))


@linux_only
def test_without_apt_missing_libraries_are_named(bootstrap, without_egl):
    with pytest.raises(bootstrap.SetupError, match="dnf install libglvnd-egl"):
        bootstrap.install_system_libraries(dev=True)


@linux_only
def test_sudo_is_announced_and_installs_only_what_is_missing(bootstrap, without_egl, tmp_path, monkeypatch, capsys):
    for name in ("sudo", "apt-get"):
        (tmp_path / name).write_text(f'#!/bin/sh\necho "ran $*" >> "{tmp_path}/calls"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    bootstrap.install_system_libraries(dev=True)
    assert (tmp_path / "calls").read_text().endswith("install --yes --no-install-recommends libegl1\n")
    assert "with sudo" in capsys.readouterr().err
