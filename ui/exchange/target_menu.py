"""The menu that puts someone else in the place of a result's target."""

from functools import partial

from PySide6.QtWidgets import QMenu

from tracker.commands.history import Amend
from tracker.engine.retargeting import other_targets
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.chips import add_choice

_LONGEST_NAME = 40


def add_other_targets(menu: QMenu, session: Session, back: int) -> None:
    """A submenu for each one whom the result was against."""
    for wrong, others in other_targets(session.fight, back).items():
        title = f"Instead of {session.scene.name(wrong)[:_LONGEST_NAME]}"
        submenu = menu.addMenu(title.replace("&", "&&"))
        # Filled only when it opens, since a large fight has hundreds to offer for each.
        submenu.aboutToShow.connect(partial(_fill, submenu, session, back, wrong, others))


def _fill(menu: QMenu, session: Session, back: int, wrong: Who, others: list[Who]) -> None:
    menu.clear()
    for who in filter(session.scene.__contains__, others):
        name = session.scene.name(who)[:_LONGEST_NAME] + " (hidden)" * session.scene[who].hidden
        add_choice(menu, name, partial(session.do, Amend(target=who, instead_of=wrong, back=back)))
