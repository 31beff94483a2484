"""The notice after an edit that puts a word on a sheet which the rules would not recognize, such as a damage type."""

from PySide6.QtCore import QObject

from tracker.commands.roster import Set, title_names
from tracker.model.records import Who
from tracker.text.sentences import listing, quoted
from ui.context.notices import Notices
from ui.context.session import Session

_NOTICE = "misspelt"
_MOST_READ = 20
"""Of the sheets that one step has changed. Reading a whole import would stall the window."""


class SpellingNotice(QObject):
    """It stays until it is dismissed, or the word is gone. The GM may well mean a word of their own."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices, self._before = session, notices, session.scene
        self._ids: tuple[Who, ...] = ()
        self._meant: dict[str, str] = {}
        session.changed.connect(self._stepped)

    def _misspelt(self, who: Who) -> dict[str, str]:
        scene = self._session.scene
        return self._session.rules.misspelt_words(scene.sheet(who)) if who in scene else {}

    def _stepped(self) -> None:
        before, scene, step = self._before, self._session.scene, self._session.fight.history.to_undo
        self._before = scene
        if self._ids and self._misspelt(self._ids[0]) != self._meant:
            self._ids = ()
            self._notices.clear(_NOTICE)
        if step is None or step.kind == "exchange":
            return
        changed = [each.id for each in scene if each.id not in before or before.sheet(each.id) is not each.sheet]
        for who in changed[:_MOST_READ]:
            had = self._session.rules.misspelt_words(before.sheet(who)) if who in before else {}
            if (meant := self._misspelt(who)).keys() - had.keys():
                self._ids, self._meant = (who, *(each for each in changed if each != who)), meant
                self._post()
                return

    def _mend(self) -> Set:
        """For all who were given the very same, as a mob is."""
        scene = self._session.scene
        first = scene.sheet(self._ids[0])
        fields = self._session.rules.respelt_fields(first)
        present = filter(scene.__contains__, self._ids)
        alike = (who for who in present if all(getattr(scene.sheet(who), f) == getattr(first, f) for f in fields))
        return Set(tuple(alike), fields)

    def _post(self) -> None:
        wrong, right = (listing(map(quoted, words), most=3) for words in (self._meant, self._meant.values()))
        whose = title_names(self._session.scene, self._mend().who)
        message = f"{whose}: the rules do not know {wrong}. Did you mean {right}?"
        self._notices.post(_NOTICE, "warn", message, [("Put it right", lambda: self._session.do(self._mend()))])

    def withdraw(self) -> None:
        self._notices.clear(_NOTICE)
