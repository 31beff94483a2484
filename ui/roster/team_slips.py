"""The notice that follows a step which left newcomers on a team that looks like a slip, or on none."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.roster import Move, title_names
from tracker.commands.settings import Disband, SetTeam
from tracker.model.records import Who
from tracker.text.sentences import quoted, shortened
from ui.context.new_names import NewNames
from ui.context.notices import Deliberate, Notices
from ui.context.session import Session

_NOTICE, _STRAYS, _PLAYERS = "team-slip", "no-team", "no-players"
_MOST_OFFERS = 3


class TeamSlipNotice(QObject):
    """Each stays until it is dismissed, or no longer holds."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices = session, notices
        self._teams = NewNames(session, self._team_names)
        self._told: set[str] = set()
        self._next_id, self._strays = session.scene.frame.next_id, tuple[Who, ...]()
        session.changed.connect(self._stepped)
        session.changed.connect(self._look_for_strays)

    def withdraw(self) -> None:
        for key in (_NOTICE, _STRAYS, _PLAYERS):
            self._notices.clear(key)

    def _team_names(self) -> list[str]:
        return [team.name for team in self._session.scene.frame.teams if team.name]

    def _stepped(self) -> None:
        before, slip = set(self._teams.known), self._teams.slip()
        self._ask_for_the_players([name for name in self._teams.known if name not in before])
        if not self._told.issubset(self._teams.known):
            self._told = set()
            self._notices.clear(_NOTICE)
        if slip:
            name, meant = slip
            self._told = {name, meant}
            message = f"{quoted(name)} is a new team. Did you mean {quoted(meant)}?"
            words = "Move them there" if any(each.team == name for each in self._session.scene) else "Drop the new one"
            self._notices.post(_NOTICE, "warn", message, [(words, partial(self._mend, name, meant))])

    def _ask_for_the_players(self, new: list[str]) -> None:
        """An import brings teams of its own, beside the empty one that a new encounter has for the players."""
        scene = self._session.scene
        if not (new[1:] or self._notices.banner(_PLAYERS)):
            return
        if not len(scene) or any(scene.team_of(each.id).players for each in scene):
            self._notices.clear(_PLAYERS)
        elif new[1:] and any(team.players for team in scene.frame.teams):
            chosen = (SetTeam(name, players=True, drop_empty=True) for name in new[:_MOST_OFFERS])
            offers = [(shortened(each.team or "", 16), partial(self._session.do, each)) for each in chosen]
            self._notices.post(_PLAYERS, "accent", "Which team is the players'?", offers)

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
        offers = [Deliberate(f"Join {shortened(name, 16)}", partial(self._join, name)) for name in teams]
        self._notices.keep_up(_STRAYS, "accent", message, offers, about=teams)

    def _join(self, team: str) -> None:
        self._session.do(Move(self._strays, team, keep_groups=True))

    def _mend(self, name: str, meant: str) -> None:
        self._notices.clear(_NOTICE)
        self._session.do(Disband(name, into=meant))
