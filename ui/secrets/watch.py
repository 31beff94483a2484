"""The notices that follow a step which wrote secret text, or gave a secret away."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from tracker.commands.roster import Set, title_names
from tracker.commands.secrets import Renumber, audience_change
from tracker.engine.fight import Fight
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.gm_texts import texts_of
from tracker.scene.scene import AnyScene, Scene
from tracker.scene.secret_notices import (
    SecretNotice,
    names_that_now_tell,
    secret_notices,
    standing_warnings,
    still_holds,
    teams_that_unmask,
)
from ui.context.actions import Action
from ui.context.notices import Deliberate, Offer
from ui.context.session import Session
from ui.context.window_context import WindowContext

if TYPE_CHECKING:
    from ui.secrets.sightings import Sightings

_MOST_SHOWN = 3
_FALSE_WIN = "false-win"


class SecretWatch(QObject):
    """A warning stays until it is dismissed or is no longer true. News that a text was kept secret goes by itself."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        self._shown: dict[str, SecretNotice] = {}
        self._done = 0
        self._sightings: Sightings | None = None
        entry = Action("secrets", "Secrets…", self.show_page, "Players", section=3, enabled=context.has_session)
        context.actions.offer("secrets", [entry])
        context.session_changed.connect(self._follow_session)
        self._follow_session()

    def show_page(self) -> None:
        from ui.secrets.page import SecretsPage

        if self._context.session:
            self._context.show_page("Secrets", SecretsPage(self._context.session))

    def _follow_session(self) -> None:
        for key in list(self._shown):
            self._withdraw(key)
        self._context.notices.clear(_FALSE_WIN)
        if self._sightings:
            self._sightings.withdraw()
            self._sightings = None
        if session := self._context.session:
            self._done = session.fight.history.done
            session.changed.connect(self._review)
            # A fight may have been prepared days ago, and its warnings forgotten.
            if not session.fight.history.has_exchange:
                for notice in standing_warnings(session.rules, session.fight.encounter)[:_MOST_SHOWN]:
                    self._post(notice)

    def _withdraw(self, key: str) -> None:
        del self._shown[key]
        self._context.notices.clear(key)

    def _review(self) -> None:
        if self._context.session is None:
            return
        fight = self._context.session.fight
        for key, notice in list(self._shown.items()):
            if not (self._context.notices.banner(key) and still_holds(fight.rules, fight.encounter, notice)):
                self._withdraw(key)
        step, earlier, self._done = fight.history.to_undo, self._done, fight.history.done
        made = (step, step.before.onto(fight.encounter)) if step and self._done > earlier else None
        if made:
            states = fight.rules, made[1], fight.encounter
            # Once they fight, players know both names.
            telling = () if fight.history.has_exchange else names_that_now_tell(*states[1:])
            for notice in [*teams_that_unmask(*states), *secret_notices(*states), *telling][:_MOST_SHOWN]:
                self._post(notice)
        if self._context.notices.banner(_FALSE_WIN) or (made and _thins_out(fight, made[0])):
            self._warn_of_a_false_win(self._context.session)
        if self._sightings is None and any(each.hidden for each in fight.encounter.combatants):
            from ui.secrets.sightings import Sightings

            self._sightings = Sightings(self._context.session, self._context.notices)
        if self._sightings:
            self._sightings.follow(made)

    def _warn_of_a_false_win(self, session: Session) -> None:
        from tracker.players.false_win import hidden_behind_a_win

        if lurking := hidden_behind_a_win(session.fight):
            names = title_names(session.scene, lurking)
            message = f"Players are shown that the fight is won, since they cannot see {names}."
            offers = [Deliberate("Unhide", partial(session.do, Set(lurking, {"hidden": False})))]
            self._context.notices.keep_up(_FALSE_WIN, "warn", message, offers, about=lurking)
        else:
            self._context.notices.clear(_FALSE_WIN)

    def _post(self, notice: SecretNotice) -> None:
        key, kept = f"secret:{notice.kind}:{notice.text}", notice.kind == "kept"
        button = {"kept": "Show it", "gap": "Renumber", "telling": "Hide"}.get(notice.kind, "Make it secret")
        self._shown[key] = notice
        while len(self._shown) > _MOST_SHOWN:
            self._withdraw(next(iter(self._shown)))
        if session := self._context.session:
            offer = (button, lambda: session.do(_remedy(notice, session)))
            offers: list[Offer] = [Deliberate(*offer) if kept else offer]
            if notice.kind == "telling":
                offers.append(("Alias…", partial(self._ask_for_alias, session, notice.text)))
            self._context.notices.post(key, "accent" if kept else "warn", f"{notice.message}.", offers)
            if kept:
                self._context.notices.clear_later(key)

    def _ask_for_alias(self, session: Session, name: str) -> None:
        session.select(_seen_as(session.scene, name))
        self._context.actions.trigger("alias")


def _seen_as(scene: AnyScene, name: str) -> tuple[Who, ...]:
    return tuple(each.id for each in scene if (each.alias or each.name) == name)


def _thins_out(fight: Fight, step: Step) -> bool:
    """Whether someone whom players saw standing has fallen, got away, been hidden or left, while others are hidden."""
    if not any(each.hidden for each in fight.encounter.combatants):
        return False

    def stands_in_sight(scene: AnyScene, who: Who) -> bool:
        return who in scene and not scene[who].hidden and fight.rules.glance(scene, who).standing

    before, after = Scene(fight.rules, step.before.onto(fight.encounter)), fight.scene()
    return any(
        stands_in_sight(before, each.id) and not stands_in_sight(after, each.id) for each in step.before.combatants
    )


def _remedy(notice: SecretNotice, session: Session) -> Command:
    if notice.kind == "gap":
        return Renumber(notice.text)
    if notice.kind == "telling":
        return Set(_seen_as(session.scene, notice.text), {"hidden": True})
    # The text may have left some of its places since, as an order leaves the table with the next fight.
    standing = set(texts_of(session.rules, session.fight.encounter))
    return audience_change([each for each in notice.places if each in standing] or notice.places, notice.kind != "kept")
