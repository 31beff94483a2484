"""Who has yet to act, and what the end of the round is about to do."""

from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.games.qags.round_list import short_names, yet_to_act
from tracker.games.qags.rounds import RoundEndHarm, tolls
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from tracker.text.sentences import counted, listing
from ui.context.actions import key_hint
from ui.style import theme
from ui.widgets import Label, column, plain_tip
from ui.widgets.layouts import Sealed

# What two lines hold. The tooltip has the rest.
_MOST_LETTERS = 100


def _fate(scene: QagsScene, toll: RoundEndHarm) -> tuple[str, str]:
    """A verb, and the rest of the sentence."""
    hp = scene.sheet(toll.who).hp
    amount = str(toll.most) if toll.least == toll.most else f"{toll.least}–{toll.most}"
    remarks = [cause[:20] for cause in toll.causes if toll.causes != ("on fire",)]
    if toll.most >= hp:
        remarks.append("maybe " * (toll.least < max(hp, 1)) + ("to 0 HP" if hp else "facing death"))
    rest = amount + (f" ({', '.join(remarks)})" if remarks else "")
    return ("burn", f"for {rest}") if {"on fire", "in a fire"} & set(toll.causes) else ("suffer", rest)


def _clauses(scene: QagsScene) -> list[str]:
    """One clause for all who share a fate. Those who may fall come first, since the last may be cut off."""
    fates: dict[tuple[str, str], list[str]] = {}
    for toll in sorted(tolls(scene), key=lambda toll: toll.most < scene.sheet(toll.who).hp):
        fates.setdefault(_fate(scene, toll), []).append(scene.name(toll.who)[:30])
    return [f"{listing(names)} {verb}{'s' * (len(names) == 1)} {rest}" for (verb, rest), names in fates.items()]


def _hidden_against_a_player(scene: QagsScene, cast: Sequence[Who]) -> list[Who]:
    """The screen then calls on another player, whose die must not be typed here."""
    hidden = [who for who in cast if scene[who].hidden]
    faces_a_player = len(cast) == 2 and len(hidden) == 1 and any(scene.team_of(who).players for who in cast)
    return hidden if faces_a_player else []


class TollLine(QWidget):
    """Always visible, so that the GM forgets neither who has yet to act nor who is on fire."""

    def __init__(self) -> None:
        super().__init__()
        self._scene: QagsScene | None = None
        self._unseen: list[Who] = []
        self.idle, self.label = Label(role="muted"), Label(role="muted", wrap=True)
        for label in (self.idle, self.label):
            label.setFont(theme.font(12))
        self.label.set_tone("fire")
        self.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.idle_line = Sealed(column(self.idle))
        self.idle_line.setFixedHeight(self.idle.sizeHint().height())
        self.label.setMaximumHeight(2 * self.label.fontMetrics().lineSpacing() + 2)
        self.setLayout(column(self.idle_line, self.label, margin=(2, 0), gap=0))
        self.setAccessibleName("At the end of the round")

    def show_tolls(self, scene: QagsScene, waiting: int, cast: Sequence[Who]) -> None:
        """`waiting` is the number of pairs that have not fought, and `cast` those on the cards."""
        unseen = _hidden_against_a_player(scene, cast)
        if scene is self._scene and unseen == self._unseen:
            return
        self._scene, self._unseen, idle = scene, unseen, yet_to_act(scene)
        if unseen:
            self.idle.setText(f"The player screen does not show this turn: {short_names(scene, unseen)} is hidden.")
        elif idle:
            self.idle.setText(f"Yet to act: {short_names(scene, idle)}")
        elif waiting:
            self.idle.setText(f"{counted(waiting, 'pair')} yet to fight")
        else:
            self.idle.setText(f"All have acted. {key_hint('Ctrl+Return')} ends the round." * bool(len(scene)))
        self.idle.set_tone("warn" if unseen else "muted" if idle or waiting else "good")
        told = _clauses(scene)
        kept = max(1, sum(length <= _MOST_LETTERS for length in accumulate(map(len, told))))
        shown = told if len(told) <= kept else [*told[:kept], "and more"]
        self.label.setText(f"At the end of the round: {'; '.join(shown)}." if told else "")
        self.label.setVisible(bool(told))
        self.label.setToolTip(plain_tip("\n".join(told[:40])))
