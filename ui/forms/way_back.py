"""A form whose place another takes can be had back, with what was typed in it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from tracker.text.sentences import quoted, shortened
from ui.context.window_context import WindowContext
from ui.forms.command_form import CommandForm, FormDraft


def offer_the_way_back(form: CommandForm, reopen: Callable[[], CommandForm]) -> None:
    """Call it while `form` is still in the window. `reopen` shows a new form of its kind."""
    context = form.window().findChild(WindowContext)
    if context is None or not form.is_typed_in():
        return
    draft, notice = form.draft(), f"replaced-form-{form.verb}"
    names = f" for {shortened(typed, 40)}" if (typed := draft.typed.get("who")) else ""
    message = f"The form {quoted(form.button.text())}{names} was not carried out."
    context.notices.post(notice, "warn", message, [("Back to it", partial(_go_back, context, notice, reopen, draft))])
    context.session_changed.connect(partial(context.notices.clear, notice), Qt.ConnectionType.SingleShotConnection)


def _go_back(context: WindowContext, notice: str, reopen: Callable[[], CommandForm], draft: FormDraft) -> None:
    context.notices.clear(notice)
    form = reopen()
    form.restore(draft)
    form.setFocus()
