"""Playing a round: the cursor, the open choice and the forms, and the commands that they lead to."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QSizePolicy, QWidget

from tracker.commands.roster import title_names
from tracker.engine.fight import Fight
from tracker.engine.regained_turns import unplayed_turns
from tracker.games.sporebound.actions import Interact
from tracker.games.sporebound.amending import result_with_card_of
from tracker.games.sporebound.rounds import Deal, EndRound, Reveal, SetCard, TakeCard
from tracker.games.sporebound.state import Sheet, SporeScene, current_step, zones
from tracker.model.cards import Card
from tracker.model.records import Who
from tracker.model.reuse import Kept
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import listing
from ui.context.session import Session
from ui.forms.command_form import CommandForm
from ui.forms.way_back import offer_the_way_back
from ui.panels.base import Panel
from ui.panels.chips import add_choice, menu_under
from ui.panels.sporebound import prompts
from ui.panels.sporebound.board import RoundBoard
from ui.panels.sporebound.choice import Next, OpenInteract, Option, Prompt, Ready
from ui.panels.sporebound.controls import Buttons, Hand
from ui.panels.sporebound.cursor import Cursor
from ui.panels.sporebound.forms import ArbitrationForm, BoardForm, InteractForm
from ui.panels.sporebound.pages import RARE_VERBS, Pages, plain_form
from ui.panels.sporebound.suit_typing import SuitTyping
from ui.panels.sporebound.turn import PromptCard
from ui.panels.sporebound.zones import ZoneStrip
from ui.widgets import column, scrolled


class RoundPlay(Panel):
    moved = Signal()
    """The cursor, the open choice or the fight has changed."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.turn = Cursor(session.scene)
        self.prompt: Prompt | None = None
        self.suits = SuitTyping(session)
        self.prompted: tuple[str, Sheet | None] = ("", None)
        """The key that opened the prompt, and the sheet that it was made for."""
        self._clicked: Who | None = None
        """Whose row was clicked since the last step, without moving the cursor."""
        self._regained: Who | None = None
        """On whom the GM has put the cursor, if their turn has come back."""
        self._declared: Fight | None = None
        """The fight while an interaction waits for its helpers."""
        self._turn_scene = Kept[SporeScene | None]()
        self.zones = ZoneStrip(session)
        self.board = RoundBoard(session)
        self.scroll_area = scrolled(self.board)
        self.scroll_area.setMinimumHeight(60)
        self.scroll_area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.scroll_area.installEventFilter(self)
        self.heading = PromptCard(session)
        self.hand = Hand("Cards to choose from")
        self.buttons = Buttons()
        main = QWidget()
        layout = column(self.zones, self.scroll_area, self.heading, self.hand, self.buttons, gap=4)
        layout.setStretchFactor(self.scroll_area, 1)
        main.setLayout(layout)
        self.pages = Pages(main)
        self.setLayout(column(self.pages))
        self.pages.changed.connect(self.proposal_changed)
        self.pages.closing.connect(self._take_keyboard)
        self.zones.new_zone.connect(partial(self.open_plain, "New Zone"))
        self.board.clicked.connect(self._tile_clicked)
        self.board.menu_wanted.connect(self._open_menu)
        self.hand.picked.connect(self.card_picked)
        self.buttons.picked.connect(self._option_picked)
        session.changed.connect(self.follow_step)
        session.picked.connect(self._rows_picked)
        session.turn_wanted.connect(self.take_up_turn)

    @property
    def scene(self) -> SporeScene:
        return self.session.scene

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.board.fit_into(self.scroll_area.height())
        return False

    def follow_step(self) -> None:
        if not self.session.by_phone:
            self._clicked = None
        self.turn.follow(self.scene, self.session.on_phones, self.session.by_phone)
        self.board.refresh()
        if self._regained is not None and self._regained not in self.board.regained:
            # Its sheet may be as it was, so nothing else would say that the turn is over.
            self._regained = self.prompt = None
            self.turn.move_on()
        self.zones.refresh()
        self.pages.close_if_outdated()
        if self.prompt:
            names = [each.value for each in self.prompt.options] + self.prompt.chosen if self.prompt.takes_names else []
            names += filter(None, [self.prompt.about])
            if self.prompted[1] != self.sheet or not all(who in self.scene for who in names):
                self.prompt = None
        self._reopen_if_taken_back()
        self.moved.emit()

    def _reopen_if_taken_back(self) -> None:
        """An interaction that is taken back at the helpers' question returns to its form, to be mended."""
        asked, fight = self._declared, self.session.fight
        self._declared = fight if fight.pending and isinstance(fight.pending.command, Interact) else None
        if not (asked and asked.pending) or fight.pending or fight.history.to_undo is not asked.history.to_undo:
            return
        command = asked.pending.command
        if isinstance(command, Interact) and command.who == self.turn.who and not self.session.by_phone:
            self._open_interact(command.who, command.test).fill_in(command)

    def _open_interact(self, who: Who, test: bool, text: str = "") -> InteractForm:
        self._open(f"{self.scene.name(who)} interacts", form := InteractForm(self.session, who, test, text))
        return form

    @property
    def sheet(self) -> Sheet | None:
        return None if self.turn.who is None else self.scene.sheet(self.turn.who)

    @property
    def at_a_latecomer(self) -> bool:
        sheet = self.sheet
        return self.scene.table.revealed and sheet is not None and (sheet.turn, sheet.status) == ("none", "up")

    @property
    def turn_scene(self) -> SporeScene:
        """The present, unless the cursor is on someone whose turn has come back: then as things stood in that turn."""
        fight, who = self.session.fight, self.turn.who
        if who is None or self.scene.sheet(who).turn != "taken" or who not in unplayed_turns(fight):
            return self.scene
        from tracker.engine.inserting import scene_at_the_turn_of

        return self._turn_scene.of((fight, who), partial(scene_at_the_turn_of, fight, who)) or self.scene

    @property
    def targets(self) -> tuple[Who, ...]:
        return tuple(self.prompt.chosen) if self.prompt and self.prompt.takes_names else ()

    # Doing

    def do(self, command: Command, answers: dict[str, Any] | None = None) -> bool:
        self.setFocus()
        return self.session.do(command, answers)

    def advance(self) -> None:
        (self.pages.form or self).setFocus()
        self.suits.forget()
        if self.scene.table.revealed:
            owed = listing(map(self.scene.name, self.board.regained))
            self.session.do_in_doubt(EndRound(), owed and f"{owed} had a turn back, which now counts as a Pass.")
            return
        self._reveal()

    def _reveal(self) -> None:
        scene, session = self.scene, self.session
        unset = [
            each for each in scene if (each.sheet.turn, each.sheet.status) == ("none", "up") and each.sheet.left != ()
        ]
        choosing = [each.name for each in unset if scene.team_of(each.id).players]
        if not any(each.sheet.turn == "set" for each in scene):
            session.do_in_doubt(Reveal(), "Nobody had set a card, so every hand is empty.")
        elif choosing and session.is_watched() and not session.fight.pending:
            # Undo would not make them forget the cards.
            message = f"No card is set for {listing(choosing, most=3)} yet, and players would see all the others."
            session.show_refusal(Forbidden(message), Reveal())
        else:
            names = listing((each.name for each in unset), most=3)
            session.do_in_doubt(Reveal(), names and f"{names} had set no card, which counts as an empty hand.")

    def deal_team(self) -> None:
        assert self.turn.who is not None
        team = self.scene[self.turn.who].team
        members = tuple(each.id for each in self.scene if each.team == team)
        self.do(Deal(tuple(who for who in members if who in self.turn.awaited) or members))

    def take_back(self) -> None:
        """The card under the cursor, or else the one before it."""
        order = list(self.board.tiles)
        upto = order[: order.index(self.turn.who) + 1] if self.turn.who in order else order
        if last := [who for who in upto if self.scene.sheet(who).turn == "set"][-1:]:
            self.do(TakeCard(tuple(last)))

    def begin(self, key: str, start: Callable[[SporeScene, Who], Next]) -> None:
        if self.session.fight.pending:
            self.advance()  # It is refused, in the words of the open question.
        elif self.turn.who is not None:
            self.go(start(self.scene if key == "C" else self.turn_scene, self.turn.who), key)

    def correct(self) -> None:
        if self.session.selection == (self._clicked,) and self._clicked in self.board.tiles:
            self.point_at(self.session.selection[0])
        fight, who = self.session.fight, self.turn.who
        # A helper's card is played too, although their turn is yet to come.
        acted = self.sheet and (self.sheet.turn == "taken" or self.sheet.card is None) and not fight.pending
        if who is not None and acted and (step := result_with_card_of(self.scene, fight.history, who)):
            # Correcting the card alone would leave the harm that it did.
            self.back()
            self.session.amend_step_wanted.emit(step, who)
        else:
            self.begin("C", prompts.correct)

    def end_correction(self) -> None:
        self.suits.forget()
        self.moved.emit()

    def go(self, step: Next, key: str = "") -> None:
        self.setFocus()
        self.suits.forget()
        if isinstance(step, Refusal):
            self.session.refused.emit(step, None)
        elif isinstance(step, Ready):
            if self.do(step.command, step.answers):
                self.back()
        elif isinstance(step, OpenInteract):
            assert self.turn.who is not None
            self._open_interact(self.turn.who, step.test, step.text)
        else:
            if step.takes_names:
                listed = {self.turn.who, *(each.value for each in step.options)}
                step.unlisted = [Option(each.name, each.id) for each in self.scene if each.id not in listed]
                step.aliases = [Option(each.alias, each.id) for each in self.scene if each.alias]
            self.prompt, self.prompted = step, (key, self.sheet)
            self.moved.emit()

    def _choose(self, values: Sequence[Any]) -> None:
        assert self.prompt
        if self.prompt.kind == "names":
            # With Ctrl, the suggested target stays.
            self.prompt.touched |= bool(QApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier)
            self.prompt.toggle(values)
            self.moved.emit()
        else:
            if self.prompt.kind == "name":
                # If it is refused, the mark must be on the one whom Overrule would hit.
                self.prompt.chosen = list(values)
                self.moved.emit()
            self.go(self.prompt.then(values), self.prompted[0])

    def confirm(self) -> None:
        if self.prompt and self.prompt.chosen:
            self.go(self.prompt.then(self.prompt.chosen), self.prompted[0])

    def back(self) -> None:
        if self.prompt is None and self.turn.who not in self.turn.awaited:
            self.turn.move_on()
        elif self.prompt is None:
            return
        self.prompt = None
        self.moved.emit()

    def _option_picked(self, value: Any) -> None:
        if self.prompt:
            self._choose([value])
        else:
            value()

    def card_picked(self, card: Card | None) -> None:
        who = self.turn.who
        if self.prompt:
            self._choose([card])
        elif who is not None and self.do(SetCard(who, card)) and self.turn.who == who:
            self.back()

    def point_at(self, who: Who) -> None:
        self.turn.who, self.prompt, self._clicked = who, None, None
        self._regained = who if who in self.board.regained else None
        self.suits.forget()
        self.moved.emit()

    def take_up_turn(self, who: Who) -> None:
        self.pages.close_form()
        self.setFocus()
        self.point_at(who)

    def _tile_clicked(self, who: Who) -> None:
        if (pending := self.session.fight.pending) and who in pending.question.candidates:
            self.session.picked.emit((who,))
            return
        self.setFocus()
        if self.prompt and self.prompt.takes_names:
            self._choose([who])
        elif not self.scene.table.arbitration:
            self.point_at(who)

    def _rows_picked(self, ids: Sequence[Who]) -> None:
        if self.pages.form or not ids:
            return
        if self.prompt and self.prompt.takes_names:
            if len(ids) == 1 or self.prompt.kind == "names":
                self._choose(ids)
        elif not self.scene.table.arbitration:
            # After the reveal a click is mostly for the sheet, and must not take the cursor off the current step.
            open_to = current_step(self.scene)[1] if self.scene.table.revealed else self.board.tiles
            if found := [who for who in ids if who in open_to]:
                self.point_at(found[0])
            else:
                self._clicked = ids[0]

    # Forms

    def _subjects(self) -> tuple[Who, ...]:
        return self.session.selection or (() if self.turn.who is None else (self.turn.who,))

    def place(self) -> None:
        if zones(self.scene) and (ids := self._subjects()):
            self.go(prompts.place(self.scene, ids, title_names(self.scene, ids)))
        else:
            self.open_plain("New Zone")

    def more(self) -> None:
        menu_under(self.heading, self._fill_more)

    def _open_menu(self, who: Who, point: QPoint) -> None:
        self.setFocus()
        self.session.select([who])
        if not self.scene.table.arbitration:
            self.point_at(who)
        menu_under(self.heading, self._fill_more).popup(point)

    def _fill_more(self, menu: QMenu) -> None:
        if self.scene.table.revealed and self.turn.who is not None:
            add_choice(menu, "Correct the card…\tC", self.correct)
        add_choice(menu, "Put in a Zone…\tZ", self.place)
        for title in RARE_VERBS:
            add_choice(menu, f"{title}…", partial(self.open_plain, title))

    def open_plain(self, title: str, _checked: bool = False) -> CommandForm:
        self._open(title, form := plain_form(self.session, RARE_VERBS[title], self._subjects()))
        return form

    def arbitrate(self) -> None:
        self._open("Arbitration", ArbitrationForm(self.session))

    def _open(self, title: str, form: BoardForm | CommandForm) -> None:
        if isinstance(self.pages.form, CommandForm):
            offer_the_way_back(self.pages.form, partial(self.open_plain, self.pages.title))
        self.prompt = None
        self.moved.emit()
        self.pages.open_form(title, form)

    def _take_keyboard(self) -> None:
        if not self.session.fight.pending:
            self.setFocus()
