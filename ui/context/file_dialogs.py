"""Asking for a file to import, or where an export should go."""

import os
from collections.abc import Mapping
from pathlib import Path

from PySide6 import QtCore, QtWidgets
from PySide6.QtWidgets import QWidget

from tracker.disk.folders import file_stem
from tracker.text.patterns import pattern
from ui.context.window_context import WindowContext

_FOLDER_SETTING = "prep_folder"
_ENDING = pattern(r"\.(?:[a-z][a-z0-9]{1,7}|[A-Z]{2,4})")


def documents_folder() -> Path:
    """Where a GM looks for their files. The home folder, on a system without one."""
    paths = QtCore.QStandardPaths
    documents = paths.writableLocation(paths.StandardLocation.DocumentsLocation)
    return Path(documents if os.path.isdir(documents) else os.path.expanduser("~"))  # noqa: PTH111, PTH112 (never raise)


def ask_where_to_save(parent: QWidget, caption: str, folder: Path, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each ending, the first being the default. A name typed without one gets the chosen kind's."""
    endings = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
    dialog = QtWidgets.QFileDialog(parent, caption, str(folder), ";;".join(endings))
    dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
    # The dialog adds the ending itself, so that it asks before replacing the file that is really written.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.selectFile(file_stem(stem.replace(".", " ")) + next(iter(kinds)))
    try:
        while dialog.exec():
            path = Path(dialog.selectedFiles()[0])
            if path.suffix.casefold() in kinds or _ENDING.fullmatch(path.suffix):
                return path
            # Qt takes the dot of "Dr. Evil" for an ending.
            path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
            if not os.path.lexists(path):
                return path
            # Only the dialog asks before a file is replaced.
            dialog.selectFile(str(path))
        return None
    finally:
        dialog.deleteLater()


def ask_to_import(context: WindowContext, caption: str, kinds: str) -> Path | None:
    """Starts in the folder of the last import or export."""
    name = QtWidgets.QFileDialog.getOpenFileName(context.window, caption, str(last_folder(context)), kinds)[0]
    return remember_folder(context, Path(name) if name else None)


def ask_to_export(context: WindowContext, caption: str, stem: str, ending: str, kind: str) -> Path | None:
    """Starts in the folder of the last import or export."""
    return remember_folder(
        context, ask_where_to_save(context.window, caption, last_folder(context), stem, {ending: kind})
    )


def last_folder(context: WindowContext) -> Path:
    return Path(context.settings.get(_FOLDER_SETTING, str, "") or documents_folder())


def remember_folder(context: WindowContext, path: Path | None) -> Path | None:
    if path:
        context.settings.set(_FOLDER_SETTING, str(path.parent))
    return path
