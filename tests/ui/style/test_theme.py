import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QImage, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QMenu

from ui.style import icons, theme, tokens


def luminance(color):
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.getRgbF()[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    low, high = sorted((luminance(one), luminance(other)))
    return (high + 0.05) / (low + 0.05)


def test_contrast_is_measured_as_wcag_does():
    assert contrast(QColor("#767676"), QColor("white")) == pytest.approx(4.54, abs=0.01)


def test_all_text_is_readable_on_all_its_surfaces(each_theme):
    t = each_theme
    pairs = [(ink, ground) for ink in theme.inks(t) for ground in (t.window, t.panel, t.raised, t.field, t.hover)]
    pairs += [(ink, theme.wash(name)) for name in theme.TONES for ink in (theme.tone(name), t.text, t.muted)]
    key_hint = theme.mix(t.on_accent, t.accent, 0.25)
    pairs += [(ink, fill) for ink in (t.on_accent, key_hint) for fill in (t.accent, t.accent_hover)]
    pairs += [(t.card_red, t.card_face), (t.card_black, t.card_face)]
    assert [(a.name(), b.name(), contrast(a, b)) for a, b in pairs if contrast(a, b) < 4.5] == []


def test_a_kept_colour_finds_its_place_in_the_other_theme(each_theme):
    for other in (tokens.DARK, tokens.LIGHT):
        assert [theme.current(ink) for ink in theme.inks(other)] == theme.inks(each_theme)


def test_a_change_of_theme_is_announced_once(qapp, qtbot, each_theme):
    same, other = ("dark", "light") if each_theme.dark else ("light", "dark")
    with qtbot.assertNotEmitted(theme.changed):
        theme.apply(qapp, same)
    with qtbot.waitSignal(theme.changed):
        theme.apply(qapp, other)
    assert qapp.palette().color(QPalette.ColorRole.Window) == theme.tokens().window != each_theme.window


def test_only_system_mode_follows_the_system(qapp, each_theme, monkeypatch):
    def system_turns(light):
        monkeypatch.setattr(theme, "_system_is_light", lambda: light)
        qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light if light else Qt.ColorScheme.Dark)
        return theme.tokens()

    assert system_turns(light=each_theme.dark) is each_theme
    theme.apply(qapp, "system")
    assert system_turns(light=True) is tokens.LIGHT
    assert system_turns(light=False) is tokens.DARK


@pytest.mark.parametrize("bold", [False, True])
def test_the_bundled_font_has_digits_that_line_up(qapp, bold):
    font = theme.font(14, bold)
    assert QFontInfo(font).family().startswith("Inter")
    assert QFontMetricsF(font).horizontalAdvance("111") == QFontMetricsF(font).horizontalAdvance("888")


def painted(name, ratio=1):
    image = QImage(24 * ratio, 24 * ratio, QImage.Format.Format_ARGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        icons.paint_icon(painter, QRect(0, 0, 24, 24), name, QColor("red"))
    return image


def test_every_icon_is_drawn_in_the_colour_asked_for(qapp):
    assert {"fire", "shield", "tag"} <= icons.names()
    for name in icons.names():
        image = painted(name)
        solid = {image.pixel(x, y) for x in range(24) for y in range(24) if image.pixelColor(x, y).alpha() == 255}
        assert solid == {QColor("red").rgba()}, name
    assert not icons.app_icon().pixmap(32).isNull()


def test_an_unknown_icon_is_a_tag(qapp):
    assert painted("no such icon") == painted("tag") != painted("fire")


def test_icons_are_redrawn_not_stretched_at_200_percent(qapp):
    expected = icons.icon("fire", QColor("red")).pixmap(48).toImage().convertToFormat(QImage.Format.Format_ARGB32)
    assert bytes(painted("fire", ratio=2).constBits()) == bytes(expected.constBits())


def test_menus_keep_our_font_where_a_stylesheet_brings_back_the_systems(qapp, qtbot, monkeypatch):
    def as_on_windows(sheet):
        QApplication.setStyleSheet(qapp, sheet)
        qapp.setFont(QFont("Segoe UI", 9), "QMenu")

    monkeypatch.setattr(qapp, "setStyleSheet", as_on_windows)
    with theme.deferred_stylesheet(qapp, "dark"):
        qtbot.addWidget(early := QMenu())
    qtbot.addWidget(late := QMenu())
    assert [(menu.font().family(), menu.font().pixelSize()) for menu in (early, late)] == [("Inter", 14)] * 2
