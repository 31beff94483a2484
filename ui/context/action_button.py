"""A button that stands for a menu action."""

from collections.abc import Callable

from ui.context.actions import ActionRegistry
from ui.widgets import Button, plain_tip


class ActionButton(Button):
    """Stands for an action of the registry, and hides while there is none of that id.

    `held_up` may say why the action would be refused just now. A press still runs it, so that the refusal is shown.
    """

    def __init__(
        self,
        actions: ActionRegistry,
        action_id: str,
        text: str | None = None,
        role: str = "normal",
        icon: str | None = None,
        shows_key: bool = True,
        held_up: Callable[[], str] = str,
    ) -> None:
        super().__init__(text or "", role=role, icon=icon)
        self._actions, self._id, self._fixed_text = actions, action_id, text
        self._shows_key, self._held_up = shows_key, held_up
        self._state: object = ()
        self.setMaximumWidth(270)
        self.clicked.connect(self._trigger)
        self.blocked.connect(self._trigger)
        actions.changed.connect(self.refresh)

    def _trigger(self) -> None:
        self._actions.trigger(self._id)

    def refresh(self) -> None:
        action = self._actions.get(self._id)
        reason = self._held_up() or (action.why_not if action and not action.enabled() else None)
        state = action and (action.label, action.keys, reason, action.checked and action.checked())
        if state == self._state:
            return
        self._state = state
        self.setVisible(action is not None)
        if action is None:
            return
        if self._fixed_text is None:
            self.setText(action.label)
        self.set_key(action.key_hint if self._shows_key else "")
        self.setAccessibleName(action.label)
        self.setToolTip(plain_tip(f"{action.label}  {action.key_hint}"))
        self.setCheckable(action.checked is not None)
        self.setChecked(bool(action.checked and action.checked()))
        self.set_reason(reason)
