"""Founding a campaign, and choosing one for a lone encounter."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QMenu

from tracker.campaign.folder import Campaign, free_folder, usual_place
from tracker.campaign.recent import recent_campaigns
from tracker.ruleset.registry import game_listings, rule_set
from tracker.text.refusal import Refusal
from ui.campaign.controller import CampaignController
from ui.context.file_dialogs import documents_folder
from ui.forms.command_form import add_row, form_layout
from ui.forms.field_editors import Choices
from ui.widgets import Button, ErrorLabel, Label, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox

_PLACE_SETTING = "campaign_place"


def _first_place() -> Path:
    """Systems hide the app's own folder, and a campaign is there to be synced and zipped."""
    documents = documents_folder()
    kept_together = os.environ.get("FRACAS_HOME") or documents == Path(os.path.expanduser("~"))  # noqa: PTH111
    return usual_place() if kept_together else documents / "Fracas"


class NewCampaignDialog(QDialog):
    def __init__(self, controller: CampaignController, with_open_encounter: bool) -> None:
        context = controller.context
        super().__init__(context.window)
        self._controller, self._moves = controller, with_open_encounter
        self._insisted = bool(controller.files.why_not_leave())
        self._games = list(game_listings())
        self._place = Path(context.settings.get(_PLACE_SETTING, str, "") or _first_place())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("New campaign")
        self.setMinimumWidth(520)
        self.name, self.game = TextBox("Name", "Such as The Salt Road"), Choices("Game")
        self.game.addItems([each.title for each in self._games])
        if context.session:
            self.game.setCurrentIndex([each.id for each in self._games].index(context.session.rules.id))
        self.game.setEnabled(not with_open_encounter)
        self.place, change = Label(str(self._place), "muted"), Button("Choose…")
        change.clicked.connect(self._choose_place)
        self.error = ErrorLabel()
        self.name.textEdited.connect(self.error.hide)
        start, cancel = Button("Start the campaign", "Enter", "primary"), Button("Cancel", "Esc")
        start.clicked.connect(self.submit)
        cancel.clicked.connect(self.reject)
        form = form_layout()
        add_row(form, "Name", self.name)
        add_row(form, "Game", self.game)
        words = "A campaign is one folder, which you can sync or zip."
        words += f" {controller.files.name} moves into it, and its players become the party." * with_open_encounter
        place = row(Label("Kept in"), self.place, None, change)
        self.setLayout(
            column(
                Label(words, "muted", wrap=True), form, place, self.error, row(None, cancel, start), margin=16, gap=10
            )
        )
        self.error.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.submit()
        else:
            super().keyPressEvent(event)

    def _choose_place(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Where the campaign's folder goes", str(self._place)):
            self._place = Path(chosen)
            self.place.setText(chosen)
        # Enter would otherwise press this button again.
        self.name.setFocus()

    def submit(self) -> None:
        title = " ".join(self.name.text().split())
        try:
            if not title:
                raise Refusal("Give the campaign a name.")
            rules = rule_set(self._games[self.game.currentIndex()].id)
            campaign = Campaign.create(free_folder(self._place, title), rules, title)
        except Refusal as refusal:
            self.error.setText(refusal.message)
            self.error.show()
            return
        self._controller.context.settings.set(_PLACE_SETTING, "" if self._place == _first_place() else str(self._place))
        self.accept()
        go = partial(_move_into, self._controller) if self._moves else self._controller.show
        if self._insisted:
            self._controller.files.insist(partial(go, campaign.folder))
        else:
            go(campaign.folder)


def ask_for_new(controller: CampaignController, with_open_encounter: bool) -> None:
    # Before a folder is made, which each new try would make again.
    if controller.files.may_leave(partial(ask_for_new, controller, with_open_encounter)):
        NewCampaignDialog(controller, with_open_encounter).open()


def _move_into(controller: CampaignController, folder: Path) -> None:
    with controller.refusals_told():
        controller.move_open_encounter(Campaign(folder))


def choose_campaign(controller: CampaignController) -> None:
    """A menu of the campaigns into which the open encounter could move."""
    window, session = controller.context.window, controller.context.session

    def browse() -> None:
        if chosen := QFileDialog.getExistingDirectory(window, "The campaign's folder", str(controller.files.folder)):
            _move_into(controller, Path(chosen))

    choices: list[tuple[str, Callable[[], object]]] = [
        (f"Into {each.title}", partial(_move_into, controller, Path(each.folder)))
        for each in recent_campaigns(controller.context.settings)
        if session and each.is_of(session.rules.title)
    ]
    choices += [("Into a new campaign…", partial(ask_for_new, controller, True)), ("Into another campaign…", browse)]
    menu = QMenu(window)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, run in choices:
        menu.addAction(text.replace("&", "&&")).triggered.connect(lambda _checked=False, run=run: run())
    menu.popup(window.mapToGlobal(QPoint(12, window.menuBar().height() + 4)))
    menu.setActiveAction(menu.actions()[0])
