"""Images inside an exported encounter or library, so that one file is all that another GM needs."""

import binascii
from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Any

from tracker.disk.images import hash_of, is_prepared, keep_image, stored_image
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted

PART = "pictures"
"""Their key in the file's JSON."""


def packed(hashes: Iterable[Any]) -> dict[str, dict[str, str]]:
    """What to add to the file's JSON. It is nothing if none of these is in the store."""
    found = {each: stored_image(each) for each in sorted({each for each in hashes if isinstance(each, str)})}
    images = {image_hash: b64encode(data).decode() for image_hash, data in found.items() if data}
    return {PART: images} if images else {}


def unpack(plain: Any) -> str | None:
    """Put a file's images in the store. Returns a sentence if any had to be left out."""
    if not isinstance(plain, dict):
        return "Its pictures are damaged, so monograms stand in for them."
    damaged = 0
    for image_hash, text in plain.items():
        if stored_image(image_hash):
            continue
        try:
            data = b64decode(text) if isinstance(text, str) else b""
        except (binascii.Error, ValueError):
            data = b""
        if hash_of(data) != image_hash or not is_prepared(data):
            damaged += 1
            continue
        try:
            keep_image(data)
        except Refusal as refusal:
            return f"Its pictures could not be stored. {refusal.message}"
    return f"It has {counted(damaged, 'damaged picture')}, for which a monogram stands in." if damaged else None
