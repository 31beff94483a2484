"""Operates every control that a panel can be brought to show, and holds each against the command that is then sent."""

import random
import re
from functools import partial

from msgspec.structs import asdict, replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QLabel, QLineEdit, QListView
from shiboken6 import isValid

from tests.ui import sweep
from tests.ui.panels.controls import close_menus, controls, open_menu
from tracker.engine.engine import MemoryStore
from tracker.model.fields import fields_of, references
from tracker.odds import outlook
from tracker.text.refusal import Refusal
from ui.widgets import Button
from ui.widgets.keys import is_text_box

TYPED = "7"
_MOST_TRIES = 20
_MOST_WAYS = 3


class Explorer:
    def __init__(self, gm, seed):
        self.gm, self.random, self._seed = gm, random.Random(seed), seed
        self.ways = {}
        """For each control ever seen: its first few ways, each a fight, a selection and the gestures made since."""
        self.operated, self.compared, self.faults = set(), set(), []
        self.sent, self._dry, self._operating = [], False, None
        self._listen()
        self._set_out()

    def _listen(self):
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

    # Finding the way

    def _set_out(self):
        """The way starts again at each step. The trail goes on, since a panel may remember what led to a step."""
        self.gm.session.engine._random.seed(self._seed)
        self._start_way()
        self._trail = self._way

    def _start_way(self):
        self._way = (self.gm.session.fight, self.gm.session.selection, ())

    def look(self):
        shown = controls(self.gm)
        if shown.keys() - self.ways.keys():
            self.gm.settle()
            self.faults += sweep.label_faults(each for each in sweep.shown(self.gm.panel) if not is_text_box(each))
        for key in shown:
            ways = self.ways.setdefault(key, [])
            for way in (self._way, self._trail):
                if len(ways) < _MOST_WAYS and all(known[0] is not way[0] for known in ways):
                    ways.append(way)
        return shown

    def visit(self, fight):
        """Note what the panel offers in this state."""
        self._retrace((fight, (), ()), afresh=False)
        self.look()

    def _retrace(self, way, afresh):
        (fight, selection, gestures), gm = way, self.gm
        close_menus()
        if afresh:
            gm.open(fight)
            self._listen()
        else:
            gm.workspace.side.close_page()
            gm.session.engine.fight = fight
            gm.session.catch_up()
            if not fight.pending:
                gm.panel.focus_entry()
                gm.key("Esc")
        gm.session.select(selection)
        gm.settle()
        self._set_out()
        self._repeat(gestures)

    def _repeat(self, gestures):
        for gesture in gestures:
            if gesture[0] == "row":
                self.click_row(gesture[1])
            elif same := [each for each in controls(self.gm).get(gesture[0], ()) if each.text == gesture[1]]:
                self._follow(gesture, partial(self._work, same[0]))

    def _attempts(self, key):
        """Tries to bring a control back, the cheapest way first, and yields after each try."""
        ways = self.ways[key]
        # Most are in a menu or a form that the same button opens in any state.
        close_menus()
        yield self._repeat(ways[0][2][-1:])
        for afresh in (False, True):
            for way in ways:
                yield self._retrace(way, afresh)
        # The panel may have stayed with someone from before the way began.
        fight, selection, gestures = ways[0]
        self._retrace((fight, selection, ()), afresh=False)
        spots = [(name, each.text) for name, same in controls(self.gm).items() if name[0] == "spot" for each in same]
        for lead in (*spots, *(("row", each.name) for each in fight.scene())):
            yield self._retrace((fight, selection, (lead, *gestures)), afresh=False)

    def _follow(self, gesture, make):
        make()
        self.gm.settle()
        self._trail = (*self._trail[:2], (*self._trail[2], gesture))
        fight, selection, gestures = self._way
        if self.gm.session.fight is fight:
            self._way = (fight, selection, (*gestures, gesture))
        else:
            self._start_way()

    def click_row(self, name):
        session = self.gm.session
        if ids := tuple(each.id for each in session.scene if each.name == name):
            self._follow(("row", name), lambda: (session.select(ids), session.picked.emit(ids)))

    def play(self, moves):
        """Play on at random, mostly by the main buttons, to bring later states of the panel to light."""
        for _ in range(moves):
            shown = self.look()
            buttons = [key for key in shown if key[0] in ("button", "entry", "spot") and not _blocked(shown[key][0])]
            main = [key for key in buttons if getattr(shown[key][0].target, "role", "") == "primary"]
            if not open_menu() and (not buttons or self.random.random() < 0.25):
                self.click_row(self.random.choice([each.name for each in self.gm.session.scene]))
            elif buttons:
                key = self.random.choice(main if main and self.random.random() < 0.6 else buttons)
                self.operate(key, self.random.choice(shown[key]))

    def operate_the_rest(self):
        """Returns the controls to which it found no way back."""
        lost = set()
        while True:
            shown = self.look()
            waiting = [key for key in self.ways if key not in self.operated and key not in lost]
            if not waiting:
                return lost - self.operated
            # Buttons last, since they lead away.
            here = sorted((key for key in waiting if key in shown), key=lambda key: key[0] == "button")
            key = here[0] if here else waiting[-1]
            for _ in () if here else self._attempts(key):
                if key in (shown := self.look()):
                    break
            if key in shown:
                self.operate(key, self.random.choice(shown[key]))
            else:
                lost.add(key)

    # Operating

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

    def operate(self, key, control):
        self.operated.add(key)
        self._operating = key
        self._follow((key, control.text), lambda: getattr(self, f"_check_{control.kind}")(control))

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
                    self.click_row(name)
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
        session, blocked = self.gm.session, _blocked(control)
        before, self.sent = session.fight, []
        self._work(control)
        if blocked and session.fight is not before:
            self._fault(control, "says that it cannot be used, but took a step")
        named = _named(before.scene(), control)
        for command in self.sent:
            self.compared.add(self._operating)
            meant = set() if isinstance(command, str) else set(references(command))
            if named and meant and not named & meant:
                self._fault(control, f"sent {command}, which is about someone else")

    def _check_spot(self, control):
        """A click on someone's row or tile sends a command about them, marks or unmarks them, or says why not."""
        gm, named = self.gm, _named(self.gm.session.scene, control)
        marked, words = set(gm.panel.involved()), self._words_on_show()
        self._check_button(control)
        self.compared.add(self._operating)
        marked |= {*gm.panel.involved(), *gm.session.selection}
        if not (
            self.sent
            or gm.refusal
            or _is_current_row(*control.target)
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
            self.compared.add(self._operating)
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
            self.compared.add(self._operating)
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
                self.compared.add(self._operating)
                if not _holds(command, text, self.gm.session.scene):
                    self._fault(control, f"{text} was typed, but {command} was sent")
                break
        if _on_show(box):
            box.selectAll()
            box.insert(was)


def _is_current_row(widget, point):
    view = widget.parentWidget() if isValid(widget) else None
    return isinstance(view, QListView) and view.indexAt(point) == view.currentIndex()


def _named(scene, control):
    return {each.id for each in scene if re.search(rf"\b{re.escape(each.name)}\b", control.text)}


def _on_show(widget):
    return isValid(widget) and widget.isVisible()


def _blocked(control):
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
