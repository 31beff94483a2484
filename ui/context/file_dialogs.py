"""Asking where an export should go."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.disk.folders import file_stem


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
