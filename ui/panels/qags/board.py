"""The cards and boxes of one exchange: they show a draft, change it, and give its command with the typed dice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.games.qags.acting import Rolled
from tracker.games.qags.hazards import LeaveFire
from tracker.games.qags.state import QagsScene
from tracker.games.qags.weapons import FIRE
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.panels.qags import card_contents
from ui.panels.qags.argument_boxes import ArgumentBoxes
from ui.panels.qags.cards import ExchangeCard, SideCard
from ui.panels.qags.draft import CROWDS, HAZARDS, OPTIONS, Draft
from ui.panels.qags.entries import DieBox, PanelBox, Picker
from ui.widgets import column, row
from ui.widgets.layouts import laid_out_once
from ui.widgets.tab_order import tab_through

if TYPE_CHECKING:
    from ui.panels.qags.crowd import CrowdCard
    from ui.panels.qags.options import OptionRow


class ExchangeBoard(QWidget):
    """The crowd's card and the options are built when a kind of exchange first needs them."""

    edited = Signal()
    """The GM changed the draft here."""
    die_changed = Signal()
    entered = Signal(object)
    """Enter was pressed in this box."""
    done_typing = Signal()
    """Its boxes have no more use for the keyboard."""
    kind_chosen = Signal(str)
    placed = Signal(bool, object)
    """Whether as the target, and who were dropped on a card or chosen from its menu."""
    target_toggled = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.describe_drop: Callable[[bool, Sequence[Who]], str] = lambda as_target, ids: ""
        self._arguments = ArgumentBoxes(session, lambda: self._boxes, lambda box: self._card_of(box).people)
        self._arguments.setParent(self)
        self._arguments.edited.connect(self.edited)
        self._arguments.entered.connect(self.entered)
        self._shown: object = None
        self._kept: DieBox | None = None
        """A player's die that was typed before the last click, and may have been meant for another exchange."""
        self.die_is_early = False
        """A die was typed on cards that were only offered, so the GM may have yet to say whose it is."""
        self.left, self.right = SideCard(session, "Left side"), SideCard(session, "Right side")
        self.actor_card, self.target_card = self.left, self.right
        self._crowd: CrowdCard | None = None
        self._options: OptionRow | None = None
        self._cards = row(self.left, self.right, gap=6)
        for place in (0, 1):
            self._cards.setStretch(place, 1)
        self._rows = column(self._cards, gap=4)
        self.setLayout(self._rows)
        for side in (self.left, self.right):
            self._hook_card(side)
            side.chosen.connect(partial(self._place, side))
            side.weapon_chosen.connect(partial(self._arguments.choose, side.weapon))
            side.point_blank.clicked.connect(partial(self.toggle_point_blank, side))
            self._hook_picker(side.weapon)
            self._hook_die(side.die)

    @property
    def draft(self) -> Draft:
        return self._arguments.draft

    @property
    def crowd(self) -> "CrowdCard":
        if self._crowd is None:
            from ui.panels.qags.crowd import CrowdCard

            card = self._crowd = CrowdCard(self._session)
            card.hide()
            self._cards.addWidget(card, 1)
            tab_through(self.right.die, card.word, card.mod, card.choose)
            self._hook_card(card)
            card.chosen.connect(self.target_toggled)
            card.focus_chosen.connect(self._focus)
            card.die_added.connect(self._hook_die)
        return self._crowd

    @property
    def options(self) -> "OptionRow":
        if self._options is None:
            from ui.panels.qags.options import OptionRow

            options = self._options = OptionRow(self._session, self._leaving)
            options.hide()
            self._rows.insertWidget(0, options)
            tab_through(self.right.die, *options.controls)
            self._arguments.hook(options.box)
            options.kind_chosen.connect(self.kind_chosen)
            options.armored.clicked.connect(self._count_armor)
        return self._options

    @property
    def other(self) -> ExchangeCard:
        """The card on the right."""
        return self.crowd if self.draft.kind in CROWDS else self.right

    def _hook_card(self, card: ExchangeCard) -> None:
        card.dropped.connect(partial(self._place, card))
        card.describe_drop = lambda ids: self.describe_drop(card is not self.actor_card, ids)
        card.word_chosen.connect(partial(self._arguments.choose, card.word))
        self._hook_picker(card.word)
        self._arguments.hook(card.mod)

    def _hook_picker(self, box: Picker) -> None:
        self._arguments.hook(box)
        box.menu_closed.connect(partial(self._leave_if_empty, box))

    def _leave_if_empty(self, box: Picker) -> None:
        """A die that is typed after a look at the menu would become the Number."""
        if not box.text():
            self.done_typing.emit()

    def _place(self, card: ExchangeCard, ids: tuple[Who, ...]) -> None:
        self.placed.emit(card is not self.actor_card, ids)

    def _hook_die(self, die: DieBox) -> None:
        die.entered.connect(partial(self.entered.emit, die))
        die.textEdited.connect(partial(self._arguments.forgive, die))
        die.textEdited.connect(self._note_if_early)
        die.textChanged.connect(self._forget_kept)
        die.textChanged.connect(self.die_changed)
        die.on_to_next_die = partial(self._go_past, die)

    def _note_if_early(self) -> None:
        self.die_is_early = self.draft.suggested

    def _forget_kept(self) -> None:
        self._kept = None

    def _go_past(self, die: DieBox) -> bool:
        following = dict(pairwise(self.dice)).get(die)
        if following:
            self.go_to(following)
        elif isinstance(missing := self.draft.command(self.scene), str):
            # The opponent's die would be typed next, and become a Word's Number.
            self._session.refused.emit(Refusal(missing), None)
            return True
        return following is not None

    @property
    def scene(self) -> QagsScene:
        return self._session.scene

    @property
    def _boxes(self) -> dict[PanelBox, str]:
        """Each box, and the argument that it gives."""
        actor, target = self.actor_card, self.target_card
        boxes: dict[PanelBox, str] = {
            **{actor.word: "word", actor.weapon: "weapon", actor.mod: "mod"},
            **{target.word: "target_word", target.weapon: "target_weapon", target.mod: "target_mod"},
        }
        if self._crowd:
            theirs = "" if self.draft.kind in HAZARDS else "target_"
            boxes |= {self._crowd.word: f"{theirs}word", self._crowd.mod: f"{theirs}mod"}
        if self._options:
            boxes[self._options.box] = OPTIONS.get(self.draft.kind, "")
        return boxes

    @property
    def _every_die(self) -> tuple[DieBox, ...]:
        return self.left.die, self.right.die, *(self._crowd.dice if self._crowd else ())

    @property
    def dice(self) -> list[DieBox]:
        """From left to right, as they are typed."""
        others = self.crowd.dice if self.draft.kind in CROWDS else [self.right.die]
        return [die for die in (self.left.die, *others) if die.rolls]

    @property
    def next_die(self) -> DieBox | None:
        """Where a digit would land. It replaces a kept die rather than fill one that the app would roll."""
        empty = [die for die in self.dice if not die.text()]
        return next((die for die in empty if die.wanted), self._kept or (empty[0] if empty else None))

    @property
    def next_box(self) -> PanelBox | None:
        """A fire's Difficulty comes before its dice."""
        return self.options.box if self.draft.kind == "expose" and not self.options.box.text() else self.next_die

    def mark_next_die(self, listening: bool) -> None:
        upcoming = self.next_box if listening else None
        for die in self._every_die:
            die.mark_next(die is upcoming and die.wanted)
        if self._options:
            self._options.box.mark_next(self._options.box is upcoming)

    @property
    def has_typed_die(self) -> bool:
        return any(die.text() for die in self.dice)

    @property
    def touched(self) -> bool:
        """Whether anything typed or changed would be lost with this draft."""
        return bool(self.draft.changes or self._arguments.faults or self.has_typed_die)

    # Changing the draft

    def load(self, draft: Draft) -> None:
        """Start on another exchange."""
        self._arguments.draft, self._arguments.faults, self._shown = draft, {}, None
        self.die_is_early = False
        for die in self._every_die:
            die.clear()

    def show_with(self, draft: Draft, dice: Mapping[Who, str]) -> None:
        """Another exchange, or the same one changed, with dice that were typed before."""
        if draft is not self.draft or not self._shows_changes():
            self.load(draft)
        self.edited.emit()
        self.retype(dice)

    def _shows_changes(self) -> bool:
        boxes = ((box, name) for box, name in self._boxes.items() if name in self.draft.changes)
        return all(box.text() for box, _ in boxes if not isinstance(box, Picker))

    def _dice_by_roller(self) -> dict[Who, DieBox]:
        dice = {card.people[0]: card.die for card in (self.left, self.right) if card.people}
        crowd = self._crowd if self._crowd and not self._crowd.isHidden() else None
        return (dict(zip(crowd.people, crowd.dice, strict=True)) if crowd else {}) | dice

    def typed_dice(self) -> dict[Who, str]:
        return {who: die.text() for who, die in self._dice_by_roller().items() if die.text()}

    def retype(self, dice: Mapping[Who, str]) -> None:
        """Put back the dice of those who are on the cards."""
        boxes = [(die, dice[who]) for who, die in self._dice_by_roller().items() if who in dice and die.rolls]
        for die, text in boxes:
            die.setText(text)
        self._kept = next((die for die in self.dice if die.wanted and die in dict(boxes)), self._kept)
        self.die_changed.emit()

    def _count_armor(self) -> None:
        self._arguments.change("armored", self.options.armored.isChecked())

    def _focus(self, who: Who | None) -> None:
        self.draft.focus = who
        self.edited.emit()

    def toggle_point_blank(self, card: SideCard, _checked: bool = False) -> None:
        if self.draft.kind == "melee" and card.people:
            self.draft.shooters = tuple(set(self.draft.shooters) ^ set(card.people))
            self.draft.suggested = False
            for box in (card.word, card.weapon):
                self._arguments.unset(box)

    def toggle_fire(self) -> None:
        card = self.actor_card if self.left.weapon.isHidden() else self.left
        if not card.weapon.isHidden():
            try:
                self._arguments.change(self._boxes[card.weapon], card.wielded.toggled(FIRE))
            except Refusal as refusal:
                self._arguments.blame(card.weapon, refusal)

    def _leaving(self) -> LeaveFire | str:
        cast = tuple(who for who in self.draft.cast if who in self.scene)
        return LeaveFire(cast) if cast else "Click who leaves the fire in the roster."

    # The command

    def must_be_typed(self, die: DieBox) -> bool:
        """An empty die of a player with a phone is asked for there."""
        return die.waiting and die.roller not in self._session.on_phones

    def with_dice(self, by_app: bool, insist: bool) -> Rolled | None:
        """The command with what was typed, unless something is wrong with that. The keyboard goes to the fault."""
        for box in self._boxes:
            if box.isVisibleTo(self) and not self._arguments.settle(box):
                box.setFocus()
                return None
        rolls = []
        for die in self.dice:
            try:
                if self.must_be_typed(die) and insist and not by_app:
                    raise Refusal("Type this die, or press R to have the app roll it.")
                rolls.append(die.die(by_app and die.wanted))
            except Refusal as refusal:
                self._arguments.blame(die, refusal)
                self.go_to(die)
                return None
        if self.actor_card is self.right:
            rolls.reverse()
        made = self.draft.command(self.scene)
        return None if isinstance(made, str) else replace(made, rolls=tuple(rolls))

    def empty(self, box: PanelBox) -> None:
        box.clear()
        box.textEdited.emit("")

    def go_to(self, box: PanelBox) -> None:
        if box.isVisibleTo(self):
            box.setFocus()
            box.selectAll()
        if self._crowd and box in self._crowd.dice:
            self.crowd.area.ensureWidgetVisible(box, 0, 12)

    def _card_of(self, box: PanelBox) -> ExchangeCard:
        return next((card for card in (self.right, self._crowd) if card and card.isAncestorOf(box)), self.left)

    # Showing

    def show_draft(self, command: Rolled | str, objection: Refusal | None) -> None:
        with laid_out_once(self.left, self.right):
            self._show_draft(command, objection)

    def _show_draft(self, command: Rolled | str, objection: Refusal | None) -> None:
        draft, kind = self.draft, self.draft.kind
        sides = draft.sides(self.scene, command)
        turned = draft.actor_on_the_right(self.scene)
        self.actor_card, self.target_card = (self.right, self.left) if turned else (self.left, self.right)
        card_contents.show_actor(self.actor_card, draft, sides[0])
        self.right.setVisible(kind not in CROWDS)
        if self._crowd or kind in CROWDS:
            self.crowd.setVisible(kind in CROWDS)
        if kind in CROWDS:
            self.right.people = ()
            word = draft.changes.get(self._boxes[self.crowd.word]) or ("Their dodge" if kind == "area" else "Body")
            self.crowd.show_crowd([side for side in sides[1:] if side], word, draft.focus, kind == "area")
        else:
            card_contents.show_target(self.target_card, draft, sides[1] if len(sides) > 1 else None, command)
        for card in (self.left, self.right):
            stance = draft.stance(card.people[0]) if card.people else None
            card.show_stance(stance, kind == "melee", bool(draft.changes.get(self._boxes[card.word])))
        self._show_options()
        self._show_faults(objection)

    def _show_options(self) -> None:
        draft, kind = self.draft, self.draft.kind
        if kind in OPTIONS:
            self.options.show_options(draft)
        if self._options:
            self._options.setVisible(kind in OPTIONS)
        # Boxes are rewritten only for another exchange, so that what is half typed survives a step.
        shown = (kind, self.actor_card, draft.actor, None if kind in CROWDS else draft.target)
        if shown != self._shown:
            self._shown, self._arguments.faults = shown, {}
            for box, name in self._boxes.items():
                box.setText("" if isinstance(box, Picker) else str(draft.changes.get(name, "")))

    def _show_faults(self, objection: Refusal | None) -> None:
        other = self.other
        cards: dict[str, ExchangeCard] = {
            "actor": self.actor_card,
            "target": self.left if other is self.actor_card else other,
        }
        messages = {
            cards[role]: message for role, message in card_contents.messages(self.scene, self.draft, objection).items()
        }
        for box, refusal in self._arguments.faults.items():
            messages[self._card_of(box)] = (refusal.message, "bad" if box.text() else "warn")
        for each in (self.left, other):
            each.show_error(*messages.get(each, ("", "bad")))
        for box in (*self._boxes, *self._every_die):
            box.set_invalid(box in self._arguments.faults and bool(box.text()))
