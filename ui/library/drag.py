"""A library entry, packed for a drag, and the key of the library's notices."""

from __future__ import annotations

import json

from PySide6.QtCore import QMimeData

from tracker.library.entries import Entry, key_of_item

LIBRARY_MIME = "application/x-fracas-library-entry"
NOTICE = "library"


def to_mime(entry: Entry, count: int | None) -> QMimeData:
    mime = QMimeData()
    mime.setData(LIBRARY_MIME, json.dumps([key_of_item(entry), count]).encode())
    return mime
