"""Asking for a file to import, or where an export should go."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.disk.folders import file_stem
from ui.context.window_context import Desk

_FOLDER_SETTING = "prep_folder"


def ask_where_to_save(parent: QWidget, caption: str, folder: Path, stem: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` names each ending, the first being the default. A name typed without one gets the chosen kind's."""
    endings = {f"{name} (*{ending})": ending for ending, name in kinds.items()}
    dialog = QFileDialog(parent, caption, str(folder), ";;".join(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the ending itself, so that it asks before replacing the file that is really written.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.selectFile(file_stem(stem.replace(".", " ")) + next(iter(kinds)))
    try:
        return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    finally:
        dialog.deleteLater()


def ask_to_import(desk: Desk, caption: str, kinds: str) -> Path | None:
    """Starts in the folder of the last import or export."""
    name = QFileDialog.getOpenFileName(desk.window, caption, str(_last_folder(desk)), kinds)[0]
    return _remember_folder(desk, Path(name) if name else None)


def ask_to_export(desk: Desk, caption: str, stem: str, ending: str, kind: str) -> Path | None:
    """Starts in the folder of the last import or export."""
    return _remember_folder(desk, ask_where_to_save(desk.window, caption, _last_folder(desk), stem, {ending: kind}))


def _last_folder(desk: Desk) -> Path:
    return Path(desk.settings.get(_FOLDER_SETTING, str, "") or Path.home())


def _remember_folder(desk: Desk, path: Path | None) -> Path | None:
    if path:
        desk.settings.set(_FOLDER_SETTING, str(path.parent))
    return path
