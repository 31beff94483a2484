"""The offers to hide a newcomer to a hidden team, and to reveal someone hidden who has fought."""

from functools import partial

from tracker.commands.roster import Set, title_names
from tracker.engine.amendable import latest_version
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.players.sightings import hidden_who_fought, in_sight_among_the_hidden
from tracker.scene.disguises import hidden_teams
from tracker.text.sentences import shortened
from ui.context.notices import Deliberate, Notices
from ui.context.session import Session

_EXPOSED, _FOUGHT = "joined-in-sight", "fought-unseen"


class Sightings:
    def __init__(self, session: Session, notices: Notices) -> None:
        self._session, self._notices = session, notices
        self._exposed: tuple[Who, ...] = ()
        self._offered: dict[Who, Step] = {}
        """Each is offered once, since a foe may be meant to stay invisible. Here is the step after which they were."""

    def withdraw(self) -> None:
        for key in (_EXPOSED, _FOUGHT):
            self._notices.clear(key)

    def follow(self, made: tuple[Step, AnyEncounter] | None) -> None:
        """`made` is the step that was just made, and the encounter before it. None after an undo."""
        after = self._session.fight.encounter
        standing = self._exposed if self._notices.banner(_EXPOSED) else ()
        self._offer_to_hide((*standing, *(in_sight_among_the_hidden(made[1], after, standing) if made else ())))
        self._notices.clear(_FOUGHT)
        fought = hidden_who_fought(self._session.fight, made[0]) if made else ()
        if made and (new := tuple(who for who in fought if not self._was_offered(who))):
            self._offered |= dict.fromkeys(new, made[0])
            names = title_names(self._session.scene, new)
            reveal = Deliberate("Unhide", partial(self._session.do, Set(new, {"hidden": False})))
            self._notices.post(_FOUGHT, "accent", f"Players still do not see {names}, who just fought.", [reveal])

    def _was_offered(self, who: Who) -> bool:
        """Not after a step that has since been undone, or amended so that they have not fought."""
        fight = self._session.fight
        history, step = fight.history, self._offered.get(who)
        place = next((at for at in reversed(range(history.done)) if history.steps[at] is step), None) if step else None
        latest = None if place is None else latest_version(history, history.first_version(place))
        return latest is not None and who in hidden_who_fought(fight, history.steps[latest[1]])

    def _offer_to_hide(self, ids: tuple[Who, ...]) -> None:
        scene = self._session.scene
        secret = hidden_teams(scene.frame, ids) if ids else set()
        self._exposed = tuple(
            who for who in ids if who in scene and not scene[who].hidden and scene[who].team in secret
        )
        if not self._exposed:
            self._notices.clear(_EXPOSED)
            return
        team = shortened(scene.team_of(self._exposed[0]).label)
        message = f"Players see {title_names(scene, self._exposed)}, although the rest of {team} is hidden."
        hide = ("Hide them too", partial(self._session.do, Set(self._exposed, {"hidden": True})))
        self._notices.keep_up(_EXPOSED, "warn", message, [hide], about=self._exposed)
