"""A plain form for any command, made from its annotations."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFormLayout, QScrollArea, QWidget

from tracker.commands.roster import GiveCondition
from tracker.model.fields import Field, fields_of
from tracker.scene.amounts import amount_arguments
from tracker.scene.command import Command, WritesText
from tracker.scene.scene import AnyScene
from tracker.syntax import arguments, help
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import quoted
from ui.context.overruling import OverruleButton
from ui.context.session import Session
from ui.forms.condition_suggestions import suggest_conditions
from ui.forms.field_editors import ChoiceEditor, Editor, FlagEditor, TextEditor, editor_for, example_for
from ui.style import theme
from ui.widgets import Button, ErrorLabel, FieldLabel, Label, column, row, text_width
from ui.widgets.button import is_enter
from ui.widgets.entry import SECRET_KEY, TextBox
from ui.widgets.keeps_enter import KeepsEnter

_LABEL_WIDTH = 76


def form_layout() -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(10)
    layout.setVerticalSpacing(6)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout


def add_row(layout: QFormLayout, text: str, control: QWidget) -> None:
    font = theme.font(13)
    width = max((_LABEL_WIDTH, *(text_width(word, font) for word in text.split())))
    label = FieldLabel(text, control, wrap=text_width(text, font) > width)
    label.setMaximumWidth(width)
    # A least height replaces the one that the layout would work out, so it must hold a label that wraps.
    label.setMinimumHeight(max(min(control.sizeHint().height(), 30), label.heightForWidth(width)))
    if label.wordWrap():
        label.setMinimumWidth(width)
    layout.addRow(label, control)


def scroll_into_sight(widget: QWidget) -> None:
    area = widget.parentWidget()
    while area is not None and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if area is not None:
        area.ensureWidgetVisible(widget)


class FieldGrid(QWidget):
    """Editors beside their labels, with room for a refusal under the one at fault."""

    def __init__(self) -> None:
        super().__init__()
        self._editors: dict[str, Editor] = {}
        self._layout = form_layout()
        self.setLayout(self._layout)
        self.error = ErrorLabel()
        self._layout.addRow(self.error)
        self._layout.setRowVisible(self.error, False)

    def add(self, editor: Editor) -> None:
        self._editors[editor.field.name] = editor
        add_row(self._layout, editor.field.form_label, editor)

    def show_refusal(self, refusal: Refusal | None, field: str | None = None) -> None:
        if refusal:
            self._layout.takeRow(self.error)
            self._layout.insertRow(list(self._editors).index(field) + 1 if field in self._editors else -1, self.error)
            QTimer.singleShot(0, self, partial(scroll_into_sight, self.error))
        self.error.setText(refusal.message if refusal else "")
        self._layout.setRowVisible(self.error, refusal is not None)
        for name, editor in self._editors.items():
            editor.mark_refused(refusal is not None and name == field)


class FormDraft(NamedTuple):
    """What a form holds, by its fields."""

    typed: dict[str, str]
    chosen: dict[str, Any]
    scene: AnyScene
    """The one whose names were typed."""
    refusal: Refusal | None


class CommandForm(KeepsEnter):
    """Runs its command at the button or on Enter. A refusal stands under the field, and what was typed stays."""

    done = Signal()

    def __init__(
        self,
        session: Session,
        command: type[Command],
        values: Mapping[str, Any] | None = None,
        without: Collection[str] = (),
    ) -> None:
        super().__init__()
        self._session, self._command = session, command
        self.verb = command.verb
        self._grid = FieldGrid()
        self._refusal: Refusal | None = None
        self._named_in = session.scene
        self.editors: dict[str, Editor] = {}
        # One box is enough: text that is kept secret unasked gets a notice, with a button to show it.
        left_out = (*without, *Command.__struct_fields__, *["public"] * issubclass(command, WritesText))
        own = [field for field in arguments.arguments(command).values() if field.name not in left_out]
        for field in own:
            editor = self.editors[field.name] = editor_for(session, field)
            if isinstance(editor, TextEditor):
                editor.entry.setPlaceholderText(example_for(field) if field.about.example else field.about.help)
                if field.label == fields_of(GiveCondition)["text"].label and not field.about.among:
                    suggest_conditions(editor.entry, session.rules, above=True)
                elif field.about.among:
                    editor.entry.suggest(partial(self._what_they_have, field))
            elif not field.required:
                editor.set_value(field.default)
            editor.submitted.connect(self.submit)
            if isinstance(editor, ChoiceEditor):
                editor.committed.connect(self.withdraw_refusal)
            self._grid.add(editor)
        if isinstance(secret := self.editors.get("secret"), FlagEditor):
            for box in self._grid.findChildren(TextBox):
                box.secret_switch = secret.box
            secret.show_key(SECRET_KEY)
        self.error = self._grid.error
        self.button = Button(session.rules.verb_title(command.verb), "Enter", "primary")
        self.button.clicked.connect(self.submit)
        self.overrule = OverruleButton(self)
        self.overrule.clicked.connect(self._force)
        self.overrule.hide()
        about = Label(help.form_summary(command), "muted", wrap=True)
        # It comes last, so that nothing moves as it changes.
        self.help = Label(role="muted", wrap=True)
        self.rows = column(about, self._grid, row(self.button, self.overrule), self.help)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._explain)
        self.setLayout(self.rows)
        self.fill(values or {})
        session.changed.connect(self._withdraw_what_a_step_may_end)
        session.changed.connect(self._follow_renames)
        session.leaving_guards.append(self._not_done)
        self.destroyed.connect(partial(_forget, session.leaving_guards, session.leaving_guards[-1]))

    def _what_they_have(self, field: Field) -> list[str]:
        """The choices for `field` of those whom the form names first."""
        names = next(each for each in self.editors.values() if each.field.kind == "who")
        try:
            ids = () if names.is_blank() else names.value() if names.field.many else (names.value(),)
        except Refusal:
            return []
        assert field.about.among
        theirs = (each for each in self._session.scene if not ids or each.id in ids)
        return list(dict.fromkeys(name for each in theirs for name in field.about.among(each)))

    def is_typed_in(self) -> bool:
        return any(each.is_dirty() and not each.is_blank() for each in self.editors.values())

    def draft(self) -> FormDraft:
        typed = {name: text for name, each in self.editors.items() if (text := each.typed_text()) is not None}
        chosen = {name: each.value() for name, each in self.editors.items() if name not in typed}
        return FormDraft(typed, chosen, self._named_in, self._refusal)

    def restore(self, draft: FormDraft) -> None:
        for name, text in draft.typed.items():
            self.editors[name].show_typed(text)
        self.fill(draft.chosen)
        self._named_in = draft.scene
        self._follow_renames()
        self._show(draft.refusal)
        self._withdraw_what_a_step_may_end()

    def _follow_renames(self) -> None:
        """After a renumbering, a name that was typed could stand for someone else."""
        before, self._named_in = self._named_in, self._session.scene
        for editor in self.editors.values():
            if isinstance(editor, TextEditor) and editor.field.kind == "who" and not editor.is_blank():
                editor.follow_renames(before)

    def _explain(self, _old: QWidget | None, new: QWidget | None) -> None:
        """Say what the box with the keyboard is for, unless it says so itself."""
        if editor := next((each for each in self.editors.values() if new and each.isAncestorOf(new)), None):
            field = editor.field
            is_plain = field.kind == "who" and field.required
            is_said = isinstance(editor, TextEditor) and editor.entry.placeholderText() == field.about.help
            self.help.setText("" if is_plain or is_said else f"{field.form_label}: {field.about.help}")

    def _not_done(self) -> str:
        typed = self.isVisible() and self.is_typed_in()
        return f"The form {quoted(self.button.text())} is filled in, but not carried out." if typed else ""

    def fill(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self.editors[name].set_value(value)
        blank = [editor for editor in self.editors.values() if editor.is_blank()]
        self.setFocusProxy(min(blank, key=lambda editor: not editor.field.required) if blank else self.button)

    def command(self) -> Command:
        """The command as it is filled in. Raises `Refusal`."""
        values: dict[str, Any] = {}
        for name, editor in self.editors.items():
            if not editor.is_blank():
                text = editor.entry.text() if isinstance(editor, TextEditor) else ""
                values |= amount_arguments(self._command, name, text) or {name: editor.value()}
            elif (
                editor.field.required
                and editor.field.about.among
                and len(own := self._what_they_have(editor.field)) == 1
            ):
                values[name] = own[0]
            elif editor.field.required and not (editor.field.optional and editor.field.kind != "who"):
                raise Refusal(f"{editor.field.form_label} is missing.", name)
            elif editor.field.about.needs_its_none:
                raise Refusal(f"{editor.field.form_label} is missing. To clear it, type the word none.", name)
            elif editor.field.required:
                values[name] = None
        return self._command(**values)

    def submit(self) -> None:
        self._run(force=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and isinstance(self.focusWidget(), QCheckBox | QComboBox):
            self.submit()
        super().keyPressEvent(event)

    def _force(self) -> None:
        self._run(force=True)

    def _run(self, force: bool) -> None:
        try:
            refusal = self._session.attempt(self.command(), force=force)
        except Refusal as error:
            refusal = error
        self._show(refusal)
        if refusal is None:
            for editor in self.editors.values():
                editor.mark_clean()
            self.done.emit()

    def withdraw_refusal(self) -> None:
        self._show(None)

    def _withdraw_what_a_step_may_end(self) -> None:
        """A rule's objection is about the moment. Mistyped text stays marked until it is mended."""
        if self._refusal and (isinstance(self._refusal, Forbidden) or self._refusal.field not in self.editors):
            self.withdraw_refusal()

    def _show(self, refusal: Refusal | None) -> None:
        self._refusal = refusal
        self._grid.show_refusal(refusal, refusal.field if refusal else None)
        self.overrule.setVisible(isinstance(refusal, Forbidden))
        if refusal and refusal.field in self.editors:
            self.editors[refusal.field].setFocus()


def _forget(guards: list[Callable[[], str]], guard: Callable[[], str], _destroyed: object = None) -> None:
    guards[:] = (each for each in guards if each is not guard)
