"""What the end of the round is about to do."""

from PySide6.QtWidgets import QWidget

from tracker.games.qags.rounds import RoundEndHarm, tolls
from tracker.games.qags.state import QagsScene
from tracker.text.sentences import listing
from ui.context.actions import key_hint
from ui.widgets import ChipWidget, Label, plain_tip, row

_MOST = 8


def _fate(scene: QagsScene, toll: RoundEndHarm) -> tuple[str, str]:
    """A verb, and the rest of the sentence."""
    hp = scene.sheet(toll.who).hp
    amount = str(toll.most) if toll.least == toll.most else f"{toll.least} to {toll.most}"
    remarks = [cause[:20] for cause in toll.causes if toll.causes != ("on fire",)]
    if toll.most >= hp:
        remarks.append("maybe " * (toll.least < max(hp, 1)) + ("to 0 HP" if hp else "facing death"))
    rest = amount + (f" ({', '.join(remarks)})" if remarks else "")
    return ("burn", f"for {rest}") if {"on fire", "in a fire"} & set(toll.causes) else ("suffer", rest)


def _clauses(scene: QagsScene) -> list[str]:
    """One clause for all who share a fate."""
    fates: dict[tuple[str, str], list[str]] = {}
    for toll in tolls(scene):
        fates.setdefault(_fate(scene, toll), []).append(scene.name(toll.who)[:30])
    return [f"{listing(names)} {verb}{'s' * (len(names) == 1)} {rest}" for (verb, rest), names in fates.items()]


class TollLine(QWidget):
    """Always visible, so that the GM does not forget who is on fire."""

    def __init__(self) -> None:
        super().__init__()
        self._scene: QagsScene | None = None
        self.chip, self.label = ChipWidget("fire", "", "fire"), Label(role="muted", wrap=True)
        layout = row(self.chip, self.label, gap=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setAccessibleName("At the end of the round")

    def show_tolls(self, scene: QagsScene, fought_out: bool) -> None:
        if scene is self._scene:
            return
        self._scene = scene
        told = _clauses(scene)
        acted = [each.sheet.acted for each in scene if each.sheet.status == "up"]
        done = fought_out and bool(acted) and all(acted)
        start = f"All have acted. {key_hint('Ctrl+Return')} ends the round" if done else "At the end of the round"
        shown = told if len(told) <= _MOST else [*told[:_MOST], "and more"]
        self.label.setText(f"{start}: {'; '.join(shown) or 'nobody burns'}.")
        self.label.set_tone("fire" if told else "muted")
        self.chip.setVisible(bool(told))
        self.setToolTip(plain_tip("\n".join(told[:40])))
