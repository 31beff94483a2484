"""Operates one control, and holds what it shows against the command that is then sent."""

import re

from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QLineEdit, QListView
from shiboken6 import isValid

from tests.ui import sweep
from tests.ui.panels.controls import close_menus, open_menu
from tracker.engine.engine import MemoryStore
from tracker.model.fields import fields_of, references
from tracker.odds import outlook
from tracker.text.refusal import Refusal
from ui.widgets import Button
from ui.widgets.label import FieldLabel

TYPED = "7"
_MOST_TRIES = 20


class Checker:
    def __init__(self, gm):
        self.gm = gm
        self.compared, self.faults = set(), []
        self.sent, self._dry = [], False
        self.listen()

    def listen(self):
        engine = self.gm.session.engine
        engine.store, carry_out = MemoryStore(), engine.do

        def do(command, answers=None):
            self.sent.append(command)
            if self._dry:
                raise Refusal("Only a rehearsal.")
            return carry_out(command, answers)

        engine.do = do
        # Painting would take most of the time.
        self.gm.workspace.setUpdatesEnabled(False)

    def _work(self, control):
        gm, target = self.gm, control.target
        if control.kind == "entry":
            close_menus()
            target.trigger()
        elif control.kind == "spot":
            gm.click(*target)
        elif control.kind == "right_click":
            widget, point = target
            gm.click(widget, point, Qt.MouseButton.RightButton)
            if not open_menu():
                asking = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
                QApplication.sendEvent(widget, asking)
        elif control.kind == "choice":
            target.setFocus()
            gm.key("Home" if target.currentIndex() == target.count() - 1 else "Down")
        elif control.kind == "arrow":
            target.setFocus()
            gm.key("Down")
        elif control.kind == "box":
            target.setFocus()
            target.selectAll()
            gm.type(TYPED)
        else:
            target.setFocus()
            target.click()

    def check(self, control):
        getattr(self, f"_check_{control.kind}")(control)

    def pick(self, name):
        """As a click in the roster does."""
        session = self.gm.session
        if ids := tuple(each.id for each in session.scene if each.name == name):
            session.select(ids)
            session.picked.emit(ids)
            self.gm.settle()

    def _fault(self, control, words):
        self.faults.append(f"{control.kind} {control.text!r}: {words}")

    def _would_send(self, widget):
        """The command that the main button beside a control would send now, if any. Nothing is carried out."""
        place = widget.parentWidget()
        while place is not self.gm.workspace.splitter:
            if main := [each for each in sweep.shown(place, Button) if each.role == "primary"]:
                return self._rehearse(main[0].click)
            place = place.parentWidget()
        return None

    def _rehearse(self, submit):
        """Submit, and supply whatever is asked for: text for the box that gets the keyboard, or else a combatant."""
        self.sent, self._dry, proposal = [], True, None
        names = [each.name for each in self.gm.session.scene]
        fillers, rows = {}, iter(names[:1] + names[-2:])
        try:
            for _ in range(_MOST_TRIES):
                proposal = self.gm.panel.proposal()
                submit()
                awaited = QApplication.focusWidget()
                if self.sent:
                    break
                if isinstance(awaited, QLineEdit) and (awaited in fillers or not awaited.text()):
                    if not (text := next(fillers.setdefault(awaited, iter(["3", *names[:1], "H"])), None)):
                        break
                    awaited.selectAll()
                    awaited.insert(text)
                elif self.gm.refusal and (name := next(rows, None)):
                    self.pick(name)
                else:
                    break
        finally:
            self._dry = False
        command = self.sent[-1] if self.sent else None
        self._hold_to_proposal(command, proposal)
        return command

    def _hold_to_proposal(self, command, proposal):
        """The odds on show are those of the proposal, so the command has to have the same combatants and odds."""
        if proposal is None or type(command) is not type(proposal) or _diceless(command) == _diceless(proposal):
            return
        fight = self.gm.session.fight
        sent, shown = ((list(references(each)), outlook(fight, _diceless(each))) for each in (command, proposal))
        if sent != shown:
            self.faults.append(f"the odds were those of {proposal}, but {command} was sent")

    def _words_on_show(self):
        widgets = sweep.shown(self.gm.workspace.exchange)
        return [(each.accessibleName(), each.text() if isinstance(each, QLabel) else "") for each in widgets]

    def _check_button(self, control):
        session, blocked = self.gm.session, is_blocked(control)
        before, self.sent = session.fight, []
        self._work(control)
        if blocked and session.fight is not before:
            self._fault(control, "says that it cannot be used, but took a step")
        named = _named(before.scene(), control)
        for command in self.sent:
            self.compared.add(control.text)
            meant = set() if isinstance(command, str) else set(references(command))
            if named and meant and not named & meant:
                self._fault(control, f"sent {command}, which is about someone else")

    def _check_spot(self, control):
        """A click on someone's row or tile sends a command about them, marks or unmarks them, or says why not."""
        gm, named = self.gm, _named(self.gm.session.scene, control)
        marked, words = set(gm.panel.involved()), self._words_on_show()
        self._check_button(control)
        self.compared.add(control.text)
        marked |= {*gm.panel.involved(), *gm.session.selection}
        if not (
            self.sent
            or gm.refusal
            or _is_current_row(*control.target)
            or _has_focused_its_control(control.target.widget)
            or (named & marked if named else words != self._words_on_show())
        ):
            self._fault(control, "did nothing about whom it shows")

    _check_right_click = _check_button

    def _check_entry(self, control):
        action, panel = control.target, self.gm.panel
        unticked = action.isCheckable() and not action.isChecked()
        before = (panel.proposal(), self._words_on_show(), self.gm.workspace.side.page)
        self._check_button(control)
        self.gm.settle()
        if (
            unticked
            and not self.sent
            and before == (panel.proposal(), self._words_on_show(), self.gm.workspace.side.page)
        ):
            self._fault(control, "changed nothing")

    def _check_arrow(self, control):
        self._work(control)

    def _check_toggle(self, control):
        toggle = control.target
        before = self._would_send(toggle)
        if not _on_show(toggle):
            return
        was, words, self.sent = toggle.isChecked(), self._words_on_show(), []
        self._work(control)
        self.gm.settle()
        if self.sent or not _on_show(toggle):
            return
        if toggle.isChecked() == was:
            if isinstance(toggle, QCheckBox):
                self._fault(control, "did not change")
        elif before and (after := self._would_send(toggle)):
            self.compared.add(control.text)
            only_shows_more = not isinstance(toggle, QCheckBox) and words != self._words_on_show()
            if _diceless(before) == _diceless(after) and not only_shows_more:
                self._fault(control, f"changed, but {after} stayed the same")
            for name, field in fields_of(type(after)).items():
                if field.kind == "flag" and field.label == control.text and getattr(after, name) == was:
                    self._fault(control, f"shows {not was}, but {after} was sent")

    def _check_choice(self, control):
        box = control.target
        before, was = self._would_send(box), box.currentIndex()
        self._work(control)
        if before and isValid(box) and box.currentIndex() != was and (after := self._would_send(box)):
            self.compared.add(control.text)
            if _diceless(before) == _diceless(after):
                self._fault(control, f"shows {box.currentText()!r}, but {after} stayed the same")

    def _check_box(self, control):
        """A number, a name, a card or a suit: whichever the box takes has to be in the command."""
        box, was, last = control.target, control.target.text(), list(self.gm.session.scene)[-1:]
        self._would_send(box)
        for text in (TYPED, *(each.name for each in last), "KS", "S"):
            if not _on_show(box):
                return
            self.sent = []
            box.setFocus()
            box.selectAll()
            box.insert(text)
            if self.sent:
                return
            if command := self._rehearse(lambda: self.gm.key("Enter")) or (_on_show(box) and self._would_send(box)):
                self.compared.add(control.text)
                if not _holds(command, text, self.gm.session.scene):
                    self._fault(control, f"{text} was typed, but {command} was sent")
                break
        if _on_show(box):
            box.selectAll()
            box.insert(was)


def _has_focused_its_control(widget):
    return isValid(widget) and isinstance(widget, FieldLabel) and widget._control.hasFocus()


def _is_current_row(widget, point):
    view = widget.parentWidget() if isValid(widget) else None
    return isinstance(view, QListView) and view.indexAt(point) == view.currentIndex()


def _named(scene, control):
    return {each.id for each in scene if re.search(rf"\b{re.escape(each.name)}\b", control.text)}


def _on_show(widget):
    return isValid(widget) and widget.isVisible()


def is_blocked(control):
    return bool(getattr(control.target, "reason", None))


def _diceless(command):
    return command if isinstance(command, str) else replace(command, rolls=())


def _holds(command, text, scene):
    if isinstance(command, str):
        return text in command
    fields = fields_of(type(command))
    # An id may be the typed number by chance.
    values = [repr(value) for name, value in asdict(command).items() if fields[name].kind != "who"]
    return any(text in value for value in values) or text in map(scene.name, references(command))
