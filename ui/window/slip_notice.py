"""The notices after a step that looks like a slip, or that leaves something to put right."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.ending import Reopen
from tracker.commands.history import Amend, Undo
from tracker.commands.roster import Remove
from tracker.engine.amendable import is_undecided_again, lasting_mend_to_offer, restoring_to_offer, strike_to_offer
from tracker.engine.fight import Fight
from tracker.engine.regained_turns import unplayed_turns, who_gets_a_turn_back
from tracker.engine.removed_heroes import removed_heroes
from tracker.model.history import MOST_STRAY_STEPS
from tracker.scene.command import Command, Mend
from tracker.scene.scene import AnyScene
from tracker.syntax.mistaken_labels import as_a_condition, mend_for_a_label
from tracker.syntax.parser import verb_of
from tracker.text.sentences import quoted, shortened
from ui.context.notices import Deliberate, Notices
from ui.context.session import Session
from ui.context.undone_steps import bring_back

_NOTICE, _OFFER, _MEND, _DROPPED, _TURN = "slip", "follow-up", "mend", "dropped-steps", "regained-turn"


class SlipNotice(QObject):
    """An offer to take a step back goes with the next step, which it would otherwise take back."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices, self._fight = session, notices, session.fight
        self._mend: Command | None = None
        self._dropped_at = 0
        self._turn_waits = False
        """The notice of a turn that came back has made way for a question."""
        session.changed.connect(self._stepped)
        session.doubted.connect(self._post)
        session.kept_secret.connect(self._offer_to_show)
        session.mend_offered.connect(self._offer_to_mend)
        session.carried_out.connect(self._offer_respelling)
        session.carried_out.connect(self._warn_of_lost_wounds)
        self._offer_turn()

    def _warn_of_lost_wounds(self, given: Command | str, before: AnyScene) -> None:
        if verb_of(given) == Remove.verb and (found := removed_heroes(self._session.fight, before)):
            message, flight = found
            offers = [("Flee instead", partial(self._do_instead, flight))] if flight else []
            self._notices.post(_NOTICE, "warn", message, offers)

    def _offer_respelling(self, given: Command | str, before: AnyScene) -> None:
        rules = self._session.rules
        if (condition := as_a_condition(given, rules, before)) and (
            found := mend_for_a_label(condition, rules, before)
        ):
            message, words, command = found
            self._notices.post(
                _NOTICE, "warn", message, [(words, partial(self._do_instead, command))] if command else []
            )

    def _offer_to_show(self, why: str, public: Command) -> None:
        self._notices.post(_NOTICE, "accent", why, [Deliberate("Show it", partial(self._do_instead, public))])

    def _do_instead(self, command: Command) -> None:
        if self._session.do(Undo()):
            self._session.do(command)

    def _post(self, message: str) -> None:
        undo = "Take it back", partial(self._session.do, Undo())
        # The key stays with an offer that finishes the correction, or it would do just the opposite.
        self._notices.post(_NOTICE, "warn", message, [Deliberate(*undo) if self._notices.banner(_OFFER) else undo])

    def _offer_to_mend(self, message: str, words: str, mend: Command) -> None:
        """It stays for as long as the mend is possible."""
        self._mend = mend
        self._notices.post(_MEND, "warn", message, [(words, partial(self._session.do, mend))])

    def _stepped(self) -> None:
        session = self._session
        before, self._fight = self._fight, session.fight
        was, now = before.history, self._fight.history
        self._notices.clear(_NOTICE)
        self._notices.clear(_OFFER)
        if self._mend and not self._fight.pending and session.why_not(self._mend):
            self._mend = None
            self._notices.clear(_MEND)
        if now.done != was.done:
            self._offer_what_follows()
        gives_a_turn = now.to_undo and now.to_undo.recipe and now.to_undo.recipe.unplayed
        if gives_a_turn or now.done < was.done or self._turn_waits or self._notices.banner(_TURN):
            self._offer_turn()
        if not 0 <= now.done - self._dropped_at <= MOST_STRAY_STEPS:
            self._notices.clear(_DROPPED)
        # The phones have a notice of their own for this.
        if not session.by_phone and (dropped := was.dropped_by(now)):
            self._dropped_at = was.done
            offer = ("Bring them back", partial(self._bring_back, before))
            message = f"{dropped:,} undone steps are gone. They can come back in place of what you play from here."
            self._notices.post(_DROPPED, "warn", message, [offer])

    def _bring_back(self, undone: Fight) -> None:
        self._notices.clear(_DROPPED)
        bring_back(self._session, undone)

    def _offer_what_follows(self) -> None:
        if found := strike_to_offer(self._fight):
            strike = partial(self._session.do, found[0], force=True)
            message = f"{quoted(found[1], 60)} is against the rules now, and still counts."
            self._notices.post(_NOTICE, "warn", message, [("Strike it out", strike)])
        elif (restoring := restoring_to_offer(self._fight)) and restoring.by:
            restore = partial(self._session.do, restoring, force=True)
            message = f"{self._session.scene.name(restoring.by)}’s struck-out action is within the rules again."
            self._notices.post(_NOTICE, "warn", message, [("Bring it back", restore)])
        elif is_undecided_again(self._fight):
            message = "With that correction nobody has won yet, but the fight is still finished."
            self._notices.post(_NOTICE, "warn", message, [("Fight on", partial(self._session.do, Reopen()))])
        elif mend := lasting_mend_to_offer(self._fight) or self._mend_of_the_games() or self._mend_for_damage():
            self._notices.post(_OFFER, "accent", mend.message, [(mend.words, partial(self._accept, mend.command))])
        elif self._fight.rules.keeps_cards:
            self._offer_earlier_card()

    def _accept(self, offered: Command) -> None:
        from tracker.engine.accepting import as_accepted

        self._session.do(as_accepted(self._fight, offered))

    def _mend_of_the_games(self) -> Mend | None:
        step, rules, scene = self._fight.history.to_undo, self._fight.rules, self._session.scene
        if step is None or not (step.amends or step.kind == "edit"):
            return None
        if not step.amends and (movers := step.changed_teams()):
            return rules.mend_for_new_teams(scene, movers)
        return rules.mend_after_correction(scene, self._fight.history)

    def _mend_for_damage(self) -> Mend | None:
        step, undone = self._fight.history.to_undo, self._fight.history.to_redo
        # After an Undo, only the offer that has just been taken back.
        is_due = undone is None or (undone.recipe and undone.recipe.hindsight)
        if step is None or not (step.amends or step.kind == "edit") or not is_due:
            return None
        from tracker.engine.outdated_damage import damage_mend_to_offer

        return damage_mend_to_offer(self._fight)

    def _offer_earlier_card(self) -> None:
        from tracker.engine.earlier_cards import earlier_card

        if found := earlier_card(self._fight):
            where = "earlier fights still count" if isinstance(found.mend, Amend) else "sheet still has"
            message = f"{shortened(self._session.scene.name(found.who))}’s {where} the {found.face}."
            offer = ("Change it there too", partial(self._session.do, found.mend))
            self._notices.post(_NOTICE, "warn", message, [offer])

    def _offer_turn(self) -> None:
        owed = list(unplayed_turns(self._fight))
        self._turn_waits = bool(owed and self._fight.pending)
        if not owed or self._turn_waits:
            self._notices.clear(_TURN)
            return
        who = owed[0]
        message = f"{who_gets_a_turn_back(self._session.scene, owed)}. It counts as a Pass unless you play it."
        self._notices.keep_up(
            _TURN, "accent", message, [("Play it", partial(self._session.turn_wanted.emit, who))], who
        )

    def withdraw(self) -> None:
        for key in (_NOTICE, _OFFER, _MEND, _DROPPED, _TURN):
            self._notices.clear(key)
