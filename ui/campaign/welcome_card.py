"""The campaigns on the welcome page."""

from functools import partial
from pathlib import Path

from tracker.campaign.recent import recent_campaigns
from ui.files.current_file import Files
from ui.widgets import Button, Label, Surface, clear_layout, column, row
from ui.widgets.noted_button import NotedButton

_SHOWN = 4


class CampaignsCard(Surface):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self._files, actions = files, files.context.actions
        buttons = row()
        for text, action in (
            ("New campaign", "new-campaign"),
            ("Open a campaign", "open-campaign"),
            ("Example campaign", "example-campaign"),
        ):
            buttons.addWidget(button := Button(text))
            button.clicked.connect(lambda _checked=False, action=action: actions.trigger(action))
        self.latest: Button | None = None
        """The button of the campaign that was opened last."""
        self._list = column(gap=4)
        self.setLayout(column(Label("Campaigns", "caption"), self._list, None, buttons, margin=16))
        files.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        had_focus = self.latest is not None and self.window().focusWidget() is self.latest
        clear_layout(self._list)
        self.latest = None
        recent = recent_campaigns(self._files.context.settings)[:_SHOWN]
        if not recent:
            words = "A campaign carries the party, wounds and all, from each fight to the next."
            self._list.addWidget(Label(words, "muted", wrap=True))
        for place, each in enumerate(recent):
            button = NotedButton(each.title, each.description, "normal" if place else "primary")
            button.clicked.connect(partial(self._open, Path(each.folder)))
            self._list.addWidget(button)
            self.latest = self.latest or button
        if had_focus and self.latest:
            self.latest.setFocus()

    def _open(self, folder: Path, _checked: bool = False) -> None:
        self._files.campaign_chosen.emit(folder)
