"""Where the app keeps its own files. `FRACAS_HOME` puts them all in one folder, as on a USB stick."""

import os
import re
import zlib
from pathlib import Path

import appdirs

from tracker.disk.file_names import not_a_device, plain_stem
from tracker.disk.spellings import standard_spelling

_APP = "Fracas"


def _home(usual: str, variable: str, default: str) -> Path:
    """appdirs takes an empty XDG variable for the current folder, though it means the same as an unset one."""
    if os.environ.get(variable) == "" and not Path(usual).is_absolute():
        usual = os.path.expanduser(f"~/{default}/{usual}")  # noqa: PTH111 (never raises)
    return Path(os.environ.get("FRACAS_HOME") or usual).absolute()


def data_folder() -> Path:
    """Holds the library, untitled encounters, backups and recovery copies."""
    return _home(appdirs.user_data_dir(_APP, appauthor=False), "XDG_DATA_HOME", ".local/share")


def settings_folder() -> Path:
    return _home(appdirs.user_config_dir(_APP, appauthor=False), "XDG_CONFIG_HOME", ".config")


def log_folder() -> Path:
    return _home(appdirs.user_log_dir(_APP, appauthor=False), "XDG_CACHE_HOME", ".cache")


def file_stem(name: str) -> str:
    """`name` as the start of a file's name that every system allows."""
    return not_a_device(plain_stem(name))


def key_for(path: Path) -> str:
    """The name under which the app keeps things about a file, different for namesakes in other folders."""
    spelling = standard_spelling(path)
    whole, stem = os.fsencode(spelling), plain_stem(Path(spelling).stem)
    # Not `file_stem`: existing backups are found by this name, so its rule must never change.
    mark = "_" * bool(re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem))
    return f"{stem}{mark}-{zlib.crc32(whole):08x}{zlib.adler32(whole):08x}"
