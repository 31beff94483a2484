"""PySide's hook on `import`, which Fracas does without."""

import builtins


def drop_feature_hook() -> None:
    """Call it before importing the window's modules.

    For the sake of `from __feature__ import`, which nothing here uses, PySide reads the source of every module that
    is imported after it, and keeps it in memory. That takes about as long as the import itself.
    """
    import PySide6.QtCore  # noqa: F401

    if builtins.__import__.__name__ == "__feature_import__":
        builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)
