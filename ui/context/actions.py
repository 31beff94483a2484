"""One record for each thing that the GM can do. Menus, the toolbar, keys, the command bar and help all read these."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, partial

from msgspec import Struct
from PySide6.QtCore import QCoreApplication, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from ui.widgets import announcing

SELECT_FIRST = "Select someone in the roster first."
MENUS = ("&File", "&Edit", "&Roster", "F&ight", "&Players", "&View", "&Help")


@cache
def key_hint(keys: str) -> str:
    """As this system writes it: Ctrl+Z, or ⌘Z."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")


def always() -> bool:
    return True


class Action(Struct, frozen=True):
    """`menu` is one of `MENUS`, or a path such as "File/Export". A line parts the `section`s of a menu."""

    id: str
    title: str
    run: Callable[[], object]
    menu: str
    keys: tuple[str, ...] = ()
    section: int = 0
    enabled: Callable[[], bool] = always
    checked: Callable[[], bool] | None = None
    live_title: Callable[[], str] | None = None
    why_not: str = "That is not possible now."
    """What its button says while it is not enabled."""
    also_found_by: str = ""
    """More words that find it in the command bar."""
    form_verb: str = ""
    """For a panel's form: the verb whose plain form opens beside the grid, while that covers the panel."""

    @property
    def label(self) -> str:
        return self.live_title() if self.live_title else self.title

    @property
    def key_hint(self) -> str:
        return key_hint(self.keys[0]) if self.keys else ""


class ActionRegistry(QObject):
    """A window's actions. They come in named sets, so that an encounter's can be swapped for the next one's."""

    changed = Signal()

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._sets: dict[str, list[Action]] = {}
        self._by_id: dict[str, Action] = {}
        self._bound: dict[str, QAction] = {}
        # macOS would hide these menus from its own bar, as they are empty until they open.
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeMenuBar)
        for title in MENUS:
            menu = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(partial(self.fill, menu, title.replace("&", "")))

    def __iter__(self) -> Iterator[Action]:
        return (action for actions in self._sets.values() for action in actions)

    def get(self, action_id: str) -> Action | None:
        return self._by_id.get(action_id)

    def trigger(self, action_id: str) -> None:
        action = self.get(action_id)
        if action and action.enabled():
            action.run()
            self.changed.emit()
            if action.checked and announcing.is_listening():
                announcing.announce(self._window, f"{action.label}: {'on' if action.checked() else 'off'}")
        elif action:
            announcing.announce(self._window, action.why_not)

    def offer(self, name: str, actions: Iterable[Action]) -> None:
        """Add a set, in place of any of that name."""
        for old in self._sets.pop(name, ()):
            if bound := self._bound.pop(old.id, None):
                self._window.removeAction(bound)
                bound.deleteLater()
        self._sets[name] = list(actions)
        self._by_id = {action.id: action for action in self}
        for action in self._sets[name]:
            if action.keys:
                self._window.addAction(self._bind(action))
        self.changed.emit()

    def in_menus(self, action_id: str) -> QAction:
        return self._bind(self._by_id[action_id])

    def _bind(self, action: Action) -> QAction:
        if action.id not in self._bound:
            bound = self._bound[action.id] = QAction(action.title, self)
            bound.setShortcuts([QKeySequence(key) for key in action.keys])
            if action.menu == "Players":
                # The curtain must not wait for an open menu to close.
                bound.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
            bound.setCheckable(action.checked is not None)
            bound.triggered.connect(lambda: self.trigger(action.id))
        return self._bound[action.id]

    def _add_to(self, menu: QMenu, action: Action) -> None:
        """Show an action in a menu, as it is now."""
        bound = self._bind(action)
        bound.setText(action.label.replace("&", "&&"))
        bound.setChecked(bool(action.checked and action.checked()))
        bound.setEnabled(action.enabled())
        menu.addAction(bound)

    def _rearm(self) -> None:
        """Enable the Qt actions again after a menu closes. `trigger` checks each shortcut when it is pressed."""
        for bound in self._bound.values():
            bound.setEnabled(True)

    def fill(self, top: QMenu, name: str, sections: Container[int] = range(100)) -> None:
        """Menus are filled as they open: that keeps them out of the start-up, and out of every step."""
        top.aboutToHide.connect(self._rearm, Qt.ConnectionType.SingleShotConnection)
        top.clear()
        for old in top.findChildren(QMenu):
            old.deleteLater()
        wanted = (action for action in self if action.menu.split("/")[0] == name and action.section in sections)
        actions = sorted(wanted, key=lambda action: action.section)
        menus, section = {name: top}, None
        for action in actions:
            if action.menu not in menus or action.menu == name:
                if section not in (None, action.section):
                    top.addSeparator()
                section = action.section
            if action.menu not in menus:
                menus[action.menu] = top.addMenu(action.menu.partition("/")[2])
            self._add_to(menus[action.menu], action)
