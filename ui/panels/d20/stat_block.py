"""The stat block of whoever acts: what bends the next roll, the actions, and the rest of the sheet."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.games.d20.abilities import ABILITIES, modifier
from tracker.games.d20.state import D20Scene, Sheet
from tracker.games.d20.uses import why_not_use
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.text.sentences import signed
from ui.panels.chips import ChipButton
from ui.panels.d20.draft import SPELL, Draft, Move, moves_of
from ui.panels.d20.entries import Entry, EntryList
from ui.widgets import FlowLayout, Label, chip_height, column, scrolled

_TIPS = {
    "advantage": "Advantage: the higher of two d20 (V)",
    "disadvantage": "Disadvantage: the lower of two d20 (D)",
    "cover": "Cover: none, half (+2 AC) or three quarters (+5 AC) (O)",
    "half": "Who saves takes half the damage",
    "magical": "It is a spell, or another magical effect",
}


def facts(sheet: Sheet) -> list[str]:
    """What has been filled in, a line each."""
    scores = {short: getattr(sheet, name) for short, name in ABILITIES.items()}
    modifiers = [f"{short.capitalize()}\u00a0{signed(modifier(score))}" for short, score in scores.items()]
    lines = {
        "Traits": ", ".join(sheet.traits),
        "Speed": sheet.speed,
        "Modifiers": ", ".join(modifiers) if any(map(modifier, scores.values())) else "",
        "Saves": ", ".join(f"{short.capitalize()}\u00a0{signed(bonus)}" for short, bonus in sheet.saves.items()),
        "Resists": ", ".join(sheet.resist),
        "Immune": ", ".join(sheet.immune),
        "Vulnerable": ", ".join(sheet.vulnerable),
        "Passive Perception": sheet.passive_perception,
    }
    return [f"{name}: {words}" for name, words in lines.items() if words]


def _entry(scene: D20Scene, who: Who, move: Move, key: str, chosen: bool) -> Entry:
    refusal = next(why_not_use(scene, who, move.action), None) if move.action else None
    state = "" if refusal is None else "Too costly" if move.action and move.action.legendary else "Spent"
    return Entry(move.name, move.summary, key, chosen, state, refusal.message if refusal else "")


class StatBlock(QWidget):
    chosen = Signal(object)
    """A `Move`."""
    option_pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.moves: list[Move] = []
        self._shown: object = None
        self.options, flow = {name: ChipButton() for name in _TIPS}, FlowLayout(gap=3)
        for name, chip in self.options.items():
            chip.setCheckable(True)
            chip.clicked.connect(partial(self._press, name))
            flow.addWidget(chip)
        self.entries, self.facts = EntryList(), Label(role="muted", wrap=True)
        self.entries.pressed.connect(lambda place: self.chosen.emit(self.moves[place]))
        body = QWidget()
        body.setLayout(column(self.entries, self.facts, None, gap=6))
        self._area = scrolled(body)
        self._area.setMinimumHeight(40)
        top = QWidget()
        top.setLayout(flow)
        top.setMinimumHeight(chip_height(11))
        layout = column(top, self._area, gap=5)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _press(self, name: str, _checked: bool = False) -> None:
        self.option_pressed.emit(name)

    def following(self, move: Move | None) -> Move | None:
        """What the key A chooses after `move`."""
        own = [each for each in self.moves if each != SPELL]
        return own[(own.index(move) + 1) % len(own)] if move in own else next(iter(own), None)

    def show_block(self, scene: D20Scene, draft: Draft, options: Sequence[str]) -> None:
        who = draft.actor(scene)
        self.moves = [] if who is None else moves_of(scene, who, draft.occasion)
        keys = {self.following(draft.move): "A", SPELL: "S"}
        self.entries.show_entries(
            [_entry(scene, who, move, keys.get(move, ""), move == draft.move) for move in self.moves if who is not None]
        )
        self.facts.setText("" if who is None else "\n".join(facts(scene.sheet(who))))
        if self._shown != (who, draft.occasion):
            self._shown = (who, draft.occasion)
            self._area.verticalScrollBar().setValue(0)
        words = {"cover": f"Cover +{draft.cover}" if draft.cover else "Cover", "half": "Half on a save"}
        for name, chip in self.options.items():
            on = bool(getattr(draft, name))
            # Three ticks would not fit on the line.
            chip.set_chip(
                Chip(
                    "check" * (on and name in ("half", "magical")),
                    words.get(name, name.capitalize()),
                    "plain",
                    _TIPS[name],
                )
            )
            chip.setChecked(on)
            chip.setVisible(name in options)

    def bring_into_sight(self, move: Move) -> None:
        self._area.ensureWidgetVisible(self.entries.buttons[self.moves.index(move)], 0, 0)
