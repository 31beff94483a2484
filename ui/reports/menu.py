"""The reports in the File menu."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication

from tracker.players.view import public_scene
from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.file_dialogs import ask_where_to_save
from ui.context.window_context import WindowContext

if TYPE_CHECKING:
    from ui.files.current_file import Files

_KINDS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown"}
_NOTICE = "report"


class Reports(QObject):
    def __init__(self, context: WindowContext, files: "Files") -> None:
        super().__init__(context)
        self._context, self._files = context, files
        action = partial(Action, menu="File/Export", section=3, enabled=context.has_session)
        context.actions.offer(
            "reports",
            [
                action("report-gm", "The GM's report…", partial(self.export, False)),
                action("report-players", "The players' recap…", partial(self.export, True)),
                action("copy-recap", "Copy the players' recap", self.copy_recap),
            ],
        )
        context.session_changed.connect(partial(context.notices.clear, _NOTICE))

    def export(self, players: bool) -> None:
        context = self._context
        if context.session is None:
            return
        # The file's name may be a secret, so the players' copy is not named after it.
        public = public_scene(context.session.fight).frame.title or "The fight"
        stem = f"{public} recap" if players else f"{self._files.name} GM report"
        last = context.settings.get("report_format", str, "")
        kinds = dict(sorted(_KINDS.items(), key=lambda kind: kind[0] != last))
        caption = "Export the players' recap" if players else "Export the GM's report"
        if path := ask_where_to_save(context.window, caption, self._files.folder, stem, kinds):
            context.settings.set("report_format", path.suffix.casefold())
            self.write(path, players)

    def write(self, path: Path, players: bool) -> None:
        from ui.reports.export import write_report

        context = self._context
        if context.session is None:
            return
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            write_report(context.session.fight, path, players, self._files.name)
        except Refusal as refusal:
            context.notices.post(
                _NOTICE, "bad", refusal.message, [("Choose another place", partial(self.export, players))]
            )
        else:
            told = "The players' recap is in" if players else "The GM's report, secrets and all, is in"
            show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(path.absolute()))
            context.notices.post(_NOTICE, "good", f"{told} {path.name}.", [("Open it", show)])
        finally:
            QGuiApplication.restoreOverrideCursor()

    def copy_recap(self) -> None:
        from tracker.reports.markdown import to_chat
        from tracker.reports.report import players_report

        if self._context.session is not None:
            QGuiApplication.clipboard().setText(to_chat(players_report(self._context.session.fight)))
            self._context.notices.post(_NOTICE, "good", "The players' recap is on the clipboard, ready for a chat.")
