"""The strip above the fight: its name and state, and the buttons that are wanted all evening."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.campaign import is_party_file
from ui.context.action_button import ActionButton
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.files.current_file import Files
from ui.widgets import Label, row


class Toolbar(QWidget):
    def __init__(self, context: WindowContext, files: Files, session: Session) -> None:
        super().__init__()
        self._files, self._session = files, session
        self.title, self.state = Label(role="title"), Label(role="muted")
        self.title.setMaximumWidth(330)
        # A long title gives way, so that "Not saved" is never cut off.
        self.state.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Preferred)
        undo = ActionButton(context.actions, "undo", icon="undo")
        # A fixed width keeps it under the pointer while its name changes from one undo to the next.
        undo.setFixedSize(250, undo.sizeHint().height())
        redo = ActionButton(context.actions, "redo", "Redo", shows_key=False)
        undo.repeats = redo.repeats = True
        campaign = ActionButton(context.actions, "campaign-page", "Campaign")
        campaign.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._advance = QWidget()
        self._advance_button = ActionButton(context.actions, "advance", role="primary", held_up=session.open_question)
        self._advance.setLayout(row(self._advance_button))
        self._room = QWidget()
        self._room.setLayout(row(self._advance))
        buttons = (
            undo,
            redo,
            ActionButton(context.actions, "curtain", "Curtain"),
            ActionButton(context.actions, "player-screen", "Player screen"),
            self._room,
        )
        self.setLayout(row(campaign, 4, self.title, 4, self.state, None, *buttons))
        session.changed.connect(self._refresh)
        files.changed.connect(self._refresh)
        context.actions.changed.connect(self._keep_room)
        self._refresh()

    def _keep_room(self) -> None:
        """In a fight that is opened as finished, Undo would otherwise lie where Curtain is in a running one."""
        if self._advance.isHidden() and not (self._room.minimumWidth() or self._advance_button.isHidden()):
            self._room.setMinimumWidth(self._advance_button.sizeHint().width())

    def _refresh(self) -> None:
        rules, encounter = self._session.rules, self._session.fight.encounter
        fighting = not (encounter.ending or (self._files.path and is_party_file(self._files.path)))
        if not fighting and self._advance.isVisible():
            # Its room is kept, so that Undo stays under the pointer.
            self._room.setMinimumWidth(self._room.width())
        self._advance.setVisible(fighting)
        number = rules.round(encounter.table)
        stage = f"Round {number}" if number and fighting else "Finished" if encounter.ending else ""
        self.title.setText(encounter.title or self._files.name)
        self.state.setText(
            "  ·  ".join(
                filter(None, ("Secret title" * encounter.secret_title, rules.title, stage, self._files.status))
            )
        )
