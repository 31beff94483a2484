"""Images from a drag or the clipboard, and for Qt to draw."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6 import QtCore
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage

from tracker.disk.images import BACKDROP_SIDE, SUFFIXES, decode_image, read_image, require_few_enough_pixels
from tracker.text.refusal import Refusal
from ui.widgets.file_drops import local_file

if TYPE_CHECKING:
    from PIL.Image import Image

_UNREADABLE = (".heic", ".heif", ".svg", ".psd", ".xcf")
"""Taken for pictures all the same, so that the refusal names the formats that can be read."""


def _image_file(mime: QMimeData) -> Path | None:
    path = local_file(mime)
    return path if path and path.suffix.lower() in (*SUFFIXES, *_UNREADABLE) else None


def holds_image(mime: QMimeData | None) -> bool:
    """A spreadsheet also puts a picture of the copied cells on the clipboard, but that comes with their text."""
    if mime is None:
        return False
    only_a_link = "://" in mime.text().partition(" ")[0] or mime.text().startswith("data:")
    return bool(_image_file(mime)) or (mime.hasImage() and (only_a_link or not mime.text().strip()))


def image_in(mime: QMimeData | None) -> "Image":
    """Raises `Refusal`."""
    if mime is not None and (path := _image_file(mime)):
        return read_image(path)
    image = mime.imageData() if mime is not None and mime.hasImage() else None
    if not isinstance(image, QImage) or image.isNull():
        raise Refusal("There is no picture to paste. Copy one first.")
    require_few_enough_pixels(image.width(), image.height())
    if max(image.width(), image.height()) > BACKDROP_SIDE:
        keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        image = image.scaled(BACKDROP_SIDE, BACKDROP_SIDE, keep, smooth)
    file = QtCore.QBuffer()
    image.save(file, "PNG", 90)  # type: ignore[call-overload]
    return decode_image(bytes(file.data().data()))


def drawable(image: "Image") -> QImage:
    pixels = image.convert("RGBA").tobytes()
    return QImage(pixels, image.width, image.height, QImage.Format.Format_RGBA8888).copy()
