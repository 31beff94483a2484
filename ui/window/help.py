"""F1: the rules and rulings of the open game, its verbs, and all keys."""

import re
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument, QTextFrameFormat, QTextLength, QTextTable
from PySide6.QtWidgets import QAbstractSlider, QDialog, QTabWidget, QTextBrowser, QWidget

import resources
from tracker import __version__
from tracker.library import bestiary
from tracker.ruleset.definition import AnyRuleSet
from tracker.syntax.help import summary, usage
from ui.context.actions import ActionRegistry
from ui.context.tasks import Turns, start_task
from ui.style import theme
from ui.widgets import Label, announcing, column

Page = str | Callable[[], str]
"""Markdown, or what makes it."""

_CARET = Qt.TextInteractionFlag.TextSelectableByKeyboard
_SCROLLING = {
    Qt.Key.Key_PageDown: QAbstractSlider.SliderAction.SliderPageStepAdd,
    Qt.Key.Key_PageUp: QAbstractSlider.SliderAction.SliderPageStepSub,
    Qt.Key.Key_Down: QAbstractSlider.SliderAction.SliderSingleStepAdd,
    Qt.Key.Key_Up: QAbstractSlider.SliderAction.SliderSingleStepSub,
}
_TABLE = re.compile(r"^\|.*\|\n\|[-:| ]+\|\n(?:\|.*\|(?:\n|\Z))+", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
ROSTER_KEYS = (
    ("Space", "Choose the selected rows for the exchange"),
    ("F2", "Edit the cell; 12 sets a number, -5 and +3 change it"),
    ("- or +", "Start changing the number in the cell, or else the health"),
    ("Left, Right", "Move between cells; fold and unfold a team or group"),
    ("Shift or Ctrl with a click or an arrow", "Select several"),
    ("Letters, digits, Enter", "Go to the exchange panel"),
)
BAR_KEYS = (
    ("Tab", "Complete the word"),
    ("Up, Down", "Choose a suggestion, or an earlier line"),
    ("Esc", "Back to the exchange"),
)


def _table(title: str, heads: tuple[str, str], rows: Iterable[tuple[str, str]]) -> str:
    def plain(text: str) -> str:
        return re.sub(r"([!-/:-@[-`{-~])", r"\\\1", text)

    body = "".join(f"| {plain(left)} | {plain(right)} |\n" for left, right in rows)
    return f"## {title}\n\n| {heads[0]} | {heads[1]} |\n|---|---|\n{body}\n" if body else ""


def keys_page(actions: ActionRegistry, panel_keys: Iterable[tuple[str, str]]) -> str:
    heads = ("Key", "Does")
    everywhere = ((action.key_hint, action.title.rstrip("…")) for action in actions if action.keys)
    sections = (
        ("In the exchange panel", panel_keys),
        ("Everywhere", everywhere),
        ("In the roster", ROSTER_KEYS),
        ("In the command bar", BAR_KEYS),
    )
    return "".join(_table(title, heads, rows) for title, rows in sections)


def verbs_page(rules: AnyRuleSet) -> str:
    verbs = ((usage(each), summary(each)) for each in rules.verbs.values())
    fields = ((field.name, field.about.help) for field in rules.fields.values() if field.settable)
    return _table("Verbs", ("Line", "Does"), verbs) + _table("Fields of add and set", ("Field", "Meaning"), fields)


def rules_page(rules: AnyRuleSet) -> str:
    page = resources.rules_page(rules.id)
    text = page.read_text(encoding="utf-8") if page.exists() else f"# {rules.title}\n\n{rules.blurb}"
    # Pictures and links belong to the manual's other pages, which are not installed.
    return re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", re.sub(r"!\[[^\]]*\]\([^)]*\)", "", text))


def about_page() -> str:
    return (
        f"# Fracas {__version__}\n\nA combat tracker for game masters, under the MIT licence.\n\n"
        "QAGS is by Hex Games. High card is the combat of *Collision Imminent!*, which belongs to its authors, as "
        "*Sporebound* does. Fracas is endorsed by none of them.\n\n"
        f"The d20 game is 5E compatible. {bestiary.credit()}\n\n"
        "Fracas is set in Inter, by the Inter Project Authors, under the SIL Open Font License."
    )


def _space_out(document: QTextDocument) -> None:
    """Qt's Markdown has cramped tables and no air between paragraphs."""
    t = theme.tokens()
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            form = frame.format()
            form.setCellPadding(7)
            form.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
            if frame.columns() == 2:
                form.setColumnWidthConstraints([QTextLength(QTextLength.Type.PercentageLength, n) for n in (34, 66)])
            form.setBorderCollapse(True)
            form.setBorderBrush(t.border)
            form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            frame.setFormat(form)
    block = document.begin()
    while block.isValid():
        spaced, cursor = block.blockFormat(), QTextCursor(block)
        if spaced.nonBreakableLines():
            # One long line would make the whole page scroll sideways.
            spaced.setNonBreakableLines(False)
            spaced.setBackground(t.raised)
            spaced.setTextIndent(10)
        elif cursor.currentTable() is None:
            spaced.setTopMargin(18 if spaced.headingLevel() else 4 if block.textList() else 10)
            spaced.setBottomMargin(4 if block.textList() else 10)
        cursor.setBlockFormat(spaced)
        block = block.next()


def _tables_as_lists(markdown: str) -> str:
    """A screen reader gets a table's cells as one run of text, with no headings and no breaks between the rows."""

    def listed(table: re.Match[str]) -> str:
        heads, _, *rows = ([cell.strip() for cell in _BAR.split(line)[1:-1]] for line in table[0].splitlines())
        if len(heads) == 2:
            return "".join(f"- {': '.join(row)}\n" for row in rows)
        named = ([f"{head}: {cell}" for head, cell in zip(heads[1:], row[1:], strict=False) if cell] for row in rows)
        return "".join(f"- {'. '.join((row[0], *rest))}\n" for row, rest in zip(rows, named, strict=True))

    return _TABLE.sub(listed, markdown)


def _fill(browsers: dict[QTextBrowser, Page]) -> Turns[None]:
    """The first page at once, and those behind it in turns."""
    for browser, page in browsers.items():
        markdown = page if isinstance(page, str) else page()
        browser.setMarkdown(_tables_as_lists(markdown) if announcing.is_listening() else markdown)
        _space_out(browser.document())
        yield


class HelpWindow(QDialog):
    """Not modal: the fight goes on beside it."""

    def __init__(self, pages: Mapping[str, Page], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fracas help")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(820, 620)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Topics")
        browsers = {}
        for title, page in pages.items():
            browser = QTextBrowser()
            browser.setAccessibleName(title)
            browser.setOpenLinks(False)
            if announcing.is_listening():
                # The arrows then move a caret, and each line is read as it gets there.
                browser.setTextInteractionFlags(browser.textInteractionFlags() | _CARET)
            browsers[browser] = page
            self.tabs.addTab(browser, title.replace("&", "&&"))
        credit = f"Fracas {__version__} is unofficial, and does not replace the games' books. MIT licence."
        self.setLayout(column(self.tabs, Label(credit, "muted"), margin=(18, 10)))
        start_task(self, _fill(browsers))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that scroll do so from the tabs too."""
        if event.key() in _SCROLLING and isinstance(browser := self.tabs.currentWidget(), QTextBrowser):
            browser.verticalScrollBar().triggerAction(_SCROLLING[Qt.Key(event.key())])
        else:
            super().keyPressEvent(event)
