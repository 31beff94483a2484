"""The curtain, and the times when it is drawn unasked: what players have once seen cannot be taken back."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit

from tracker.commands.grid_edits import EditRows
from tracker.commands.roster import Set
from tracker.engine.fight import Fight
from tracker.model.history import Step
from tracker.text.sentences import listing, quoted
from ui.context.notices import Deliberate, Offer
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.projector.show import Show
from ui.system.window_list import WindowList, ring

_NOTICE = _SETTING = "curtain"


def _is_a_slip(before: Fight, session: Session) -> bool:
    """A box is often cleared only to be typed anew. A line or the Alias form unmasks on purpose."""
    from tracker.players.exposure import slips

    masked = {each.id for each in before.encounter.combatants if each.alias}
    is_unmasked = any(each.id in masked and not each.alias for each in session.scene)
    return (is_unmasked and isinstance(session.given, Set | EditRows)) or bool(slips(before, session.fight))


class Curtain(QObject):
    changed = Signal(bool)

    def __init__(self, context: WindowContext, show: Show, has_audience: Callable[[], bool]) -> None:
        super().__init__(context)
        self._context, self._show, self._has_audience = context, show, has_audience
        self._fight: Fight | None = None
        self._waiting_alias = ""
        self._mistakes: list[str] = []
        self._safe: tuple[Fight, list[str]] | None = None
        """What players saw last, and the secrets that the notice says they would now see."""
        self._seen: dict[int, Step | None] = {}
        """The steps after which players saw the fight, by their place in the history."""
        show.set_curtain(context.settings.get(_SETTING, bool, False), blank=True)
        self.watched = WindowList("audience", self)
        """The windows that have a player screen or phones. Ringing one asks for its curtain."""
        self.watched.rung.connect(self._draw_for_another)

    def _draw_for_another(self) -> None:
        if not self._show.curtain:
            self._draw("at the wish of another Fracas window", [])

    def _typed_aliases(self) -> list[QLineEdit]:
        boxes = self._context.window.findChildren(QLineEdit)
        return [e for e in boxes if e.isVisible() and e.isModified() and "alias" in e.accessibleName().casefold()]

    def _waits_for_an_alias(self) -> bool:
        """Once. Lifting it then would show the true name, while the window seems to say otherwise."""
        for box in self._typed_aliases():
            # The sheet takes it, as it does when the button is clicked.
            box.editingFinished.emit()
        typed = next((each.text() for each in self._typed_aliases()), "")
        told, self._waiting_alias = self._waiting_alias, typed
        if not typed or typed == told:
            return False
        lift = Deliberate("Lift it anyway", partial(self._context.actions.trigger, "curtain"))
        message = f"The curtain stays, since the alias {quoted(typed)} is typed but not entered."
        self._context.notices.post(_NOTICE, "warn", message, [lift])
        self.changed.emit(True)
        return True

    def toggle(self) -> None:
        if self._show.curtain and (self._waits_for_an_alias() or (self._has_audience() and self._covers_a_mistake())):
            return
        self._safe = None
        self._context.notices.clear(_NOTICE)
        self._set(not self._show.curtain)
        self.note_what_is_seen()
        others = self.watched.others()
        if others and self._show.curtain:
            for other in others:
                ring(other)
            message = "The players watch another Fracas window. Its curtain is drawn too, and is lifted only there."
            self._context.notices.post(_NOTICE, "warn", message)
        elif others:
            message = "The players watch another Fracas window, whose curtain is lifted only there."
            self._context.notices.post(_NOTICE, "warn", message)

    def _set(self, drawn: bool, blank: bool = False) -> None:
        self._show.set_curtain(drawn, blank)
        self.changed.emit(drawn)
        self._context.settings.set(_SETTING, drawn)

    def expect_an_audience(self) -> None:
        """Call it before the player screen or the phones come on."""
        if not (self._show.curtain or self._has_audience()):
            self._mistakes = []
            self._covers_a_mistake(blank=True)

    def _covers_a_mistake(self, blank: bool = False) -> bool:
        """Once for the same names, so that the GM can lift it all the same."""
        names = self._context.session.shown_by_mistake() if self._context.session else []
        told, self._mistakes = self._mistakes, names
        if not names or names == told:
            return False
        self._draw(f"since players would now see {listing(names, most=3)}", [], blank)
        self.changed.emit(True)
        return True

    def note_what_is_seen(self) -> None:
        self.watched.set_listed(self._has_audience())
        session = self._context.session
        sees_all = session is not None and not (self._show.curtain or session.withheld or session.held_at)
        if self._fight and sees_all and self._has_audience():
            self._seen[self._fight.history.done] = self._fight.history.to_undo

    def follow(self, session: Session | None) -> None:
        """Call it before the show follows the session."""
        self._safe, self._mistakes = None, []
        self._context.notices.clear(_NOTICE)
        if session is None:
            return
        another, self._fight, self._seen = self._is_news(session.fight), session.fight, {}
        session.is_watched = lambda: self._has_audience() and not self._show.curtain
        session.changed.connect(self._stepped)
        session.withheld_changed.connect(self.note_what_is_seen)
        if another and self._has_audience():
            # Even a title can spoil an ambush, and the GM has had no chance to make it secret.
            frame = session.fight.encounter
            has_more = frame.backdrop_hash or (frame.title and not frame.secret_title)
            offers = [("Show its title" if frame.title else "Show its backdrop", self._show_title)] * bool(has_more)
            self._draw("so that players see nothing until you are ready", offers, blank=True)
        self.note_what_is_seen()

    def _is_news(self, fight: Fight) -> bool:
        """Not so the very fight that players saw last, back from the campaign's page or from a move to a campaign."""
        if (last := self._fight) is None:
            return bool(fight.encounter.combatants or fight.encounter.title)
        was_seen = self._seen.get(last.history.done, False) is last.history.to_undo and not self._show.curtain
        return not (was_seen and last.history.done and last.encounter == fight.encounter)

    def _show_title(self) -> None:
        self._set(True)
        self._draw("and players see nothing of the fight itself", [])

    def _stepped(self) -> None:
        if (session := self._context.session) is None or self._fight is None:
            return
        before, self._fight = self._fight, session.fight
        step, watched = session.fight.history.to_undo, self._has_audience() and not (self._show.curtain and self._safe)
        if self._waiting_alias and not self._typed_aliases():
            self._waiting_alias = ""
            self._context.notices.clear(_NOTICE)
        if self._mistakes and not session.shown_by_mistake():
            self._mistakes = []
            if self._show.curtain and self._context.notices.banner(_NOTICE):
                self._draw("although no true name is left behind it", [])
        undone = session.fight.history.done < before.history.done
        replaced = step is not None and step.starts_anew and step is not before.history.to_undo
        redone = (
            not undone and step is not before.history.to_undo and session.fight.history.steps is before.history.steps
        )
        history = session.fight.history
        # What they saw only for a moment, long ago, is still worth hiding.
        is_recent = not undone or len(history.steps) - history.done <= 1
        is_unseen = (undone or redone or replaced) and not (is_recent and self._seen.get(history.done, False) is step)
        is_new_edit = not (undone or redone) and step is not None and step.kind == "edit"
        if watched and (is_unseen or (is_new_edit and _is_a_slip(before, session))):
            self._guard(before, session.fight)
        elif self._safe and self._context.notices.banner(_NOTICE) and not self._guard(self._safe[0], session.fight):
            self._draw("although what it covered is secret again", [])
        self.note_what_is_seen()

    def _guard(self, seen: Fight, now: Fight) -> bool:
        from tracker.players.exposure import secrets_given_away, slips

        secrets = list(dict.fromkeys((*secrets_given_away(seen, now), *slips(seen, now))))
        if secrets and not (self._safe and self._safe[1] == secrets):
            self._draw(f"since players would now see {listing(secrets, most=3)}", [])
            self._safe = seen, secrets
        return bool(secrets)

    def _draw(self, reason: str, offers: Sequence[Offer], blank: bool = False) -> None:
        self._safe = None
        if blank or not self._show.curtain:
            self._set(True, blank)
        lift = Deliberate("Lift the curtain", partial(self._context.actions.trigger, "curtain"))
        self._context.notices.post(_NOTICE, "accent", f"The curtain is drawn, {reason}.", [*offers, lift])
