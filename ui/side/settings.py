"""The encounter's settings: its title, each team's dice and secrets, and the house rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.commands.settings import HouseRule, SetTeam, Title
from tracker.model.encounter import Team
from tracker.model.fields import fields_of
from tracker.scene.command import Command
from tracker.scene.field_text import spell_value
from tracker.scene.gm_texts import GmText, frame_texts
from tracker.text.refusal import Refusal
from ui.context.audience import AudienceButton
from ui.context.session import Session
from ui.context.tasks import Turns, start_task
from ui.forms.command_form import add_row, form_layout, scroll_into_sight
from ui.forms.field_editors import Choices, Editor, editor_for
from ui.style import theme
from ui.widgets import ErrorLabel, Label, Surface, clear_layout, column, row


class TeamSettings(Surface):
    def __init__(self, session: Session, name: str | None) -> None:
        super().__init__("raised")
        self._session, self._name = session, name
        label = name or "No team"
        self.heading = Label(label, "strong")
        self.players = QCheckBox("The players' team")
        self.players.setAccessibleName(f"{label} is the players' team")
        self.dice, self.health = Choices(f"Dice of {label}"), Choices(f"Health of {label} that players see")
        self.dice.offer([("typed in", "typed"), ("app rolls", "app")])
        self.health.offer([(choice, choice) for choice in fields_of(SetTeam)["health"].choices])
        self.players.clicked.connect(lambda checked: self._do(SetTeam(name, players=checked)))
        self.dice.activated.connect(lambda: self._do(SetTeam(name, dice=self.dice.currentData())))
        self.health.activated.connect(lambda: self._do(SetTeam(name, health=self.health.currentData())))
        grid = form_layout()
        if session.rules.uses_dice:
            add_row(grid, "Dice", self.dice)
        if any(each.style == "health" for each in session.rules.columns):
            add_row(grid, "Health as", self.health)
        self.setLayout(column(self.heading, self.players, grid, margin=10, gap=6))

    def _do(self, command: Command) -> None:
        self._session.do(command)

    def show_team(self, team: Team, color: int) -> None:
        self.heading.set_color(theme.team_color(color))
        self.players.setChecked(team.players)
        self.dice.choose("typed" if team.types_dice else "app")
        self.health.choose(team.shown_health)


class SettingsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title = editor_for(session, fields_of(Title)["text"])
        self.title.committed.connect(self._retitle)
        self.title_mark = AudienceButton(session, self._title_text)
        self.teams: dict[str | None, TeamSettings] = {}
        self.rulings: dict[str, Editor] = {}
        self._errors: dict[Editor, Label] = {}
        self._team_layout = column()
        layout = column(Label("Title", "caption"), row(self.title, self.title_mark, gap=4), margin=(0, 0, 4, 0), gap=6)
        layout.addWidget(self._error_for(self.title))
        if rulings := fields_of(session.rules.house_rules).values():
            layout.addSpacing(8)
            layout.addWidget(Label("House rules", "caption"))
        for field in rulings:
            editor = self.rulings[field.name] = editor_for(session, field)
            editor.committed.connect(partial(self._rule, editor))
            editor.setFixedWidth(min(editor.maximumWidth(), 148))
            layout.addLayout(row(Label(field.label, "strong", wrap=True), editor))
            layout.addWidget(self._error_for(editor))
            layout.addWidget(Label(field.about.help, "muted", wrap=True))
        layout.addLayout(column(8, Label("Teams", "caption"), self._team_layout, None, gap=6))
        self.setLayout(layout)
        self.setFocusProxy(self.title)
        self.setProperty("with_preview", True)
        session.changed.connect(self._refresh)
        session.refused.connect(self._refresh)
        self._show_values()
        start_task(self, self._add_teams())

    def _add_teams(self) -> Turns[None]:
        """Once the page is in the window, where they are styled only once."""
        yield
        self._show_teams()

    def go_to_team(self, name: str | None) -> None:
        self._show_teams()
        if box := self.teams.get(name):
            box.players.setFocus()
            start_task(self, self._scroll_to(box))

    def _scroll_to(self, box: QWidget) -> Turns[None]:
        """Once the page is laid out."""
        yield
        yield
        scroll_into_sight(box)

    def _title_text(self) -> list[GmText]:
        return [each for each in frame_texts(self._session.rules, self._session.scene.frame) if each.kind == "title"]

    def _retitle(self) -> None:
        self._commit(self.title, lambda: Title(self.title.value()))

    def _rule(self, editor: Editor) -> None:
        field, scene = editor.field, self._session.scene
        self._commit(editor, lambda: HouseRule(field.name, spell_value(field, editor.value(), scene)))

    def _commit(self, editor: Editor, make: Callable[[], Command]) -> None:
        """Refused text stays in its box, with the reason below, until it is mended or Esc takes it back."""
        try:
            refusal = self._session.attempt(make())
        except Refusal as error:
            refusal = error
        self._show_refusal(editor, refusal)

    def _show_refusal(self, editor: Editor, refusal: Refusal | None) -> None:
        self._errors[editor].setText(refusal.message if refusal else "")
        self._errors[editor].setVisible(refusal is not None)
        editor.mark_refused(refusal is not None)
        if refusal is None:
            editor.mark_clean()
        self._refresh()

    def _error_for(self, editor: Editor) -> Label:
        self._errors[editor] = ErrorLabel(parent=self)
        self._errors[editor].hide()
        return self._errors[editor]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typed = [editor for editor in self._errors if editor.is_dirty()]
        if event.key() == Qt.Key.Key_Escape and typed:
            for editor in typed:
                self._show_refusal(editor, None)
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        self._show_values()
        self._show_teams()

    def _show_values(self) -> None:
        scene = self._session.scene
        self.title_mark.refresh()
        if not self.title.is_dirty():
            self.title.set_value(scene.frame.title)
        for name, editor in self.rulings.items():
            if not editor.is_dirty():
                editor.set_value(getattr(scene.house, name))

    def _show_teams(self) -> None:
        scene = self._session.scene
        if [team.name for team in scene.frame.teams] != list(self.teams):
            clear_layout(self._team_layout)
            self.teams = {team.name: TeamSettings(self._session, team.name) for team in scene.frame.teams}
            for box in self.teams.values():
                self._team_layout.addWidget(box)
        colors = scene.team_colors()
        for team in scene.frame.teams:
            self.teams[team.name].show_team(team, colors[team.name])
