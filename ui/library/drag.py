"""A library entry, packed for a drag, and the key of the library's notices."""

from __future__ import annotations

import json

from PySide6.QtCore import QMimeData

from tracker.library.entries import Entry, key_of_item

LIBRARY_MIME = "application/x-fracas-library-entry"
_CAPTION_MIME = "application/x-fracas-library-caption"
NOTICE = "library"


def to_mime(entry: Entry, count: int | None) -> QMimeData:
    mime = QMimeData()
    mime.setData(LIBRARY_MIME, json.dumps([key_of_item(entry), count]).encode())
    caption = f"{count} × {entry.name}" if count else entry.name
    mime.setData(_CAPTION_MIME, json.dumps([caption, entry.kind == "party"]).encode())
    return mime


def drop_label(mime: QMimeData, place: str | None) -> str:
    """What dropping an entry on a team or group would do. Empty for any other drag."""
    if not mime.hasFormat(_CAPTION_MIME):
        return ""
    caption, is_party = json.loads(bytes(mime.data(_CAPTION_MIME).data()))
    return f"Add {caption} as its own team" if is_party else f"Add {caption} to {place or 'the fight'}"
