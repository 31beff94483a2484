"""One open encounter, as the widgets see it: they read its scene, hand it commands, and hear when it changes."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QObject, QTimer, Signal

from tracker.commands.enlist import Enlist
from tracker.commands.history import Redo, Undo
from tracker.engine.engine import Engine, Outcome, Rehearsal
from tracker.engine.fight import Fight
from tracker.library.as_meant import as_meant
from tracker.library.secret_elsewhere import kept_back
from tracker.model.questions import ANSWER_FIRST, Value
from tracker.model.records import Who
from tracker.model.reuse import Kept
from tracker.ruleset.definition import AnyRuleSet
from tracker.saves.recovery import ResilientStore
from tracker.scene.command import Command, objection
from tracker.scene.portraits import monograms_in
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.text.name_matching import NameMatcher
from tracker.text.refusal import Refusal
from ui.context.tasks import Task, Turns, Worker, in_worker
from ui.context.typing_watch import TypingWatch

COMBATANTS_MIME = "application/x-fracas-combatants"
PICKS_PEOPLE = "picks_people"
"""The property of a widget whose clicks a form may take."""


def _start_worker(work: Callable[[], None]) -> Callable[[], None]:
    return Worker(work).result


class Session(QObject):
    """Lives as long as its encounter is open. Another encounter gets another session, and new widgets."""

    changed = Signal()
    stored = Signal()
    """Follows each `changed`, once the save has ended. For whatever reads files, or shows a step without a repaint."""
    refused = Signal(object, object)
    """A `Refusal`, and the command or line that met it."""
    refusal_withdrawn = Signal()
    """The GM has rubbed out what was refused."""
    selection_changed = Signal()
    out_of_turn_changed = Signal()
    withheld_changed = Signal()
    hiding_changed = Signal()
    pick_taker_changed = Signal()
    picked = Signal(object)
    """The GM clicked, or pressed Enter on, a row of the roster: the ids of its combatant, group or team."""
    foreseen = Signal(object)
    """The `Fight` as the expected step would leave it. It is for getting ready, and must not be shown."""
    doubted = Signal(str)
    """Why the step that was just made may be a slip of the GM's."""
    kept_secret = Signal(str, object)
    """Why the last step's text was made secret unasked, and the command that would show it instead."""
    mend_offered = Signal(str, str, object)
    """What looks like a slip, and the words and the command that would mend it."""
    carried_out = Signal(object, object)
    """A command or a line that has just made a step, as the GM gave it, and the scene before it."""
    turn_wanted = Signal(object)
    """Asks the panel to take up the turn that this combatant has got back."""
    question_closed = Signal()
    """A moment after its answer, when other steps can be made again."""
    amend_wanted = Signal()
    """Asks the last result to open for amending."""
    amend_step_wanted = Signal(object, object)
    """The same for the result of this `Step`, at this combatant's die or card unless that is None."""

    def __init__(self, engine: Engine, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.engine = engine
        self.fight: Fight = engine.fight
        self.scene: AnyScene = self.fight.scene()
        """The present. For reading only."""
        self.selection: tuple[Who, ...] = ()
        self.out_of_turn: tuple[Who, ...] = ()
        """Those whose exchange the GM has taken up ahead of the one that the rules have next."""
        self.outcome = Outcome(())
        """Of the last command that was not refused."""
        self.by_phone = False
        """True while `changed` tells of a phone's step, which must leave the GM's focus and typing alone."""
        self.given: Command | str = ""
        """While `changed` tells of the GM's step: its command, or the line that was typed."""
        self.on_phones: frozenset[Who] = frozenset()
        """Those whose players act from a phone."""
        self.is_watched: Callable[[], bool] = lambda: False
        """Whether players would see the next step, on a player screen or a phone."""
        self.shown_by_mistake: Callable[[], list[str]] = list
        """True names that the GM is being warned of. The curtain covers them, until it is lifted on purpose."""
        self.hides_newcomers = False
        """While the grid's box is ticked, those from the library and from an import join hidden too."""
        self.withheld: frozenset[Who] = frozenset()
        """Foes who have joined since the grid opened. Players do not see them yet, since an alias may follow."""
        self.held_at: Fight | None = None
        """What players go on seeing while the latest steps may yet be taken back as a slip of the keys."""
        self.true_names: Callable[[], NameMatcher] | None = None
        """In a campaign, those that its other encounters keep behind an alias."""
        self._there_before: frozenset[Who] | None = None
        self._so_far = Kept[AnyScene]()
        self.typing_guards: list[Callable[[Callable[[], Fight]], bool]] = []
        """Each says whether a phone's step would void something half typed, and so has to wait."""
        self.leaving_guards: list[Callable[[], str]] = []
        """Each says what is typed but not saved, and would be lost with the encounter."""
        self.pick_taker: Callable[[tuple[Who, ...]], None] | None = None
        """A form that asks for names, and takes the clicks in the roster."""
        self.typing_watch = TypingWatch(self.what_is_half_typed, self)
        self._last: tuple[Command | str, Mapping[str, Value] | None] = ("", None)
        self._rehearsing = Task(self)
        self._expected: Rehearsal | None = None

    @property
    def rules(self) -> AnyRuleSet:
        return self.fight.rules

    @property
    def so_far(self) -> AnyScene:
        """The present, with the health and the turn that an open question has left. For showing only."""
        if self.fight.pending is None:
            return self.scene
        from tracker.engine.so_far import scene_so_far

        return self._so_far.of(self.fight, partial(scene_so_far, self.fight, self.scene))

    def attempt(
        self, command: Command | str, answers: Mapping[str, Value] | None = None, force: bool = False
    ) -> Refusal | None:
        """Carry out a command or a line, with `force` as the GM's ruling. The caller shows any refusal."""
        doubt, kept, given, before, asked = "", None, command, self.scene, self.fight.pending
        try:
            self._require_current(command)
            with self._writing_aside():
                if self._expected and self._expected.command == command and not (answers or force):
                    self.outcome = self.engine.do_rehearsed(self._expected)
                else:
                    command, doubt = as_meant(self._hiding(command), self.fight, self.scene, self.selection)
                    if kept := kept_back(command, self.fight, self.scene, self.true_names):
                        command = kept.secret
                    self.outcome = self.engine.do(self._forced(command) if force else command, answers)
        except Refusal as refusal:
            return refusal
        finally:
            self.given = given
            self.catch_up()
            self.given = ""
        if kept:
            self.kept_secret.emit(kept.why, kept.public)
        elif doubt:
            self.doubted.emit(doubt)
        elif not (asked or self.fight.pending):
            self.carried_out.emit(given, before)
        return None

    def _forced(self, command: Command | str) -> Command:
        """A line is read first, since "force" at its end could pass for a word of its text."""
        return replace(
            parser.parse(command, self.rules, self.scene) if isinstance(command, str) else command, force=True
        )

    def _hiding(self, command: Command | str) -> Command | str:
        return command.hiding() if self.hides_newcomers and isinstance(command, Enlist) else command

    def expect(self, command: Command) -> None:
        """Work out a step that is all but sure to come next, while the GM has yet to make it."""
        self._rehearsing.start(self._rehearse_ahead(command))

    def _rehearse_ahead(self, command: Command) -> Turns[None]:
        yield
        try:
            # On another engine, so that this one's dice stay unrolled.
            rehearsal = Engine(self.fight).rehearse(command)
        except Refusal:
            return
        after = rehearsal.result[0]
        if after.pending is None:
            recipe = after.history.steps[-1].recipe
            self._expected = None if recipe and recipe.draws else rehearsal
            self.foreseen.emit(after)
            yield
            if self._expected and isinstance(self.engine.store, ResilientStore):
                self.engine.store.file.encode_ahead(after)

    def _writing_aside(self) -> AbstractContextManager[None]:
        """The widgets follow a step while the disk syncs it. `catch_up` waits for the disk before any is painted."""
        store = self.engine.store
        return store.writing_aside(_start_worker) if isinstance(store, ResilientStore) else nullcontext()

    def attempt_in_turns(self, command: Command) -> Turns[Refusal | None]:
        """As `attempt`, for a command so long that it is worked out beside the window."""
        try:
            rehearsal, doubt = yield from in_worker(partial(self._rehearse, command, self.fight))
            with self._writing_aside():
                self.outcome = self.engine.do_rehearsed(rehearsal)
        except Refusal as refusal:
            self.catch_up()
            return refusal
        # Saving and showing each get a turn. The step is made, so it is shown even if the caller's task is cancelled.
        QTimer.singleShot(1, self, self.catch_up)
        while self.fight is not self.engine.fight:
            yield
        if doubt:
            self.doubted.emit(doubt)
        return None

    def _rehearse(self, command: Command, fight: Fight) -> tuple[Rehearsal, str]:
        meant, doubt = as_meant(self._hiding(command), fight, fight.scene(), ())
        assert isinstance(meant, Command)
        rehearsal = self.engine.rehearse(meant)
        # They are remembered, so the window finds them ready.
        monograms_in(rehearsal.result[0].scene())
        return rehearsal, doubt

    def _require_current(self, command: Command | str) -> None:
        """Undo and Redo name their step, and must not act on another that came from outside a moment ago."""
        verb = command.strip().casefold() if isinstance(command, str) else command.verb
        if verb in (Undo.verb, Redo.verb) and self.engine.refresh():
            raise Refusal(f"The file was just changed outside this window. Look at the log, and then {verb} again.")

    def do(self, command: Command | str, answers: Mapping[str, Value] | None = None, force: bool = False) -> bool:
        """Carry out a command or a line. The window shows a refusal, and offers the GM's ruling where it can."""
        refusal = self.attempt(command, answers, force)
        if refusal:
            self.show_refusal(refusal, command, answers)
        return refusal is None

    def make_way(self, earlier: Fight | None = None) -> None:
        """Take the last step back for a command that completes it, and must follow at once. Nobody sees it go.

        With the fight as it was `earlier`, Redo does not offer that step should the command be refused.
        """
        with suppress(Refusal):
            self._require_current(Undo())
            self.engine.do(Undo())
            if earlier:
                self.engine.return_to(earlier)

    def return_to(self, earlier: Fight) -> None:
        with suppress(Refusal):
            self.engine.return_to(earlier)
        self.catch_up()

    def show_refusal(
        self, refusal: Refusal, command: Command | str, answers: Mapping[str, Value] | None = None
    ) -> None:
        """With the offer to overrule it, if it is a `Forbidden`."""
        self._last = (command, answers)
        self.typing_watch.forget(self._withdraw_refusal)
        self.refused.emit(refusal, command)

    def do_in_doubt(self, command: Command, doubt: str) -> bool:
        """Carry it out. If there is a `doubt`, the window then says it and offers to take the step back."""
        done = self.do(command)
        if done and doubt:
            self.doubted.emit(doubt)
        return done

    def overrule(self) -> bool:
        """Try what was refused last once more, as the GM's ruling."""
        return self.do(*self._last, force=True)

    def why_not(self, command: Command) -> Refusal | None:
        """For a button's tooltip. A `Forbidden` can be overruled."""
        return Refusal(self.open_question()) if self.fight.pending else objection(command, self.scene)

    def open_question(self) -> str:
        """Why no other command is taken. Empty while nothing is asked."""
        return f"{ANSWER_FIRST}{self.fight.pending.question.prompt}" if self.fight.pending else ""

    def take_out_of_turn(self, ids: tuple[Who, ...]) -> None:
        if ids != self.out_of_turn:
            self.out_of_turn = ids
            self.out_of_turn_changed.emit()

    def hide_newcomers(self, hidden: bool) -> None:
        self.hides_newcomers = hidden
        self.hiding_changed.emit()

    def withhold_new_foes(self, from_now_on: bool) -> None:
        self._there_before = frozenset(self.scene.ids()) if from_now_on else None
        if self.withheld:
            self.withheld = frozenset()
            self.withheld_changed.emit()

    def hold_players_at(self, fight: Fight | None) -> None:
        if fight is not self.held_at:
            self.held_at = fight
            self.withheld_changed.emit()

    def _note_new_foes(self) -> None:
        if self._there_before is not None:
            # After an undo, a newcomer may get the id of someone who was there.
            self._there_before = self._there_before.intersection(self.scene.ids())
            new = (who for who in self.scene.ids() if who not in self._there_before)
            self.withheld = frozenset(who for who in new if not self.scene.team_of(who).players)

    def select(self, ids: Sequence[Who]) -> None:
        if tuple(ids) != self.selection:
            self.selection = tuple(ids)
            self.selection_changed.emit()

    def give_picks_to(self, taker: Callable[[tuple[Who, ...]], None] | None) -> None:
        if taker != self.pick_taker:
            self.pick_taker = taker
            self.pick_taker_changed.emit()

    def what_is_half_typed(self) -> str:
        """As the first of the `leaving_guards` puts it. Empty if nothing."""
        return next(filter(None, (guard() for guard in self.leaving_guards)), "")

    def refuse_while_typed(self, refusal: Refusal, command: Command) -> None:
        """As `show_refusal`, for as long as the same is half typed."""
        self.show_refusal(refusal, command)
        self.typing_watch.once_it_changes(self._withdraw_refusal)

    def _withdraw_refusal(self) -> None:
        self.refusal_withdrawn.emit()

    def would_spoil_typing(self, after: Callable[[], Fight]) -> bool:
        return any(guard(after) for guard in self.typing_guards)

    def catch_up(self, by_phone: bool = False) -> None:
        """Announce whatever has happened to the engine's fight."""
        if self.engine.fight is self.fight:
            self._finish_saving()
            return
        self._rehearsing.cancel()
        if self.fight.pending and not self.engine.fight.pending:
            QTimer.singleShot(0, self, self.question_closed.emit)
        self.fight, self._expected = self.engine.fight, None
        self.scene = self.fight.scene()
        self._note_new_foes()
        before, self.selection = self.selection, tuple(who for who in self.selection if who in self.scene)
        self.by_phone = by_phone
        self.changed.emit()
        try:
            self._finish_saving()
        finally:
            self.stored.emit()
            self.by_phone = False
        if before != self.selection:
            self.selection_changed.emit()

    def _finish_saving(self) -> None:
        if isinstance(self.engine.store, ResilientStore):
            self.engine.store.finish()

    def to_mime(self, ids: Sequence[Who]) -> QMimeData:
        """Combatants, packed for a drag."""
        mime = QMimeData()
        mime.setData(COMBATANTS_MIME, ",".join(map(str, (id(self), *ids))).encode())
        return mime

    def from_mime(self, mime: QMimeData) -> tuple[Who, ...]:
        """The combatants in a drag, if they are this encounter's."""
        owner, *ids = bytes(mime.data(COMBATANTS_MIME).data()).decode().split(",")
        return tuple(Who(int(who)) for who in ids if int(who) in self.scene) if owner == str(id(self)) else ()
