"""The encounters on a campaign's page, in the order in which they are played."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QFileDialog, QMenu, QSizePolicy, QWidget

from tracker.campaign.folder import Campaign
from tracker.campaign.outlook import Outlook
from tracker.campaign.progress import Chapter, in_a_line, up_next
from tracker.campaign.record import CampaignRecord
from tracker.commands.settings import Title
from tracker.engine.fight import Fight
from tracker.model.records import MAX_NAME
from tracker.saves.encounter_file import SUFFIX, open_encounter, read_fight
from ui.campaign.bar import Bar
from ui.campaign.controller import CampaignController
from ui.campaign.forecasts import Forecasts
from ui.campaign.name_box import NameBox
from ui.campaign.page_undo import Change
from ui.widgets import Button, ChipWidget, Label, Surface, column, row, scrolled
from ui.widgets.drag_label import announce_drop, withdraw_drop
from ui.widgets.entry import TextBox
from ui.widgets.file_drops import accept_as_copy, local_file

_LOOKS = {
    "prepared": (None, "Prepared", "muted", "Open"),
    "running": ("sword", "Running", "accent", "Resume"),
    "played": ("check", "Played", "good", "Review"),
    "unreadable": ("warning", "Unreadable", "bad", "Restore"),
}
_HOW_IT_GOES = (
    "No encounters yet. An evening goes like this:\n\n"
    "1. Name an encounter below, and give it its foes.\n"
    "2. Open it when its time comes. The party joins it as it then stands.\n"
    "3. Finish the fight. Wounds and losses go on to the next."
)
_FORECASTS = "\n\nEach prepared encounter shows its forecast here."


def _has_public_title(fight: Fight | None) -> bool:
    return fight is not None and bool(fight.encounter.title) and not fight.encounter.secret_title


def _give_title(controller: CampaignController, path: Path, title: Title) -> None:
    open_encounter(path).do(title)
    controller.files.note_name(path, title.text or path.stem)
    controller.changed.emit()


class EncounterRow(Surface):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__("raised")
        self.number, self.status = Label(role="title"), ChipWidget()
        self.status.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.number.set_tone("muted")
        self.number.setMinimumWidth(18)
        self.name = NameBox("The encounter's title", "title")
        self.line = Label(role="muted", wrap=True)
        self.chance, self.bar, self.cost = Label(role="strong"), Bar(90), Label(role="muted", wrap=True)
        self.open, self.more = Button(), Button("More", role="quiet")
        self.open.setFixedWidth(84)
        self.open.clicked.connect(self.chosen)
        self._forecast = QWidget()
        figures = column(row(self.bar, self.chance, None), self.cost, margin=(0, 3, 0, 0), gap=2)
        self._forecast.setLayout(figures)
        words = column(row(self.name, self.status, None, self.more, self.open), self.line, self._forecast, gap=0)
        layout = row(self.number, words, margin=(14, 8, 10, 10), gap=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_chapter(self, chapter: Chapter, number: int, is_next: bool) -> None:
        icon, status, tone, verb = _LOOKS[chapter.status]
        self.number.setText(str(number))
        self.name.set_name(chapter.name)
        self.status.set_chip(icon, *(("Next", "accent") if is_next and not icon else (status, tone)))
        self.line.setText(in_a_line(chapter))
        self.line.set_tone("bad" if chapter.fault else "muted")
        self.open.setText(verb)
        self.open.setAccessibleName(f"{verb} {chapter.name}")
        self.more.setAccessibleName(f"More for {chapter.name}")
        self.set_outline("accent" if is_next else None)

    def show_forecast(self, forecast: Outlook | str) -> None:
        known = isinstance(forecast, Outlook)
        self._forecast.setVisible(bool(forecast))
        self.bar.setVisible(known)
        self.chance.setText(forecast if isinstance(forecast, str) else forecast.headline)
        self.chance.set_tone("muted" if isinstance(forecast, str) else forecast.tone)
        self.cost.setText("" if isinstance(forecast, str) else forecast.detail)
        self.cost.setVisible(known)
        if isinstance(forecast, Outlook):
            self.bar.set_share(forecast.chance, forecast.tone)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.open.click()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.more.click()


class EncounterList(Surface):
    def __init__(self, controller: CampaignController, campaign: Campaign) -> None:
        super().__init__()
        self._controller, self._campaign = controller, campaign
        self.setAcceptDrops(True)
        self.rows: dict[str, EncounterRow] = {}
        self._chapters: dict[str, Chapter] = {}
        self.forecasts = Forecasts(campaign, self)
        self.forecasts.changed.connect(self._show_forecasts)
        self.name = TextBox("The new encounter's name", "A new encounter, such as The docks")
        self.name.returnPressed.connect(self._add)
        controller.name_wanted.connect(self._ask_for_a_name)
        self.add, move_in = Button("New encounter"), Button("Move a file in…", role="quiet")
        self.add.clicked.connect(self._add)
        move_in.clicked.connect(self._choose_file)
        self._list, self.note = column(gap=8), Label(role="muted", wrap=True)
        body = QWidget()
        body.setLayout(column(self._list, self.note, None))
        caption = Label("Encounters", "caption")
        self._area = scrolled(body)
        self.setLayout(column(caption, self._area, row(self.name, self.add, move_in), margin=14, gap=10))

    def refresh(self, chapters: list[Chapter]) -> None:
        self._chapters = {each.file: each for each in chapters}
        for file in self.rows.keys() - self._chapters.keys():
            if self.rows[file].isAncestorOf(self.window().focusWidget() or self):
                # Qt would pass the keyboard to a text box, which keeps Ctrl+Z to itself.
                next((each.more for name, each in self.rows.items() if name in self._chapters), self.add).setFocus()
            self.rows[file].hide()
            self.rows.pop(file).deleteLater()
        following = up_next(chapters)
        for place, each in enumerate(chapters):
            if each.file not in self.rows:
                made = self.rows[each.file] = EncounterRow()
                made.chosen.connect(partial(self.open, each.file))
                made.more.clicked.connect(partial(self._more, each.file))
                made.name.rename = partial(self._rename, each.file)
            shown = self.rows[each.file]
            self._list.insertWidget(place, shown)
            shown.show_chapter(each, place + 1, each is following)
            lost = each.fault and self._campaign.backup_of(each.file) is None
            shown.open.set_reason("There is no backup of it on this computer." if lost else None)
        self.forecasts.refresh(chapters)
        self._show_forecasts()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._scroll_to_the_next)

    def _scroll_to_the_next(self) -> None:
        following = up_next(list(self._chapters.values()))
        self._area.ensureWidgetVisible(self.rows[following.file] if following else self.note, 0, 120)

    def _show_forecasts(self) -> None:
        forecasts = {file: self.forecasts.of(file) for file in self.rows}
        for file, shown in self.rows.items():
            shown.show_forecast(forecasts[file])
        if not self.rows:
            self.note.setText(_HOW_IT_GOES + _FORECASTS * bool(self._campaign.rules.tactics_module))
        elif any(isinstance(each, Outlook) for each in forecasts.values()):
            self.note.setText("Forecasts are estimates, good to about 5 points, against the party as it now stands.")
        else:
            self.note.setText("")

    def open(self, file: str) -> None:
        if self._chapters[file].fight:
            self._controller.files.open(self._campaign.folder / file)
        else:
            self._change(partial(self._restore, file))

    def _restore(self, file: str) -> None:
        self._campaign.restore_backup(file)
        self._controller.tell("warn", f"{self._chapters[file].name} is back from its newest backup.")

    def _change(self, change: Callable[[], object]) -> None:
        with self._controller.refusals_told():
            change()
        self._controller.changed.emit()

    def _ask_for_a_name(self) -> None:
        self.name.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _add(self) -> None:
        context, name = self._controller.context, " ".join(self.name.text().split())
        with self._controller.refusals_told():
            path = self._campaign.add(name or f"Encounter {len(self.rows) + 1}")
            if name and name != path.stem:
                # A file's name cannot hold a colon, for one.
                open_encounter(path).do(Title(name[:MAX_NAME], secret=True))
            self._controller.files.open(path)
        # The party's arrival has closed the grid, in which the foes are typed next.
        if context.session and len(context.session.scene):
            context.actions.trigger("grid")

    def _choose_file(self) -> None:
        start, kinds = str(self._controller.files.folder), f"Fracas encounters (*{SUFFIX})"
        for chosen in QFileDialog.getOpenFileNames(self, "Move encounters into the campaign", start, kinds)[0]:
            self._move_in(Path(chosen))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if (path := local_file(event.mimeData())) and path.suffix.casefold() == SUFFIX:
            accept_as_copy(event)
            announce_drop(self, event, "Add a copy to the campaign")

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        withdraw_drop(self)

    def dropEvent(self, event: QDropEvent) -> None:
        withdraw_drop(self)
        if path := local_file(event.mimeData()):
            accept_as_copy(event)
            self._change(lambda: self._campaign.add(path.stem, read_fight(path)))

    def _move_in(self, path: Path) -> None:
        def move() -> None:
            if self._campaign.move_in(path) != path:
                self._controller.files.forget(path)
            self._controller.tell("good", f"{path.name} has moved into the campaign's folder.")

        self._change(move)

    def _rename(self, file: str, title: str) -> None:
        """Raises `Refusal`."""
        fight = self._campaign.fight(file)
        new = Title(title, secret=not _has_public_title(fight))
        back = Title(fight.encounter.title, secret=fight.encounter.secret_title)
        give = partial(_give_title, self._controller, self._campaign.folder / file)
        change = Change(f"Rename {self._chapters[file].name}", partial(give, back), partial(give, new))
        give(new)
        self._controller.page_undo.note(change)

    def _move(self, file: str, place: int) -> None:
        there, back = (partial(CampaignRecord.moving, file=file, place=at) for at in (place, self._place(file)))
        self._change(
            partial(self._controller.change_list, self._campaign, f"Move {self._chapters[file].name}", there, back)
        )

    def _take_out(self, file: str) -> None:
        def take_out() -> None:
            name, listing, place = self._chapters[file].name, self._campaign.record.listing(file), self._place(file)
            if listing:
                self._controller.change_list(
                    self._campaign,
                    f"Take {name} off the list",
                    lambda record: record.without(file),
                    lambda record: record.placing(listing, place),
                    f"{name} is off the list. No file was deleted.",
                )

        self._change(take_out)

    def _place(self, file: str) -> int:
        return list(self._chapters).index(file)

    def _more(self, file: str, _checked: bool = False) -> None:
        chapter, place, shown = self._chapters[file], self._place(file), self.rows[file]
        choices: list[tuple[str, Callable[[], object], bool]] = [
            ("Move up", partial(self._move, file, place - 1), place > 0),
            ("Move down", partial(self._move, file, place + 1), place + 1 < len(self.rows)),
            (
                "Rename" + " (players see it)" * _has_public_title(chapter.fight),
                shown.name.start,
                chapter.fight is not None,
            ),
            (
                "Take the party from this fight",
                partial(self._change, partial(self._controller.take_party, self._campaign, file)),
                chapter.status in ("running", "played"),
            ),
            ("Take it off the list", partial(self._take_out, file), True),
        ]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, run, enabled in choices:
            action = menu.addAction(text)
            action.setEnabled(enabled)
            action.triggered.connect(lambda _checked=False, run=run: run())
        menu.popup(shown.more.mapToGlobal(shown.more.rect().bottomLeft()))
