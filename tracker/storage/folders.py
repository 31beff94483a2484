"""Where the app keeps its own files. `FRACAS_HOME` puts them all in one folder, as on a USB stick."""

import os
from pathlib import Path

import appdirs

_APP = "Fracas"


def _home(usual: str) -> Path:
    return Path(os.environ.get("FRACAS_HOME") or usual)


def data_folder() -> Path:
    """Holds the library, untitled encounters, backups and recovery copies."""
    return _home(appdirs.user_data_dir(_APP, appauthor=False))


def settings_folder() -> Path:
    return _home(appdirs.user_config_dir(_APP, appauthor=False))


def log_folder() -> Path:
    return _home(appdirs.user_log_dir(_APP, appauthor=False))
