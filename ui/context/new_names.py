"""Noticing a step that makes a new team or Zone whose name looks like a slip for another's."""

from collections.abc import Callable

from ui.context.session import Session


class NewNames:
    def __init__(self, session: Session, names: Callable[[], list[str]]) -> None:
        self._session, self._names = session, names
        self.known, self._done = names(), session.fight.history.done

    def slip(self) -> tuple[str, str] | None:
        """Ask once after each step. The new name, and the one that may have been meant."""
        before, self.known = self.known, self._names()
        earlier, self._done = self._done, self._session.fight.history.done
        # An import, which may make several, has warned in its preview.
        if self._done <= earlier or len(new := set(self.known).difference(before)) != 1:
            return None
        from tracker.transfer.misspelt_teams import meant_team

        (name,) = new
        meant = meant_team(name, [each for each in before if each in self.known])
        return (name, meant) if meant else None
