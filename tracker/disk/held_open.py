"""Windows says "access denied" both when permission is lacking and when another program has the file open."""

import errno
import os
import sys

# ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
_IN_USE = (32, 33)
_GENERIC_READ, _OPEN_EXISTING = 0x80000000, 3


def is_held_open(error: OSError) -> bool:
    """Whether this error came of another program having the file open."""
    if getattr(error, "winerror", None) in _IN_USE:
        return True
    name = error.filename2 or error.filename
    return error.errno == errno.EACCES and isinstance(name, str | os.PathLike) and _is_in_use(os.fspath(name))


def _is_in_use(name: str) -> bool:
    """Ask to have the file alone. Python's own `open` would drop the code that says why that fails."""
    if sys.platform != "win32":
        return False
    import ctypes
    from ctypes.wintypes import DWORD, HANDLE

    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    kernel.CreateFileW.restype = HANDLE
    handle = HANDLE(kernel.CreateFileW(name, DWORD(_GENERIC_READ), 0, None, _OPEN_EXISTING, 0, None))
    if handle.value == HANDLE(-1).value:
        return ctypes.get_last_error() in _IN_USE
    kernel.CloseHandle(handle)
    return False
