"""Making and editing a library's items. The forms come from the rule set's own fields."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QListWidget, QWidget

from tracker.commands.enlist import Recruit, combatant_of, portable_fields
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.library import checks, presets
from tracker.library.carrying import key_of_member
from tracker.library.entries import Entry, Item, Preset
from tracker.model.encounter import Condition, Team
from tracker.model.fields import Field, fields_of, value_of
from tracker.model.records import to_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.cells import guard, read_value, spell_cell
from tracker.transfer.spreadsheets.headers import TEAM, Vocabulary
from ui.context.session import Session
from ui.forms.command_form import add_row, form_layout
from ui.forms.field_editors import Editor, TextEditor, editor_for
from ui.forms.notes_editor import NotesEditor
from ui.library.controller import LibraryController
from ui.widgets import Button, ErrorLabel, Label, column, row, scrolled
from ui.widgets.entry import TextBox

_UNSAVED = "Your changes are not saved yet. Save keeps them, and Esc once more drops them."
_READING_MS = 700
"""An Esc that comes sooner after the warning is no answer to it."""


class _ItemDialog(QDialog):
    """Saves on Enter. A refusal stands above the buttons, and what was typed stays."""

    def __init__(
        self, rules: AnyRuleSet, kind: Any, old: Item | None, controller: LibraryController, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._rules, self._kind, self._old, self._controller = rules, kind, old, controller
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(f"{'Edit' if old else 'New'} {kind}")
        self.name = TextBox("Name")
        self.name.setText(old.name if old else "")
        self.name.returnPressed.connect(self.submit)
        self.error = ErrorLabel()
        self.save, self.cancel = Button("Save", "Enter", "primary"), Button("Cancel", "Esc")
        self.save.clicked.connect(self.submit)
        self.cancel.clicked.connect(lambda: self.done(QDialog.DialogCode.Rejected))
        self._opened_with: Item | None = None
        self._reading = QTimer(self, singleShot=True)

    def _lay_out(self, *parts: QWidget | QLayout) -> None:
        self.setLayout(column(*parts, self.error, row(None, self.cancel, self.save), margin=16, gap=10))
        self.error.hide()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._old and not event.spontaneous():
            with suppress(Refusal):
                self._opened_with = self.item()

    def _is_edited(self) -> bool:
        try:
            return self.item() != self._opened_with
        except Refusal:
            return any(box.isModified() and box.text() for box in self.findChildren(TextBox))

    def reject(self) -> None:
        """Esc also closes a list of suggestions, so one press too many must not cost a whole sheet."""
        if self.error.text() != _UNSAVED and self._is_edited():
            self._show_refusal(Refusal(_UNSAVED))
            self._reading.start(_READING_MS)
        elif not self._reading.isActive():
            super().reject()

    def _name(self) -> str:
        return " ".join(self.name.text().split())

    def item(self) -> Item:
        """What the form holds. Raises `Refusal`."""
        raise NotImplementedError

    def submit(self) -> None:
        try:
            item = self.item()
            checks.check_item(self._rules, item)
            self._controller.edit(self._old, item)
        except Refusal as refusal:
            self._show_refusal(refusal)
        else:
            self.accept()

    def _show_refusal(self, refusal: Refusal | None) -> None:
        self.error.setText(refusal.message if refusal else "")
        self.error.setVisible(refusal is not None)


class PresetDialog(_ItemDialog):
    def __init__(
        self, rules: AnyRuleSet, kind: str, old: Preset | None, controller: LibraryController, parent: QWidget
    ) -> None:
        super().__init__(rules, kind, old, controller, parent)
        self.text = TextBox(kind.capitalize())
        self.text.setText(presets.unlabelled(old) if old else "")
        self.text.returnPressed.connect(self.submit)
        form = form_layout()
        add_row(form, "Name", self.name)
        add_row(form, kind.capitalize(), self.text)
        hints = [field.about.help for field in presets.preset_fields(rules, kind)]
        self._lay_out(form, Label(hints[0] if hints else "", "muted", wrap=True))
        self.setMinimumWidth(420)

    def item(self) -> Preset:
        if not self.text.text().strip():
            raise Refusal(f"Say what the {self._kind} is worth.")
        return presets.labelled(self._rules, Preset(self._rules.id, self._kind, self._name(), self.text.text().strip()))


class _ConditionsEditor(TextEditor):
    def value(self) -> Any:
        return read_value(self.field, guard(self.entry.text()), self.session.scene)

    def set_value(self, value: Any) -> None:
        self.entry.setText(str(spell_cell(self.field, value or (), self.session.scene)))


class _MemberForm(QWidget):
    """One recruit's fields. A box that is left empty takes the rule set's default, which it shows."""

    def __init__(self, session: Session, leave_out: set[str], keeps_identity: bool) -> None:
        super().__init__()
        self._keeps_identity = keeps_identity
        self._rules = session.rules
        self._recruit = Recruit({})
        self.editors: dict[str, Editor] = {}
        own = self._rules.sheet.__struct_fields__
        fields = [
            field
            for name, field in portable_fields(self._rules).items()
            if (field.settable or field.base is Condition) and not field.about.fleeting and name not in leave_out
        ]
        fields.sort(key=lambda field: (field.name != "name", field.name == "notes", field.name not in own))
        halves = form_layout(), form_layout()
        for place, field in enumerate(fields):
            editor = self.editors[field.name] = self._editor(session, field)
            editor.committed.connect(self._show_defaults)
            add_row(halves[place >= (len(fields) + 2) // 2], field.label, editor)
        layout = row(*halves, gap=20)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @staticmethod
    def _editor(session: Session, field: Field) -> Editor:
        if field.base is Condition:
            return _ConditionsEditor(session, field)
        return NotesEditor(session, field) if field.name == "notes" else editor_for(session, field)

    def show_member(self, recruit: Recruit) -> None:
        self._recruit = recruit
        for name, editor in self.editors.items():
            value = None if isinstance(editor, TextEditor) else editor.field.default
            if name in recruit.fields:
                # A value that the rule set no longer takes is left for the GM to fill in again.
                with suppress(Refusal):
                    value = editor.field.load(recruit.fields[name])
            editor.set_value(value)
        self._show_defaults()

    def _show_defaults(self) -> None:
        with suppress(Refusal):
            model = combatant_of(self._rules, Recruit({"name": "?"} | self.member().fields))
            for name, editor in self.editors.items():
                if isinstance(editor, TextEditor) and editor.is_blank() and name != "name":
                    usual = spell_cell(editor.field, value_of(model, name), editor.session.scene)
                    editor.entry.setPlaceholderText(str(usual))

    def member(self) -> Recruit:
        """Raises `Refusal`."""
        known = self._rules.fields
        fields = {name: value for name, value in self._recruit.fields.items() if name in known.keys() - self.editors}
        for name, editor in self.editors.items():
            if isinstance(editor, TextEditor):
                if not editor.is_blank():
                    fields[name] = to_plain(editor.value())
            elif editor.value() != editor.field.default or name in self._recruit.fields:
                fields[name] = to_plain(editor.value())
        renamed = self._recruit.name and fields.get("name", self._recruit.name) != self._recruit.name
        character = key_of_member(self._recruit) if renamed and self._keeps_identity else self._recruit.character
        return replace(self._recruit, fields=fields, character=character)


class EntryDialog(_ItemDialog):
    def __init__(
        self, rules: AnyRuleSet, kind: str, old: Entry | None, controller: LibraryController, parent: QWidget
    ) -> None:
        super().__init__(rules, kind, old, controller, parent)
        session = Session(Engine(Fight.new(rules)), self)
        self._members = list(old.members) if old else [Recruit({})]
        self._place = 0
        self._team = (old and old.team) or Team(None, players=kind == "party")
        self.team = TextBox("Team", "Named as the party" if kind == "party" else "Joined unless dropped on another")
        self.team.setText(self._team.name or "")
        self.team.returnPressed.connect(self.submit)
        head = form_layout(), form_layout()
        add_row(head[0], "Name", self.name)
        add_row(head[1], "Team", self.team)
        self.settings: dict[str, Editor] = {}
        if kind == "party":
            self._add_settings(session, head)
        leave_out = {"combatant": {"name", "group"}, "group": {"group"}}.get(kind, set())
        self.form = _MemberForm(session, {"team", *leave_out}, keeps_identity=kind == "party")
        for editor in self.form.editors.values():
            editor.submitted.connect(self.submit)
        self.form.show_member(self._members[0])
        self._area = scrolled(self.form)
        self.members = QListWidget(self)
        self.members.setVisible(kind != "combatant")
        body = row(self._area) if kind == "combatant" else row(self._member_list(), self._area, gap=16)
        top = row(*head, gap=20)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        self._lay_out(top, Label("Sheet" if kind == "combatant" else "Members", "caption"), body)
        wanted = self.form.sizeHint().height() + top.sizeHint().height() + 120
        self.resize(700 if kind == "combatant" else 900, max(360, min(wanted, parent.height() - 40)))
        self.name.setFocus()

    def _add_settings(self, session: Session, head: tuple[QFormLayout, QFormLayout]) -> None:
        columns = Vocabulary(self._rules).fields
        for place, name in enumerate(("health", "dice", "players")):
            field = columns[TEAM + name]
            editor = self.settings[name] = editor_for(session, field)
            editor.set_value(getattr(self._team, name))
            add_row(head[place % 2], field.label, editor)

    def _member_list(self) -> QLayout:
        self.members.setAccessibleName("Members")
        self.members.setFixedWidth(180)
        self.members.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add, self.remove = Button("Add"), Button("Remove")
        self.add.clicked.connect(self._add_member)
        self.remove.clicked.connect(self._remove_member)
        self.form.editors["name"].committed.connect(self._keep_member)
        self._list_members()
        self.members.currentRowChanged.connect(self._turn_to)
        return column(self.members, row(self.add, self.remove, gap=6))

    def _list_members(self) -> None:
        self.members.blockSignals(True)
        while self.members.count() > len(self._members):
            self.members.takeItem(0)
        self.members.addItems([""] * (len(self._members) - self.members.count()))
        for place, member in enumerate(self._members):
            self.members.item(place).setText(member.name or "Unnamed")
        self.members.setCurrentRow(self._place)
        self.members.blockSignals(False)
        self.remove.set_reason(None if self._members[1:] else f"A {self._kind} needs one member.")

    def _keep_member(self) -> bool:
        """Take in the form, or say what is wrong with it."""
        try:
            self._members[self._place] = self.form.member()
        except Refusal as refusal:
            self._show_refusal(refusal)
            return False
        else:
            self._show_refusal(None)
            return True
        finally:
            self._list_members()

    def _show_member(self, place: int) -> None:
        self._place = place
        self.form.show_member(self._members[place])
        self._list_members()

    def _turn_to(self, place: int) -> None:
        if place >= 0 and self._keep_member():
            self._show_member(place)

    def _add_member(self) -> None:
        if self._keep_member():
            self._members.append(Recruit({}))
            self._show_member(len(self._members) - 1)
            self.form.editors["name"].setFocus()

    def _remove_member(self) -> None:
        del self._members[self._place]
        self._show_refusal(None)
        self._show_member(min(self._place, len(self._members) - 1))

    def item(self) -> Entry:
        name = fields_of(Entry)["name"].load(self._name())
        self._members[self._place] = self.form.member()
        if self._kind == "combatant":
            self._members = [replace(self._members[0], fields=self._members[0].fields | {"name": name})]
        else:
            for place, member in enumerate(self._members):
                try:
                    combatant_of(self._rules, member)
                except Refusal:
                    self._show_member(place)
                    raise
        team_name = " ".join(self.team.text().split()) or (name if self._kind == "party" else None)
        team = replace(self._team, name=team_name, **{key: editor.value() for key, editor in self.settings.items()})
        return Entry(self._rules.id, self._kind, name, tuple(self._members), team if team_name else None)

    def _show_refusal(self, refusal: Refusal | None) -> None:
        super()._show_refusal(refusal)
        if refusal and (editor := self.form.editors.get(refusal.field or "")) and self._name():
            editor.setFocus()
            self._area.ensureWidgetVisible(editor)


def dialog_for(
    rules: AnyRuleSet, kind: str, old: Item | None, controller: LibraryController, parent: QWidget
) -> QDialog:
    """The editor for an item, or for a new one of that kind."""
    if not isinstance(old, Preset) and kind in fields_of(Entry)["kind"].choices:
        return EntryDialog(rules, kind, old, controller, parent)
    return PresetDialog(rules, kind, old if isinstance(old, Preset) else None, controller, parent)
