"""The Sporebound panel: what it offers the window, and its keys."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import partial
from time import monotonic
from typing import Literal, NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent

from tracker.commands.history import Undo
from tracker.engine.fight import Fight
from tracker.games.sporebound.amending import ORDER_STANDS
from tracker.games.sporebound.rounds import SetCard
from tracker.model.cards import SUITS, Card
from tracker.model.fields import Field
from tracker.model.gm_summary import TURN_BACK, Chip
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from ui.context.actions import Action
from ui.context.session import Session
from ui.forms.field_editors import Editor
from ui.panels.base import Drop
from ui.panels.sporebound.attacking import drop_attack
from ui.panels.sporebound.choice import Prompt, Ready
from ui.panels.sporebound.editors import GermsEditor, HandEditor
from ui.panels.sporebound.forms import InteractForm
from ui.panels.sporebound.keys import ARROWS, KEYS, RANK_KEYS, key_name
from ui.panels.sporebound.pages import RARE_VERBS
from ui.panels.sporebound.rank_words import RankWord, RankWords
from ui.panels.sporebound.round_display import RoundDisplay
from ui.panels.sporebound.round_play import RoundPlay

_NO_TEN = (*"123456789", *SUITS)
_HABIT_SECONDS = 0.5
"""An Enter this soon after a target's digit or name is meant for that, and must not play the next turn."""


_KeyKind = Literal["the 1 of a ten", "a refused key", "a target that made a step"]


class _LastKey(NamedTuple):
    """A key that changes what the next one means, unless a step comes between them."""

    kind: _KeyKind
    when: float


class _Discard(NamedTuple):
    """A choice that the last key has answered with a bare rank. Its suit may follow while the next choice is open."""

    asked: Prompt
    rank: Card
    led_to: Prompt


def _why_nobody(typed: str) -> str:
    if typed:
        return f"Nobody here is called {quoted(typed.capitalize())}. Mend it, type it anew, or click them."
    return "Nobody is chosen. Click them, or press their key."


class SporeboundPanel(RoundPlay):
    fills = True
    keys = KEYS
    play_words = ("ace", "ten", "jack", "queen", "king")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._display = RoundDisplay(self)
        self._before_the_rank: Fight | None = None
        """If the last rank that was typed has set a card."""
        self._as_typed = ""
        """The letters of an open choice, whose own are all capitals."""
        self._discard: _Discard | None = None
        self._rank_words = RankWords(session)
        self._last_key: _LastKey | None = None
        session.refused.connect(self._note_refusal)
        session.changed.connect(self._forget_last_key)
        self._newest = session.fight.history.to_undo
        session.changed.connect(self._doubt_the_order)
        self.follow_step()

    def _doubt_the_order(self) -> None:
        history = self.session.fight.history
        was, step = self._newest, history.to_undo
        self._newest = step
        # An offer to strike a later action out matters more, and would be replaced.
        if not (step and step.recipe) or step is was or history.to_redo or step.recipe.stays:
            return
        if line := next((each for each in step.log if each.detail == ORDER_STANDS), None):
            message = f"{line.text}. The order stands as it was played, so strike out what could not have happened."
            # Later, since each step clears the notice of the one before.
            QTimer.singleShot(0, self, partial(self.session.doubted.emit, message))

    # What the window asks

    def marks(self) -> Mapping[Who, Chip]:
        return dict.fromkeys(self.board.regained, TURN_BACK)

    def fight_for_the_odds(self) -> Fight:
        fight, then = self.session.fight, self.turn_scene
        return fight if then is self.scene else Fight.new(fight.rules, then.freeze())

    def wants_odds(self) -> bool:
        return self.pages.form is None or isinstance(self.pages.form, InteractForm)

    def proposal(self) -> Command | None:
        if isinstance(self.pages.form, InteractForm):
            try:
                return self.pages.form.command()
            except Refusal:
                return None
        ready = self.prompt.then(self.prompt.chosen) if self.prompt and self.prompt.chosen else None
        return ready.command if isinstance(ready, Ready) else None

    def up_next(self) -> str:
        offered = (*self.heading.options, *self.buttons.options)
        enter = next((f"Enter: {option.label}" for option in offered if option.key == "Enter"), "")
        return "\n".join(filter(None, (self.board.spoken, self.prompt.in_words() if self.prompt else enter)))

    def involved(self) -> Sequence[Who]:
        return (*(() if self.turn.who is None else (self.turn.who,)), *self.targets)

    def offered_actions(self) -> list[Action]:
        def advance_title() -> str:
            return "End round" if self.scene.table.revealed else "Reveal"

        return [
            Action("advance", "Reveal", self.advance, "Fight", ("Ctrl+Return", "Ctrl+Enter"), live_title=advance_title),
            Action("arbitrate", "Arbitration…", self.arbitrate, "Fight", section=1),
            *(
                Action(
                    f"sporebound-{verb.verb}",
                    f"{title}…",
                    partial(self.open_plain, title),
                    "Fight",
                    section=2,
                    form_verb=verb.verb,
                )
                for title, verb in RARE_VERBS.items()
            ),
        ]

    def editor(self, field: Field) -> Editor | None:
        make = {"hand": HandEditor, "spent": HandEditor, "germs": GermsEditor}.get(field.name)
        return make(self.session, field) if make else None

    def focus_entry(self) -> None:
        (self.pages.form or self).setFocus()

    def is_taking_a_name(self) -> bool:
        return bool(self.prompt and self.prompt.typed)

    def before_pick(self) -> Callable[[], None]:
        state = (self.turn.who, copy(self.prompt), self.prompted)

        def put_back() -> None:
            self.turn.who, self.prompt, self.prompted = state
            self.suits.forget()
            self.moved.emit()

        return put_back

    def drop_on_opponent(self, dragged: Sequence[Who], targets: Sequence[Who]) -> Drop:
        return drop_attack(self.session, dragged, targets)

    # Keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        self._as_typed = (self._as_typed if self.is_taking_a_name() else "") + event.text()
        if self.pages.form and key == "Esc":
            self.pages.close_form()
        elif self.pages.form or self.session.fight.pending or not (key and self._press(key)):
            super().keyPressEvent(event)

    def _press(self, key: str) -> bool:
        last, discard, self._discard = self._take_last_key(), self._discard, None
        if self.prompt and last == "a refused key" and key not in ("Backspace", "Enter", "Esc"):
            # A refused name can be mended, or typed anew.
            self.prompt.typed = ""
        if discard and key in SUITS and self.prompt is discard.led_to:
            self.go(discard.asked.then([Card(discard.rank + key)]), self.prompted[0])
        elif word := self._rank_words.completed_by(key, self.turn.who):
            self._set_by_word(word)
        elif self.suits.spells_on(key) or (key == "Enter" and last == "a target that made a step"):
            pass
        elif key == "Backspace" and last in ("a refused key", "the 1 of a ten") and not self.is_taking_a_name():
            # It rubs out the slip, and not the card of the one before.
            self.session.refusal_withdrawn.emit()
        elif key in ARROWS:
            self._step(1 if key in ("Right", "Down") else -1, sideways=key in ("Left", "Right"))
        elif key == "Esc" and self.suits.correcting:
            self.end_correction()
        elif key == "Esc":
            self._escape()
        elif last == "the 1 of a ten" and key in _NO_TEN:
            self.session.refused.emit(Refusal(f"1{key} is not a card. The Ace is A, and the ten is 10 or T."), None)
        elif key in RANK_KEYS and self.hand.isVisibleTo(self):
            self._rank_typed(RANK_KEYS[key])
        elif key in RANK_KEYS and self.at_a_latecomer and not self.prompt:
            self.correct()
            self._rank_typed(RANK_KEYS[key])
        elif (not self.prompt or self.suits.correcting) and self.suits.is_suit(key, self.turn.who):
            self._suit_typed(key)
        elif key == "D" and not self.prompt and not self.scene.table.revealed and self.turn.who is not None:
            # Its button may have shown no key, while D could still be a suit.
            self.deal_team()
        elif self._types_a_name(key):
            self._follow_typing()
        elif self._press_button(key):
            pass
        elif self.prompt and key == self.prompted[0]:
            self.confirm()
        elif not self.prompt and key == "C" and self.scene.table.revealed:
            self.correct()
        elif not self.prompt and key == "Z":
            self.place()
        elif not self.prompt and key == "Backspace":
            self.take_back()
        elif key == "1" and self.hand.isVisibleTo(self):
            self._note_key("the 1 of a ten")
        elif self.prompt and self.prompt.kind == "name" and key.isdigit():
            self.session.refused.emit(Refusal(f"Nobody who can be chosen has the key {key}."), None)
        elif self.prompt and (self.prompt.takes_names or self.prompt.typed) and key == "Enter":
            self.session.refused.emit(Refusal(_why_nobody(self.prompt.typed)), None)
        else:
            return False
        return True

    def _escape(self) -> None:
        """It first rubs out a typed name, or the next try at that name would land on the play keys."""
        if self.prompt:
            self.session.refusal_withdrawn.emit()
        if self.prompt and self.prompt.rub_out():
            self.moved.emit()
        else:
            self.back()

    def _types_a_name(self, key: str) -> bool:
        """The key that opened the choice confirms it. If a name starts with that letter, it first marks that name."""
        if (prompt := self.prompt) is None:
            return False
        spells = prompt.typed != key if prompt.typed else prompt.starts_a_name(key)
        return (spells or key != self.prompted[0] or prompt.described is not None) and prompt.type_on(key)

    def _follow_typing(self) -> None:
        if (prompt := self.prompt) and prompt.described and prompt.typed and not prompt.chosen:
            self.go(
                prompt.described(self._as_typed if self._as_typed.upper() == prompt.typed else prompt.typed.lower())
            )
        else:
            self.moved.emit()

    def _note_key(self, kind: _KeyKind) -> None:
        self._last_key = _LastKey(kind, monotonic())

    def _forget_last_key(self) -> None:
        """A phone's step leaves a slip to be rubbed out, but may give Enter a new use."""
        if not self.session.by_phone or (self._last_key and self._last_key.kind == "a target that made a step"):
            self._last_key = None

    def _take_last_key(self) -> _KeyKind | None:
        last, self._last_key = self._last_key, None
        if last is None:
            return None
        return (
            None
            if last.kind == "a target that made a step" and monotonic() - last.when >= _HABIT_SECONDS
            else last.kind
        )

    def _press_button(self, key: str) -> bool:
        before, names_one = self.session.fight, self.prompt is not None and (key.isdigit() or self.is_taking_a_name())
        pressed = self.heading.press(key) or self.buttons.press(key)
        if names_one and self.session.fight is not before:
            self._note_key("a target that made a step")
        return pressed

    def _note_refusal(self, _refusal: Refusal, command: Command | str | None) -> None:
        if self.hasFocus() and (command is None or isinstance(command, SetCard)):
            self._note_key("a refused key")

    def _rank_typed(self, rank: Card) -> None:
        correcting = self.prompt is not None and self.prompted[0] == "C"
        who = self.turn.who if correcting or not self.prompt else None
        before = self.session.fight
        asked = self.prompt
        self.card_picked(rank)
        if asked and asked.kind == "discard" and self.prompt:
            self._discard = _Discard(asked, rank, self.prompt)
        self._before_the_rank = before if self.session.fight.history.done > before.history.done else None
        if who is not None:
            self.suits.rank_typed(who, rank)
            self.moved.emit()

    def _set_by_word(self, word: RankWord) -> None:
        """Its letters have acted as keys of their own, which is taken back."""
        if steps := self.session.fight.history.done - word.steps_before:
            self.session.do(Undo(steps))
        self.session.refusal_withdrawn.emit()
        self.point_at(word.who)
        self._rank_typed(word.rank)

    def _suit_typed(self, suit: str) -> None:
        if command := self.suits.take(suit):
            # One Undo takes the whole card back. A refused suit means that the rank alone has set the wrong card.
            if self._before_the_rank:
                self.session.make_way(self._before_the_rank if self.session.why_not(command) else None)
            self.do(command)
        self.suits.note_correction()
        self.moved.emit()

    def _step(self, way: int, sideways: bool) -> None:
        if self.prompt:
            self.prompt.move_mark(way)
            self.moved.emit()
        elif self.board.tiles and not self.scene.table.arbitration:
            self.point_at(self.board.tile_after(self.turn.who, way, sideways))
