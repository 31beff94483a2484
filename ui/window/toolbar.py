"""The strip above the fight: its name and state, and the buttons that are wanted all evening."""

from PySide6.QtWidgets import QWidget

from ui.context.actions import Registry
from ui.context.session import Session
from ui.context.window_context import Desk
from ui.files import Files
from ui.widgets import Button, Label, plain_tip, row


class ActionButton(Button):
    """Stands for an action of the registry, and hides while there is none of that id."""

    def __init__(
        self, actions: Registry, action_id: str, text: str | None = None, role: str = "normal", icon: str | None = None
    ) -> None:
        super().__init__(text or "", role=role, icon=icon)
        self._actions, self._id, self._fixed_text = actions, action_id, text
        self._state: object = ()
        self.setMaximumWidth(270)
        self.clicked.connect(self._trigger)
        actions.changed.connect(self.refresh)

    def _trigger(self) -> None:
        self._actions.trigger(self._id)

    def refresh(self) -> None:
        action = self._actions.get(self._id)
        state = action and (action.label, action.keys, action.enabled(), action.checked and action.checked())
        if state == self._state:
            return
        self._state = state
        self.setVisible(action is not None)
        if action is None:
            return
        if self._fixed_text is None:
            self.setText(action.label)
        self.set_key("" if self._fixed_text == "" else action.key_hint)
        self.setAccessibleName(action.label)
        self.setToolTip(plain_tip(f"{action.label}  {action.key_hint}"))
        self.setCheckable(action.checked is not None)
        self.setChecked(bool(action.checked and action.checked()))
        self.set_reason(None if action.enabled() else action.why_not)


class Toolbar(QWidget):
    def __init__(self, desk: Desk, files: Files, session: Session) -> None:
        super().__init__()
        self._files, self._session = files, session
        self.title, self.state = Label(role="title"), Label(role="muted")
        self.title.setMaximumWidth(330)
        undo = ActionButton(desk.actions, "undo", icon="undo")
        # A fixed width keeps it under the pointer while its name changes from one undo to the next.
        undo.setFixedWidth(270)
        buttons = (
            undo,
            ActionButton(desk.actions, "redo", "", icon="redo"),
            ActionButton(desk.actions, "curtain", "", icon="curtain"),
            ActionButton(desk.actions, "player-screen", "Player screen"),
            ActionButton(desk.actions, "advance", role="primary"),
        )
        self.setLayout(row(4, self.title, 4, self.state, None, *buttons))
        session.changed.connect(self._refresh)
        files.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        rules, encounter = self._session.rules, self._session.fight.encounter
        number = rules.round(encounter.table)
        self.title.setText(encounter.title or self._files.name)
        self.state.setText(
            "  ·  ".join(filter(None, (rules.title, f"Round {number}" if number else "", self._files.status)))
        )
