"""The panel: it holds the cursor and the open choice, and turns keys and clicks into commands."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from tracker.commands.roster import title_names
from tracker.games.sporebound.arbitration import Resume
from tracker.games.sporebound.hands import worth
from tracker.games.sporebound.rounds import Deal, EndRound, Reveal, SetCard, TakeCard
from tracker.games.sporebound.state import Sheet, SporeScene, current_step, exhausted, winner, zones
from tracker.model.cards import Card
from tracker.model.fields import Field
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.session import Session
from ui.forms.command_form import CommandForm
from ui.forms.field_editors import Editor
from ui.panels.base import Drop, Panel
from ui.panels.chips import add_choice, menu_under
from ui.panels.sporebound import prompts
from ui.panels.sporebound.attacking import drop_attack
from ui.panels.sporebound.board import RoundBoard
from ui.panels.sporebound.controls import Buttons, Hand
from ui.panels.sporebound.cursor import Cursor
from ui.panels.sporebound.editors import GermsEditor, HandEditor
from ui.panels.sporebound.forms import ArbitrationForm, BoardForm, InteractForm
from ui.panels.sporebound.keys import ARROWS, KEYS, RANK_KEYS, key_name
from ui.panels.sporebound.pages import RARE_VERBS, Pages, plain_form
from ui.panels.sporebound.prompts import Next, OpenInteract, Option, Prompt, Ready
from ui.panels.sporebound.suit_typing import SuitTyping
from ui.panels.sporebound.turn import PromptCard
from ui.panels.sporebound.zones import ZoneStrip
from ui.widgets import column, scrolled


class SporeboundPanel(Panel):
    fills = True
    keys = KEYS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.turn = Cursor(session.scene)
        self.prompt: Prompt | None = None
        self._suits = SuitTyping(session)
        self._prompted: tuple[str, Sheet | None] = ("", None)
        """The key that opened the prompt, and the sheet that it was made for."""
        self._in_view: tuple[Who | None, bool] = (None, False)
        self.zones = ZoneStrip(session)
        self.board = RoundBoard(session)
        self._scroll = scrolled(self.board)
        self._scroll.setMinimumHeight(60)
        self._scroll.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._scroll.installEventFilter(self)
        self.heading = PromptCard(session)
        self.hand = Hand("Cards to choose from")
        self.buttons = Buttons()
        main = QWidget()
        layout = column(self.zones, self._scroll, self.heading, self.hand, self.buttons, gap=4)
        layout.setStretchFactor(self._scroll, 1)
        main.setLayout(layout)
        self.pages = Pages(main)
        self.setLayout(column(self.pages))
        self.pages.changed.connect(self.proposal_changed)
        self.pages.closing.connect(self._take_keyboard)
        self.zones.new_zone.connect(partial(self._open_plain, "New Zone"))
        self.board.clicked.connect(self._tile_clicked)
        self.hand.picked.connect(self._card_picked)
        self.buttons.picked.connect(self._option_picked)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._keep_in_view)
        session.changed.connect(self._follow)
        session.picked.connect(self._rows_picked)
        self._follow()

    @property
    def scene(self) -> SporeScene:
        return self.session.scene

    # What the window asks

    def proposal(self) -> Command | None:
        if isinstance(self.pages.form, InteractForm):
            try:
                return self.pages.form.command()
            except Refusal:
                return None
        ready = self.prompt.then(self.prompt.chosen) if self.prompt and self.prompt.chosen else None
        return ready.command if isinstance(ready, Ready) else None

    def involved(self) -> Sequence[Who]:
        return (*(() if self.turn.who is None else (self.turn.who,)), *self._targets())

    def offered_actions(self) -> list[Action]:
        def advance_title() -> str:
            return "End round" if self.scene.table.revealed else "Reveal"

        return [
            Action(
                "advance", "Reveal", self._advance, "Fight", ("Ctrl+Return", "Ctrl+Enter"), live_title=advance_title
            ),
            Action("arbitrate", "Arbitration…", self._arbitrate, "Fight", section=1),
            *(
                Action(f"sporebound-{verb.verb}", f"{title}…", partial(self._open_plain, title), "Fight", section=2)
                for title, verb in RARE_VERBS.items()
            ),
        ]

    def editor(self, field: Field) -> Editor | None:
        make = {"hand": HandEditor, "spent": HandEditor, "germs": GermsEditor}.get(field.name)
        return make(self.session, field) if make else None

    def focus_entry(self) -> None:
        (self.pages.form or self).setFocus()

    def before_pick(self) -> Callable[[], None]:
        state = (self.turn.who, copy(self.prompt), self._prompted)

        def put_back() -> None:
            self.turn.who, self.prompt, self._prompted = state
            self._show()

        return put_back

    def drop_on_opponent(self, dragged: Sequence[Who], targets: Sequence[Who]) -> Drop:
        return drop_attack(self.session, dragged, targets)

    # Showing

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.board.fit_into(self._scroll.height())
        return False

    def _follow(self) -> None:
        self.turn.follow(self.scene, self.session.on_phones, self.session.by_phone)
        self.board.refresh()
        self.zones.refresh()
        if self.prompt:
            names = [each.value for each in self.prompt.options] + self.prompt.chosen if self.prompt.takes_names else []
            if self._prompted[1] != self._sheet() or not all(who in self.scene for who in names):
                self.prompt = None
        self._show()

    def _sheet(self) -> Sheet | None:
        return None if self.turn.who is None else self.scene.sheet(self.turn.who)

    def _targets(self) -> tuple[Who, ...]:
        return tuple(self.prompt.chosen) if self.prompt and self.prompt.takes_names else ()

    def _show(self) -> None:
        prompt, sheet = self.prompt, self._sheet()
        setting = not prompt and not self.scene.table.revealed and sheet is not None
        wants_card = prompt is not None and prompt.kind in ("card", "discard")
        if prompt and wants_card:
            self.hand.show_cards(prompt.hand)
        elif sheet and setting:
            self.hand.show_cards(sheet.left, sheet.card)
        self.hand.setVisible(setting or wants_card)
        self.buttons.keep_rows(2 if self.scene.table.revealed and not wants_card else 1)
        if prompt:
            self._show_prompt(prompt)
        elif self.scene.table.revealed:
            self._show_turn()
        else:
            self._show_setting()
        if setting or wants_card:
            self.heading.hand.hide()
        if self.session.fight.pending:
            # The question needs the room, and takes the keys.
            self.buttons.hide()
            self.heading.ask(self.turn.who, "", [])
        waiting = len(self.turn.awaited) if self.scene.table.revealed and self.turn.who in self.turn.awaited else 0
        tie = f" · {waiting} to declare" if waiting > 1 and not prompt else ""
        self.board.mark(self.turn.who, self._targets(), self.heading.label.text() + tie)
        if (spot := (self.turn.who, self.scene.table.revealed)) != self._in_view:
            self._in_view = spot
            self._keep_in_view()
        self.proposal_changed.emit()

    def _show_prompt(self, prompt: Prompt) -> None:
        confirm = [Option("OK", self._confirm, "Enter")] if prompt.chosen else []
        self.heading.ask(self.turn.who, prompt.title, [*confirm, Option("Back", self._back, "Esc")])
        empty = [Option("Empty hand", None, "E")] if prompt.kind == "card" else []
        self.buttons.offer(prompt.options + empty, prompt.chosen)

    def _show_turn(self) -> None:
        scene, who, session = self.scene, self.turn.who, self.session
        if who is None:
            self._show_heading("Every turn is taken")
            self.buttons.offer(
                [Option("End round", self._advance, "Enter", session.why_not(EndRound()))], (), "End round"
            )
            return
        sheet = scene.sheet(who)
        card = f"plays {worth(sheet.card)}" if sheet.card else "has no card"
        plays = "has no turn" if sheet.turn in ("none", "lost") else card
        first = Option("Correct", self._correct, "C")
        if attack := prompts.likely_attack(scene, who):
            first = Option(f"Attack {scene.name(attack.target)}", partial(self._go, Ready(attack)), "Enter")
        self.heading.ask(who, f"{scene.name(who)} {plays}", [first, self._more_option()])
        options = [
            Option(verb.label, partial(self._begin, verb.key, verb.begin), verb.key, verb.why_not(scene, who))
            for verb in prompts.VERBS
        ]
        self.buttons.offer(options)

    def _show_setting(self) -> None:
        scene, who = self.scene, self.turn.who
        if scene.table.arbitration:
            self._show_heading(f"Ended by Arbitration: {scene.table.arbitration}")
            self.buttons.offer([Option("Fight on", partial(self._do, Resume()))])
            return
        options = [Option("Arbitrate", self._arbitrate, "B")]
        if who is None:
            self._show_heading("All cards are set" if self.board.tiles else "")
            options.insert(0, Option("Reveal", self._advance, "Enter", self.session.why_not(Reveal())))
        else:
            self._show_heading(f"{scene.name(who)}'s card · {len(self.turn.awaited)} to set")
            options[:0] = [
                Option("Empty", partial(self._card_picked, None), "E"),
                Option("Deal one", partial(self._do, Deal((who,))), "R"),
                Option("Deal team", self._deal_team, "" if self._suits.is_suit("D", who) else "D"),
            ]
        self.buttons.offer(options, (), "Arbitrate" if exhausted(scene) else "Reveal")

    def _show_heading(self, text: str) -> None:
        """The heading between turns. A winner or a deadlock replaces `text`."""
        tone = "plain"
        if team := winner(self.scene):
            text, tone = f"{team} wins · {text}", "good"
        elif not (self.scene.table.revealed or self.scene.table.arbitration) and exhausted(self.scene):
            text, tone = "No card or Refresh left: Arbitration is suggested", "warn"
        self.heading.ask(self.turn.who, text, [self._more_option()], tone)

    def _more_option(self) -> Option:
        return Option("More", self._more, "M")

    def _keep_in_view(self) -> None:
        self.board.keep_in_view(self._scroll)

    # Doing

    def _do(self, command: Command, answers: dict[str, Any] | None = None) -> bool:
        self.setFocus()
        return self.session.do(command, answers)

    def _advance(self) -> None:
        self._do(EndRound() if self.scene.table.revealed else Reveal())

    def _deal_team(self) -> None:
        assert self.turn.who is not None
        team = self.scene[self.turn.who].team
        members = tuple(each.id for each in self.scene if each.team == team)
        self._do(Deal(tuple(who for who in members if who in self.turn.awaited) or members))

    def _take_back(self) -> None:
        """The card under the cursor, or else the one before it."""
        order = list(self.board.tiles)
        upto = order[: order.index(self.turn.who) + 1] if self.turn.who in order else order
        if last := [who for who in upto if self.scene.sheet(who).turn == "set"][-1:]:
            self._do(TakeCard(tuple(last)))

    def _begin(self, key: str, start: Callable[[SporeScene, Who], Next]) -> None:
        if self.session.fight.pending:
            self._advance()  # It is refused, in the words of the open question.
        elif self.turn.who is not None:
            self._go(start(self.scene, self.turn.who), key)

    def _correct(self) -> None:
        self._begin("C", prompts.correct)

    def _go(self, step: Next, key: str = "") -> None:
        self.setFocus()
        if isinstance(step, Refusal):
            self.session.refused.emit(step, None)
        elif isinstance(step, Ready):
            if self._do(step.command, step.answers):
                self._back()
        elif isinstance(step, OpenInteract):
            assert self.turn.who is not None
            form = InteractForm(self.session, self.turn.who, step.test)
            self._open(f"{self.scene.name(self.turn.who)} interacts", form)
        else:
            self.prompt, self._prompted = step, (key, self._sheet())
            self._show()

    def _choose(self, values: Sequence[Any]) -> None:
        assert self.prompt
        if self.prompt.kind == "names":
            self.prompt.toggle(values)
            self._show()
        else:
            self._go(self.prompt.then(values), self._prompted[0])

    def _confirm(self) -> None:
        if self.prompt and self.prompt.chosen:
            self._go(self.prompt.then(self.prompt.chosen), self._prompted[0])

    def _back(self) -> None:
        if self.prompt is None and self.turn.who not in self.turn.awaited:
            self.turn.move_on()
        elif self.prompt is None:
            return
        self.prompt = None
        self._show()

    def _option_picked(self, value: Any) -> None:
        if self.prompt:
            self._choose([value])
        else:
            value()

    def _card_picked(self, card: Card | None) -> None:
        who = self.turn.who
        if self.prompt:
            self._choose([card])
        elif who is not None and self._do(SetCard(who, card)) and self.turn.who == who:
            self._back()

    def _point_at(self, who: Who) -> None:
        self.turn.who, self.prompt = who, None
        self._suits.forget()
        self._show()

    def _tile_clicked(self, who: Who) -> None:
        self.setFocus()
        if self.prompt and self.prompt.takes_names:
            self._choose([who])
        elif not self.scene.table.arbitration:
            self._point_at(who)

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
                self._point_at(found[0])

    # Forms

    def _subjects(self) -> tuple[Who, ...]:
        return self.session.selection or (() if self.turn.who is None else (self.turn.who,))

    def _place(self) -> None:
        if zones(self.scene) and (ids := self._subjects()):
            self._go(prompts.place(self.scene, ids, title_names(self.scene, ids)))
        else:
            self._open_plain("New Zone")

    def _more(self) -> None:
        menu_under(self.heading, self._fill_more)

    def _fill_more(self, menu: QMenu) -> None:
        if self.scene.table.revealed and self.turn.who is not None:
            add_choice(menu, "Correct the card…\tC", self._correct)
        add_choice(menu, "Put in a Zone…\tZ", self._place)
        for title in RARE_VERBS:
            add_choice(menu, f"{title}…", partial(self._open_plain, title))

    def _open_plain(self, title: str, _checked: bool = False) -> None:
        self._open(title, plain_form(self.session, RARE_VERBS[title], self._subjects()))

    def _arbitrate(self) -> None:
        self._open("Arbitration", ArbitrationForm(self.session))

    def _open(self, title: str, form: BoardForm | CommandForm) -> None:
        self.prompt = None
        self._show()
        self.pages.open_form(title, form)

    def _take_keyboard(self) -> None:
        if not self.session.fight.pending:
            self.setFocus()

    # Keys

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        if self.pages.form and key == "Esc":
            self.pages.close_form()
        elif self.pages.form or self.session.fight.pending or not (key and self._press(key)):
            super().keyPressEvent(event)

    def _press(self, key: str) -> bool:
        if key in ARROWS:
            self._step(1 if key in ("Right", "Down") else -1, sideways=key in ("Left", "Right"))
        elif key == "Esc":
            self._back()
        elif key in RANK_KEYS and self.hand.isVisibleTo(self):
            self._rank_typed(RANK_KEYS[key])
        elif not self.prompt and self._suits.is_suit(key, self.turn.who):
            self._suit_typed(key)
        elif self.heading.press(key) or self.buttons.press(key):
            pass
        elif self.prompt and key == self._prompted[0]:
            self._confirm()
        elif not self.prompt and key == "C" and self.scene.table.revealed:
            self._correct()
        elif not self.prompt and key == "Z":
            self._place()
        elif not self.prompt and key == "Backspace":
            self._take_back()
        else:
            return False
        return True

    def _rank_typed(self, rank: Card) -> None:
        who = None if self.prompt else self.turn.who
        self._card_picked(rank)
        if who is not None:
            self._suits.rank_typed(who, rank)
            self._show()

    def _suit_typed(self, suit: str) -> None:
        if command := self._suits.take(suit):
            self._do(command)
        self._show()

    def _step(self, way: int, sideways: bool) -> None:
        if self.prompt:
            self.prompt.move_mark(way)
            self._show()
        elif self.board.tiles and not self.scene.table.arbitration:
            self._point_at(self.board.tile_after(self.turn.who, way, sideways))
