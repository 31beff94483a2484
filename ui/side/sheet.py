"""All of one combatant, with what matters in play first. With several selected, a change goes to each."""

from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.commands.grid_edits import EditRows, RowEdit
from tracker.commands.roster import Set, title_names
from tracker.engine.fight import Fight
from tracker.library.typed_fields import typed_edits
from tracker.model.fields import Field, value_of
from tracker.model.questions import ANSWER_FIRST
from tracker.model.records import Who, to_plain
from tracker.ruleset.field_order import health_field, main_fields, play_fields
from tracker.scene.field_text import value_in_words
from tracker.scene.gm_texts import is_shown_field
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing
from ui.context.faces import face_of
from ui.context.session import Session
from ui.context.tasks import Turns, each_in_turns, polished, start_task
from ui.context.window_context import WindowContext
from ui.forms.field_editors import Editor, TextEditor, editor_for
from ui.forms.notes_editor import NotesEditor
from ui.forms.number_prompt import ask_for_number
from ui.images.setter import ImageTarget, ask_for_image, combatants_target
from ui.panels.base import Panel
from ui.roster.grid.rows import NO_CHANGES_HERE, maximum_of
from ui.side.conditions import Conditions
from ui.side.sheet_grid import SheetGrid
from ui.side.sheet_texts import SheetTexts
from ui.side.shown_text_editor import ShownTextEditor
from ui.style import theme
from ui.widgets import Avatar, Button, Label, column, row

_MOST_REASONS = 3


class _Refused(NamedTuple):
    text: str | None
    """None for a control that is not typed in."""
    reason: str


class SheetView(QWidget):
    """Refused text stays, with its reason, until it is mended or taken back: also while someone else is shown."""

    finished = Signal()
    """It has no more use for the keyboard."""
    notes_entered = Signal()

    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        self._editing: tuple[Who, ...] = ()
        self._refused: dict[tuple[tuple[Who, ...], str], _Refused] = {}
        self._noted: tuple[Fight, tuple[Who, ...]] | None = None
        """The fight just after a note was saved that is still being typed, and whose it is."""
        self.avatar, self.heading = Avatar(), Label(role="title", wrap=True)
        self.picture = Button("Picture…", role="quiet")
        self.picture.clicked.connect(self._ask_for_picture)
        self.conditions, self._secret_texts = Conditions(session), SheetTexts(session)
        self.offer = Button("", icon="star")
        self.offer.clicked.connect(self._take_offer)
        self.grid = SheetGrid(self.conditions)
        self.grid.discard.clicked.connect(self._take_back)
        self.editors: dict[str, Editor] = {}
        self._body = QWidget()
        self._body.setLayout(
            column(row(self.avatar, self.heading, None, self.picture), self.offer, self._secret_texts, self.grid)
        )
        self._hint = QWidget()
        hint = Label("Choose someone in the roster to see and edit their sheet.", "muted", wrap=True)
        self._hint.setLayout(column(hint, None))
        self.setLayout(column(self._hint, self._body, margin=(0, 6, 0, 0)))
        session.changed.connect(self._refresh)
        session.selection_changed.connect(self._refresh)
        session.question_closed.connect(self._enter_what_waited)
        session.leaving_guards.append(self._not_saved)
        self._body.hide()
        self._hint.setHidden(bool(session.selection))
        self._built = False
        start_task(self, self._add_editors())

    def _add_editors(self) -> Turns[None]:
        """Once the sheet is in the window. Qt styles a widget again whenever any of its ancestors gets a parent."""
        rules, grid = self._session.rules, self.grid
        rest = sorted(
            (field for field in rules.fields.values() if field.settable), key=lambda each: each.kind == "flag"
        )
        sections = (play_fields(rules), [rules.fields["name"], *main_fields(rules)], rest)
        for fields, add in zip(sections, (grid.add_section, grid.add_section, grid.add_folded), strict=True):
            before = len(self.editors)
            yield from each_in_turns(fields, self._add_editor)
            yield
            add(list(self.editors.values())[before:])
        yield from polished(self._body)
        yield
        self._built = True
        self._refresh()

    def _add_editor(self, field: Field) -> None:
        if field.name not in self.editors:
            is_shown = is_shown_field(self._session.rules, field.name) and not field.many
            plain = NotesEditor if field.name == "notes" else ShownTextEditor if is_shown else editor_for
            editor = self.editors[field.name] = self._panel.editor(field) or plain(self._session, field)
            editor.committed.connect(partial(self._commit, field))
            if isinstance(editor, NotesEditor):
                editor.box.entered.connect(self.notes_entered)
            if isinstance(editor, TextEditor):
                # Queued, since the box commits only after it has told of the Enter.
                editor.submitted.connect(self._return_to_play, Qt.ConnectionType.QueuedConnection)

    # Showing

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not (self._built and self.isVisible()):
            return
        if self._session.selection != self._editing:
            self._leave()
        scene, chosen = self._session.scene, self._session.selection
        same, self._editing = chosen == self._editing, chosen
        self._refused = {key: each for key, each in self._refused.items() if any(who in scene for who in key[0])}
        self._hint.setVisible(not chosen)
        self._body.setVisible(bool(chosen))
        if not chosen:
            return
        first = scene[chosen[0]]
        self.avatar.set_avatar(first.name, theme.team_color(scene.team_colors()[first.team]), face_of(scene, first.id))
        self.avatar.setVisible(len(chosen) == 1)
        count = f"{len(chosen)} selected: " if len(chosen) > 1 else ""
        self.heading.setText(count + title_names(scene, chosen))
        self.conditions.refresh()
        self._secret_texts.refresh()
        for editor in self.editors.values():
            if not (same and editor.is_dirty()):
                self._fill(editor)
        self._show_offer()
        self._show_refusals()

    def _leave(self) -> None:
        """What is half typed belongs to those who were selected."""
        for name, editor in self.editors.items():
            refused = self._refused.get((self._editing, name))
            if editor.is_dirty() and not (refused and refused.text == editor.typed_text()):
                self._commit(editor.field, may_ask=False)

    def _fill(self, editor: Editor) -> None:
        name, scene = editor.field.name, self._session.scene
        first, *others = (value_of(scene[who], name) for who in self._editing)
        mixed = any(other != first for other in others)
        editor.setEnabled(not (mixed and (name == "name" or not editor.can_be_mixed)))
        remark = " (typing adds to each)" if name == "notes" else " (mixed)" * (not editor.can_be_mixed)
        self.grid.labels[name].setText(editor.field.label + remark * mixed)
        if mixed:
            editor.show_mixed()
        else:
            editor.set_value(first)
        refused = self._refused.get((self._editing, name))
        if refused and refused.text is not None:
            editor.show_typed(refused.text)

    def _show_refusals(self) -> None:
        scene, sentences = self._session.scene, []
        for (ids, name), refused in reversed(self._refused.items()):
            whose = "" if ids == self._editing else f" of {title_names(scene, self._present(ids))}"
            sentences.append(f"Not saved: {scene.rules.fields[name].label}{whose}. {refused.reason}")
        more = len(sentences) - _MOST_REASONS
        self.grid.show_refusals([*sentences[:_MOST_REASONS], *[f"And {more} more."] * (more > 0)])
        for name, editor in self.editors.items():
            editor.mark_refused((self._editing, name) in self._refused)

    def _not_saved(self) -> str:
        scene = self._session.scene
        boxes = [(name, present) for ids, name in reversed(self._refused) if (present := self._present(ids))]
        told = listing(
            (f"{scene.rules.fields[name].label} of {title_names(scene, ids)}" for name, ids in boxes), most=3
        )
        return f"{told} {'are' if boxes[1:] else 'is'} not saved on the sheet." if boxes else ""

    def _offered(self) -> dict[str, Any]:
        scene = self._session.scene
        return self._session.rules.likely_fields(scene.sheet(self._editing[0])) if len(self._editing) == 1 else {}

    def _show_offer(self) -> None:
        scene, offered = self._session.scene, self._offered()
        fields = {name: scene.rules.fields[name] for name in offered}
        parts = (f"{value_in_words(field, offered[name], scene)} for {field.label}" for name, field in fields.items())
        self.offer.setText(f"Use {', '.join(parts)}")
        self.offer.setVisible(bool(offered))

    # Changing

    def image_target(self, point: QPoint | None) -> ImageTarget | None:
        return combatants_target(self._session, self._editing) if self._editing else None

    def _ask_for_picture(self) -> None:
        if context := self.window().findChild(WindowContext):
            ask_for_image(context, combatants_target(self._session, self._editing))

    def _present(self, ids: tuple[Who, ...]) -> tuple[Who, ...]:
        return tuple(who for who in ids if who in self._session.scene)

    def _take_offer(self) -> None:
        self._session.do(Set(self._editing, to_plain(self._offered())))

    def _commit(self, field: Field, may_ask: bool = True) -> None:
        editor, scene, key = self.editors[field.name], self._session.scene, (self._editing, field.name)
        ids, text = self._present(self._editing), editor.typed_text()
        if not ids:
            return
        before = self._refused.pop(key, None)
        try:
            if field.name == health_field(scene.rules) and (text or "").lstrip().startswith("+"):
                raise Refusal(NO_CHANGES_HERE)
            if type(editor) is TextEditor and text is not None:
                edits = typed_edits(field, text, scene)
            else:
                edits = {field.name: to_plain(editor.value())}
            # From here on it is not half typed, so that the step's own refresh does not commit it again.
            editor.mark_clean()
            changes = any(to_plain(value_of(scene[who], name)) != edits[name] for who in ids for name in edits)
            # HP that is typed is meant, even where a placeholder has the same number.
            if any(each.style == "health" and each.field in edits for each in scene.rules.columns):
                refusal = self._write_health(Set(ids, edits), field)
            else:
                write = self._write_notes if field.name == "notes" else self._session.attempt
                public = isinstance(editor, ShownTextEditor) and editor.entry.is_made_public()
                refusal = write(Set(ids, edits, public=public)) if changes or public else None
        except Refusal as error:
            refusal = error
            if may_ask and text and not (before and before.text == text and not editor.hasFocus()):
                ask_for_number(self._session, field, text, editor, partial(self._complete, key))
        if refusal:
            self._refused[key] = _Refused(text, refusal.message)
            # The reason takes some of the room, which may push the box out of sight.
            QTimer.singleShot(0, self, partial(self.grid.reveal, editor))
        if self._editing == key[0] == self._session.selection:
            self._fill(editor)
            self._show_refusals()
            editor.select_text()

    def _write_notes(self, command: Set) -> Refusal | None:
        """A note that is saved at several pauses is one step. Where their notes differ, it is added to each."""
        session, scene, new = self._session, self._session.scene, command.fields["notes"]
        if len({scene[who].notes for who in command.who}) > 1:
            added = (
                RowEdit({"notes": "\n".join(filter(None, (scene[who].notes, new)))}, (who,)) for who in command.who
            )
            return session.attempt(EditRows(tuple(added), command.title(scene))) if new else None
        if self._noted is not None and self._noted[0] is session.fight and self._noted[1] == command.who:
            session.make_way()
        refusal = session.attempt(command)
        self._noted = (session.fight, command.who) if self.editors["notes"].hasFocus() and not refusal else None
        return refusal

    def _write_health(self, command: Set, field: Field) -> Refusal | None:
        before = self._session.scene
        if refusal := self._session.attempt(command):
            return refusal
        after, most = self._session.scene, maximum_of(before, field)
        if most is None or most.name in command.fields:
            return None
        known = (who for who in command.who if field.name not in before.rules.glance(before, who).unset)
        if raised := tuple(who for who in known if value_of(after[who], most.name) > value_of(before[who], most.name)):
            self._session.doubted.emit(f"That has raised the {most.label} of {title_names(after, raised)} too.")
        return None

    def _return_to_play(self) -> None:
        """In a fight the next number is a die, which must not overwrite the field."""
        fighting = self._session.fight.history.has_exchange or self._panel.proposal() is not None
        if fighting and not self._refused and self.isAncestorOf(QApplication.focusWidget() or self):
            self.finished.emit()

    def _complete(self, key: tuple[tuple[Who, ...], str], text: str) -> None:
        """The GM has given the number that the refused text lacked."""
        ids, field = self._present(key[0]), self._session.rules.fields[key[1]]
        self._refused.pop(key, None)
        if key[0] == self._editing:
            self.editors[field.name].mark_clean()
        if ids:
            self._session.do(Set(ids, typed_edits(field, text, self._session.scene)))
        self._refresh()

    def _enter_what_waited(self) -> None:
        waiting = [(key, each.text) for key, each in self._refused.items() if each.reason.startswith(ANSWER_FIRST)]
        for key, text in waiting:
            if text is None:
                del self._refused[key]
                self._refresh()
            elif key[0] == self._editing:
                self._commit(self.editors[key[1]].field, may_ask=False)
            else:
                self._complete(key, text)

    def _take_back(self) -> None:
        """What the box with the keyboard holds, or else the last text that was refused."""
        typing = next((name for name, each in self.editors.items() if each.hasFocus() and each.is_dirty()), None)
        ids, name = (self._editing, typing) if typing else next(reversed(self._refused))
        self._refused.pop((ids, name), None)
        if ids == self._editing:
            self._fill(self.editors[name])
        self._show_refusals()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typing = any(editor.hasFocus() and editor.is_dirty() for editor in self.editors.values())
        if event.key() == Qt.Key.Key_Escape and (typing or self._refused):
            self._take_back()
        else:
            super().keyPressEvent(event)
