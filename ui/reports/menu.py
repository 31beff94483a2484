"""The reports in the File menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication

from tracker.players.view import public_scene
from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.file_dialogs import ask_where_to_save
from ui.context.window_context import WindowContext

if TYPE_CHECKING:
    from concurrent.futures import Future

    from tracker.reports.report import Report
    from ui.files.current_file import Files

_KINDS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown"}
_NOTICE = "report"
_LOOK_MS = 50
_MOMENT_SECONDS = 0.03


class _Job(NamedTuple):
    writing: "Future[None]"
    path: Path
    players: bool
    again: Callable[[], None]


class Reports(QObject):
    def __init__(self, context: WindowContext, files: "Files") -> None:
        super().__init__(context)
        self._context, self._files = context, files
        self._jobs: list[_Job] = []
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        context.campaign_recap_requested.connect(self.export_campaign)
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

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def _ask_where(self, players: bool, folder: Path, name: str) -> Path | None:
        context = self._context
        last = context.settings.get("report_format", str, "")
        kinds = dict(sorted(_KINDS.items(), key=lambda kind: kind[0] != last))
        caption = "Export the players' recap" if players else "Export the GM's report"
        stem = f"{name} recap" if players else f"{name} GM report"
        if path := ask_where_to_save(context.window, caption, folder, stem, kinds):
            context.settings.set("report_format", path.suffix.casefold())
        return path

    def export(self, players: bool) -> None:
        if (session := self._context.session) is None:
            return
        # The file's name may be a secret, so the players' copy is not named after it.
        name = (public_scene(session.fight).frame.title or "The fight") if players else self._files.name
        if path := self._ask_where(players, self._files.folder, name):
            self.write(path, players)

    def write(self, path: Path, players: bool) -> None:
        """Start on the fight as it is at this moment. A notice tells when it is done."""
        from tracker.reports.report import gm_report, players_report

        if (session := self._context.session) is not None:
            fight = session.fight
            compose = partial(players_report, fight) if players else partial(gm_report, fight, self._files.name)
            self._start(compose, path, players, partial(self.export, players))

    def export_campaign(self, folder: Path, title: str, players: bool) -> None:
        from tracker.campaign.folder import Campaign
        from tracker.campaign.recap import campaign_recap

        if path := self._ask_where(players, folder, title):
            again = partial(self.export_campaign, folder, title, players)
            self._start(partial(campaign_recap, Campaign(folder), players), path, players, again)

    def _start(self, compose: "Callable[[], Report]", path: Path, players: bool, again: Callable[[], None]) -> None:
        from concurrent.futures import wait

        from ui.reports.background import start_writing
        from ui.reports.export import encoder_for

        try:
            encoder_for(path)
        except Refusal as refusal:
            self._tell_failure(refusal, again)
            return
        self._jobs.append(job := _Job(start_writing(compose, path), path, players, again))
        # A short text is done before a notice about it could be read.
        if wait([job.writing], _MOMENT_SECONDS).not_done:
            self._context.notices.post(_NOTICE, "accent", f"Writing {path.name}. You can play on.")
        self._timer.start()
        self._look()

    def _look(self) -> None:
        while self._jobs and self._jobs[0].writing.done():
            job = self._jobs.pop(0)
            self._context.notices.clear(_NOTICE)
            try:
                job.writing.result()
            except Refusal as refusal:
                self._tell_failure(refusal, job.again)
            else:
                told = "The players' recap is in" if job.players else "The GM's report, secrets and all, is in"
                show = partial(QDesktopServices.openUrl, QUrl.fromLocalFile(job.path.absolute()))
                self._context.notices.post(_NOTICE, "good", f"{told} {job.path.name}.", [("Open it", show)])
        if not self._jobs:
            self._timer.stop()

    def _tell_failure(self, refusal: Refusal, again: Callable[[], None]) -> None:
        self._context.notices.post(_NOTICE, "bad", refusal.message, [("Choose another place", again)])

    def copy_recap(self) -> None:
        from tracker.reports.markdown import to_chat
        from tracker.reports.report import players_report

        if self._context.session is not None:
            QGuiApplication.clipboard().setText(to_chat(players_report(self._context.session.fight)))
            self._context.notices.post(_NOTICE, "good", "The players' recap is on the clipboard, ready for a chat.")
