"""The panel of a rule set that has none of its own: a plain form for each of its verbs."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.forms.command_form import CommandForm
from ui.panels.base import Panel
from ui.widgets import Button, FlowLayout, column


class PlainPanel(Panel):
    keys = (("Enter", "Run the form"),)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.forms = {command.verb: CommandForm(session, command) for command in session.rules.commands}
        self.tabs = {verb: Button(form.button.text(), checkable=True) for verb, form in self.forms.items()}
        flow = FlowLayout()
        for verb, tab in self.tabs.items():
            tab.clicked.connect(partial(self.choose, verb))
            flow.addWidget(tab)
        self.setLayout(column(flow, *self.forms.values(), gap=12))
        self.form: CommandForm | None = None
        self._picks = 0
        session.picked.connect(self._pick)
        for verb in list(self.forms)[:1]:
            self.choose(verb)

    def choose(self, verb: str, _checked: bool = False) -> None:
        self.form, self._picks = self.forms[verb], 0
        for each, form in self.forms.items():
            form.setVisible(each == verb)
            self.tabs[each].setChecked(each == verb)

    def before_pick(self) -> Callable[[], None]:
        form, picks = self.form, self._picks
        names = {}
        for name, editor in form.editors.items() if form else ():
            if editor.field.kind == "who":
                with suppress(Refusal):
                    names[name] = (() if editor.field.many else None) if editor.is_blank() else editor.value()

        def put_back() -> None:
            self._picks = picks
            if form:
                form.fill(names)

        return put_back

    def _pick(self, ids: tuple[Who, ...]) -> None:
        """Clicks in the roster fill the form's names in turn."""
        fields = [editor.field for editor in self.form.editors.values()] if self.form else []
        if self.form and (names := [field for field in fields if field.kind == "who" and field.required]):
            field = names[self._picks % len(names)]
            self.form.fill({field.name: ids if field.many else ids[0]})
            self._picks += 1

    def focus_entry(self) -> None:
        (self.form or self).setFocus()
