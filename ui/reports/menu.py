"""The reports in the File menu."""

from collections.abc import Callable
from functools import partial
from itertools import count
from math import inf
from os.path import lexists
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from PySide6 import QtCore, QtGui
from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from tracker.engine.fight import Fight
from tracker.players.view import public_scene
from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.file_dialogs import ask_where_to_save, remember_folder
from ui.context.tasks import Turns, Worker, in_worker, start_task
from ui.context.window_context import WindowContext

if TYPE_CHECKING:
    from tracker.reports.report import Report
    from ui.files.current_file import Files

_KINDS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown"}
_NOTICE = "report"
_MOMENT_SECONDS = 0.15
_NO_TITLE = " It is headed “The fight”, since the encounter has no public title in Settings."


def _report_of(fight: Fight, players: bool, name: str) -> "Report":
    from tracker.reports.report import gm_report, players_report

    return players_report(fight) if players else gm_report(fight, name)


def _recap_of(folder: Path, players: bool) -> "Report":
    from tracker.campaign.folder import Campaign
    from tracker.campaign.recap import campaign_recap

    return campaign_recap(Campaign(folder), players)


def _write(compose: "Callable[[], Report]", path: Path) -> None:
    from ui.reports.background import write_in_background

    write_in_background(compose(), path)


def _untitled(folder: Path) -> str:
    """A name that no recap there has, or an evening's second fight would be offered the file of its first."""
    names = (f"The fight {number}" if number > 1 else "The fight" for number in count(1))
    return next(name for name in names if not any(lexists(folder / f"{name} recap{kind}") for kind in _KINDS))


def _chat_text(fight: Fight) -> str:
    from tracker.reports.markdown import to_chat

    return to_chat(_report_of(fight, True, ""))


class Reports(QObject):
    def __init__(self, context: WindowContext, files: "Files") -> None:
        super().__init__(context)
        self._context, self._files = context, files
        self._unfinished = 0
        context.campaign_recap_requested.connect(self.export_campaign)
        action = partial(Action, menu="File/Export", section=3, enabled=context.has_session)
        report = partial(action, also_found_by="pdf html web page markdown print")
        context.actions.offer(
            "reports",
            [
                report("report-gm", "The GM's report…", partial(self.export, False)),
                report("report-players", "The players' recap…", partial(self.export, True)),
                action("copy-recap", "Copy the players' recap", self.copy_recap),
            ],
        )
        context.session_changed.connect(partial(context.notices.clear, _NOTICE))

    @property
    def busy(self) -> bool:
        return bool(self._unfinished)

    def _ask_where(self, players: bool, folder: Path, name: str) -> Path | None:
        context = self._context
        last = context.settings.get("report_format", str, "")
        kinds = dict(sorted(_KINDS.items(), key=lambda kind: kind[0] != last))
        caption = "Export the players' recap" if players else "Export the GM's report"
        stem = f"{name} recap" if players else f"{name} GM report"
        if path := ask_where_to_save(context.window, caption, folder, stem, kinds):
            context.settings.set("report_format", path.suffix.casefold())
        return remember_folder(context, path)

    def export(self, players: bool) -> None:
        if (session := self._context.session) is None:
            return
        # The file's name may be a secret, so the players' copy is not named after it.
        name = (
            (public_scene(session.fight).frame.title or _untitled(self._files.folder)) if players else self._files.name
        )
        if path := self._ask_where(players, self._files.folder, name):
            self.write(path, players)

    def write(self, path: Path, players: bool) -> None:
        """Start on the fight as it is at this moment. A notice tells when it is done."""
        if (session := self._context.session) is not None:
            compose = partial(_report_of, session.fight, players, self._files.name)
            remark = _NO_TITLE if players and not public_scene(session.fight).frame.title else ""
            start_task(self, self._writing(compose, path, players, partial(self.export, players), remark))

    def export_campaign(self, folder: Path, title: str, players: bool) -> None:
        if path := self._ask_where(players, folder, title):
            again = partial(self.export_campaign, folder, title, players)
            start_task(self, self._writing(partial(_recap_of, folder, players), path, players, again))

    def _writing(
        self, compose: "Callable[[], Report]", path: Path, players: bool, again: Callable[[], None], remark: str = ""
    ) -> Turns[None]:
        notices, worker = self._context.notices, Worker(partial(_write, compose, path), writes=True)
        self._unfinished += 1
        # A short text is done before a notice about it could be read.
        due = monotonic() + _MOMENT_SECONDS
        while worker.running:
            if monotonic() >= due:
                notices.post(_NOTICE, "accent", f"Writing {path.name}. You can play on.")
                due = inf
            yield
        self._unfinished -= 1
        notices.clear(_NOTICE)
        try:
            worker.result()
        except Refusal as refusal:
            notices.post(_NOTICE, "bad", refusal.message, [("Choose another place", again)])
        else:
            told = "The players' recap is in" if players else "The GM's report, secrets and all, is in"
            show = partial(QtGui.QDesktopServices.openUrl, QtCore.QUrl.fromLocalFile(path.absolute()))
            notices.post(_NOTICE, "good", f"{told} {path.name}.{remark}", [("Open it", show)])

    def copy_recap(self) -> None:
        if self._context.session is not None:
            start_task(self, self._copying(self._context.session.fight))

    def _copying(self, fight: Fight) -> Turns[None]:
        text = yield from in_worker(partial(_chat_text, fight))
        QGuiApplication.clipboard().setText(text)
        self._context.notices.post(_NOTICE, "good", "The players' recap is on the clipboard, ready for a chat.")
