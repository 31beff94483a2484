"""The look of Qt's own controls. Our own widgets paint themselves."""

from string import Template

from msgspec.structs import asdict
from PySide6.QtGui import QColor

import resources
from ui.style.tokens import Tokens

# No rule names QWidget or sets a general font: that would override every setFont and palette, and slow the start.
_SHEET = """
QToolTip { background: $raised; color: $text; border: 1px solid $border; padding: 5px 7px; }

QPushButton, QToolButton {
    background: $raised; color: $text; border: 1px solid $border; border-radius: 7px; font-weight: 600;
}
QPushButton { padding: 6px 14px; outline: 0; }
QToolButton { padding: 5px 7px; }
QToolBar QToolButton, QToolButton[autoRaise="true"] { background: transparent; border-color: transparent; }
QPushButton:hover, QToolButton:hover { background: $hover; }
QPushButton:pressed, QToolButton:pressed { background: $border; }
QPushButton:checked, QToolButton:checked, QPushButton:focus, QToolButton:focus { border-color: $accent_text; }
QPushButton:default { background: $accent; color: $on_accent; border-color: $accent; }
QPushButton:default:hover { background: $accent_hover; }
QPushButton:default:focus { border-color: $text; }
QPushButton:disabled, QToolButton:disabled { background: transparent; color: $muted; border-color: $border; }
QLineEdit QToolButton { background: transparent; border: 0; padding: 0; }
QFileDialog QAbstractItemView::item { padding: 3px 0; }
QFileDialog #sidebar { min-width: 110px; }
QFileDialog QHeaderView { qproperty-minimumSectionSize: 84; }
QFileDialog QTreeView { font-size: 12px; }
QFileDialog #lookInCombo { min-width: 280px; }
QFileDialog > QToolButton { qproperty-toolButtonStyle: ToolButtonTextOnly; padding: 4px; }
QFileDialog #backButton { qproperty-text: "Back"; min-width: 44px; max-width: 44px; }
QFileDialog #forwardButton { qproperty-text: "Forward"; min-width: 62px; max-width: 62px; }
QFileDialog #toParentButton { qproperty-text: "Up"; min-width: 30px; max-width: 30px; }
QFileDialog #newFolderButton { qproperty-text: "New folder"; min-width: 82px; max-width: 82px; }
QFileDialog #listModeButton { qproperty-text: "List"; min-width: 34px; max-width: 34px; }
QFileDialog #detailModeButton { qproperty-text: "Details"; min-width: 54px; max-width: 54px; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }

QLineEdit, QAbstractSpinBox, QComboBox, QPlainTextEdit, QTextEdit {
    background: $field; color: $text; border: 1px solid $border; border-radius: 7px; padding: 5px 8px;
    selection-background-color: $accent; selection-color: $on_accent; placeholder-text-color: $muted;
}
QLineEdit:hover, QAbstractSpinBox:hover, QComboBox:hover { border-color: $outline; }
QLineEdit:focus, QAbstractSpinBox:focus, QComboBox:focus, QPlainTextEdit:focus, QTextEdit:focus {
    border: 2px solid $accent_text; padding: 4px 7px;
}
QLineEdit:disabled, QAbstractSpinBox:disabled, QComboBox:disabled { background: transparent; color: $muted; }
QLineEdit[invalid="true"], QPlainTextEdit[invalid="true"] { border-color: $bad; }
QAbstractItemView QLineEdit, QAbstractItemView QLineEdit:focus { padding: 0 4px; border-radius: 5px; }
QTextBrowser, QTextBrowser:focus { background: transparent; border: 1px solid transparent; padding: 0; }
QTextBrowser:focus { border-color: $outline; }

QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {
    subcontrol-origin: border; width: 20px; border: 0; background: transparent;
}
QAbstractSpinBox::up-button { subcontrol-position: top right; margin-top: 3px; }
QAbstractSpinBox::down-button { subcontrol-position: bottom right; margin-bottom: 3px; }
QAbstractSpinBox::up-arrow { image: url("$images/up.svg"); width: 11px; height: 11px; }
QAbstractSpinBox::down-arrow { image: url("$images/down.svg"); width: 11px; height: 11px; }
QComboBox { combobox-popup: 0; }
QComboBox::drop-down { subcontrol-origin: border; border: 0; width: 26px; }
QComboBox::down-arrow { image: url("$images/down.svg"); width: 13px; height: 13px; }

QCheckBox, QRadioButton { spacing: 8px; padding: 2px; border: 1px solid transparent; border-radius: 5px; outline: 0; }
QCheckBox:focus, QRadioButton:focus { border-color: $accent_text; }
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {
    width: 14px; height: 14px; padding: 1px; background: $field; border: 1px solid $outline; border-radius: 4px;
}
QRadioButton::indicator { border-radius: 9px; }
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {
    background: $accent; border-color: $accent; image: url("$images/checked.svg");
}
QCheckBox::indicator:indeterminate { background: $accent; border-color: $accent; image: url("$images/partly.svg"); }
QRadioButton::indicator:checked { background: $accent; border-color: $accent; image: url("$images/chosen.svg"); }
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled { background: $track; border-color: $border; }

QTabWidget::pane { border: 0; }
QTabBar { qproperty-drawBase: 0; outline: 0; }
QTabBar::tab {
    background: transparent; color: $muted; padding: 7px 3px; margin-right: 14px; border-bottom: 2px solid transparent;
}
QTabBar::tab:hover { color: $text; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent_text; }
QTabBar::tab:selected:focus { color: $accent_text; background: $hover; }
QTabBar QToolButton { padding: 0; border-radius: 4px; }

QAbstractItemView {
    background: $panel; alternate-background-color: $raised; color: $text; border: 0; outline: 0;
    selection-background-color: $hover; selection-color: $text; gridline-color: $border;
}
QAbstractItemView::item { padding: 4px 6px; border: 1px solid transparent; }
QAbstractItemView::item:hover { background: $raised; }
QAbstractItemView::item:selected { background: $hover; color: $text; }
QAbstractItemView::item:focus { border-color: $accent_text; }
QListView::item { border-radius: 6px; }
QComboBox QAbstractItemView { border: 1px solid $border; padding: 3px; }
QTreeView::branch:has-children:closed { image: url("$images/right.svg"); padding: 4px; }
QTreeView::branch:has-children:open { image: url("$images/down.svg"); padding: 4px; }
QHeaderView { background: transparent; }
QHeaderView::section, QTableCornerButton::section {
    background: $panel; color: $muted; border: 0; padding: 6px; font-size: 11px; font-weight: 600;
}
QHeaderView::up-arrow { image: url("$images/up.svg"); width: 10px; height: 10px; }
QHeaderView::down-arrow { image: url("$images/down.svg"); width: 10px; height: 10px; }

QScrollArea { background: transparent; border: 0; }
QAbstractScrollArea::corner { background: transparent; }
QScrollBar { background: transparent; border: 0; }
QScrollBar:vertical { width: 10px; }
QScrollBar:horizontal { height: 10px; }
QScrollBar::handle { background: $track; border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover, QScrollBar::handle:pressed { background: $outline; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; border: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }

QMenuBar { background: $window; color: $muted; border: 0; }
QMenuBar::item { background: transparent; padding: 4px 10px; border-radius: 5px; }
QMenuBar::item:selected, QMenuBar::item:pressed { background: $hover; color: $text; }
QMenu { background: $panel; color: $text; border: 1px solid $border; padding: 5px; }
QMenu::item { padding: 6px 20px 6px 10px; border-radius: 5px; }
QMenu::item:selected { background: $accent; color: $on_accent; }
QMenu::item:disabled { background: transparent; color: $outline; }
QMenu::separator { height: 1px; background: $border; margin: 5px 6px; }
QMenu::icon, QMenu::indicator { left: 6px; }
QMenu::indicator { width: 14px; height: 14px; }
QMenu[boxes="true"]::indicator { border: 1px solid $outline; border-radius: 4px; }
QMenu::indicator:checked { image: url("$images/tick.svg"); }
QMenu::indicator:checked:selected { image: url("$images/checked.svg"); }
QMenu::right-arrow { image: url("$images/right.svg"); width: 11px; height: 11px; right: 6px; }

QToolBar { background: $window; border: 0; spacing: 8px; }
QStatusBar { color: $muted; }
QStatusBar::item { border: 0; }
QSplitter::handle { background: transparent; }
QSplitter::handle:horizontal { width: 8px; }
QSplitter::handle:vertical { height: 8px; }
QSplitter::handle:pressed { background: $border; }
QProgressBar { background: $track; color: transparent; border: 0; border-radius: 4px; max-height: 8px; }
QProgressBar::chunk { background: $accent; border-radius: 4px; }
QSlider::groove:horizontal { background: $track; height: 4px; border-radius: 2px; }
QSlider::handle:horizontal { background: $accent; width: 14px; margin: -5px 0; border-radius: 7px; }
QSlider::handle:horizontal:focus { background: $text; }
QGroupBox { border: 1px solid $border; border-radius: 8px; margin-top: 10px; padding-top: 8px; }
QGroupBox::title { subcontrol-origin: margin; left: 10px; padding: 0 4px; color: $muted; }
QDialog { background: $panel; }
"""


def stylesheet(tokens: Tokens) -> str:
    colors = {name: value.name() for name, value in asdict(tokens).items() if isinstance(value, QColor)}
    return Template(_SHEET).substitute(colors, images=resources.path("icons", "controls").as_posix())
