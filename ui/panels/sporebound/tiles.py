"""One combatant on the board: the card, the name, the health, and what they have declared."""

from collections.abc import Hashable

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from tracker.games.sporebound.actions import describe
from tracker.games.sporebound.state import Sheet, SporeScene
from tracker.games.sporebound.views import marks
from tracker.model.gm_summary import HIDDEN, Chip
from tracker.model.records import Who
from tracker.text.secret_mark import marked_if
from ui.panels.sporebound.bands import TWO_LINES
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, chip_width, paint_box, paint_card, paint_chip, paint_name, paint_text, text_width

_CHIP_PX = 9
_LINE = 15


def note_on(scene: SporeScene, who: Who, call: str) -> tuple[str, str]:
    """A tile's second line, and its tone. `call` is what the GM is waiting for from them."""
    sheet = scene.sheet(who)
    if sheet.status != "up":
        return sheet.status, "muted"
    if sheet.action and not call:
        return describe(scene, who, sheet.action), "good"
    zone = sheet.zone and marked_if(sheet.zone in scene[who].secret_texts, sheet.zone)
    if zone is None and any(each.sheet.zone for each in scene):
        zone = "no Zone"
    if call:
        return " · ".join(filter(None, (call, zone))), "accent"
    return zone or "", "muted"


def chips_of(scene: SporeScene, who: Who) -> list[Chip]:
    return [HIDDEN] * scene[who].hidden + marks(scene, who)


def looks_of(scene: SporeScene, who: Who, call: str) -> Hashable:
    """All that `paint_tile` reads of the scene."""
    sheet = scene.sheet(who)
    figures = sheet.card, sheet.turn, sheet.hp, sheet.defense, sheet.escapes_after
    return scene.name(who), figures, note_on(scene, who, call), tuple(chips_of(scene, who))


def _paint_card(painter: QPainter, sheet: Sheet, card: QRect) -> None:
    t = theme.tokens()
    painter.setOpacity(0.5 if sheet.turn in ("taken", "lost") else 1)
    if sheet.card and card.height() < card.width():
        paint_box(painter, card, 3, t.card_face, t.card_edge)
        ink = t.card_red if sheet.card.suit in ("D", "H") else t.card_black
        paint_text(painter, card.adjusted(-2, 0, 2, 0), sheet.card.face, ink, theme.font(11, True), CENTER)
    else:
        paint_card(painter, card, sheet.card and sheet.card.rank, sheet.card and sheet.card.suit)
    painter.setOpacity(1)
    if sheet.card is None and sheet.turn != "none":
        paint_icon(painter, card.adjusted(7, 0, -7, 0), "minus", t.muted)


def paint_tile(painter: QPainter, scene: SporeScene, who: Who, box: QRect, color: int, call: str) -> None:
    t, sheet, two_lines = theme.tokens(), scene.sheet(who), box.height() >= TWO_LINES
    tall = min(box.height() - 2, 34)
    card = QRect(box.x() + 3, box.y() + (box.height() - tall) // 2, 25, tall)
    _paint_card(painter, sheet, card)
    # With nothing for a second line, the name stands in the middle.
    (note, tone), chips = note_on(scene, who, call), chips_of(scene, who)
    two_lines = two_lines and bool(note or chips)
    line = QRect(card.right() + 6, box.center().y() + 1 - (_LINE if two_lines else _LINE // 2), box.width() - 36, _LINE)
    name, bold, small = scene.name(who), theme.font(13, True), theme.font(11)
    health = f"{sheet.hp}+{sheet.defense} HP" if sheet.defense else f"{sheet.hp} HP"
    health_width = text_width(health, small)
    width = min(text_width(name, bold), line.width() - (0 if two_lines else health_width + 4))
    ink = t.muted if sheet.turn in ("taken", "lost") and not call else theme.team_color(color)
    paint_name(painter, QRect(line.x(), line.y(), width, _LINE), name, ink, bold)
    spot = line.adjusted(width + 4, 1, 0, 0)
    line = line.translated(0, _LINE - 1) if two_lines else spot.adjusted(health_width + 4, 0, 0, 0)
    if spot.width() < health_width:
        # A long name has the first line to itself.
        spot = QRect(line)
        line.setLeft(line.left() + health_width + 4)
    paint_text(painter, spot, health, t.guard if sheet.defense else t.muted, small)
    # A chip's word goes before the Zone's name, but not before a declaration.
    kept = 0 if tone == "muted" else text_width(note.split(" · ")[0], small)
    spelled = line.width() >= kept + sum(chip_width(chip.icon, chip.text, _CHIP_PX) + 3 for chip in chips)
    for chip in chips:
        text = chip.text if spelled else f"R{sheet.escapes_after}" if chip.icon == "escape" else ""
        middle = line.center().y() + 1
        taken = paint_chip(painter, line.left(), middle, chip.icon, text, chip.tone, _CHIP_PX, line.width())
        line.setLeft(line.left() + taken + 3)
    if line.width() > 20:
        paint_text(painter, line, note, theme.tone(tone), small)
