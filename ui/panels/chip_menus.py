"""The chips that every game has, and menus that change one thing about one combatant."""

from functools import partial
from textwrap import wrap

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from tracker.commands.fleeing import flight_of
from tracker.commands.roster import EndCondition, GiveCondition, Set
from tracker.library.typed_fields import typed_edits
from tracker.model.encounter import Condition
from tracker.model.fields import fields_of, value_of
from tracker.model.gm_summary import HIDDEN, Chip
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.field_text import read_cell, value_in_words
from tracker.scene.gm_texts import GmText, combatant_texts, holds, is_shown_field
from tracker.text.sentences import counted, shortened
from ui.context.audience import SECRET_ICON, add_audience_choice
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.panels.chips import CardChip, FillMenu, add_choice, menu_under
from ui.panels.menu_box import add_box

_MOST_OFFERED = 8
_NOTE_IN_SIGHT, _NOTE_LETTERS, _NOTE_LINES = 24, 48, 10


def add_command(menu: QMenu, session: Session, text: str, command: Command) -> None:
    add_choice(menu, text, partial(session.do, command))


def add_flight(menu: QMenu, session: Session, ids: tuple[Who, ...]) -> None:
    if flight := flight_of(session.rules.verbs, session.scene, ids):
        add_command(menu, session, "Return to the fight" if flight.back else "Flee", flight)


def _notes_on(session: Session, who: Who) -> str:
    return f"Notes on {shortened(session.scene.name(who), 16)}"


def add_field_box(menu: QMenu, session: Session, who: Who, name: str) -> None:
    field = session.rules.fields[name]

    def make(text: str) -> Command:
        return Set((who,), typed_edits(field, text, session.scene))

    now = value_in_words(field, value_of(session.scene[who], name), session.scene)
    caption = _notes_on(session, who) if name == "notes" else field.label
    is_shown = is_shown_field(session.rules, name) and not field.many
    is_secret = holds(session.scene[who].secret_texts, now) if is_shown else None
    add_box(menu, session, caption, now, field.about.help, make, is_secret)


def _add_line_box(menu: QMenu, session: Session, who: Who, notes: str) -> None:
    """For notes that a box of one line would partly hide, and the first letter typed would replace."""
    field = session.rules.fields["notes"]

    def make(text: str) -> Command:
        return Set((who,), {"notes": read_cell(field, f"{notes}\n{text}", session.scene)})

    lines = [line for paragraph in notes.splitlines() for line in wrap(paragraph, _NOTE_LETTERS, max_lines=_NOTE_LINES)]
    for line in [*lines[:_NOTE_LINES], *["…"] * (len(lines) > _NOTE_LINES)]:
        menu.addAction(line.replace("&", "&&")).setEnabled(False)
    add_box(menu, session, f"{_notes_on(session, who)}: add a line", "", "e.g. Flees at 8 HP", make)
    add_choice(menu, "Edit them on the Sheet", partial(_open_sheet, menu.parentWidget(), session, who))


def _open_sheet(within: QWidget | None, session: Session, who: Who) -> None:
    session.select([who])
    if within and (context := within.window().findChild(WindowContext)):
        context.actions.trigger("tab-Sheet")


def field_menu(session: Session, who: Who, name: str) -> FillMenu:
    """Changes one field: a flag is turned over, a number goes up or down, and anything else is typed."""

    def places() -> list[GmText]:
        each = session.scene[who]
        texts = combatant_texts(session.rules, each)
        return [text for text in texts if (text.kind, text.text) == ("sheet", value_of(each, name))]

    def fill(menu: QMenu) -> None:
        field, value = session.rules.fields[name], value_of(session.scene[who], name)
        if field.kind == "flag":
            add_choice(menu, field.label, partial(session.do, Set((who,), {name: not value})), bool(value))
            return
        if name == "notes" and value and ("\n" in value or len(value) > _NOTE_IN_SIGHT):
            _add_line_box(menu, session, who, value)
        else:
            add_field_box(menu, session, who, name)
        add_audience_choice(menu, session, places)
        if field.kind == "number" and isinstance(value, int):
            add_command(menu, session, "One more", Set((who,), {name: value + 1}))
            if value > (field.meta.ge or 0):
                add_command(menu, session, "One less", Set((who,), {name: value - 1}))

    return fill


def add_notes_entry(menu: QMenu, session: Session, who: Who) -> None:
    """No submenu: that shuts when the pointer strays, and the note would go on in a box for a public condition."""
    if anchor := menu.parentWidget():
        add_choice(menu, "Notes…", partial(menu_under, anchor, field_menu(session, who, "notes")))


def commands_menu(session: Session, *entries: tuple[str, Command]) -> FillMenu:
    """Offers these commands, each under its words."""

    def fill(menu: QMenu) -> None:
        for text, command in entries:
            add_command(menu, session, text, command)

    return fill


def _condition_chip(session: Session, who: Who, condition: Condition) -> CardChip:
    text, rounds = condition.text, condition.rounds

    def fill(menu: QMenu) -> None:
        add_command(menu, session, f"End {text[:40]}", EndCondition((who,), text))
        add_audience_choice(menu, session, lambda: [GmText("condition", who, text, condition.secret)])
        if session.rules.round(session.scene.table) is not None:
            for count in sorted({1, 2, 3, *((rounds + 1, rounds, rounds - 1) if rounds else ())} - {0}):
                lasting = partial(session.do, GiveCondition((who,), text, count))
                add_choice(menu, f"For {counted(count, 'round')}", lasting, count == rounds)
            add_choice(menu, "Until it is ended", partial(session.do, GiveCondition((who,), text)), rounds is None)

    left = f", {counted(rounds, 'round')}" if rounds else ""
    meaning = text + left + " (kept from the players)" * condition.secret
    chip = Chip(SECRET_ICON if condition.secret else "", text + left, "warn", meaning)
    return CardChip(chip, fill, f"{text} {rounds}" if rounds else "")


def _fill_additions(session: Session, who: Who, menu: QMenu) -> None:
    scene = session.scene

    def give(text: str) -> Command:
        return GiveCondition((who,), read_cell(fields_of(GiveCondition)["text"], text, scene))

    add_box(menu, session, "New condition", "", "e.g. Stunned", give, is_secret=False)
    own = {each.text for each in scene[who].conditions}
    in_use = dict.fromkeys(
        label.text for each in scene for label in each.conditions if not (label.secret or label.text in own)
    )
    for text in list(in_use)[:_MOST_OFFERED]:
        add_command(menu, session, text[:40], GiveCondition((who,), text))
    menu.addSeparator()
    if not scene[who].hidden:
        add_command(menu, session, f"Hide {scene.name(who)[:40]} from the players", Set((who,), {"hidden": True}))
    add_notes_entry(menu, session, who)


def common_chips(session: Session, who: Who) -> list[CardChip]:
    """The hidden mark and the conditions."""
    each, chips = session.scene[who], []
    if each.hidden:
        shows = commands_menu(session, ("Show to the players", Set((who,), {"hidden": False})))
        chips.append(CardChip(replace(HIDDEN, tone="plain"), shows))
    return chips + [_condition_chip(session, who, condition) for condition in each.conditions]


def adding_chip(session: Session, who: Who) -> CardChip:
    chip = Chip("plus", "Condition", "muted", "Add a condition or a note")
    return CardChip(chip, partial(_fill_additions, session, who), "Add")
