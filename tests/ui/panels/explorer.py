"""Operates every control that a panel can be brought to show."""

import random
from functools import partial

from tests.ui import sweep
from tests.ui.panels.checks import Checker, is_blocked
from tests.ui.panels.controls import close_menus, controls, open_menu
from ui.widgets.keys import is_text_box

_MOST_WAYS = 3


class Explorer:
    def __init__(self, gm, seed):
        self.gm, self.random, self._seed = gm, random.Random(seed), seed
        self.ways = {}
        """For each control ever seen: its first few ways, each a fight, a selection and the gestures made since."""
        self.operated, self.checker = set(), Checker(gm)
        self.faults = self.checker.faults
        self._set_out()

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
            self.checker.listen()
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
                self.operate(gesture[0], same[0])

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
        self._follow(("row", name), partial(self.checker.pick, name))

    def play(self, moves):
        """Play on at random, mostly by the main buttons, to bring later states of the panel to light."""
        for _ in range(moves):
            shown = self.look()
            buttons = [key for key in shown if key[0] in ("button", "entry", "spot") and not is_blocked(shown[key][0])]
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

    def operate(self, key, control):
        self.operated.add(key)
        self._follow((key, control.text), partial(self.checker.check, control))
