"""A bundle points the loader and Qt at its own libraries. A viewer that it opens must find the system's."""

import sys
from collections.abc import MutableMapping


def restore_environment(environ: MutableMapping[str, str]) -> None:
    """This process needs none of it any more: the loader has read its path, and Qt finds its plugins by itself."""
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        environ.pop(name, None)
    if sys.platform == "linux":
        environ.pop("LD_LIBRARY_PATH", None)
        if original := environ.pop("LD_LIBRARY_PATH_ORIG", None):
            environ["LD_LIBRARY_PATH"] = original
    # A forecast's workers are the bundle again, and must set the path anew for themselves.
    environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
