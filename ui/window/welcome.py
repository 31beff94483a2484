"""What the window shows while no encounter is open."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLabel, QWidget

from tracker.campaign import is_party_file
from tracker.library.examples import example_fight, example_script
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.registry import GameListing, game_listings, rule_set
from ui.campaign.welcome_card import CampaignsCard
from ui.context.actions import ActionRegistry, key_hint
from ui.files.current_file import Files
from ui.style.icons import app_icon
from ui.widgets import Button, FlowLayout, Label, Surface, clear_layout, column, row
from ui.widgets.noted_button import NotedButton

_RECENT = 5
_WIDTH = 1040


class Welcome(QWidget):
    def __init__(self, files: Files, actions: ActionRegistry) -> None:
        super().__init__()
        self._files = files
        self._first_new: Button | None = None
        games = FlowLayout(gap=12)
        for rules in game_listings():
            games.addWidget(self._game(rules))
        self._recent = column(gap=4)
        browse = Button("Open a file", key_hint("Ctrl+O"))
        browse.clicked.connect(lambda: actions.trigger("open"))
        recent = Surface(
            layout=column(row(Label("Recent encounters", "caption"), None, browse), self._recent, None, margin=16)
        )
        self._campaigns = CampaignsCard(files)
        lists = row(self._campaigns, recent, gap=12)
        lists.setStretch(0, 1)
        lists.setStretch(1, 1)
        emblem = QLabel()
        emblem.setPixmap(app_icon().pixmap(56, 56))
        words = column(
            Label("Fracas", "big"), Label("Choose a game to start a fight, or try its example.", "muted"), gap=0
        )
        body = QWidget()
        body.setFixedWidth(_WIDTH)
        body.setLayout(column(row(emblem, words, None, gap=14), 6, games, lists, gap=12))
        self.setLayout(column(None, row(None, body, None), None))
        files.changed.connect(self._list_recent)
        self._list_recent()

    def take_keyboard(self) -> None:
        """Enter resumes the last campaign, or else starts the first game. Tab would jump to a focus proxy."""
        if button := self._campaigns.latest or self._first_new:
            button.setFocus()

    def _game(self, rules: GameListing) -> Surface:
        new = Button("New", role="primary")
        new.setAccessibleName(f"New {rules.title} encounter")
        new.clicked.connect(lambda: self._files.new(rules.id))
        buttons = row(new)
        if example_script(rules).exists():
            buttons.addWidget(example := Button("Try the example"))
            example.setAccessibleName(f"Try the {rules.title} example")
            example.clicked.connect(lambda: open_example(self._files, rule_set(rules.id)))
        self._first_new = self._first_new or new
        blurb = Label(rules.blurb, "muted", wrap=True)
        card = Surface(layout=column(Label(rules.title, "title"), blurb, None, buttons, margin=16))
        card.setFixedSize((_WIDTH - 36) // 4, 180)
        return card

    def _list_recent(self) -> None:
        clear_layout(self._recent)
        recent = [each for each in self._files.recent() if not is_party_file(each.path)][:_RECENT]
        if not recent:
            self._recent.addWidget(Label("None yet. Every step of a fight is saved as you go.", "muted"))
        for each in recent:
            button = NotedButton(each.name, each.description)
            button.clicked.connect(partial(self._open, each.path))
            self._recent.addWidget(button)

    def _open(self, path: Path, _checked: bool = False) -> None:
        self._files.open(path)


def open_example(files: Files, rules: AnyRuleSet) -> None:
    fight = example_fight(rules)
    files.open_copy(fight, fight.encounter.title or rules.title)
