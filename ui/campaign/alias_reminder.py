"""The warning that someone in a prepared fight lacks the alias by which players know them."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.campaign.true_names import has_had_an_alias
from tracker.commands.secrets import Alias
from tracker.model.encounter import AnyCombatant
from tracker.model.records import Who
from tracker.text.sentences import shortened
from ui.context.notices import Notices
from ui.context.session import Session

NOTICE = "alias-reminder"


class AliasReminder(QObject):
    """It names one at a time, and goes once none of them shows the true name."""

    def __init__(self, session: Session, notices: Notices, aliases: dict[Who, str]) -> None:
        super().__init__(session)
        self._session, self._notices, self._aliases = session, notices, aliases
        self._named: Who | None = None
        session.changed.connect(self._review)
        session.shown_by_mistake = self._names_in_sight
        self._review()

    def _forgotten(self) -> list[AnyCombatant]:
        bare = (each for each in self._session.scene if each.id in self._aliases and not each.alias)
        return [each for each in bare if not has_had_an_alias(self._session.fight, each.id)]

    def _names_in_sight(self) -> list[str]:
        """None once the GM has dismissed the warning."""
        return [each.name for each in self._forgotten() if not each.hidden] if self._notices.banner(NOTICE) else []

    def _review(self) -> None:
        each = next(iter(self._forgotten()), None)
        if each is None:
            self._notices.clear(NOTICE)
        elif each.id != self._named:
            alias = self._aliases[each.id]
            message = (
                f"Players know {shortened(each.name)} only as {shortened(alias)}, but here would see the true name."
            )
            offer = ("Use that alias", partial(self._session.do, Alias((each.id,), alias)))
            self._notices.post(NOTICE, "warn", message, [offer])
        self._named = each.id if each else None
