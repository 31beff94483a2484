"""Images that are dropped or pasted anywhere in the window, and the menu's ways to choose one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget

from ui.context.actions import Action
from ui.context.window_context import WindowContext
from ui.images.setter import NOTICE, ImageTarget, ask_for_image, backdrop_target, combatants_target, take_image
from ui.images.sources import holds_image
from ui.projector.surfaces import ScreenPreview
from ui.roster.view import RosterTree
from ui.widgets.drag_label import announce_drop, withdraw_drop
from ui.widgets.file_drops import accept_as_copy

_DRAGS = frozenset((QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.DragLeave, QEvent.Type.Drop))
_WHERE = "Drop a picture on a combatant, a group or a library item, or on the players' preview as the backdrop."


def _drag_label(target: ImageTarget | None) -> tuple[str, str]:
    if target is None:
        return "Picture", "Drop on a combatant, or on the preview"
    return f"Set the {target.what}{', which the alias hides' if target.alias else ''}", ""


class ImageDrops(QObject):
    """A widget takes images by having a method `image_target(point)`. Without a point, it is for a paste."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        context.window.installEventFilter(self)
        context.session_changed.connect(partial(context.notices.clear, NOTICE))
        context.actions.offer(
            "images",
            [
                self._action("picture", "Picture…", "Roster", 1, self._selected),
                self._action("alias-picture", "Picture of the alias…", "Roster", 1, self._alias_of_selected),
                self._action("backdrop", "Backdrop…", "Players", 2, self._backdrop),
            ],
        )

    def _action(self, name: str, title: str, menu: str, section: int, find: Callable[[], ImageTarget | None]) -> Action:
        def run() -> None:
            if target := find():
                ask_for_image(self._context, target)

        return Action(name, title, run, menu, section=section, enabled=lambda: find() is not None)

    def _selected(self) -> ImageTarget | None:
        session = self._context.session
        return combatants_target(session, session.selection) if session and session.selection else None

    def _alias_of_selected(self) -> ImageTarget | None:
        target = self._selected()
        return target.alias if target else None

    def _backdrop(self) -> ImageTarget | None:
        return backdrop_target(self._context.session) if self._context.session else None

    def paste(self) -> bool:
        """Give the clipboard's image to the selection. False if the clipboard holds something else."""
        mime = QGuiApplication.clipboard().mimeData()
        if not holds_image(mime):
            return False
        if target := self._target(QApplication.focusWidget(), None) or self._selected():
            take_image(self._context, target, mime)
        else:
            self._context.notices.post(NOTICE, "warn", "Select in the roster who gets the picture, and paste again.")
        return True

    def _target(self, widget: QWidget | None, point: QPoint | None) -> ImageTarget | None:
        """`point` is in the window's coordinates."""
        session, window = self._context.session, self._context.window
        while session and widget:
            if find := getattr(widget, "image_target", None):
                target: ImageTarget | None = find(None if point is None else widget.mapFrom(window, point))
                return target
            if point is not None and isinstance(widget, ScreenPreview):
                return backdrop_target(session)
            if point is not None and isinstance(widget, RosterTree):
                node = widget.roster.node(widget.indexAt(widget.viewport().mapFrom(window, point)))
                takes = node and node.kind in ("combatant", "group")
                return combatants_target(session, tuple(node.ids)) if node and takes else None
            widget = widget.parentWidget()
        return None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _DRAGS:
            return False
        window = self._context.window
        if not (isinstance(event, QDropEvent) and holds_image(event.mimeData())):
            if kind == QEvent.Type.DragLeave:
                withdraw_drop(window)
            return False
        point = event.position().toPoint()
        target = self._target(window.childAt(point), point)
        accept_as_copy(event)
        if kind != QEvent.Type.Drop:
            announce_drop(window, event, *_drag_label(target))
            return True
        withdraw_drop(window)
        if target:
            take_image(self._context, target, event.mimeData())
        else:
            self._context.notices.post(NOTICE, "warn", _WHERE)
        return True
