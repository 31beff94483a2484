"""All of one combatant, field by field. With several selected, a change goes to each."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.roster import EndCondition, Set, title_names
from tracker.commands.roster import GiveCondition as Condition
from tracker.model.fields import Field, fields_of, value_of
from tracker.model.records import Who, to_plain
from tracker.scene.field_text import read_cell
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.forms.command_form import FieldGrid
from ui.forms.field_editors import Editor, NotesEditor, editor_for
from ui.panels.base import Panel
from ui.style import theme
from ui.widgets import Avatar, Button, FlowLayout, Label, clear_layout, column, row
from ui.widgets.entry import TextBox

_LAST = ("team", "group", "alias", "hidden", "notes")


class Conditions(QWidget):
    """Each condition as a button that ends it, and a row that adds one."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: list[tuple[str, int | None]] = []
        self._flow = FlowLayout()
        self.text, self.rounds = TextBox("New condition", "New condition"), TextBox("Rounds that it lasts", "Rounds")
        self.rounds.setFixedWidth(78)
        for entry in (self.text, self.rounds):
            entry.returnPressed.connect(self._add)
        self.setLayout(column(self._flow, row(self.text, self.rounds, gap=6), gap=4))
        self.rounds.setVisible(session.rules.round(session.scene.table) is not None)

    def refresh(self) -> None:
        scene = self._session.scene
        wanted = list({c.text: c.rounds for who in self._session.selection for c in scene[who].conditions}.items())
        if wanted != self._shown:
            self._shown = wanted
            clear_layout(self._flow)
            for text, rounds in wanted:
                button = Button(f"{text} ({rounds})" if rounds else text, icon="close")
                button.setAccessibleName(f"End {text}")
                button.clicked.connect(partial(self._end, text))
                self._flow.addWidget(button)

    def _end(self, text: str, _checked: bool = False) -> None:
        self._session.do(EndCondition(self._session.selection, text))

    def _add(self) -> None:
        session = self._session
        try:
            text, rounds = (
                read_cell(fields_of(Condition)[name], entry.text(), session.scene)
                for name, entry in (("text", self.text), ("rounds", self.rounds))
            )
        except Refusal as refusal:
            session.refused.emit(refusal, None)
            return
        if session.do(Condition(session.selection, text, rounds)):
            self.text.clear()
            self.rounds.clear()


class SheetView(QWidget):
    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__()
        self._session = session
        self._editing: tuple[Who, ...] = ()
        self.avatar, self.heading = Avatar(), Label(role="title")
        self.conditions = Conditions(session)
        self.grid = FieldGrid()
        self.editors: dict[str, Editor] = {}
        fields = (field for field in session.rules.fields.values() if field.settable)
        # What changes most in a fight comes first.
        first = ("name", *(each.field for each in session.rules.columns if each.style == "health"), "max_hp")
        for field in sorted(fields, key=lambda field: (field.name not in first, field.name in _LAST)):
            plain = NotesEditor if field.name == "notes" else editor_for
            editor = self.editors[field.name] = panel.editor(field) or plain(session, field)
            editor.committed.connect(partial(self._commit, field))
            self.grid.add(editor)
        self._body = QWidget()
        self._body.setLayout(column(row(self.avatar, self.heading, None), self.conditions, self.grid))
        self._hint = Label("Choose someone in the roster to see and edit all of them.", "muted", wrap=True)
        self.setLayout(column(self._hint, self._body, None, margin=(0, 6, 4, 0)))
        session.changed.connect(self._refresh)
        session.selection_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scene, chosen = self._session.scene, self._session.selection
        self._hint.setVisible(not chosen)
        self._body.setVisible(bool(chosen))
        same, self._editing = chosen == self._editing, chosen
        if not chosen:
            return
        first = scene[chosen[0]]
        self.avatar.set_avatar(first.name, theme.team_color(scene.team_colors()[first.team]))
        self.heading.setText(title_names(scene, chosen))
        self.conditions.refresh()
        self.editors["name"].setEnabled(len(chosen) == 1)
        if not same:
            self.grid.show_refusal(None)
        for name, editor in self.editors.items():
            if not (same and editor.is_dirty()):
                editor.set_value(value_of(first, name))

    def _commit(self, field: Field) -> None:
        editor, scene = self.editors[field.name], self._session.scene
        who = tuple(each for each in self._editing if each in scene)
        try:
            value = editor.value()
            changes = any(value_of(scene[each], field.name) != value for each in who)
            refusal = self._session.attempt(Set(who, {field.name: to_plain(value)})) if changes else None
        except Refusal as error:
            refusal = error
        self.grid.show_refusal(refusal, field.name)
        if who and not (refusal and editor.is_dirty()):
            editor.set_value(value_of(self._session.scene[who[0]], field.name))
