"""The texts of one combatant's sheet that players could read, such as an order or a Zone, each with its mark."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.scene.gm_texts import GmText, combatant_texts
from tracker.text.sentences import shortened
from ui.context.audience import AudienceButton
from ui.context.session import Session
from ui.widgets import Label, clear_layout, column, row
from ui.widgets.tab_order import tab_in_place

_MOST = 4


class SheetTexts(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._marks: dict[str, AudienceButton] = {}
        self._layout = column(gap=2)
        self.setLayout(self._layout)

    def _places(self, words: str | None = None) -> list[GmText]:
        scene = self._session.scene
        texts = (each for who in self._session.selection for each in combatant_texts(scene.rules, scene[who]))
        return [each for each in texts if each.kind == "sheet" and words in (None, each.text)]

    def _titled(self, words: str) -> str:
        """With the label of the field that holds it, such as "Zone: Yard"."""
        scene = self._session.scene
        sheets = [scene.sheet(who) for who in self._session.selection]
        fields = scene.rules.fields.values()
        labels = (field.label for field in fields for sheet in sheets if getattr(sheet, field.name, None) == words)
        return f"{label}: {shortened(words)}" if (label := next(labels, None)) else f"“{shortened(words)}”"

    def refresh(self) -> None:
        wanted = list(dict.fromkeys(each.text for each in self._places()))[:_MOST]
        if wanted != list(self._marks):
            clear_layout(self._layout)
            self._marks = {words: AudienceButton(self._session, partial(self._places, words)) for words in wanted}
            for words, mark in self._marks.items():
                self._layout.addLayout(row(Label(self._titled(words), "muted"), None, mark))
            tab_in_place(self, list(self._marks.values()))
        self.setVisible(bool(wanted))
        for mark in self._marks.values():
            mark.refresh()
