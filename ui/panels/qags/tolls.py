"""What the end of the round is about to do."""

from PySide6.QtWidgets import QWidget

from tracker.rules.qags.rounds import Toll, tolls
from tracker.rules.qags.state import QagsScene
from tracker.wording import listing
from ui.kit import Chip, Label, plain_tip, row

_MOST = 13


def _told(scene: QagsScene, toll: Toll) -> str:
    name, hp = scene.name(toll.who), scene.sheet(toll.who).hp
    amount = str(toll.most) if toll.least == toll.most else f"{toll.least} to {toll.most}"
    remarks = [cause for cause in toll.causes if toll.causes != ("on fire",)]
    remarks += ["drops"] if toll.least >= max(hp, 1) else ["may drop"] if toll.most >= hp else []
    verb = "burns for" if any(cause in ("on fire", "in a fire") for cause in toll.causes) else "suffers"
    return f"{name[:30]} {verb} {amount}" + (f" ({', '.join(remarks)})" if remarks else "")


class TollLine(QWidget):
    """Always there, so that nobody's burning is forgotten."""

    def __init__(self) -> None:
        super().__init__()
        self._scene: QagsScene | None = None
        self.chip, self.label = Chip("fire", "", "fire"), Label(role="muted", wrap=True)
        layout = row(self.chip, self.label, gap=6)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setAccessibleName("At the end of the round")

    def show_tolls(self, scene: QagsScene, fought_out: bool) -> None:
        if scene is self._scene:
            return
        self._scene = scene
        told = [_told(scene, toll) for toll in tolls(scene)]
        done = fought_out and any(each.sheet.acted for each in scene)
        start = "No pair is left. Ctrl+Enter ends the round" if done else "At the end of the round"
        self.label.setText(f"{start}: {listing(told, most=_MOST)}." if told else f"{start}: nobody burns.")
        self.label.set_tone("fire" if told else "muted")
        self.chip.setVisible(bool(told))
        self.setToolTip(plain_tip("\n".join(told[:40])))
