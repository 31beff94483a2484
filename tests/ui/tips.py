"""Reading a tooltip as Qt shows it."""

from PySide6.QtGui import Qt, QTextDocumentFragment


def tip_as_shown(tip):
    """Qt guesses whether it is markup. The word joiner is invisible."""
    text = QTextDocumentFragment.fromHtml(tip).toPlainText() if Qt.mightBeRichText(tip) else tip
    return text.replace("\u2060", "")
