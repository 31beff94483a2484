"""The QAGS panel: its parts put together, and its keys."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from tracker.commands.roster import title_names
from tracker.games.qags.acting import Rolled
from tracker.games.qags.pairing_off import PairOff
from tracker.games.qags.round_list import PairingNotes
from tracker.games.qags.rounds import EndRound
from tracker.games.qags.weapons import UNARMED
from tracker.model.fields import Field
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.session import Session
from ui.panels.base import Drop, Panel
from ui.panels.chips import menu_under
from ui.panels.qags import choosing
from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.buttons import RollButtons
from ui.panels.qags.draft import HAZARDS, OPTIONS, Draft, Kind
from ui.panels.qags.entries import ROLL_ALL_KEY, ROLL_KEY, PanelBox
from ui.panels.qags.hotkeys import card_keys, type_digit
from ui.panels.qags.modes import KEYS, KIND_KEYS, RESOLVE, ModeBar
from ui.panels.qags.pages import Pages
from ui.panels.qags.picking import Picking
from ui.panels.qags.queue import cast_of
from ui.panels.qags.resolving import Resolving
from ui.panels.qags.round_over import RoundOver
from ui.panels.qags.round_view import RoundView
from ui.panels.qags.tolls import TollLine
from ui.panels.qags.turns import Turns
from ui.widgets import column
from ui.widgets.button import is_enter
from ui.widgets.keys import CHORD

if TYPE_CHECKING:
    from ui.forms.field_editors import Editor

_SPARE_STEP, _MOST_SPARE = 100, 2
_MOST_SPOKEN = 4


class QagsPanel(Panel):
    """The panel itself holds the keyboard: a letter is a key, and a digit starts the next die."""

    keys = KEYS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._spare = 0
        self._switched: tuple[Draft, Draft] | None = None
        """The cards before and after the last changes of kind."""
        self._marks = PairingNotes(session.scene)
        self.modes, self.round = ModeBar(), RoundView(session, self.drop_on_opponent)
        self.board, self.buttons, self.tolls = ExchangeBoard(session), RollButtons(), TollLine()
        self.main = self.buttons.main
        self._turns = Turns(session, self.board)
        self.round_over = RoundOver(session, self.board, self._turns.end_round)
        cards = QWidget()
        cards.setLayout(column(self.round, self.round_over.place, self.buttons, gap=4))
        self.pages = Pages(session, cards)
        self._picking = Picking(session, self.board, self._turns, self.pages.show_cards)
        self._resolving = Resolving(session, self.board, self._turns, self._picking.attack, self.pages.show_cards)
        self.setLayout(column(self.modes, self.pages, self.tolls, gap=4))
        self._connect()
        self._turns.suggest()

    def _connect(self) -> None:
        board = self.board
        self.pages.turned.connect(self._turned)
        self.pages.place_opened.connect(self._open_place)
        self.modes.chosen.connect(self.choose_kind)
        self.modes.order.clicked.connect(self.pages.toggle_order)
        self.modes.more.clicked.connect(self.open_more)
        board.kind_chosen.connect(self._set_kind)
        board.edited.connect(self._refresh)
        board.entered.connect(self._resolving.entered)
        board.done_typing.connect(self.setFocus)
        board.die_changed.connect(self._name_main)
        self.round.chosen.connect(self._picking.load_fight_of)
        board.placed.connect(self._picking.drop_on_card)
        board.describe_drop = self._picking.describe_drop_on_card
        board.target_toggled.connect(self._picking.toggle_targets)
        buttons = self.buttons
        runs = {
            self.main: self._resolving.resolve,
            buttons.all: self._resolving.roll_all,
            buttons.roll: self._resolving.roll,
            buttons.pair: self._pair_off,
            buttons.skip: self._skip,
        }
        for button, run in runs.items():
            button.clicked.connect(run)
            button.blocked.connect(run)
        self.session.picked.connect(self._pick)
        self.session.selection_changed.connect(self._picking.follow_selection)
        self.session.changed.connect(self._stepped)
        self.session.leaving_guards.append(self._turns.unresolved_die)

    # What the window asks

    @property
    def draft(self) -> Draft:
        return self.board.draft

    def proposal(self) -> Rolled | None:
        command = self._resolving.command()
        return command if isinstance(command, Rolled) and self.pages.at_cards else None

    def up_next(self) -> str:
        """Someone who has no opponent yet has a turn too."""
        if self.board.isHidden():
            return self.round_over.card.title.text()
        scene, actor = self.session.scene, self.draft.actor
        acting = self.draft.gang or (() if actor is None else (actor,))
        if (command := self.proposal()) is None:
            return f"Next: {title_names(scene, tuple(acting))}" if acting else ""
        return "\n".join((super().up_next(), *self._rolls_in_words(command)))

    def _rolls_in_words(self, command: Rolled) -> Iterator[str]:
        scene = self.session.scene
        for side in self.draft.sides(scene, command)[:_MOST_SPOKEN]:
            if side and side.who is not None:
                weapon = "" if side.weapon == UNARMED else f", {side.weapon.label}"
                yield f"{scene.name(side.who)}: {side.sum}{weapon}"

    def involved(self) -> Sequence[Who]:
        cast = self.draft.cast
        return cast[::-1] if self.board.actor_card is self.board.right else cast

    def marks(self) -> Mapping[Who, Chip]:
        return self._marks

    def before_pick(self) -> Callable[[], None]:
        return self._picking.before_pick()

    def drop_on_opponent(self, dragged: Sequence[Who], targets: Sequence[Who]) -> Drop:
        return self._picking.drop_on_opponent(dragged, targets)

    def offered_actions(self) -> list[Action]:
        fight, title = partial(Action, menu="Fight"), self.session.rules.verb_title
        return [
            fight("advance", "End round", self._turns.end_round, keys=("Ctrl+Return", "Ctrl+Enter")),
            fight("resolve", "Resolve the exchange", self._resolving.resolve),
            fight("next-pair", "Skip to the next turn", self._skip),
            fight("pair-all", title(PairOff.verb), self._pair_off),
            fight("order-of-action", "Order of action and declarations", self.pages.toggle_order),
            *(fight(f"kind-{kind}", title(kind), partial(self._set_kind, kind), section=1) for kind in RESOLVE),
        ]

    def editor(self, field: Field) -> "Editor | None":
        from ui.panels.qags.builder import ArmorEditor, WeaponBuilder

        if field.name.endswith("_weapon"):
            return WeaponBuilder(self.session, field)
        return ArmorEditor(self.session, field) if field.name == "armor" else None

    def focus_entry(self) -> None:
        (self if self.pages.at_cards else self.pages.current).setFocus()

    # Pages

    def _turned(self) -> None:
        self.focus_entry()
        self._refresh()

    def _open_place(self) -> None:
        if (who := self.pages.order.list.current) is not None:
            self.board.load(choosing.begin_with(self.session.scene, Draft(), who))
        self.pages.show_cards()

    def open_more(self) -> QMenu:
        from ui.panels.qags.more import fill_more

        self.setFocus()
        return menu_under(self.modes.more, partial(fill_more, self._set_kind, self._swap, self.open_form))

    def open_form(self, verb: str) -> None:
        self.pages.open_form(verb, self.session.selection or tuple(self.involved()[:1]))

    # Choosing

    def choose_kind(self, kind: Kind) -> None:
        """Fire means standing in one while nobody burns, and when it is asked for again."""
        again = self.draft.kind == "put-out" and self.pages.at_cards
        burning = any(each.sheet.ofn and each.sheet.status != "dead" for each in self.session.scene)
        self._set_kind("expose" if kind == "put-out" and (again or not burning) else kind)

    def _set_kind(self, kind: Kind) -> None:
        before, switched = deepcopy(self.draft), self._switched
        first = switched[0] if switched and switched[1] == before else before
        if first.kind == kind != before.kind:
            # Straight back after wrong keys. Another kind may have dropped the opponent.
            self.draft.go_back_to(deepcopy(first))
        else:
            self._switch_kind(kind)
        self.pages.show_cards()
        self._switched = first, deepcopy(self.draft)

    def _switch_kind(self, kind: Kind) -> None:
        only_offered = self.draft.kind == "put-out" and self.draft.clicked is None and self.draft.target is None
        if kind == "expose" and only_offered:
            # Nobody has said that they stand in a fire.
            self.draft.set_actor(None)
        suggested = self.draft.suggested
        is_the_players = kind == "check" or (kind == "area" and self.draft.kind == "melee")
        if is_the_players and suggested and self.draft.actor_on_the_right(self.session.scene):
            self.draft.swap()
        chosen = self.session.selection
        self.draft.set_kind(kind)
        if kind in HAZARDS and len(chosen) > 1 and self.draft.target in chosen:
            self.draft.set_targets(chosen)
        if kind == "put-out" and suggested:
            self.draft.set_actor(choosing.first_aflame(self.session.scene) or self.draft.actor)

    def _pick(self, ids: tuple[Who, ...]) -> None:
        if self.pages.at_order:
            self.pages.order.list.go_to(ids[0])
        elif self.pages.at_cards and not self.session.fight.pending:
            self._picking.pick(ids)

    def _swap(self) -> None:
        self.draft.swap()
        self.pages.show_cards()

    def _skip(self) -> None:
        self._turns.skip()
        self.pages.show_cards()

    def _pair_off(self) -> None:
        if self.session.do(PairOff()):
            self._turns.back_to_first()
            self.pages.show_cards()

    # Showing

    def _stepped(self) -> None:
        self._marks = PairingNotes(self.session.scene)
        self._turns.follow_step()
        if self._turns.all_pairs_fought and not self.session.fight.pending:
            self.session.expect(EndRound())

    def _refresh(self) -> None:
        draft, command, queue = self.draft, self._resolving.command(), self._turns.queue
        refusal = Refusal(command) if isinstance(command, str) else self.session.why_not(command)
        pending = self.session.fight.pending is not None
        if not (over := self._turns.round_is_over):
            objection = None if pending or isinstance(command, str) else refusal
            self.board.show_draft(command if isinstance(command, Rolled) else "", objection)
        question_first = self.session.open_question()
        self.round_over.show_if(over, bool(queue.turns), question_first)
        self.modes.show_mode(draft.kind if self.pages.at_cards else "more" if self.pages.at_form else "order")
        others = [turn for turn in queue.turns if not draft.is_turn(turn)]
        self.buttons.show_state(refusal, len(queue.around(queue.outnumbered(draft))), len(queue.turns))
        unpaired = draft.offered and draft.target is None and len(others) > 1
        self.buttons.offer_pairing(unpaired, question_first)
        self.round.show_round(draft.cast, list(map(cast_of, queue.turns)), self._turns.aside.notes())
        self.tolls.show_tolls(self.session.scene, len(queue.bouts), draft.cast)
        self.session.take_out_of_turn(draft.cast if queue.is_out_of_turn(draft) else ())
        # A row of options, the order of action and an open question need the room.
        self.tolls.idle_line.setVisible(draft.kind not in OPTIONS)
        self.tolls.setVisible(not (self.pages.at_order or pending))
        self._name_main()
        self.proposal_changed.emit()

    def _name_main(self) -> None:
        self.buttons.name_main(self.board)
        self._mark_next()

    def _mark_next(self) -> None:
        self.board.mark_next_die(not (isinstance(QApplication.focusWidget(), PanelBox) or self.session.fight.pending))

    def showEvent(self, event: QShowEvent) -> None:
        if pane := self.parentWidget():
            pane.installEventFilter(self)
        self._use_spare_height()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._use_spare_height()
        return False

    def _use_spare_height(self) -> None:
        """A window that is taller than 720 pixels gets a longer list and taller cards."""
        spare = max(0, min(_MOST_SPARE, (self.window().height() - 720) // _SPARE_STEP))
        if spare != self._spare:
            self._spare = self.round.spare = self.board.left.spare = self.board.right.spare = spare
            self._refresh()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._mark_next()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._mark_next()

    # Keys

    def _letters(self) -> dict[str, Callable[[], object]]:
        letters: dict[str, Callable[[], object]] = {"o": self.pages.toggle_order, "m": self.open_more}
        letters |= {key: partial(self.choose_kind, kind) for key, kind in KIND_KEYS.items()}
        if self.pages.at_order:
            return letters | {"t": self.pages.order.tick.click, "d": self.pages.order.text.setFocus}
        return (
            letters
            | ({} if self.board.isHidden() else card_keys(self.board))
            | {ROLL_KEY: self._resolving.roll, ROLL_ALL_KEY: self._resolving.roll_all}
            | {"n": self._skip, "v": self._pair_off, "x": self._swap}
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        text, letters = event.text().lower(), self._letters()
        if event.key() == Qt.Key.Key_Escape:
            if isinstance(box := QApplication.focusWidget(), PanelBox) and self.board.isAncestorOf(box):
                self.board.empty(box)
            elif self.pages.at_cards:
                self._turns.back_to_first()
            self.pages.show_cards()
        elif event.modifiers() & CHORD or event.isAutoRepeat() or self.pages.at_form:
            super().keyPressEvent(event)
        elif run := (letters.get(text.upper()) if shifted else None) or letters.get(text):
            run()
        elif is_enter(event) and self.pages.at_cards:
            self._resolving.resolve()
        elif text.isascii() and text.isdigit() and self.board.isVisibleTo(self):
            type_digit(self.board, text)
        else:
            super().keyPressEvent(event)
