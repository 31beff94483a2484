"""Playing a turn: what the clicks and keys on its page set up, and sending it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tracker.commands.fleeing import meant_as_targets
from tracker.commands.history import Amend
from tracker.games.d20.called_target import named_for_an_area, named_target
from tracker.games.d20.order import without_a_total
from tracker.games.d20.prompts import legends_waiting
from tracker.games.d20.state import D20Scene
from tracker.games.d20.turns import Next
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from ui.context.session import Session
from ui.panels.chips import add_choice, menu_under
from ui.panels.d20.draft import SPELL, Draft, Move, Occasion, moves_of
from ui.panels.d20.hints import afterthought, chances_to_hit, doubt, names
from ui.panels.d20.menus import fill_for_one
from ui.panels.d20.order_list import ADDING
from ui.panels.d20.pages import TurnPage


class TurnPlay(TurnPage):
    redrafted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.draft = Draft()
        self._turn: tuple[int, Who | None] | None = None
        self._offered: set[Who] = set()
        """Who has been offered a legendary action at the end of this turn."""
        self._asked_for_totals: set[Who] = set()
        self._sent: tuple[Step | None, str, str] | None = None
        """The last step before the draft was sent, the title that its own step will have, and what was typed."""
        self._picking_condition = False
        self._command: Command | None = None
        self.main.clicked.connect(self.enter)
        self.main.blocked.connect(self.enter)
        self.box.textChanged.connect(self._show)
        self.condition.clicked.connect(self._toggle_conditions)
        self.conditions.done.connect(self._toggle_conditions)
        self.react.clicked.connect(self._react)
        self.more.clicked.connect(self._open_more)
        self.afterthought.clicked.connect(self._use_afterthought)
        self.order.picked.connect(self._click)
        self.order.hovered_changed.connect(self._hovered)
        self.order.menu_wanted.connect(self._open_menu)
        self.block.chosen.connect(self._choose)
        self.block.option_pressed.connect(self._toggle)
        session.selection_changed.connect(self._selected)
        session.picked.connect(self._pick)

    @property
    def scene(self) -> D20Scene:
        return self.session.scene

    def proposal(self) -> Command | None:
        """While an attack waits for its target, it is the attack on whoever is under the pointer."""
        hovered, draft = self.order.hovered, self.draft
        if draft.move and not draft.is_area and hovered in self.scene and hovered != draft.actor(self.scene):
            with suppress(Refusal):
                return draft.command(self.scene, *self._aimed((hovered,) if hovered else ()))
        return self._command

    def involved(self) -> Sequence[Who]:
        actor = self.draft.actor(self.session.so_far)
        return (*(() if actor is None else (actor,)), *(self._targets() if self.draft.move else ()))

    def choice_in_words(self) -> list[str]:
        """For a screen reader: what is chosen so far, and what Enter would do with it."""
        targets = self._targets()
        if self.draft == Draft() and not (targets or self._picking_condition):
            return []
        aimed = [f"Target: {names(self.scene, targets)}"] if targets else []
        if self.draft.is_area and self.session.selection:
            aimed.append(f"Space is for {names(self.scene, self.session.selection)}")
        # What is half typed is no mistake yet.
        hinted = self._command is not None if self.box.text() else self.draft != Draft() or not aimed
        return aimed + (self.hint.words.splitlines() if hinted else [])

    def before_pick(self) -> Callable[[], None]:
        draft, text = self.draft, self.box.text()

        def put_back() -> None:
            self.box.setText(text)
            self._set(draft)

        return put_back

    def focus_entry(self) -> None:
        self._focus(self.conditions if self._picking_condition else self.box if self.box.text() else self)

    def _focus(self, widget: QWidget) -> None:
        """An open question keeps the keyboard."""
        if not self.session.fight.pending:
            widget.setFocus()

    # Showing

    def _aimed(self, chosen: tuple[Who, ...]) -> tuple[tuple[Who, ...], str]:
        """A typed name comes before those `chosen`. With the rest of the text. Raises `Refusal`."""
        if self.draft.is_area:
            return named_for_an_area(self.scene, self.box.text(), chosen)
        return named_target(self.scene, self.box.text(), chosen, self.draft.actor(self.scene))

    def _targets(self) -> tuple[Who, ...]:
        with suppress(Refusal):
            return self._aimed(self._clicked())[0]
        return ()

    def _clicked(self) -> tuple[Who, ...]:
        draft, chosen = self.draft, self.session.selection
        if draft.is_area:
            return draft.caught
        if draft.move and draft.move.kind != "heal" and chosen == (draft.actor(self.scene),):
            return ()
        if draft.occasion == "reaction" and not draft.move and chosen == (draft.actor(self.scene),):
            # They are selected to say who reacts. An attack of opportunity is on whoever moves.
            return tuple(filter(None, [self.scene.table.turn]))
        return meant_as_targets(self.scene, chosen) or chosen * (not draft.move)

    def follow_step(self) -> None:
        """The draft lasts until it is played, the turn ends, or whoever it is for leaves."""
        scene, draft, step = self.scene, self.draft, self.session.fight.history.to_undo
        turn, actor = (scene.table.round, scene.table.turn), draft.actor(scene)
        sent = self._sent
        played = sent and step and step is not sent[0] and sent[1] in step.title
        if played or turn != self._turn or actor is None or actor not in scene:
            self.draft, self._sent = Draft(), None
        else:
            move = draft.move if draft.move in moves_of(scene, actor, draft.occasion) else None
            self.draft = replace(draft, move=move, caught=tuple(who for who in draft.caught if who in scene))
        if turn != self._turn:
            before, self._turn, self._offered = self._turn, turn, set()
            # Whoever was last set up is no target, and the damage that someone calls out is not for their own side.
            if before and (not before[0] or self._aims_at_the_actor_s_side()):
                self.session.select(())
        self.show_order()
        if sent and played and self.box.text() == sent[2]:
            self.box.clear()
        self._show()

    def _aims_at_the_actor_s_side(self) -> bool:
        scene, actor, chosen = self.scene, self.scene.table.turn, self.session.selection
        team = scene[actor].team if actor is not None else None
        return chosen == (actor,) or (team is not None and all(scene[who].team == team for who in chosen))

    def _set(self, draft: Draft) -> None:
        self.draft = draft
        self._show()

    def _show(self) -> None:
        self._command = refusal = None
        if self.scene.table.round:
            draft, targets, text = self.draft, tuple[Who, ...](), self.box.text()
            try:
                targets, text = self._aimed(self._clicked())
                self._command = draft.command(self.scene, targets, text)
            except Refusal as unusable:
                refusal = unusable
            self.show_draft(draft, targets, draft.options(self._command), self._picking_condition)
            self.show_outcome(draft, targets, text.strip(), self._command, refusal)
            self.order.show_aim(targets, chances_to_hit(self.scene, draft), self.session.selection * draft.is_area)
        self.redrafted.emit()

    def _hovered(self) -> None:
        if self.draft.move:
            self.redrafted.emit()

    # Choosing

    def _choose(self, move: Move | None, at_once: bool = True) -> None:
        """`at_once` uses an action that needs no target. The key that steps through the actions does not."""
        move = None if move == self.draft.move and at_once and move and move.needs_target else move
        several = self.session.selection if len(self.session.selection) > 1 else ()
        caught = self.draft.caught or tuple(who for who in several if not self.scene.sheet(who).is_out)
        self._picking_condition = False
        self._set(replace(self.draft, move=move, caught=caught if move and move.kind == "area" else ()))
        self._focus(self.box if move == SPELL else self)
        if move and not move.needs_target and at_once:
            self.enter()
        elif move in self.block.moves and move and not at_once:
            self.block.bring_into_sight(move)

    def _toggle(self, option: str) -> None:
        self._set(self.draft.toggled(option))

    def _click(self, who: Who, adding: bool) -> None:
        chosen = self.session.selection
        if adding and not self.draft.is_area:
            self.session.select([each for each in self.scene.ids() if (each in chosen) != (each == who)])
        else:
            if not self.draft.is_area:
                self.session.select([who])
            self._pick((who,))
        self.focus_entry()

    def _selected(self) -> None:
        if self.draft.is_area and QApplication.keyboardModifiers() & ADDING:
            self._catch(meant_as_targets(self.scene, self.session.selection), True)
        self._show()

    def _catch(self, ids: Sequence[Who], caught: bool) -> None:
        now = {*self.draft.caught, *ids} if caught else set(self.draft.caught) - set(ids)
        living = (each.id for each in self.scene if each.id in now and each.sheet.status != "dead")
        self._set(replace(self.draft, caught=tuple(living)))

    def _pick(self, ids: tuple[Who, ...]) -> None:
        draft = self.draft
        if self.isHidden() or self._picking_condition or not draft.move:
            return
        if draft.is_area:
            meant = meant_as_targets(self.scene, ids)
            adding = any(who not in draft.caught for who in meant)
            self._catch(meant if adding else ids, adding)
        elif len(ids) == 1 and (draft.move.kind == "heal" or ids[0] != draft.actor(self.scene)):
            self._send(ids)

    def _step_target(self, step: int) -> None:
        if self._picking_condition and self.conditions.step(step):
            return
        order, chosen = [turn.who for turn in self.order.turns], self.session.selection
        start = next((who for who in (*chosen, self.draft.actor(self.scene)) if who in order), None)
        if start is not None:
            ahead = [order[(order.index(start) + step * count) % len(order)] for count in range(1, len(order) + 1)]
            self.session.select([who := self._first_foe(ahead, start) or ahead[0]])
            self.order.bring_into_sight(who)
            if self.draft.is_area:
                # The box would take the Space that puts them into the area.
                self._focus(self)

    def _first_foe(self, ids: Sequence[Who], start: Who) -> Who | None:
        """From an attacker, the arrows lead to a foe first. From there they pass nobody over."""
        scene, move = self.scene, self.draft.move
        if not (move and move.kind in ("attack", "multiattack") and start == self.draft.actor(scene)):
            return None
        foes = (who for who in ids if scene[who].team != scene[start].team and scene.sheet(who).fights)
        return min(foes, key=lambda who: scene[who].hidden, default=None)

    def _act_out_of_turn(self, occasion: Occasion, who: Who) -> None:
        self._picking_condition = False
        self._offered.update([who] if occasion == "legendary" else [])
        self._set(Draft(occasion, who))
        self._focus(self)

    def _react(self) -> None:
        chosen = self.session.selection
        if self.draft.out_of_turn is not None:
            self._set(Draft())
        elif len(chosen) == 1:
            self._act_out_of_turn("reaction", chosen[0])
        else:
            self._refuse("Click whoever reacts, and then Reaction.")

    def _legendary(self) -> None:
        waiting, now = legends_waiting(self.scene), self.draft.out_of_turn
        if waiting:
            place = waiting.index(now) + 1 if now in waiting else 0
            self._act_out_of_turn("legendary", waiting[place % len(waiting)])
        else:
            self._refuse("Nobody can take a legendary action now.")

    def _toggle_conditions(self) -> None:
        self._picking_condition = not self._picking_condition
        self.conditions.start()
        self._set(replace(self.draft, move=None, caught=()))
        self.focus_entry()

    def _fill_menu(self, who: Who, menu: QMenu) -> None:
        if who != self.scene.table.turn:
            add_choice(menu, "React, out of turn", partial(self._act_out_of_turn, "reaction", who))
        if who in legends_waiting(self.scene):
            add_choice(menu, "Take a legendary action", partial(self._act_out_of_turn, "legendary", who))
        fill_for_one(menu, self.session, who)

    def _open_more(self) -> None:
        if (who := self.draft.actor(self.scene)) is not None:
            menu_under(self.more if self.more.isVisible() else self.main, partial(self._fill_menu, who))

    def _open_menu(self, who: Who, point: QPoint) -> None:
        menu_under(self.order, partial(self._fill_menu, who)).popup(point)

    def _choose_spell(self) -> None:
        if SPELL in self.block.moves:
            self._choose(SPELL)

    # Doing

    def _refuse(self, message: str) -> None:
        self.session.refused.emit(Refusal(message), None)

    def _send(self, targets: tuple[Who, ...]) -> None:
        try:
            targets, text = self._aimed(targets)
            command = self.draft.command(self.scene, targets, text)
        except Refusal as refusal:
            self.session.refused.emit(refusal, None)
            return
        if text != self.box.text():
            if self.draft.is_area:
                self._catch(targets, True)
            else:
                self.session.select(targets)
            self.box.setText(text)
            if not (text or command):
                self._focus(self.box if self.draft.is_area else self)
                return
        if command is None:
            self._refuse(self.hint.text())
            return
        self._sent = (self.session.fight.history.to_undo, command.title(self.scene), self.box.text())
        self._focus(self)
        if not self.session.do_in_doubt(command, doubt(self.scene, command, text.strip())):
            self.focus_entry()

    def _use_afterthought(self) -> None:
        if offer := afterthought(self.session.fight):
            self.session.do(Amend(use=self.scene.name(offer.who)))
        else:
            self._refuse("Nobody with Legendary Resistance has just failed a save.")

    def enter(self) -> None:
        if self._picking_condition:
            self.conditions.take_current()
        elif self.draft.move or self.box.text().strip():
            self._send(self._clicked())
        else:
            self.advance()

    def advance(self) -> None:
        """Between two turns, each creature with legendary actions left is offered one."""
        waiting = [who for who in legends_waiting(self.scene) if who not in self._offered]
        unrolled = without_a_total(self.scene)
        if (typed := self.box.text().strip()) and not self.session.fight.pending:
            # It would otherwise stand in the next one's turn, as their blow.
            self._refuse(f"{quoted(typed)} has not been played. Enter plays it, and Esc rubs it out.")
        elif self._picking_condition and (typed := self.conditions.not_given()) and not self.session.fight.pending:
            self._refuse(f"{typed} Enter gives it, and Esc drops it.")
            self.focus_entry()
        elif unrolled - self._asked_for_totals and not self.session.why_not(Next()):
            # Asked once, or they would be passed over round after round with hardly a sign.
            self._asked_for_totals |= unrolled
            self.latecomers.click()
        elif waiting and not self.session.why_not(Next()):
            self._act_out_of_turn("legendary", waiting[0])
        else:
            self._picking_condition = False
            if self.draft.occasion == "legendary":
                self._set(Draft())
            self._focus(self)
            self.session.do(Next())

    def escape(self) -> None:
        self._focus(self)
        if self._picking_condition:
            self._toggle_conditions()
        elif self.box.text():
            self.box.clear()
        elif self.draft.move:
            self._choose(None)
        elif self.draft != Draft():
            self._set(Draft())
        else:
            self.session.select(())

    def start_typing(self, text: str) -> None:
        self._picking_condition = False
        self.box.insert(text)
        self.box.setFocus()

    def key_actions(self) -> dict[str | int, Callable[[], object]]:
        chosen = self.session.selection
        return {
            "N": self.advance,
            "A": lambda: self._choose(self.block.following(self.draft.move), at_once=False),
            "S": self._choose_spell,
            "V": partial(self._toggle, "advantage"),
            "D": partial(self._toggle, "disadvantage"),
            "O": partial(self._toggle, "cover"),
            "K": self._toggle_conditions,
            "R": self._react,
            "L": self._legendary,
            "U": self._use_afterthought,
            "M": self._open_more,
            " ": partial(self._pick, chosen * self.draft.is_area),
            Qt.Key.Key_Up: partial(self._step_target, -1),
            Qt.Key.Key_Down: partial(self._step_target, 1),
        }
