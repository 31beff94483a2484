"""The conditions, each with what it does, and how long the one that is picked will last."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal

from tracker.commands.roster import EndCondition, GiveCondition
from tracker.games.d20.called import Call, read_call
from tracker.games.d20.conditions import is_immune
from tracker.games.d20.prompts import KNOWN
from tracker.games.d20.spells import GiveEffect
from tracker.games.d20.state import D20Scene
from tracker.model.fields import fields_of
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.field_text import read_cell
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted, respelling, shortened
from ui.context.session import Session
from ui.forms.field_editors import Choices
from ui.panels.d20.entries import Entry, EntryList
from ui.widgets import announcing, column, row, scrolled
from ui.widgets.entry import TextBox
from ui.widgets.keeps_enter import KeepsEnter

_OWN = "A label of your own."
_ALIKE = 0.75


def _durations(scene: D20Scene, actor: Who | None) -> dict[str, dict[str, Any]]:
    """The fields of `effect` that each choice stands for."""
    own: dict[str, dict[str, Any]] = {
        "Until it is ended": {},
        "To the end of its next turn": {"turns": 1},
        "To the start of its next turn": {"turns": 1, "ends": "start"},
        "For a minute (10 turns)": {"turns": 10},
    }
    if actor is None:
        return own
    name = shortened(scene.name(actor), 16)
    return own | {
        f"While {name} concentrates": {"held_by": actor},
        f"To the start of {name}'s next turn": {"turns": 1, "ends": "start", "of": actor},
        f"To the end of {name}'s next turn": {"turns": 1, "of": actor},
    }


class ConditionList(KeepsEnter):
    done = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._ids: tuple[Who, ...] = ()
        self._actor: Who | None = None
        self._listed: list[Entry] = []
        self._current = 0
        """The place of the one that Enter takes."""
        self.search, self.save = TextBox("Condition", "Find or name one"), TextBox("Save that ends it", "e.g. wis 13")
        self.save.setFixedWidth(104)
        self.save.setToolTip("A save at the end of its turns that ends it")
        self.lasts, self.entries = Choices("How long it lasts"), EntryList()
        self.search.textChanged.connect(self._search_anew)
        self.search.returnPressed.connect(self.take_current)
        self.save.returnPressed.connect(self.search.setFocus)
        self.save.textChanged.connect(lambda: self.save.set_invalid(False))
        self.entries.pressed.connect(self._take)
        body = KeepsEnter()
        body.setLayout(column(self.entries, None))
        area = self._area = scrolled(body)
        area.setMinimumHeight(30)
        self.setLayout(column(row(self.search, self.save, gap=4), self.lasts, area, gap=4))
        self.setFocusProxy(self.search)
        session.leaving_guards.append(self.not_given)

    def not_given(self) -> str:
        typed = self.search.text().strip() if self.isVisible() else ""
        return typed and f"The condition {quoted(typed)} is typed, but not given."

    def start(self) -> None:
        self.search.clear()
        self.save.clear()
        self.lasts.setCurrentIndex(0)

    def show_for(self, ids: tuple[Who, ...], actor: Who | None) -> None:
        self._ids, self._actor = ids, actor
        self.lasts.offer([(words, words) for words in _durations(self._session.scene, actor)])
        self._list()

    def _search_anew(self) -> None:
        self._current = 0
        self._list()

    def step(self, by: int) -> bool:
        """Through those that fit what is typed. False while nothing is."""
        if not self.search.text().strip():
            return False
        self._current = (self._current + by) % len(self._listed)
        self._list()
        entry = self._listed[self._current]
        self._area.ensureWidgetVisible(self.entries.buttons[self._current], 0, 0)
        announcing.announce(self, f"{entry.name}: {entry.words}")
        return True

    def _list(self) -> None:
        scene, typed = self._session.scene, " ".join(self.search.text().split())
        owned = [{fold(each.text): each.text for each in scene[who].conditions} for who in self._ids]
        held = {text for key, text in (owned[0] if owned else {}).items() if all(key in other for other in owned)}
        names = {fold(name): name for name in (*sorted(held), *KNOWN)}
        found = [name for key, name in names.items() if key.startswith(fold(typed))]
        # After the GM's own label, since Enter must not turn "Blessed" into something else.
        meant = None if found else respelling(fold(typed), names, _ALIKE)
        found += [typed] * bool(typed and fold(typed) not in names) + ([names[meant]] if meant else [])
        self._current = min(self._current, len(found) - 1)

        def entry(name: str) -> Entry:
            immune = bool(self._ids) and all(is_immune(scene.sheet(who), name) for who in self._ids)
            has, words = fold(name) in map(fold, held), KNOWN.get(name.capitalize(), _OWN)
            key = "Enter" if typed and name == found[self._current] else ""
            return Entry(name, f"Click to end it. {words}" if has else words, key, has, "Immune" * immune)

        self._listed = list(map(entry, found))
        self.entries.show_entries(self._listed)

    def take_current(self) -> None:
        if self.search.text().strip():
            self._take(self._current)
        else:
            self.done.emit()

    def _command(self, entry: Entry) -> Command:
        """Raises `Refusal`."""
        scene = self._session.scene
        text = read_cell(fields_of(GiveCondition)["text"], entry.name, scene)
        if entry.chosen:
            return EndCondition(self._ids, text)
        lasts = _durations(scene, self._actor)[self.lasts.currentText()]
        if self.save.text().strip():
            self.save.set_invalid(True)
            call = read_call(self.save.text())
            if call.save is None or replace(call, save=None, dc=None) != Call():
                raise Refusal("Write the save that ends it as in wis 13.")
            self.save.set_invalid(False)
            lasts = lasts | {"save": call.save, "dc": call.dc}
        return GiveEffect(self._ids, text, **lasts) if lasts else GiveCondition(self._ids, text)

    def _take(self, place: int) -> None:
        try:
            if self._session.do(self._command(self._listed[place])):
                self.done.emit()
        except Refusal as refusal:
            self._session.refused.emit(refusal, None)
