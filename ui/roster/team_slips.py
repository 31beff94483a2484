"""The notice that follows a step which left newcomers on a team that looks like a slip, or on none."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.roster import Move, title_names
from tracker.commands.settings import Disband
from tracker.model.records import Who
from tracker.text.sentences import quoted, shortened
from ui.context.new_names import NewNames
from ui.context.notices import Notices
from ui.context.session import Session

_NOTICE, _STRAYS = "team-slip", "no-team"
_MOST_OFFERS = 3


class TeamSlipNotice(QObject):
    """Each stays until it is dismissed, or no longer holds."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices = session, notices
        self._teams = NewNames(session, self._team_names)
        self._told: set[str] = set()
        self._next_id, self._strays = session.scene.frame.next_id, tuple[Who, ...]()
        for key in (_NOTICE, _STRAYS):
            notices.clear(key)
        session.changed.connect(self._stepped)
        session.changed.connect(self._look_for_strays)

    def _team_names(self) -> list[str]:
        return [team.name for team in self._session.scene.frame.teams if team.name]

    def _stepped(self) -> None:
        slip = self._teams.slip()
        if not self._told.issubset(self._teams.known):
            self._told = set()
            self._notices.clear(_NOTICE)
        if slip and any(each.team == slip[0] for each in self._session.scene):
            name, meant = slip
            self._told = {name, meant}
            message = f"{quoted(name)} is a new team. Did you mean {quoted(meant)}?"
            self._notices.post(_NOTICE, "warn", message, [("Move them there", partial(self._mend, name, meant))])

    def _look_for_strays(self) -> None:
        """Someone who joins on no team is everyone's foe, and is not of the party."""
        scene = self._session.scene
        first, self._next_id = self._next_id, scene.frame.next_id
        earlier = self._strays if self._notices.banner(_STRAYS) else ()
        if self._next_id <= first and not earlier:
            return
        teamless = tuple(each.id for each in scene if each.team is None)
        teams = tuple(self._team_names()[:_MOST_OFFERS])
        self._strays = teamless if teams and all(who >= first or who in earlier for who in teamless) else ()
        if not self._strays:
            self._notices.clear(_STRAYS)
            return
        message = f"{title_names(scene, self._strays)} {'are' if self._strays[1:] else 'is'} on no team."
        offers = [(f"Join {shortened(name, 16)}", partial(self._join, name)) for name in teams]
        self._notices.keep_up(_STRAYS, "accent", message, offers, about=teams)

    def _join(self, team: str) -> None:
        self._session.do(Move(self._strays, team, keep_groups=True))

    def _mend(self, name: str, meant: str) -> None:
        self._notices.clear(_NOTICE)
        self._session.do(Disband(name, into=meant))
