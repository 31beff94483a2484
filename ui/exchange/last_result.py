"""The last result, with its dice or cards large, and the ways to amend it."""

from collections.abc import Callable, Container
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.commands.dice import rolled_total
from tracker.commands.history import Amend
from tracker.engine.amendable import has_supporters, has_target, likely_reroll, reroll_offer, why_never_amend
from tracker.engine.fight import Fight
from tracker.model.history import Step
from tracker.model.recipe import Draw
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.exchange.amend_box import MORE_KEY, AmendBox, Called, Slot, draw_slots, name_of, number_slots
from ui.exchange.draw_row import DrawRow
from ui.exchange.result_words import ResultWords
from ui.panels.amend_menu import add_amendments
from ui.panels.chips import add_choice, menu_under
from ui.style import theme
from ui.widgets import Button, Label, Surface, column, plain_tip, row
from ui.widgets.layouts import Sealed

_FACES_SHARE = 0.42
"""How much of the width the dice may take."""
_SPARE_PADDING = 10
"""What the small buttons give up, so that four fit in a row."""
_CHANGE_KEYS = "CFV"
REROLL_KEY = "Y"


class LastResult(Surface):
    """Its height is fixed, so that nothing above it moves. A `brief` one is a single row."""

    finished = Signal()
    """It has no more use for the keyboard."""
    retyped = Signal()
    """The box holds something else, so a refusal of what it held must not be overruled any more."""

    def __init__(self, session: Session, brief: bool, taken_keys: Container[str] = ()) -> None:
        super().__init__("raised")
        self._session, self._brief = session, brief
        self._step: Step | None = None
        self._earlier: Step | None = None
        """Stands in for the last result while it is being amended. `_back` results came after it."""
        self._back = 0
        self._newest: Step | None = None
        self._draws: list[Slot] = []
        self._numbers: list[Slot] = []
        self._editing: Slot | None = None
        self._reroll: Slot | None = None
        self.change_key = next((key for key in _CHANGE_KEYS if key not in taken_keys), "")
        self.draws, self.total = DrawRow(brief), Label(role="big")
        self.change, self.reroll = Button("Amend", self.change_key), Button(key=REROLL_KEY)
        self.damage, self.box = Button(), AmendBox(titled=brief)
        with_sides = has_supporters(session.rules)
        self.target, self.more = Button("Change the sides" if with_sides else "Amend"), Button("Other", MORE_KEY)
        self.target.setToolTip(
            f"Another target{', other supporters' * with_sides}, something forgotten, or striking it out"
        )
        self.words, self._buttons = ResultWords(brief, session.rules), QWidget()
        self._lay_out()
        for signal in (self.change.clicked, self.change.blocked):
            signal.connect(self._pick_any if brief else self.start)
        for signal in (self.damage.clicked, self.damage.blocked):
            signal.connect(self._pick_hit)
        for signal in (self.reroll.clicked, self.reroll.blocked):
            signal.connect(self._roll_again)
        for signal in (self.target.clicked, self.target.blocked):
            signal.connect(self._pick_target)
        self.more.clicked.connect(self._open_more)
        self.draws.picked.connect(self._edit_draw)
        self.draws.more.clicked.connect(lambda: self._pick(self._draws, self.draws.more))
        self.box.entered.connect(self._amend)
        self.box.entry.textEdited.connect(self.retyped)
        self.box.more_wanted.connect(self._open_more)
        self.box.left.connect(self.leave)
        self.box.moved.connect(self._move)
        self.box.reroll.clicked.connect(self._roll_again)
        session.changed.connect(self._refresh)
        session.picked.connect(self.leave)
        session.amend_wanted.connect(self.start)
        session.amend_step_wanted.connect(self._start_at)
        session.typing_guards.append(self._would_be_replaced)
        session.leaving_guards.append(self._not_amended)
        self._refresh()

    def _lay_out(self) -> None:
        self.setAccessibleName("Last exchange")
        self.setFixedHeight(52 if self._brief else 118)
        top = row(self.draws, self.total, self.words, gap=10)
        top.setStretchFactor(self.words, 1)
        if self._brief:
            self._buttons.setLayout(row(self.reroll, self.change, gap=6))
            for button in (self.damage, self.target):
                button.setParent(self)
                button.hide()
            top.addWidget(self._buttons)
            top.addWidget(self.box, 1)
            top.addWidget(self.more, 0, Qt.AlignmentFlag.AlignBottom)
            layout = column(top, margin=(10, 2))
        else:
            self._buttons.setLayout(row(self.change, self.reroll, self.damage, self.target, None, gap=4))
            top.addWidget(self.more)
            self._buttons.setFixedHeight(32)
            layout = column(top, self._buttons, self.box, margin=(12, 8), gap=6)
        self.setLayout(column(Sealed(layout)))
        for button in (self.change, self.reroll, self.damage, self.target, self.more):
            button.setFont(theme.font(12, True))
        self.more.setToolTip("Change something else in this result, such as its target")
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for button in (self.target, self.more):
            button.setFixedWidth(button.sizeHint().width() - _SPARE_PADDING)
        self.more.hide()
        self.box.hide()

    @property
    def _slots(self) -> list[Slot]:
        return [*self._draws, *self._numbers]

    @property
    def _has_target(self) -> bool:
        return bool(self._step and self._step.recipe and has_target(self._session.rules, self._step.recipe))

    @property
    def words_height(self) -> int:
        """How much of it, from the top, a banner may cover and still leave the buttons free."""
        return self.height() if self._brief else self.height() - 44

    def show_change_key(self, shown: bool) -> None:
        """The button keeps its width, or the click that takes the keyboard from a box would move its neighbors."""
        self.change.set_key(self.change_key)
        self.change.setMinimumWidth(0 if shown else self.change.sizeHint().width())
        if not shown:
            self.change.set_key("")

    def _would_be_replaced(self, after: Callable[[], Fight]) -> bool:
        """A phone's newer result would take this place, so it waits while the GM is at it."""
        if not (self.box.isVisible() and self.box.isAncestorOf(self.window().focusWidget() or self)):
            return False
        fight = after()
        return fight.pending is not None or fight.history.last_result() != self._session.fight.history.last_result()

    def _has_new_value(self) -> bool:
        return self._editing is not None and self.box.entry.text().strip() not in ("", self._editing.shown)

    def _not_amended(self) -> str:
        typed = self.isVisible() and self._has_new_value()
        how = "Overrule, or correct," if self.box.entry.property("invalid") else "Press Enter to make"
        return f"{how} the amendment that you typed, or press Esc to drop it." if typed else ""

    # Showing

    def _refresh(self) -> None:
        history = self._session.fight.history
        results = enumerate(history.steps[place] for place in history.results())
        chosen = next((each for each in results if each[1] is self._earlier), None) if self._earlier else None
        last = history.last_result()
        newest, self._newest = self._newest, None if last is None else history.steps[last]
        if self._newest is not newest and not self._session.by_phone:
            # The GM has played on, and the new result must not stay behind an old one.
            chosen = None
        self._back, step = chosen or (0, None if last is None else history.steps[last])
        self._earlier = step if chosen else None
        if step is not self._step:
            self._step = step
            recipe = step.recipe if step else None
            self._draws, self._numbers = draw_slots(recipe), number_slots(self._session.rules, recipe)
            self._close_box()
            self._tell(step)
        self._show_faces()
        self._show_buttons()

    def _tell(self, step: Step | None) -> None:
        self.words.tell(step, roomy=not self._slots)
        total = rolled_total(step.recipe) if step and step.recipe else None
        self.total.setText("" if total is None else f"= {total}".replace("-", "−"))
        self.total.setVisible(total is not None)
        self.setToolTip(plain_tip("\n".join(map(str, step.log[:20] if step else ()))))

    def _show_faces(self) -> None:
        room = int(self.width() * (_FACES_SHARE - 0.15 * self._brief))
        self.draws.show_draws(self._draws, self._session.scene, room, self._editing)
        self.draws.setVisible(bool(self._draws) and not (self._brief and self._editing))

    def _show_buttons(self) -> None:
        fight, scene = self._session.fight, self._session.scene
        refusal = why_never_amend(fight, self._back)
        reason = refusal.message if refusal else None
        # A result from before dice were recorded has a button too, which says why it cannot be amended.
        unrecorded = self._step and not self._step.recipe and any(line.facts for line in self._step.log)
        if not self._brief:
            dice = any(isinstance(each.item, Draw) and each.item.is_die for each in self._draws)
            self.change.setText("Change a die" if dice else "Change a card" if self._draws else "Amend")
            self.damage.setText("Damage" if self._draws else "Change the amount")
            self.damage.setVisible(bool(self._numbers))
            self.target.setVisible(self._has_target)
            self.damage.set_key("" if self._draws else self.change_key)
        self.change.setVisible(bool(self._draws or (self._brief and self._numbers) or unrecorded))
        for button in (self.change, self.damage, self.target):
            button.set_reason(reason)
        recipe, edited = self._step and self._step.recipe, self._editing and self._editing.item
        die = edited if isinstance(edited, Draw) else likely_reroll(fight, recipe) if recipe else None
        offer = reroll_offer(fight, die) if die and recipe and die in recipe.dice else None
        self._reroll = next((each for each in self._draws if each.item is die), None) if offer else None
        if offer and die:
            lacking = self._session.why_not(offer.cost)
            self.reroll.setText(f"{offer.label}: reroll")
            self.box.reroll.setText(self.reroll.text())
            self.box.reroll.setToolTip(
                plain_tip(f"{name_of(scene, die.who)} spends a {offer.label} to reroll the {die.face}.")
            )
            self.reroll.setToolTip(self.box.reroll.toolTip())
            self.reroll.set_reason(reason or (lacking.message if lacking else None))
        self.reroll.setVisible(self._reroll is not None)
        self.box.reroll.setVisible(not self._brief and self._reroll is not None and isinstance(edited, Draw))
        offered = not (self.change.isHidden() and self.damage.isHidden())
        self._buttons.setVisible(offered and not self._editing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_faces()

    # Amending

    def take_key(self, letter: str) -> bool:
        """Whether it had a use for a play key."""
        if self.isHidden() or not letter:
            return False
        if letter == self.change_key and self._step:
            self._start_at(self._past_a_bare_round_end(self._step), None)
        elif letter == REROLL_KEY and self._reroll:
            self._roll_again()
        else:
            return False
        return True

    def start(self) -> None:
        """Edit what is most likely mistyped: the first die that a player called out."""
        scene, slots = self._session.scene, self._slots
        owned = ((each, each.item.who) for each in self._draws)
        typed = (each for each, who in owned if who is not None and who in scene and scene.team_of(who).types_dice)
        called = [each for each in self._numbers if isinstance(each.item, Called)]
        # Of a blow that hit, it is the damage, which is called out last.
        likely = called[-1:] if called and not self._draws and called != self._numbers else slots
        self._edit(next(typed, likely[0] if likely else None))

    def _past_a_bare_round_end(self, shown: Step) -> Step:
        """It has nothing to amend, so the blow before it is meant."""
        session = self._session
        if shown.recipe or shown.starts_anew or shown.round == session.rules.round(session.scene.table):
            return shown
        history = session.fight.history
        step = shown if (place := history.last_result(self._back + 1)) is None else history.steps[place]
        return step if step.recipe and not any(line.facts for line in shown.log) else shown

    def _start_at(self, step: Step, who: Who | None) -> None:
        self._earlier = step
        self._refresh()
        if own := next((each for each in self._draws if who is not None and each.item.who == who), None):
            self._edit(own)
        else:
            self.start()
        if self._editing is None:
            self.leave()

    def _edit_draw(self, place: int) -> None:
        if not self._take_typed() or place >= len(self._draws):
            return
        self._edit(self._draws[place])

    def _pick_hit(self) -> None:
        self._pick(self._numbers, self.damage)

    def _may_amend(self) -> bool:
        """If not, the GM is told why."""
        if refusal := why_never_amend(self._session.fight, self._back):
            self._session.refused.emit(refusal, Amend())
        return refusal is None

    def _pick_target(self) -> None:
        if self._may_amend():
            menu = menu_under(self.target, lambda menu: add_amendments(menu, self._session, self._back))
            # The button would keep the keyboard, and a winner's order would run as play keys.
            menu.aboutToHide.connect(self.finished)

    def _pick_any(self) -> None:
        if self._may_amend():
            self._open_all(self.change)

    def _pick(self, slots: list[Slot], button: QWidget) -> None:
        if len(slots) < 2:
            self._edit(slots[0] if slots else None)
        else:
            menu_under(button, partial(self._offer, slots))

    def _offer(self, slots: list[Slot], menu: QMenu) -> None:
        for slot in slots:
            add_choice(menu, f"{slot.title(self._session.scene)}: {slot.shown}", partial(self._edit, slot))

    def _open_more(self) -> None:
        """What is typed counts first, as with Tab, since a choice puts the box to another use."""
        if self._move(0):
            self._open_all(self.more)

    def _open_all(self, button: QWidget) -> None:
        def fill(menu: QMenu) -> None:
            self._offer(self._slots, menu)
            menu.addSeparator()
            add_amendments(menu, self._session, self._back)

        menu_under(button, fill)

    def _edit(self, slot: Slot | None, _checked: bool = False) -> None:
        if self._may_amend() and slot and slot in self._slots and not self.isHidden():
            self._editing = slot
            self.retyped.emit()
            # In a single row, the box takes the place of the result's words.
            shared = self._step and self._step.recipe and self._step.recipe.actors[1:]
            within = self.words.headline.text() if self._brief and not shared else ""
            self.box.ask(slot.title(self._session.scene), slot.shown, within)
            self._show_mode()

    def _show_mode(self) -> None:
        editing = self._editing is not None
        self.words.setVisible(not (editing and self._brief))
        self.box.setVisible(editing)
        self.more.setVisible(editing)
        if self._brief and editing:
            # In a single row, no other button speaks of the target.
            self.more.setText("Target, more" if self._has_target else "Other")
            self.more.setFixedWidth(self.more.sizeHint().width() - _SPARE_PADDING)
        self._tell(self._step)
        if self._editing and not self._brief:
            others = len(self._slots) > 1
            title = f"{self._editing.title(self._session.scene)}: {self._editing.shown}"
            self.words.say(title, self.words.headline.text(), "Tab goes on to the next" * others)
        self._show_faces()
        self._show_buttons()

    def _move(self, by: int) -> bool:
        if self._editing not in self._slots:
            return False
        place = self._slots.index(self._editing) + by
        if not (self._take_typed() and (slots := self._slots)):
            return False
        self._edit(slots[place % len(slots)])
        return True

    def _take_typed(self) -> bool:
        """Amend by what is typed, if anything, before the box is put to another use. Returns whether it is free."""
        if not self._has_new_value():
            return True
        self._amend()
        return self._editing is None and not self._session.fight.pending

    def leave(self) -> None:
        """Stop amending."""
        self._close_box()
        if self._earlier:
            self._earlier = None
            self._refresh()

    def _close_box(self) -> None:
        if self._editing:
            self._editing = None
            if self.box.entry.hasFocus():
                self.finished.emit()
            self._show_mode()

    def _amend(self) -> None:
        slot, text = self._editing, self.box.entry.text().strip()
        if slot is None or not self._has_new_value():
            self.leave()
            return
        try:
            done = self._session.do(replace(slot.command(text), back=self._back))
        except Refusal as refusal:
            self._session.refused.emit(refusal, Amend())
            done = False
        if done:
            self.leave()
        else:
            self.box.entry.set_invalid(True)
            self.box.entry.selectAll()

    def _roll_again(self) -> None:
        if self._reroll:
            command = Amend(reroll=str(self._reroll.place + 1), back=self._back)
            # The box closes first, or after a refusal the new die would be typed there, as a free change.
            self.leave()
            if self._session.do(command):
                self.finished.emit()
