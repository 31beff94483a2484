"""Colours and fonts. Read them when painting, and a widget follows the theme with no more work."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

import resources
from ui.style.stylesheet import stylesheet
from ui.style.tokens import DARK, LIGHT, Tokens

MODES = ("system", "dark", "light")
TONES = ("plain", "good", "warn", "bad", "fire", "guard", "accent", "muted")
BODY_PX = 14
STYLE = "Fusion"


class _Notifier(QObject):
    """Holds the theme in use, and says when it has changed."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tokens = DARK
        self.mode: str | None = None

    def follow_system(self) -> None:
        app = QApplication.instance()
        if self.mode == "system" and isinstance(app, QApplication):
            apply(app, "system")


notifier = _Notifier()
changed = notifier.changed


def tokens() -> Tokens:
    return notifier.tokens


@contextmanager
def deferred_stylesheet(app: QApplication, mode: str) -> Iterator[None]:
    """Build the first window within this: under a stylesheet, Qt styles a widget anew whenever it gets a parent.

    Make the app with `-style STYLE`. `setStyle` would have PySide build all of QStyle's enums.
    """
    apply(app, mode, styled=False)
    yield
    _set_stylesheet(app)


def _set_stylesheet(app: QApplication) -> None:
    app.setStyleSheet(stylesheet(tokens()))
    # The first stylesheet brings back the system's own fonts for menus, lists and tooltips, where it has any.
    kinds = ("QMenu", "QTipLabel", "QAbstractItemView")
    if any(app.font(kind) != app.font() for kind in kinds):  # type: ignore[call-overload]
        app.setFont(font(BODY_PX))


def apply(app: QApplication, mode: str = "system", styled: bool = True) -> None:
    """Set the app's theme. Any mode but "dark" and "light" follows the system, dark if it does not say."""
    first = notifier.mode is None
    if first:
        if styled:
            app.setStyle(STYLE)
        app.setFont(font(BODY_PX))
        app.styleHints().colorSchemeChanged.connect(notifier.follow_system)
    notifier.mode = mode if mode in MODES else "system"
    light = _system_is_light() if notifier.mode == "system" else mode == "light"
    wanted = LIGHT if light else DARK
    if first or wanted is not notifier.tokens:
        notifier.tokens = wanted
        app.setPalette(_palette(wanted))
        if styled:
            _set_stylesheet(app)
        changed.emit()


def _system_is_light() -> bool:
    return QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light


_TONE_TOKENS = {name: name for name in TONES} | {"plain": "text", "accent": "accent_text"}


def tone(name: str) -> QColor:
    """The readable colour of one of `TONES`. An unknown tone is plain."""
    color: QColor = getattr(notifier.tokens, _TONE_TOKENS.get(name, "text"))
    return color


def team_color(index: int) -> QColor:
    teams = notifier.tokens.teams
    return teams[index % len(teams)]


def inks(theme: Tokens) -> list[QColor]:
    """Every colour that text may have on the window, a panel or a raised surface."""
    return [*(getattr(theme, token) for token in _TONE_TOKENS.values()), *theme.teams]


_IN_DARK = {light.rgba(): dark for dark, light in zip(inks(DARK), inks(LIGHT), strict=True)}
_IN_LIGHT = {dark.rgba(): light for dark, light in zip(inks(DARK), inks(LIGHT), strict=True)}


def current(color: QColor) -> QColor:
    """A tone or team colour kept from the other theme, as it is in this one. Any other colour is unchanged."""
    return (_IN_DARK if notifier.tokens.dark else _IN_LIGHT).get(color.rgba(), color)


def faded(color: QColor, opacity: float) -> QColor:
    copy = QColor(color)
    copy.setAlphaF(opacity)
    return copy


def mix(base: QColor, other: QColor, amount: float) -> QColor:
    """`base`, moved `amount` (0 to 1) of the way to `other`."""
    return QColor(
        round(base.red() + (other.red() - base.red()) * amount),
        round(base.green() + (other.green() - base.green()) * amount),
        round(base.blue() + (other.blue() - base.blue()) * amount),
    )


def wash(name: str) -> QColor:
    """The solid tint behind a chip or banner of this tone."""
    return mix(notifier.tokens.panel, tone(name), 0.14 if notifier.tokens.dark else 0.11)


@cache
def _family() -> str:
    for weight in ("Regular", "SemiBold"):
        QFontDatabase.addApplicationFont(str(resources.path("fonts", f"Inter-{weight}.otf")))
    return "Inter"


@lru_cache(maxsize=256)
def font(px: float, bold: bool = False) -> QFont:
    """Inter, with digits that line up. It is shared, so copy it before changing it."""
    result = QFont(_family())
    result.setPixelSize(max(1, round(px)))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    result.setFeature(QFont.Tag("tnum"), 1)
    return result


def _palette(t: Tokens) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(t.raised, t.window)
    text_roles = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.BrightText)
    for color, roles in (
        (t.text, text_roles),
        (t.field, (role.Base,)),
        (t.raised, (role.AlternateBase, role.ToolTipBase)),
        (t.border, (role.Light, role.Midlight, role.Mid, role.Dark, role.Shadow)),
        (t.muted, (role.PlaceholderText,)),
        (t.accent, (role.Highlight, role.Accent)),
        (t.on_accent, (role.HighlightedText,)),
        (t.accent_text, (role.Link, role.LinkVisited)),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, each, t.muted)
    return palette
