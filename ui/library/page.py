"""The library's page: search it, add from it, and save into it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import get_args

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from tracker.library import parties, presets
from tracker.library.bestiary import ROLL_HP, has_bestiary
from tracker.library.carrying import keyed_scene
from tracker.library.entries import Creature, Entry, Item, Library, Preset, PresetKind, key_of_item
from tracker.library.images import image_of, takes_an_image, with_image
from tracker.library.lookup import items_for
from tracker.library.search import search
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from ui.context.session import Session
from ui.context.tasks import Turns, start_task
from ui.context.window_context import WindowContext
from ui.images.setter import ImageTarget, ask_for_image
from ui.library.controller import LibraryController
from ui.library.drag import NOTICE
from ui.library.item_list import ItemList
from ui.widgets import Button, Label, announcing, column, row
from ui.widgets.entry import TextBox

Choice = tuple[str, Callable[[], object] | None]
"""A menu's line. Without anything to do, it is disabled."""

_READ_ONLY = "The bestiary cannot be changed. Copy a creature to make it your own."
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}


class _Search(TextBox):
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)


class LibraryPage(QWidget):
    def __init__(self, context: WindowContext, session: Session, controller: LibraryController) -> None:
        super().__init__()
        self._context, self._session, self._controller = context, session, controller
        self._items: list[Item] = []
        self._readable, self._enter_is_held = True, False
        beasts = has_bestiary(session.rules.id)
        self.search = _Search("Search the library", "4 gob, undead, cr 1/2" if beasts else "Search, or type  8 Thug")
        self.roll_hp = QCheckBox("Roll HP, instead of the average", self)
        self.roll_hp.setChecked(context.settings.get(ROLL_HP, bool, False))
        self.roll_hp.setVisible(beasts)
        self.hidden = QCheckBox("Hidden")
        self._show_hiding()
        # A click leaves the keyboard in the search.
        self.hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.item_list = ItemList(session.rules)
        self.item_list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.nothing = Label(role="muted", wrap=True)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.first, self.second = Button("Add", "Enter", "primary"), Button("Save back")
        self.edit, self.delete = Button("Edit"), Button("Delete")
        self.save, self.new, self.more = Button("Save…"), Button("New…"), Button("More…")
        self.save.setToolTip("Save the selection, a group or a party from the roster")
        self.new.setToolTip("Make a combatant or a preset")
        self.more.setToolTip("Import, export and undo")
        buttons = row(self.edit, self.delete, self.save, self.new, gap=6)
        uses = row(self.first, self.second, self.hidden, gap=6)
        for place in range(2):
            uses.setStretch(place, 1)
        layout = column(row(self.search, self.more, gap=6), self.item_list, self.nothing, uses)
        layout.insertWidget(layout.count() - 1, self.roll_hp)
        layout.addLayout(buttons)
        layout.setStretchFactor(self.item_list, 1)
        layout.setStretchFactor(self.nothing, 1)
        self.setLayout(layout)
        self.setFocusProxy(self.search)
        QWidget.setTabOrder(self.item_list, self.roll_hp)
        self._connect()
        # The search box takes keys at once, and the list follows.
        self._loaded = False
        self.nothing.hide()
        self._show_buttons()
        start_task(self, self._load_soon())

    def _load_soon(self) -> Turns[None]:
        yield
        if not self._loaded:
            self.reload(None)

    def _connect(self) -> None:
        self.search.textChanged.connect(self._filter)
        self.roll_hp.toggled.connect(partial(self._context.settings.set, ROLL_HP))
        self.hidden.clicked.connect(self._controller.hide_newcomers)
        self._session.hiding_changed.connect(self._show_hiding)
        self.search.stepped.connect(self._step)
        self.item_list.typed.connect(self._type)
        self.item_list.pressed.connect(lambda: self._hold_enter(False))
        self.item_list.selectionModel().currentChanged.connect(self._show_buttons)
        self.item_list.customContextMenuRequested.connect(self._item_menu)
        self.search.returnPressed.connect(self._entered)
        for signal in (self.item_list.use, self.first.clicked, self.first.blocked):
            signal.connect(self._use_first)
        for signal in (self.second.clicked, self.second.blocked):
            signal.connect(self._use_second)
        for signal in (self.item_list.edit_asked, self.edit.clicked):
            signal.connect(self._edit)
        for signal in (self.item_list.delete_asked, self.delete.clicked):
            signal.connect(self._delete)
        self.save.clicked.connect(self._save_menu)
        self.new.clicked.connect(self._new_menu)
        self.more.clicked.connect(self._more_menu)
        self._controller.changed.connect(self.reload)
        self._session.changed.connect(self._show_buttons)
        self._session.selection_changed.connect(self._show_buttons)

    def _show_hiding(self) -> None:
        by_the_grid = self._session.hides_newcomers
        self.hidden.setChecked(by_the_grid or self._controller.hides_newcomers)
        self.hidden.setEnabled(not by_the_grid)
        why = "The grid's box is ticked, so players" if by_the_grid else "Players"
        self.hidden.setToolTip(f"{why} do not see those whom you add until you reveal them")

    def showEvent(self, event: QShowEvent) -> None:
        self._context.notices.spare(self.first if self.roll_hp.isHidden() else self.roll_hp)

    def hideEvent(self, event: QHideEvent) -> None:
        self._context.notices.spare(None)
        # A success notice is cleared when the page closes.
        if not event.spontaneous() and (banner := self._context.notices.banner(NOTICE)) and banner.tone == "good":
            self._context.notices.clear(NOTICE)

    # The list

    def reload(self, show: Item | None) -> None:
        library, place = self._controller.read(), self.item_list.currentIndex().row()
        self._loaded, self._readable = True, library is not None
        self._items = items_for(library or Library(), self._session.rules.id)
        if show is not None:
            self.search.clear()
        self._filter()
        keys = [key_of_item(item) for item in self.item_list.shown.items]
        self.item_list.choose(keys.index(key_of_item(show)) if show and key_of_item(show) in keys else place)

    def _filter(self) -> None:
        self._hold_enter(False)
        if not self._loaded:
            self.reload(None)
            return
        count, found = search(self._items, self.search.text(), forgiving=True)
        self.item_list.shown.show(found, count)
        self.item_list.choose(0)
        self.item_list.setVisible(bool(found))
        self.nothing.setVisible(not found)
        if self._items:
            self.nothing.setText(f"Nothing in the library fits {quoted(self.search.text())}.")
        elif self._readable:
            self.nothing.setText(f"The library has nothing for {self._session.rules.title} yet. Use Save or New.")
        else:
            self.nothing.setText("The library cannot be read.")
        self._show_buttons()
        if self.search.hasFocus() and self.search.text():
            announcing.announce(self, f"{len(found):,} found" if found else self.nothing.text())
            self.item_list.announce_current()

    def _step(self, rows: int) -> None:
        self._hold_enter(False)
        self.item_list.choose(self.item_list.currentIndex().row() + rows)
        self.item_list.announce_current()

    def _type(self, text: str) -> None:
        self.search.setFocus()
        self.search.insert(text)

    # The current item

    def _uses(self) -> list[tuple[str, Callable[[], object], str | None]]:
        """What can be done with the current item in this encounter, each with any reason why not now."""
        item, session, count = self.item_list.current(), self._session, self.item_list.shown.count
        if isinstance(item, Preset):
            fields = presets.preset_fields(session.rules, item.kind)
            why_not = None if session.selection else f"Select in the roster who gets {item.name}."
            return [
                (field.label if fields[1:] else f"Give as {item.kind}", partial(self._give, item, field.name), why_not)
                for field in fields
            ]
        if item is None:
            return []
        each = f" × {len(item.members)}" * (item.kind == "group")
        add = (f"Add {count}{each}" if count else "Add", partial(self._add, item, count), None)
        if item.kind != "party":
            return [add]
        here = parties.team_in_play(keyed_scene(session.fight), item)
        why_not = None if here else f"{item.name} is not in this encounter."
        return [
            ("Update" if here else "Add", *add[1:]),
            ("Save back", partial(self._controller.save_back, item), why_not),
        ]

    def _show_buttons(self) -> None:
        uses = self._uses()
        nothing = None if self.item_list.current() else "Choose something in the library first."
        self.first.setText(uses[0][0] if uses else "Add")
        self.first.set_reason(uses[0][2] if uses else nothing or "This rule set has no use for it.")
        self.second.setVisible(len(uses) > 1)
        item = self.item_list.current()
        self.hidden.setVisible(item is None or (isinstance(item, Entry) and item.kind != "party"))
        if len(uses) > 1:
            self.second.setText(uses[1][0])
            self.second.set_reason(uses[1][2])
        read_only = isinstance(self.item_list.current(), Creature)
        self.edit.setText("Copy" if read_only else "Edit")
        self.edit.setToolTip("Copy it into your library, and change the copy" if read_only else "")
        self.edit.set_reason(nothing)
        self.delete.set_reason(_READ_ONLY if read_only else nothing)

    def _use(self, place: int) -> None:
        for _, run, why_not in self._uses()[place : place + 1]:
            if why_not:
                self._context.notices.post(NOTICE, "warn", why_not)
            else:
                run()

    def _hold_enter(self, held: bool) -> None:
        """Emptying the search after an add puts the list's first item under the cursor, and nobody chose that."""
        self._enter_is_held = held
        self.first.set_key("" if held else "Enter")

    def _entered(self) -> None:
        if not self._enter_is_held:
            self._use(0)

    def _use_first(self) -> None:
        self._use(0)

    def _use_second(self) -> None:
        self._use(1)

    def _add(self, entry: Entry, count: int | None) -> None:
        if self._controller.add(entry, count) and self.search.hasFocus() and self.search.text():
            self.search.clear()
            self._hold_enter(True)

    def _give(self, preset: Preset, field: str) -> None:
        rules = self._session.rules
        try:
            self._session.do(presets.applying(rules, preset, rules.fields[field], self._session.selection))
        except Refusal as refusal:
            self._context.notices.post(NOTICE, "bad", refusal.message)

    def _edit(self) -> None:
        if item := self.item_list.current():
            self._open_editor(item.kind, item)

    def image_target(self, point: QPoint | None) -> ImageTarget | None:
        item = self.item_list.current()
        if point is not None:
            index = self.item_list.indexAt(self.item_list.viewport().mapFrom(self, point))
            item = self.item_list.shown.items[index.row()] if index.isValid() else None
        if not (isinstance(item, Entry) and takes_an_image(item)):
            return None
        # The offer to crop outlives this page, so it holds only the controller.
        entry, controller = item, self._controller

        def use(image_hash: str | None) -> None:
            own = (controller.read() or Library()).by_key().get(key_of_item(with_image(entry, None)))
            controller.edit(own, with_image(own if isinstance(own, Entry) else entry, image_hash))

        return ImageTarget(f"picture of {entry.name} in the library", image_of(entry), use)

    def _delete(self) -> None:
        if isinstance(item := self.item_list.current(), Creature):
            self._context.notices.post(NOTICE, "warn", _READ_ONLY)
        elif item:
            self._controller.delete(item)

    def _open_editor(self, kind: str, item: Item | None = None) -> None:
        from ui.library.item_dialogs import dialog_for

        dialog = dialog_for(self._session.rules, kind, item, self._controller, self._context.window)
        if isinstance(item, Creature):
            dialog.setWindowTitle(f"Copy {item.name} into the library")
        dialog.open()

    # Menus

    def _pop_up(self, at: QPoint, choices: Iterable[Choice]) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, run in choices:
            action = menu.addAction(text.replace("&", "&&"))
            action.setEnabled(run is not None)
            if run:
                action.triggered.connect(lambda _checked=False, run=run: run())
        menu.popup(at)

    def _under(self, button: Button, choices: Iterable[Choice]) -> None:
        self._pop_up(button.mapToGlobal(button.rect().bottomLeft()), choices)

    def _item_menu(self, at: QPoint) -> None:
        if self.item_list.current():
            uses = [(text, None if why_not else run) for text, run, why_not in self._uses()]
            target = self.image_target(None)
            picture = ("Picture…", partial(ask_for_image, self._context, target) if target else None)
            delete = None if isinstance(self.item_list.current(), Creature) else self._delete
            self._pop_up(
                self.item_list.viewport().mapToGlobal(at),
                [*uses, (self.edit.text(), self._edit), picture, ("Delete", delete)],
            )

    def _save_menu(self) -> None:
        scene, ids, controller = self._session.scene, self._session.selection, self._controller
        choices: list[Choice] = [("Select in the roster to save a combatant or a group", None)]
        if len(ids) == 1:
            first = scene[ids[0]]
            choices = [(f"{quoted(first.name)} as a combatant", partial(controller.save_each, ids))]
            if first.group:
                group = [each.id for each in scene if (each.team, each.group) == (first.team, first.group)]
                choices.append((f"{quoted(first.group)} as a group", partial(controller.save_group, group)))
        elif ids:
            choices = [
                (f"The {len(ids)} selected as a group", partial(controller.save_group, ids)),
                (f"The {len(ids)} selected, each as a combatant", partial(controller.save_each, ids)),
            ]
        manned = {each.team for each in scene}
        teams = (team for team in scene.frame.teams if team.name in manned)
        choices += [(f"{quoted(team.label)} as a party", partial(controller.save_party, team)) for team in teams]
        self._under(self.save, choices)

    def _new_menu(self) -> None:
        preset_kinds = (kind for kind in get_args(PresetKind) if presets.preset_fields(self._session.rules, kind))
        kinds = {kind: kind.capitalize() for kind in ("combatant", "group", "party")}
        kinds |= {kind: f"{kind.capitalize()} preset" for kind in preset_kinds}
        self._under(self.new, ((text, partial(self._open_editor, kind)) for kind, text in kinds.items()))

    def _more_menu(self) -> None:
        actions = filter(None, map(self._context.actions.get, ("undo-library", "import-library", "export-library")))
        self._under(self.more, ((action.label, action.run if action.enabled() else None) for action in actions))
