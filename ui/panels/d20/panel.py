"""The d20 panel: the initiative totals before the fight, and then the turn."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from tracker.games.d20.called_names import all_called
from tracker.games.d20.order import passed_over
from tracker.games.d20.turns import GiveTurn, Initiative
from tracker.model.fields import Field
from tracker.model.records import Who
from tracker.scene.command import Command
from ui.context.actions import Action
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.forms.field_editors import Editor
from ui.panels.base import Drop, Panel
from ui.panels.d20.attacking import drop_attack
from ui.panels.d20.editors import ActionsEditor
from ui.panels.d20.name_keys import NameKeys
from ui.panels.d20.pages import InitiativePage
from ui.panels.d20.turn_play import TurnPlay
from ui.widgets import column
from ui.widgets.button import is_enter
from ui.widgets.keys import CHORD

_TURN_NOTICE = "d20-turn"


class D20Panel(Panel):
    fills = True
    keys = (
        ("Enter", "Do what is set up, or else go to the next turn"),
        ("N", "Next turn"),
        ("0 to 9, +", "Type a total onto the target: 9, 18 9 slashing, 8d6 fire dex 15, +7 or 5 temp"),
        ("A", "Choose the first action, and then the one after it"),
        ("S", "A spell or another area effect"),
        ("Up, Down", "Move the target through the order"),
        ("Space", "Put the target into the area, or take them out"),
        ("V, D, O", "Advantage, disadvantage, cover"),
        ("K", "Give or end a condition"),
        ("R", "The target reacts, out of turn"),
        ("L", "A legendary action"),
        ("U", "Use Legendary Resistance on the save that has just failed"),
        ("I", "Type initiative totals"),
        ("M", "More: dodge, concentrate, stabilize"),
        ("Esc", "Take back what is typed or chosen"),
    )

    # S for a spell, and then its name without a pause. No word begins like these.
    play_words = (*(f"s{letter}" for letter in "bdfgjrsvxz"), "sth")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._listed_in: object = None
        """The table when the GM asked for the totals during the fight. They stay until the turn changes."""
        self._offered_the_turn = False
        self.initiative, self.play = InitiativePage(session), TurnPlay(session)
        self._names = NameKeys(self.play)
        self.setLayout(column(self.initiative, self.play))
        self.initiative.main.clicked.connect(self._begin)
        self.initiative.totals.finished.connect(self.setFocus)
        self.play.latecomers.clicked.connect(self._list_totals)
        self.play.redrafted.connect(self.proposal_changed)
        session.changed.connect(self._stepped)
        self._stepped()

    def hasHeightForWidth(self) -> bool:
        """Else the pane would give the lists their whole length, and scroll in their place."""
        return False

    def proposal(self) -> Command | None:
        return None if self._shows_totals else self.play.proposal()

    def up_next(self) -> str:
        scene = self.play.scene
        if scene.table.turn is None or self._shows_totals:
            return super().up_next()
        return "\n".join((f"{scene.name(scene.table.turn)}'s turn", *self.play.choice_in_words()))

    def involved(self) -> Sequence[Who]:
        return self.play.involved()

    def before_pick(self) -> Callable[[], None]:
        return self.play.before_pick()

    def is_taking_a_name(self) -> bool:
        typed = self.play.box.text()
        return self._names.begins_a_name(typed) or (typed.isalpha() and bool(all_called(self.play.scene, [typed])))

    def box_for_words(self) -> QLineEdit | None:
        """It reads "crit 14" and "fireball 8d6 dex 15"."""
        return self.play.box if self.session.scene.table.round else None

    def drop_on_opponent(self, dragged: Sequence[Who], targets: Sequence[Who]) -> Drop | None:
        return drop_attack(self.session, dragged, targets)

    def editor(self, field: Field) -> Editor | None:
        return ActionsEditor(self.session, field) if field.name == "actions" else None

    def offered_actions(self) -> list[Action]:
        def title() -> str:
            return "Next turn" if self.session.scene.table.round else "Begin the fight"

        return [
            Action("advance", "Next turn", self._advance, "Fight", ("Ctrl+Return", "Ctrl+Enter"), live_title=title),
            Action("d20-initiative", "Type initiative totals", self._list_totals, "Fight", section=1),
        ]

    def focus_entry(self) -> None:
        if not self._shows_totals:
            self.play.focus_entry()
        elif box := self.initiative.totals.awaited(players_only=True):
            self.initiative.totals.go_to(box)
        else:
            self.setFocus()

    @property
    def _shows_totals(self) -> bool:
        table = self.session.scene.table
        return not table.round or table == self._listed_in

    def _stepped(self) -> None:
        if self._listed_in != self.session.scene.table:
            self._listed_in = None
        # A click beside an open question must leave it the keyboard.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if self.session.fight.pending else Qt.FocusPolicy.StrongFocus)
        self.play.follow_step()
        self._show_page()
        self._offer_the_turn()

    def _offer_the_turn(self) -> None:
        """A corrected initiative does not move the turn by itself, since the GM may be in the middle of it."""
        scene, step = self.play.scene, self.session.fight.history.to_undo
        edited = step is not None and step.before.combatants and scene.table.turn is not None
        before = {each.id: each.sheet.initiative for each in step.before.combatants} if step and edited else {}
        moved = any(who in scene and scene.sheet(who).initiative != total for who, total in before.items())
        if not (moved or self._offered_the_turn) or not (context := self.window().findChild(WindowContext)):
            return
        first = passed_over(scene) if moved else None
        self._offered_the_turn = first is not None
        if first is None or scene.table.turn is None:
            context.notices.clear(_TURN_NOTICE)
            return
        context.session_changed.connect(
            partial(context.notices.clear, _TURN_NOTICE), Qt.ConnectionType.SingleShotConnection
        )
        message = f"It is still {scene.name(scene.table.turn)}'s turn, although {scene.name(first)} now comes first."
        context.notices.post(
            _TURN_NOTICE, "accent", message, [("Give them the turn", partial(self.session.do, GiveTurn(first)))]
        )

    def _show_page(self) -> None:
        shown, hidden = (self.initiative, self.play) if self._shows_totals else (self.play, self.initiative)
        if self._shows_totals:
            self.initiative.refresh()
        if (focus := self.window().focusWidget()) and hidden.isAncestorOf(focus):
            self.setFocus()
        hidden.hide()
        shown.show()

    def _list_totals(self) -> None:
        self._listed_in, totals = self.session.scene.table, self.initiative.totals
        self._show_page()
        self.proposal_changed.emit()
        if box := totals.awaited() or next(iter(totals.boxes), None):
            totals.go_to(box)

    def _leave_totals(self) -> None:
        self._listed_in = None
        self._show_page()
        if not self.session.fight.pending:
            self.focus_entry()
        self.proposal_changed.emit()

    def _begin(self) -> None:
        if not self.initiative.totals.commit_all():
            self.focus_entry()
            return
        self._leave_totals()
        if not self.session.scene.table.round or self.initiative.unrolled():
            self.session.do(Initiative())

    def _advance(self) -> None:
        if not self.session.scene.table.round:
            self._begin()
        elif not self._shows_totals or self.initiative.totals.commit_all():
            self._leave_totals()
            self.play.advance()

    def _type_total(self, text: str) -> None:
        totals, chosen = self.initiative.totals, self.session.selection
        if box := totals.awaited() or (totals.box_of(chosen[0]) if chosen else None):
            totals.go_to(box)
            box.insert(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text, totals, play = event.text().upper(), self._shows_totals, self.play
        keys = {} if totals else play.key_actions()
        keys["I"] = self._list_totals
        if event.modifiers() & CHORD:
            super().keyPressEvent(event)
        elif is_enter(event):
            if not event.isAutoRepeat():
                (self._begin if totals else play.enter)()
        elif event.key() == Qt.Key.Key_Escape:
            (self._leave_totals if totals else play.escape)()
        elif text and text in "0123456789+-":
            (self._type_total if totals else play.start_typing)(text)
        elif event.key() in keys:
            keys[event.key()]()
        elif not totals and (letters := self._names.begun_by(event.text(), text in keys)):
            play.start_typing(letters)
        elif text not in keys:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            keys[text]()
