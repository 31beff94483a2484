"""The menu that puts someone else in the place of a result's target."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from tracker.commands.history import Amend
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.chips import add_choice

if TYPE_CHECKING:
    from tracker.engine.retargeting import OtherTargets

_LONGEST_NAME = 40


def targets_to_offer(session: Session, back: int) -> list["OtherTargets"]:
    from tracker.engine.retargeting import other_targets

    return other_targets(session.fight, back)


def add_other_targets(menu: QMenu, session: Session, back: int) -> None:
    """A submenu for each one whom the result was against."""
    for choice in targets_to_offer(session, back):
        whose = "" if choice.by is None else f"{_name(session, choice.by)}: "
        submenu = menu.addMenu(f"{whose}Instead of {_name(session, choice.wrong)}".replace("&", "&&"))
        # Filled only when it opens, since a large fight has hundreds to offer for each.
        submenu.aboutToShow.connect(partial(_fill, submenu, session, back, choice))


def _name(session: Session, who: Who) -> str:
    return session.scene.name(who)[:_LONGEST_NAME]


def _fill(menu: QMenu, session: Session, back: int, choice: "OtherTargets") -> None:
    menu.clear()
    for who in filter(session.scene.__contains__, choice.others):
        amend = Amend(target=who, instead_of=choice.wrong, by=choice.by, back=back)
        add_choice(menu, _name(session, who) + " (hidden)" * session.scene[who].hidden, partial(session.do, amend))
