"""The GM's window: it holds the features together, and shows the welcome page or the open encounter."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from tracker.ruleset.registry import plug_in_faults, rule_set, rule_sets
from ui.campaign.menu import Campaigns
from ui.context.actions import Action
from ui.context.notices import ANSWER_KEY
from ui.context.window_context import WindowContext
from ui.files import recovery_offers
from ui.files.current_file import Files
from ui.files.menu import offer_file_actions
from ui.library.menu import LibraryMenu
from ui.phones.menu import Phones
from ui.projector import Projector
from ui.reports import Reports
from ui.secrets.watch import SecretWatch
from ui.style import theme
from ui.transfer.menu import TransferMenu
from ui.widgets import column, scrolled
from ui.widgets.drag_label import announce_drop, withdraw_drop
from ui.widgets.file_drops import accept_as_copy, local_file
from ui.widgets.keys import is_text_box
from ui.window.command_bar import CommandBar
from ui.window.image_drops import ImageDrops
from ui.window.keyboard import Keyboard
from ui.window.workspace import Workspace

if TYPE_CHECKING:
    from ui.window.handover import Handovers

_EXAMPLES = {"highcard": "High card", "qags": "QAGS", "sporebound": "Sporebound", "d20": "d20"}

_TITLE_BAR = 32


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.context = context = WindowContext(self)
        self.workspace: Workspace | None = None
        self.page: QWidget | None = None
        self._focus_other_page: Callable[[], None] = self.setFocus
        """For the welcome page and a campaign's."""
        self.handovers: Handovers | None = None
        self.ready = False
        """Whether `start` has run."""
        # First, so that the old workspace is gone before any feature hears of the new encounter.
        context.session_changed.connect(self._show_current_page)
        self.files = Files(context)
        self.files.changed.connect(partial(offer_file_actions, self.files))
        self.files.open_failed.connect(partial(recovery_offers.explain, self.files))
        self.files.recovery_due.connect(partial(recovery_offers.offer_recovery, self.files))
        offer_file_actions(self.files)
        self.campaigns = Campaigns(context, self.files)
        self.campaigns.page_changed.connect(self._show_current_page)
        self.campaigns.cover_changed.connect(self._cover_panel)
        self.keyboard = Keyboard(context, lambda: self.workspace)
        self.command_bar = CommandBar(context, lambda: self.workspace is not None and not self.workspace.grid.is_open)
        self.command_bar.left.connect(self._focus_page)
        self.keyboard.stranded.connect(self._focus_page)
        self.keyboard.command_begun.connect(self.command_bar.go_on_with)
        self.command_bar.number_entered.connect(self.keyboard.play_number)
        self.files.changed.connect(self._retitle)
        self._layout = column(self.command_bar, margin=(12, 4, 12, 10))
        self.setCentralWidget(center := QWidget())
        center.setLayout(self._layout)
        context.actions.offer("window", self._actions())
        self._add_features()
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        if QApplication.primaryScreen().availableGeometry().height() < self.height() + _TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restoreGeometry(QByteArray.fromBase64(context.settings.get("geometry", str, "").encode(errors="ignore")))

    def start(self, file: Path | None = None) -> None:
        """Open `file`, or else the last encounter, or else the welcome page."""
        if file is None:
            self.files.resume()
        else:
            self.files.open(file)
        if self.page is None:
            self._show_current_page()
        self.ready = True

    def take_handovers(self) -> None:
        """From now on, a double click on a file opens it here."""
        from ui.window.handover import Handovers

        self.handovers = Handovers(self.context, self.files.open)

    def _add_features(self) -> None:
        self.projector, self.phones = Projector(self.context), Phones(self.context)
        self.projector.curtain_changed.connect(self.phones.set_curtain)
        self.phones.switched.connect(self.projector.set_phones_on)
        self.phones.invitation_changed.connect(self.projector.invite)
        self.library = LibraryMenu(self.context)
        self.secrets, self.images = SecretWatch(self.context), ImageDrops(self.context)
        self.transfer = TransferMenu(self.context, self.files, self.library, self.images.paste)
        self.reports = Reports(self.context, self.files)

    def _cover_panel(self) -> None:
        if self.workspace:
            self.workspace.exchange.set_cover(self.campaigns.cover())

    def _show_current_page(self) -> None:
        if self.workspace:
            self.workspace.shut_down()
        if self.page:
            self._layout.removeWidget(self.page)
            self.page.close()
            self.page.deleteLater()
        session, self.workspace = self.context.session, None
        if session:
            self.page = self.workspace = Workspace(self.context, session, self.files)
            self.workspace.roster.key_passed.connect(self.keyboard.play)
            session.changed.connect(self._retitle)
        elif page := self.campaigns.page():
            self.page, self._focus_other_page = page, page.take_keyboard
            page.windowTitleChanged.connect(self._retitle)
        else:
            from ui.window.welcome import Welcome

            self.page = scrolled(welcome := Welcome(self.files, self.context.actions))
            self._focus_other_page = welcome.take_keyboard
            self._report_plug_ins()
        self._layout.insertWidget(0, self.page, 1)
        self.page.show()
        if self.workspace is None:
            self._focus_other_page()
        else:
            self.workspace.start(self.library, self.projector.preview)
        self._retitle()

    def _report_plug_ins(self) -> None:
        if faults := plug_in_faults():
            self.context.notices.post("plug-ins", "warn", " ".join(faults))

    def _focus_page(self) -> None:
        if self.workspace:
            self.workspace.focus_entry()
        elif self.page:
            self._focus_other_page()

    def _retitle(self) -> None:
        session = self.context.session
        name = (
            (session.fight.encounter.title or self.files.name) if session else self.page and self.page.accessibleName()
        )
        # Qt takes [*] in a title for its own mark.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – Fracas" if name else "Fracas")

    def _actions(self) -> list[Action]:
        notices = self.context.notices
        themes = {"system": "Theme: as the system", "dark": "Theme: dark", "light": "Theme: light"}
        return [
            *(
                Action(f"example-{name}", f"{title} example", partial(self._example, name), "Help/Examples", section=1)
                for name, title in _EXAMPLES.items()
            ),
            Action("quit", "Quit", self.close, "File", ("Ctrl+Q",), section=99),
            Action("command-bar", "Command bar", self.command_bar.start, "View", ("Ctrl+K",)),
            Action(
                "answer-notice",
                "Press the notice's button",
                notices.press_answer,
                "View",
                (ANSWER_KEY,),
                enabled=lambda: notices.answer is not None,
                why_not="No notice has a button.",
            ),
            Action(
                "go-notices",
                "Go to the notices",
                notices.take_keyboard,
                "View",
                ("Ctrl+Shift+B",),
                enabled=lambda: bool(notices.messages()),
                why_not="There is no notice.",
            ),
            *(
                Action(
                    f"theme-{mode}",
                    title,
                    partial(self._set_theme, mode),
                    "View",
                    section=5,
                    checked=partial(_theme_is, mode),
                )
                for mode, title in themes.items()
            ),
            Action("help", "Rules and keys", self._help, "Help", ("F1",)),
            Action("about", "About Fracas", self._about, "Help", section=9),
        ]

    def _example(self, rules_id: str) -> None:
        from ui.window.welcome import open_example

        open_example(self.files, rule_set(rules_id))

    def _set_theme(self, mode: str) -> None:
        if isinstance(app := QApplication.instance(), QApplication):
            theme.apply(app, mode)
        self.context.settings.set("theme", mode)

    def _about(self) -> None:
        from ui.window import help

        box = help.HelpWindow({"About": help.about_page()}, self)
        box.setWindowTitle("About Fracas")
        box.resize(620, 400)
        box.show()

    def _help(self) -> None:
        from ui.window import help

        for old in self.findChildren(help.HelpWindow):
            old.close()
        session = self.context.session
        known = session.rules if session else self.campaigns.rules_of_the_page()
        games = [known] if known else rule_sets()
        pages: dict[str, help.Page] = {rules.title: partial(help.rules_page, rules) for rules in games}
        if session:
            pages["Verbs"] = partial(help.verbs_page, session.rules)
        pages["Keys"] = help.keys_page(self.context.actions, self.workspace.exchange.keys if self.workspace else ())
        help.HelpWindow(pages, self).show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.keyboard.take_unused(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on nothing in particular ends the typing in a box."""
        # A box of several lines passes on a click in its padding.
        if not is_text_box(self.childAt(event.position().toPoint())):
            self.keyboard.return_to_play()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.context.notices.place()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if path := local_file(event.mimeData()):
            accept_as_copy(event)
            announce_drop(self, event, f"Open or import {path.name}")

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        withdraw_drop(self)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := local_file(event.mimeData()):
            accept_as_copy(event)
            withdraw_drop(self)
            # Deferred, since staying inside the drop would block the file manager while a preview is open.
            QTimer.singleShot(0, self, partial(self.transfer.import_file, path))

    def closeEvent(self, event: QCloseEvent) -> None:
        # Leaving a box commits what was typed in it.
        if typing := self.focusWidget():
            typing.clearFocus()
            QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
        if not self.files.may_leave(self.close, "Quit anyway"):
            event.ignore()
            if typing and typing.isVisible():
                typing.setFocus()
            return
        if self.handovers:
            self.handovers.shut_down()
        self.phones.shut_down()
        self.context.settings.set("geometry", bytes(self.saveGeometry().toBase64().data()).decode())
        if self.workspace:
            self.workspace.shut_down()
            self.workspace = None
        elif self.page:
            self.page.close()
        self.command_bar.shut_down()
        self.projector.shut_down()
        self.files.shut_down()


def _theme_is(mode: str) -> bool:
    return theme.notifier.mode == mode
