"""Putting a weapon together from a size, traits and presets, and choosing armor from the GM's presets."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from tracker.games.qags.weapons import FIRE, PRESETS, SIZES, TRAITS, UNARMED, Weapon
from tracker.library.file import own_presets
from tracker.model.fields import Field
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.forms.field_editors import Choices, TextEditor
from ui.panels.chips import add_choice, menu_under
from ui.widgets import Button, Label, column, plain_tip, row


def own_weapons() -> dict[str, Weapon]:
    """The GM's presets, but for any that a hand edit has spoiled."""
    weapons = {}
    for name, text in own_presets("qags", "weapon").items():
        try:
            weapons[name] = Weapon.parse(text)
        except Refusal:
            continue
    return weapons


def _worth(name: str, bonus: int) -> str:
    return "fire: sets alight" if name == FIRE else f"{name} +{bonus}"


def _every_preset() -> list[tuple[str, Weapon]]:
    own = [(f"{name} {weapon.bonus:+}", weapon) for name, weapon in own_weapons().items()]
    return own + [(_worth(name, bonus), Weapon(name)) for name, bonus in PRESETS.items()]


def fill_weapon_menu(menu: QMenu, now: Weapon, choose: Callable[[Weapon], None]) -> None:
    add_choice(menu, "No weapon", partial(choose, UNARMED))
    ready, sizes = menu.addMenu("Preset"), menu.addMenu("Size")
    for text, weapon in _every_preset():
        add_choice(ready, text, partial(choose, weapon))

    def alter(change: Callable[[str], Weapon], name: str) -> None:
        # A weapon that is already as long or as heavy as can be stays as it is.
        try:
            choose(change(name))
        except Refusal:
            return

    for size, bonus in SIZES.items():
        add_choice(sizes, _worth(size, bonus), partial(alter, now.sized, size), now.size == size)
    menu.addSeparator()
    for trait, bonus in TRAITS.items():
        add_choice(menu, _worth(trait, bonus), partial(alter, now.toggled, trait), now.has(trait))


class _WithButton(TextEditor):
    """A box with a button beside it, and room below."""

    def __init__(self, session: Session, field: Field, text: str, purpose: str) -> None:
        self.button = Button(text, role="quiet", icon=None if text else "chevron-down")
        self.button.setAccessibleName(f"{purpose}: {field.label}")
        self.button.setToolTip(purpose)
        self.button.setFixedWidth(self.button.sizeHint().width() if text else 24)
        super().__init__(session, field)

    def _hold(self, control: QWidget) -> None:
        self.rows = column(row(control, self.button, gap=2), gap=3)
        self.setLayout(self.rows)
        self.setFocusProxy(control)


class WeaponBuilder(_WithButton):
    """The weapon as text with its sum below, and at a press the size and traits to build it from."""

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field, "Build", "Build the weapon")
        self.sum = Label(role="muted", wrap=True)
        self.preset, self.size_choice = Choices(f"Preset of {field.label}"), Choices(f"Size of {field.label}")
        self.size_choice.offer([("No size", None), *((_worth(size, bonus), size) for size, bonus in SIZES.items())])
        self.traits = {trait: QCheckBox(_worth(trait, bonus)) for trait, bonus in TRAITS.items()}
        self.parts = QWidget(self)
        self.parts.setLayout(column(self.preset, self.size_choice, *self.traits.values(), gap=3))
        self.parts.hide()
        self.rows.addWidget(self.sum)
        self.sum.hide()
        self.rows.addWidget(self.parts)
        self.button.setCheckable(True)
        self.button.toggled.connect(self._unfold)
        self.entry.textChanged.connect(self._follow)
        self.preset.activated.connect(self._preset_chosen)
        self.size_choice.activated.connect(self._size_chosen)
        for trait, box in self.traits.items():
            box.setToolTip(plain_tip(box.text()))
            box.setMinimumWidth(60)
            box.clicked.connect(partial(self._trait_clicked, trait))

    def _unfold(self, unfolded: bool) -> None:
        if unfolded:
            self.preset.offer([("Preset…", None), *((text, str(weapon)) for text, weapon in _every_preset())])
        self.parts.setVisible(unfolded)

    def _follow(self) -> None:
        try:
            weapon = self.value()
        except Refusal:
            self.sum.hide()
            return
        self.sum.setText(weapon.sum)
        self.sum.setVisible(len(weapon.heft.terms) > 1 or weapon.fire)
        self.size_choice.choose(weapon.size)
        for trait, box in self.traits.items():
            box.setChecked(weapon.has(trait))

    def _build(self, change: Callable[[], Weapon]) -> None:
        try:
            self.entry.setText(change())
        except Refusal:
            self.entry.setModified(True)
        self.committed.emit()

    def _preset_chosen(self) -> None:
        if text := self.preset.currentData():
            self.preset.choose(None)
            self._build(partial(Weapon, text))

    def _size_chosen(self) -> None:
        self._build(lambda: self.value().sized(self.size_choice.currentData()))

    def _trait_clicked(self, trait: str, _checked: bool = False) -> None:
        self._build(lambda: self.value().toggled(trait))


class ArmorEditor(_WithButton):
    """A number, or one of the GM's own presets."""

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field, "", "Choose one of your presets")
        self.button.clicked.connect(self.open_menu)

    def open_menu(self) -> QMenu:
        return menu_under(self.entry, self._fill)

    def _fill(self, menu: QMenu) -> None:
        for name, text in own_presets("qags", "armor").items():
            add_choice(menu, f"{name}: {text}", partial(self._choose, text))
        if menu.isEmpty():
            menu.addAction("Keep your own presets in the library").setEnabled(False)

    def _choose(self, text: str) -> None:
        self.entry.setText(text)
        self.committed.emit()
