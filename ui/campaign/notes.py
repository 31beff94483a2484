"""The GM's notes on a campaign's page: a box for tonight, and one for each earlier evening."""

from datetime import date

from PySide6.QtCore import QSizeF, Qt, QTimer
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QTextEdit, QWidget

from tracker.campaign.folder import Campaign
from tracker.campaign.record import CampaignRecord, evening_day
from tracker.text.refusal import Refusal
from ui.widgets import ErrorLabel, Label, Surface, column, scrolled

_SAVE_MS = 700


class EveningBox(QTextEdit):
    """It grows with its text, and saves a moment after the typing stops."""

    def __init__(self, campaign: Campaign, day: date, least: int) -> None:
        super().__init__()
        self._campaign, self._day, self._least = campaign, day, least
        self._saved = ""
        self.error = ErrorLabel()
        self.error.hide()
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_MS)
        self._timer.timeout.connect(self.save)
        self.textChanged.connect(self._timer.start)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.setFixedHeight(least)

    def _fit(self, size: QSizeF) -> None:
        self.setFixedHeight(max(self._least, round(size.height()) + 16))

    def show_notes(self, notes: str) -> None:
        """What is half typed stays."""
        if notes != self._saved and self.toPlainText() == self._saved:
            self._saved = notes
            self.setPlainText(notes)

    def save(self) -> bool:
        text = self.toPlainText()
        try:
            if text != self._saved:
                self._campaign.change(lambda record: record.with_notes(self._day, text))
        except Refusal as refusal:
            self.error.setText(f"Not saved. {refusal.message}")
            self.error.show()
            return False
        self._saved = text
        self.error.hide()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.save()


class Notes(Surface):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign, self._today = campaign, evening_day()
        self.boxes: dict[date, EveningBox] = {}
        self._list = column(gap=12)
        body = QWidget()
        body.setLayout(column(self._list, None))
        self.setLayout(column(Label("Your notes", "caption"), scrolled(body), margin=14, gap=10))

    def refresh(self, record: CampaignRecord) -> None:
        notes = {each.day: each.notes for each in record.evenings}
        for place, day in enumerate(sorted({self._today, *notes, *self.boxes}, reverse=True)):
            if day not in self.boxes:
                tonight = day == self._today
                box = self.boxes[day] = EveningBox(self._campaign, day, 150 if tonight else 40)
                box.setPlaceholderText("Only you see these." * tonight)
                heading = f"{'Tonight, ' * tonight}{day.day} {day:%B %Y}"
                box.setAccessibleName(f"Notes of {heading}")
                self._list.insertLayout(place, column(Label(heading, "strong"), box, box.error, gap=4))
            self.boxes[day].show_notes(notes.get(day, ""))

    def unsaved(self) -> list[str]:
        """Save them all, and return the texts that could not be."""
        return [box.toPlainText() for box in self.boxes.values() if not box.save()]
