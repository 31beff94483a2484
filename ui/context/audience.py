"""The mark on a text that players could read, which one click turns from public to secret and back."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from tracker.commands.secrets import audience_change
from tracker.scene.gm_texts import GmText
from tracker.text.sentences import shortened
from ui.context.session import Session
from ui.widgets import Button, plain_tip

SECRET_ICON = "hidden"
_MAKES_SECRET = "makesSecret"


def _change_in_words(text: GmText) -> str:
    words = shortened(text.text, 40)
    return f"Show “{words}” to the players" if text.secret else f"Keep “{words}” from the players"


def add_audience_choice(menu: QMenu, session: Session, places: Callable[[], list[GmText]]) -> None:
    """`places` is asked again at the click, since a box in the same menu may have reworded the text."""
    if not (shown := places()):
        return

    def change() -> None:
        if still := [each for each in places() if each.secret == shown[0].secret]:
            session.do(audience_change(still, not shown[0].secret))

    choice = menu.addAction(_change_in_words(shown[0]).replace("&", "&&"))
    choice.setProperty(_MAKES_SECRET, not shown[0].secret)
    choice.triggered.connect(change)


def makes_secret(choice: QAction | None) -> bool:
    return choice is not None and bool(choice.property(_MAKES_SECRET))


class AudienceButton(Button):
    """Says "Secret" or "Public". It stands for one text, which may be in several places, and hides without any."""

    def __init__(self, session: Session, places: Callable[[], list[GmText]]) -> None:
        super().__init__("Public", role="quiet", icon="eye")
        self._session, self._places = session, places
        self.setFixedWidth(self.sizeHint().width() + 6)
        # A box that lost the keyboard to it would first save its new words as public.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._change)

    def refresh(self) -> None:
        places = self._places()
        self.setHidden(not places)
        if places:
            secret = [each.secret for each in places]
            self.setText("Secret" if all(secret) else "Mixed" if any(secret) else "Public")
            self.set_icon(SECRET_ICON if any(secret) else "eye")
            self.set_role("normal" if any(secret) else "quiet")
            change = _change_in_words(places[0]._replace(secret=all(secret)))
            self.setToolTip(plain_tip(change))
            self.setAccessibleName(change)

    def _change(self) -> None:
        if places := self._places():
            self._session.do(audience_change(places, not all(each.secret for each in places)))
