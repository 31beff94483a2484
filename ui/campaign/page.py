"""A campaign's page: the party, the encounters in order, and the GM's notes."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QFileSystemWatcher, Qt, QTimer, QUrl
from PySide6.QtGui import QCloseEvent, QDesktopServices, QGuiApplication, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.campaign import PARTY_FILE, progress
from tracker.campaign.folder import Campaign
from tracker.model.fields import conform, fields_of
from tracker.text.refusal import Refusal
from ui.campaign.controller import CampaignController
from ui.campaign.encounter_list import EncounterList
from ui.campaign.name_box import NameBox
from ui.campaign.notes import Notes
from ui.campaign.party_list import PartyList
from ui.context.actions import Action
from ui.widgets import Button, Label, column, plain_tip, row
from ui.widgets.button import is_enter
from ui.widgets.keys import is_text_box

# A sync client writes several files one after another.
_SETTLE_MS = 300
_ROOMY = 1200
_ACTIONS = "campaign-page-buttons"


def _action_for(title: str, button: Button) -> Action:
    """For the menu and the command bar."""
    return Action(title, title, button.click, "Edit", (), 1, lambda: button.isVisible() and not button.reason)


class CampaignPage(QWidget):
    def __init__(self, controller: CampaignController, campaign: Campaign) -> None:
        super().__init__()
        self._controller, self.campaign = controller, campaign
        self._next: str | None = None
        self._closed = False
        self._seen: object = None
        self.title, self.state = NameBox("The campaign's name", "big"), Label(role="muted")
        self.title.rename = self._rename
        self.party = PartyList(controller, campaign)
        self.encounters = EncounterList(controller, campaign)
        self.notes = Notes(campaign)
        self.play = Button(key="Enter", role="primary")
        self.play.setMaximumWidth(330)
        self.play.clicked.connect(self._play)
        self.rulings = Button("House rules")
        self.rulings.clicked.connect(self._show_house_rules)
        rename, folder, leave = (Button(text, role="quiet") for text in ("Rename", "Show the folder", "Close"))
        rename.clicked.connect(self.title.start)
        folder.setToolTip(plain_tip(f"{campaign.folder}\nSync or zip it to take the whole campaign along."))
        folder.clicked.connect(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(campaign.folder)))
        leave.clicked.connect(controller.leave_page)
        self.recap = Button("Save recap…")
        self.recap.setToolTip("Export the story of the fights that have been played")
        self.recap.clicked.connect(self._offer_recaps)
        buttons = (rename, folder, leave, self.recap, self.rulings, self.play)
        head = row(6, column(self.title, self.state, gap=0), None, *buttons)
        layout = column(head, row(self.party, self.encounters, self.notes), margin=(0, 4, 0, 0), gap=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._folder_changed)
        self._watcher = QFileSystemWatcher([str(campaign.folder)], self)
        self._watcher.directoryChanged.connect(lambda: self._settle.start())
        controller.changed.connect(self.refresh)
        named = {
            "Rename the campaign": rename,
            "The campaign's recap": self.recap,
            "The campaign's house rules": self.rulings,
            "Edit the party": self.party.edit,
            "Give the party a rest": self.party.rest,
        }
        controller.context.actions.offer(_ACTIONS, [_action_for(*each) for each in named.items()])
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window, the party and above all the notes give way to the encounters."""
        lacking = max(0, _ROOMY - self.width())
        self.party.setFixedWidth(max(270, 330 - lacking // 3))
        self.notes.setFixedWidth(max(200, 300 - lacking // 2))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An Enter that a clicked button has passed on."""
        if is_enter(event) and not is_text_box(self.focusWidget()):
            self._play()
        else:
            super().keyPressEvent(event)

    def _state_on_disk(self) -> object:
        """All but the notes. Raises `Refusal`."""
        record = self.campaign.record
        files = (PARTY_FILE, *(each.file for each in record.encounters))
        return replace(record, evenings=()), [self.campaign.signature(file) for file in files]

    def _folder_changed(self) -> None:
        """Saving the notes changes it too, and must not hold up the typing."""
        with suppress(Refusal):
            if self._state_on_disk() == self._seen:
                self.notes.refresh(self.campaign.record)
                return
        self.refresh()

    def refresh(self) -> None:
        if self._closed:
            return
        campaign = self.campaign
        self._controller.catch_up(campaign)
        with self._controller.refusals_told():
            self._seen = self._state_on_disk()
            record, chapters = campaign.record, progress.chapters(campaign)
            self.title.set_name(record.title)
            self.setAccessibleName(record.title)
            self.setWindowTitle(record.title)
            self.state.setText(progress.summary(campaign))
            self.rulings.setVisible(bool(fields_of(campaign.rules.house_rules)))
            self.recap.setVisible(any(each.status == "played" for each in chapters))
            self.party.refresh([each.name for each in chapters if each.status == "running"])
            self.encounters.refresh(chapters)
            self.notes.refresh(record)
            following = progress.up_next(chapters)
            self._next = following.file if following else None
            self.play.setVisible(following is not None)
            if following:
                self.play.setText(f"{'Resume' if following.status == 'running' else 'Play'} {following.name}")

    def take_keyboard(self) -> None:
        """Not by a focus proxy, to which Tab would jump past all that comes before it."""
        (self.play if self._next else self.encounters.name if self.party.rows else self.party.edit).setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Called as the page gives way to another, or the window closes."""
        self._closed = True
        self._controller.context.actions.offer(_ACTIONS, [])
        self.encounters.forecasts.stop()
        if lost := self.notes.unsaved():
            copy = partial(QGuiApplication.clipboard().setText, "\n\n".join(lost))
            self._controller.context.notices.post(
                "notes", "bad", "Your notes could not be saved.", [("Copy them", copy)]
            )

    def _play(self) -> None:
        if self._next:
            self.encounters.open(self._next)

    def _offer_recaps(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, players in (("The players' recap…", True), ("The GM's report, with notes…", False)):
            menu.addAction(text, partial(self._export_recap, players))
        menu.popup(self.recap.mapToGlobal(self.recap.rect().bottomLeft()))

    def _export_recap(self, players: bool) -> None:
        with self._controller.refusals_told():
            title = self.campaign.record.title
            self._controller.context.campaign_recap_requested.emit(self.campaign.folder, title, players)

    def _rename(self, title: str) -> None:
        self.campaign.change(lambda record: conform(replace(record, title=title)))
        self.refresh()

    def _show_house_rules(self) -> None:
        """They are the party's file's, and go with the party into each prepared encounter."""
        try:
            if self._controller.files.open(self.campaign.party_path()):
                self._controller.context.actions.trigger("settings")
        except Refusal as refusal:
            self._controller.tell("bad", refusal.message)
