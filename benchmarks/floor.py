"""The floor: a bare PySide6 window with a tree view on a plain Python model of 30 rows. It imports nothing of Fracas.

`python -m benchmarks.floor start | memory | steps FILE COUNT` prints one line of JSON.
"""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QTreeView

from benchmarks.probes import repaint_what_is_due, resident_mb, stop_at_first_paint, until_quiet

Index = QModelIndex | QPersistentModelIndex
DISPLAY, ROOT = Qt.ItemDataRole.DisplayRole, QModelIndex()


class Rows(QAbstractTableModel):
    turn = 0

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 30

    def columnCount(self, parent: Index = ROOT) -> int:
        return 4

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return f"Cell {index.row()} {index.column()} {self.turn}" if role == DISPLAY else None


def steps(view: QTreeView, model: Rows, file: Path, count: int) -> list[float]:
    data, temporary, seconds = file.read_bytes(), file.with_name("floor.tmp"), []
    folder = os.open(file.parent, os.O_RDONLY)
    for model.turn in range(count):
        start = time.perf_counter()
        with temporary.open("wb") as out:
            out.write(data)
            out.flush()
            os.fsync(out.fileno())
        temporary.replace(file.with_name("floor.bin"))
        os.fsync(folder)
        view.viewport().repaint()
        repaint_what_is_due()
        seconds.append(time.perf_counter() - start)
        until_quiet(0.05)
    return seconds


def main() -> None:
    app = QApplication([])
    window, view, model = QMainWindow(), QTreeView(), Rows()
    view.setModel(model)
    window.setCentralWidget(view)
    window.resize(1280, 720)
    window.show()
    if sys.argv[1] == "start":
        stop_at_first_paint(view.viewport())
        app.exec()
    until_quiet(1)
    print(
        json.dumps(
            resident_mb() if sys.argv[1] == "memory" else steps(view, model, Path(sys.argv[2]), int(sys.argv[3]))
        )
    )


if __name__ == "__main__":
    main()
