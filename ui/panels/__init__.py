"""The exchange panel of each rule set. A rule set without one gets plain forms."""

from pkgutil import resolve_name

from ui.context.session import Session
from ui.panels.base import Panel

_PANELS = {
    "d20": "ui.panels.d20:D20Panel",
    "highcard": "ui.panels.highcard:HighCardPanel",
    "qags": "ui.panels.qags:QagsPanel",
    "sporebound": "ui.panels.sporebound:SporeboundPanel",
}


def panel_for(session: Session) -> Panel:
    panel: type[Panel] = resolve_name(_PANELS.get(session.rules.id, "ui.panels.plain:PlainPanel"))
    return panel(session)
