"""The encounter's settings: its title, each team's dice and secrets, and the house rules."""

from functools import partial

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
from ui.forms.command_form import add_row, form_layout
from ui.forms.field_editors import Choices, Editor, editor_for
from ui.style import theme
from ui.widgets import Label, Surface, clear_layout, column, row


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
        self._team_layout = column()
        layout = column(Label("Title", "caption"), row(self.title, self.title_mark, gap=4), margin=(0, 0, 4, 0), gap=6)
        if rulings := fields_of(session.rules.house_rules).values():
            layout.addSpacing(8)
            layout.addWidget(Label("House rules", "caption"))
        for field in rulings:
            editor = self.rulings[field.name] = editor_for(session, field)
            editor.committed.connect(partial(self._rule, editor))
            editor.setFixedWidth(min(editor.maximumWidth(), 136))
            layout.addLayout(row(Label(field.label, "strong", wrap=True), editor))
            layout.addWidget(Label(field.about.help, "muted", wrap=True))
        layout.addLayout(column(8, Label("Teams", "caption"), self._team_layout, None, gap=6))
        self.setLayout(layout)
        self.setFocusProxy(self.title)
        self.setProperty("with_preview", True)
        session.changed.connect(self._refresh)
        session.refused.connect(self._refresh)
        self._refresh()

    def _title_text(self) -> list[GmText]:
        return [each for each in frame_texts(self._session.rules, self._session.scene.frame) if each.kind == "title"]

    def _retitle(self) -> None:
        try:
            title = self.title.value()
        except Refusal as refusal:
            self._session.refused.emit(refusal, None)
            return
        self.title.set_value(title)
        self._session.do(Title(title))

    def _rule(self, editor: Editor) -> None:
        try:
            value = spell_value(editor.field, editor.value(), self._session.scene)
        except Refusal as refusal:
            self._session.refused.emit(refusal, None)
            return
        self._session.do(HouseRule(editor.field.name, value))

    def _refresh(self) -> None:
        scene = self._session.scene
        self.title_mark.refresh()
        if not self.title.is_dirty():
            self.title.set_value(scene.frame.title)
        for name, editor in self.rulings.items():
            editor.set_value(getattr(scene.house, name))
        if [team.name for team in scene.frame.teams] != list(self.teams):
            clear_layout(self._team_layout)
            self.teams = {team.name: TeamSettings(self._session, team.name) for team in scene.frame.teams}
            for box in self.teams.values():
                self._team_layout.addWidget(box)
        colors = scene.team_colors()
        for team in scene.frame.teams:
            self.teams[team.name].show_team(team, colors[team.name])
