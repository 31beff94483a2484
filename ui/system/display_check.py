"""Says why no window can open, where Qt would abort. Imports no Qt, since that import may be what fails."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class SystemLibrary(NamedTuple):
    """A system library, and its package under each package manager."""

    file: str
    apt: str
    dnf: str
    pacman: str


_ALWAYS = (
    SystemLibrary("libEGL.so.1", "libegl1", "libglvnd-egl", "libglvnd"),
    SystemLibrary("libGL.so.1", "libgl1", "libglvnd-glx", "libglvnd"),
    SystemLibrary("libX11.so.6", "libx11-6", "libX11", "libx11"),
    SystemLibrary("libdbus-1.so.3", "libdbus-1-3", "dbus-libs", "dbus"),
    SystemLibrary("libfontconfig.so.1", "libfontconfig1", "fontconfig", "fontconfig"),
    SystemLibrary("libfreetype.so.6", "libfreetype6", "freetype", "freetype2"),
    SystemLibrary("libglib-2.0.so.0", "libglib2.0-0", "glib2", "glib2"),
    SystemLibrary("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    SystemLibrary("libzstd.so.1", "libzstd1", "libzstd", "zstd"),
)
_FOR_PLATFORM = {
    "xcb": (
        SystemLibrary("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb", "libx11"),
        SystemLibrary("libxcb.so.1", "libxcb1", "libxcb", "libxcb"),
        SystemLibrary("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
        SystemLibrary("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
        SystemLibrary("libxcb-image.so.0", "libxcb-image0", "xcb-util-image", "xcb-util-image"),
        SystemLibrary("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
        SystemLibrary("libxcb-randr.so.0", "libxcb-randr0", "libxcb", "libxcb"),
        SystemLibrary("libxcb-render.so.0", "libxcb-render0", "libxcb", "libxcb"),
        SystemLibrary("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
        SystemLibrary("libxcb-shape.so.0", "libxcb-shape0", "libxcb", "libxcb"),
        SystemLibrary("libxcb-shm.so.0", "libxcb-shm0", "libxcb", "libxcb"),
        SystemLibrary("libxcb-sync.so.1", "libxcb-sync1", "libxcb", "libxcb"),
        SystemLibrary("libxcb-util.so.1", "libxcb-util1", "xcb-util", "xcb-util"),
        SystemLibrary("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb", "libxcb"),
        SystemLibrary("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb", "libxcb"),
        SystemLibrary("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    ),
    "wayland": (
        SystemLibrary("libwayland-client.so.0", "libwayland-client0", "libwayland-client", "wayland"),
        SystemLibrary("libwayland-cursor.so.0", "libwayland-cursor0", "libwayland-cursor", "wayland"),
    ),
}
_ADVICE = (
    "Start it from a desktop session, or connect with `ssh -X`.\n"
    "`fracas new`, `fracas do` and `fracas show` need no display."
)


def why_no_window() -> str | None:
    """What is missing and how to get it, or None if a window can open. Call it before importing Qt's widgets."""
    if sys.platform != "linux":
        return None
    first = None
    for platform in platforms():
        problem = _library_problem(platform) or _server_problem(platform)
        if problem is None:
            return None
        first = first or problem
    return first or f"Fracas cannot open a window: there is no display (no DISPLAY or WAYLAND_DISPLAY).\n{_ADVICE}"


def platforms() -> list[str]:
    """The platform plugins that Qt would try, in order."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        names = [entry.partition(":")[0].lower() for entry in chosen.split(";") if entry]
        return ["wayland" if name.startswith("wayland") else name for name in names]
    wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return [name for name, wanted in (("wayland", wayland), ("xcb", os.environ.get("DISPLAY"))) if wanted]


def missing_libraries(platform: str) -> list[SystemLibrary]:
    """All that this platform plugin lacks. The loader names only the first, so each is tried."""
    if _plugin_error(platform) is None:
        return []
    # One that is there also fails to load while a library under it is missing. The error then names that other.
    needed = (*_ALWAYS, *_FOR_PLATFORM.get(platform, ()))
    return [library for library in needed if library.file in (_load_error(library.file) or "")]


def how_to_install(libraries: list[SystemLibrary]) -> str:
    commands = (
        ("Debian, Ubuntu", "apt install", [library.apt for library in libraries]),
        ("Fedora", "dnf install", [library.dnf for library in libraries]),
        ("Arch", "pacman -S", [library.pacman for library in libraries]),
    )
    return "\n".join(
        f"  {system + ':':16}sudo {command} {' '.join(dict.fromkeys(packages))}"
        for system, command, packages in commands
    )


def _load_error(file: str) -> str | None:
    try:
        ctypes.CDLL(file)
    except OSError as error:
        # A bundle wraps the loader's words in a guess of its own.
        return str(error.__cause__ or error)
    return None


def platform_plugin(platform: str) -> str:
    return f"Qt/plugins/platforms/libq{platform}.so"


def pyside_files(*names: str) -> list[str]:
    """The paths of those that PySide6's folder has."""
    spec = find_spec("PySide6")
    # A bundle's PySide6 is a folder of the same shape. A distribution's has no Qt of its own, and lacks nothing.
    folders = (spec.submodule_search_locations or ()) if spec else ()
    return [str(file) for folder in folders for name in names if (file := Path(folder, name)).exists()]


def _plugin_error(platform: str) -> str | None:
    """Load the plugin as Qt is about to, so on a healthy machine the time is not lost."""
    return next(map(_load_error, pyside_files(platform_plugin(platform))), None)


def _library_problem(platform: str) -> str | None:
    error = _plugin_error(platform)
    if error is None:
        return None
    missing = missing_libraries(platform)
    if not missing:
        return (
            f"Fracas cannot open a window: Qt could not load a library.\n  {error}\n"
            "Install the system package that has this library, or reinstall Fracas if it is one of Qt's own."
        )
    files = ", ".join(library.file for library in missing)
    return f"Fracas cannot open a window: Qt needs {files}. To install what is missing:\n{how_to_install(missing)}"


def _server_problem(platform: str) -> str | None:
    if platform == "xcb" and not _x_answers():
        variable, server = "DISPLAY", "X server"
    elif platform == "wayland" and not _wayland_answers():
        variable, server = "WAYLAND_DISPLAY", "Wayland compositor"
    else:
        return None
    value = os.environ.get(variable)
    why = f"no {server} accepts a connection at {variable}={value}" if value else f"there is no display (no {variable})"
    return f"Fracas cannot open a window: {why}.\n{_ADVICE}"


def _x_answers() -> bool:
    if not os.environ.get("DISPLAY"):
        return False
    try:
        xcb = ctypes.CDLL("libxcb.so.1")
    except OSError:
        return False
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: a server resets when its last client leaves, and may refuse Qt meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _wayland_answers() -> bool:
    if os.environ.get("WAYLAND_SOCKET"):
        return True
    import socket  # slow to import, and X does without it

    address = Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-0")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(2)
        try:
            connection.connect(str(address))
        except OSError:
            return False
    return True
