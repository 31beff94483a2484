"""The notice about a foe who has a blank sheet, and a name that is nearly a creature's."""

from PySide6.QtCore import QObject

from tracker.model.records import Who
from tracker.scene.placement import stem_key
from tracker.scene.scene import AnyScene
from tracker.text.sentences import quoted, shortened
from ui.context.notices import Notices
from ui.context.session import Session

_NOTICE = "blank-sheet"
_MOST_READ = 5
"""Of the names that one step brings. Searching for a whole import would stall the window."""


class BlankSheetNotice(QObject):
    """One at a time. Each stays until it is dismissed, or the sheet is no longer blank."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices, self._before = session, notices, session.scene
        self._waiting: dict[Who, bool] = {}
        """For each, whether they were renamed."""
        session.changed.connect(self._stepped)

    def _stepped(self) -> None:
        before, scene = self._before, self._session.scene
        self._before, step = scene, self._session.fight.history.to_undo
        if step and step.kind == "edit" and not self._session.fight.history.to_redo:
            changed = (each for each in step.after.combatants if each.id in scene)
            named = (each for each in changed if each.id not in before or before.name(each.id) != each.name)
            kinds = list({stem_key(each.name): each.id for each in named}.values())[:_MOST_READ]
            self._waiting |= {who: who in before for who in kinds if scene.rules.glance(scene, who).health_unset}
        if self._waiting and not self._still_stands(before):
            self._ask()

    def _still_stands(self, before: AnyScene) -> bool:
        """Searching the bestiary again would slow every step of the fight."""
        scene, who = self._session.scene, next(iter(self._waiting))
        if not (self._notices.banner(_NOTICE) and who in scene and who in before):
            return False
        return scene[who] == before[who] and scene.team_of(who) == before.team_of(who)

    def _ask(self) -> None:
        from tracker.library.blank_sheets import filling_for, is_blank

        scene = self._session.scene
        for who, renamed in list(self._waiting.items()):
            if who in scene and is_blank(scene, who) and (found := filling_for(scene, who, renamed)):
                doubt = f" Did you mean {quoted(found.creature)}?" * (found.typed != found.creature)
                offer = f"Make it {shortened(found.creature, 20)}" if doubt else "Fill it in"
                message, old = f"{quoted(found.typed)} has a blank sheet.{doubt}", self._notices.banner(_NOTICE)
                self._notices.keep_up(_NOTICE, "warn", message, [(offer, self._fill_in)], about=who)
                if (banner := self._notices.banner(_NOTICE)) and banner is not old:
                    banner.dismissed.connect(self._pass_over)
                return
            del self._waiting[who]
        self.withdraw()

    def _fill_in(self) -> None:
        from tracker.library.blank_sheets import filling_for

        if found := filling_for(self._session.scene, *next(iter(self._waiting.items()))):
            self._session.do(found.step)

    def _pass_over(self) -> None:
        del self._waiting[next(iter(self._waiting))]
        self._ask()

    def withdraw(self) -> None:
        self._notices.clear(_NOTICE)
