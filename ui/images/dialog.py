"""Choosing an image by file, paste or drop, and cropping it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QSlider

from tracker.disk.images import SUFFIXES, image_path, keep_avatar, keep_backdrop, read_image
from tracker.text.refusal import Refusal
from ui.context.file_dialogs import ask_to_import
from ui.context.window_context import WindowContext
from ui.images.crop_view import MAX_ZOOM, CropView
from ui.images.sources import drawable, holds_image, image_in
from ui.widgets import Button, ErrorLabel, Label, column, row
from ui.widgets.button import is_enter
from ui.widgets.file_drops import accept_as_copy

if TYPE_CHECKING:
    from PIL.Image import Image

_KINDS = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
_SLIDER_STEPS = 100

UseImage = Callable[[str | None], object]
"""Takes the hash of the stored image, or None to remove it. May raise `Refusal`."""


class ImageDialog(QDialog):
    def __init__(self, context: WindowContext, title: str, current: str | None, use: UseImage, crops: bool) -> None:
        super().__init__(context.window)
        self._context, self._use, self._crops = context, use, crops
        self._image: Image | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setAcceptDrops(True)
        self.view, self.error = CropView(crops), ErrorLabel()
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(_SLIDER_STEPS, int(MAX_ZOOM * _SLIDER_STEPS))
        self.zoom.setSingleStep(_SLIDER_STEPS // 10)
        self.zoom.setAccessibleName("Zoom")
        self.zoom.valueChanged.connect(lambda value: self.view.set_zoom(value / _SLIDER_STEPS))
        self.view.zoomed.connect(lambda zoom: self.zoom.setValue(round(zoom * _SLIDER_STEPS)))
        self.use = Button("Use it", "Enter", "primary")
        self.use.clicked.connect(self._keep)
        sources = [_button("Choose a file…", self.choose_file), _button("Paste", self.paste)]
        if current:
            sources.append(_button("Remove", partial(self._finish, lambda: None)))
        zooming = [row(Label("Drag the square, and zoom", "muted"), self.zoom)] if crops else []
        buttons = row(*sources, None, _button("Cancel", self.reject), self.use, gap=6)
        layout = column(Label(title, "title"), self.view, *zooming, self.error, buttons, margin=16)
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)
        self.show_image(None)
        if path := image_path(current):
            with suppress(Refusal):
                self.show_image(read_image(path))
        context.session_changed.connect(self.reject)

    def show_image(self, image: "Image | None") -> None:
        self._image = image
        self.view.set_image(drawable(image) if image else QImage())
        self.zoom.setEnabled(image is not None)
        self.use.set_reason(None if image else "Choose, paste or drop a picture first.")
        self._refuse(None)

    def _refuse(self, refusal: Refusal | None) -> None:
        self.error.setText(refusal.message if refusal else "")
        self.error.setHidden(refusal is None)
        # A window does not grow by itself for text that wraps.
        if refusal:
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _load(self, read: Callable[[], "Image"]) -> None:
        try:
            self.show_image(read())
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self.view.setFocus()

    def choose_file(self) -> None:
        if path := ask_to_import(self._context, "Choose a picture", _KINDS):
            self._load(partial(read_image, path))

    def paste(self) -> None:
        self._load(partial(image_in, QGuiApplication.clipboard().mimeData()))

    def _keep(self) -> None:
        if image := self._image:
            self._finish(
                partial(keep_avatar, image, self.view.crop()) if self._crops else partial(keep_backdrop, image)
            )

    def _finish(self, store: Callable[[], str | None]) -> None:
        try:
            self._use(store())
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif is_enter(event):
            self.use.click()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if holds_image(event.mimeData()):
            accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        accept_as_copy(event)
        self._load(partial(image_in, event.mimeData()))


def _button(text: str, run: Callable[[], object]) -> Button:
    button = Button(text)
    button.clicked.connect(lambda: run())
    return button
