"""The notice that follows a step which made a team whose name looks like a slip for another's."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.settings import Disband
from tracker.text.sentences import quoted
from ui.context.notices import Notices
from ui.context.session import Session

_NOTICE = "team-slip"


class TeamSlipNotice(QObject):
    """It stays until it is dismissed, or either team is gone."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices = session, notices
        self._teams, self._done = self._team_names(), session.fight.history.done
        self._told: set[str] = set()
        notices.clear(_NOTICE)
        session.changed.connect(self._stepped)

    def _team_names(self) -> list[str]:
        return [team.name for team in self._session.scene.frame.teams if team.name]

    def _stepped(self) -> None:
        known, self._teams = self._teams, self._team_names()
        earlier, self._done = self._done, self._session.fight.history.done
        if not self._told.issubset(self._teams):
            self._told = set()
            self._notices.clear(_NOTICE)
        # An import, which may make several, has warned in its preview.
        if self._done > earlier and len(new := set(self._teams).difference(known)) == 1:
            from tracker.transfer.misspelt_teams import meant_team

            (name,) = new
            manned = any(each.team == name for each in self._session.scene)
            if manned and (meant := meant_team(name, [each for each in known if each in self._teams])):
                self._told = {name, meant}
                message = f"{quoted(name)} is a new team. Did you mean {quoted(meant)}?"
                self._notices.post(_NOTICE, "warn", message, [("Move them there", partial(self._mend, name, meant))])

    def _mend(self, name: str, meant: str) -> None:
        self._notices.clear(_NOTICE)
        self._session.do(Disband(name, into=meant))
