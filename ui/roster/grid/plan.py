"""From typed or pasted cells to one command, and to the reason for each cell that cannot be taken."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tracker.commands.grid_edits import EditRows, RowEdit
from tracker.commands.roster import Add
from tracker.engine.fight import Fight
from tracker.library.typed_creatures import with_creature
from tracker.library.typed_fields import typed_edits
from tracker.model.fields import Field
from tracker.model.questions import Unanswered
from tracker.model.records import Who, to_plain
from tracker.scene.command import Command
from tracker.scene.scene import Scene
from tracker.syntax.newcomer import read_newcomer
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted
from ui.roster.grid.rows import NO_CHANGES_HERE, BlankRow, Cell, Row, cell_text, maximum_of

Texts = dict[str, str]
"""What was typed in one row, by field."""


class Unsaved(NamedTuple):
    text: str
    reason: str = ""
    """Empty in a blank row that only waits for its name."""


class Plan:
    """Tries each edit on a copy of the encounter, so that one bad cell does not stop the others."""

    def __init__(self, fight: Fight, entries: Sequence[tuple[Row, Texts]], hides_newcomers: bool = False) -> None:
        self._rules, self._scene = fight.rules, fight.scene()
        self._newcomers_fields = {"hidden": True} if hides_newcomers else {}
        self._setting_up = not fight.history.has_exchange
        self._may_ask = len({text for _, texts in entries for text in texts.items()}) == 1
        self._edits: list[RowEdit] = []
        self.unsaved: dict[Cell, Unsaved] = {}
        self.newcomers: list[Who] = []
        self.not_added: list[str] = []
        """Why, for each new row whose name is refused."""
        alike: dict[tuple[tuple[tuple[str, str], ...], bool], list[Who]] = {}
        for row, texts in entries:
            if not isinstance(row, BlankRow):
                fields = self._rules.fields
                changed = (pair for pair in texts.items() if pair[1] != cell_text(self._scene, row, fields[pair[0]]))
                alike.setdefault((tuple(changed), self._is_hurt(row)), []).append(row)
        for (pairs, _), ids in alike.items():
            self._change(tuple(ids), dict(pairs))
        for row, texts in entries:
            if isinstance(row, BlankRow):
                self._add(row, {name: text for name, text in texts.items() if text.strip()})

    def command(self, caption: str) -> Command | None:
        """A single newcomer's row is an `add`, which the session fills out as it does any other."""
        if len(self._edits) > 1:
            return EditRows(tuple(self._edits), caption)
        return self._edits[0].command() if self._edits else None

    def _is_hurt(self, who: Who) -> bool:
        health = self._rules.glance(self._scene, who).health
        return health is not None and health[0] < health[1]

    def _read(self, field: Field, text: str, hurt: bool) -> dict[str, Any]:
        most = maximum_of(self._scene, field)
        if not text.strip() and not field.required and not most:
            return {field.name: to_plain(field.default)}
        if most and text.strip().startswith(("+", "-", "−")):
            raise Refusal(NO_CHANGES_HERE)
        try:
            edits = typed_edits(field, text, self._scene)
        except Refusal:
            edits = self._read_as_imported(field, text)
            if not edits:
                raise
        # Before the fight, one number is both. A wound, also one from an earlier fight, must not lower the maximum.
        both = self._setting_up and not hurt
        return {most.name: edits[field.name]} | edits if most and both and edits[field.name] else edits

    def _read_as_imported(self, field: Field, text: str) -> dict[str, Any]:
        """Spreadsheets write 12.0 for a number, and x for a tick."""
        from tracker.transfer.spreadsheets.cells import read_value

        with suppress(Refusal):
            return {field.name: read_value(field, text.strip(), self._scene)}
        return {}

    def _read_all(self, texts: Texts, hurt: bool = False) -> tuple[dict[str, dict[str, Any]], dict[str, str]]:
        """The edits that each cell gives, and the reasons of the cells that give none."""
        edits, reasons = {}, {}
        for name, text in texts.items():
            try:
                edits[name] = self._read(self._rules.fields[name], text, hurt)
            except Refusal as refusal:
                reasons[name] = refusal.message
        return edits, reasons

    def _try(self, edit: RowEdit) -> Refusal | None:
        scene = Scene(self._rules, self._scene.freeze())
        scene.quiet = True
        try:
            edit.perform(scene)
        except Refusal as refusal:
            return refusal
        except Unanswered:
            if not self._may_ask:
                return Refusal("It calls for a roll or a choice, so type it by itself.")
        else:
            if edit.who and all(scene[who] == self._scene[who] for who in edit.who):
                return None
            self._scene = scene
        self._edits.append(edit)
        return None

    def _change(self, ids: tuple[Who, ...], texts: Texts) -> None:
        edits, reasons = self._read_all(texts, self._is_hurt(ids[0]))
        while fields := {key: value for edit in edits.values() for key, value in edit.items()}:
            if (refusal := self._try(RowEdit(fields, ids))) is None:
                break
            if len(ids) > 1:
                # Some of them may still take it.
                self._may_ask = False
                self._change(ids[: len(ids) // 2], texts)
                self._change(ids[len(ids) // 2 :], texts)
                return
            for name in _at_fault(refusal, edits) or list(edits):
                reasons[name] = refusal.message
                del edits[name]
        self._keep(ids, texts, reasons)

    def _add(self, row: BlankRow, texts: Texts) -> None:
        edits, reasons = self._read_all({name: text for name, text in texts.items() if name != "name"})
        first = self._scene.frame.next_id
        if "name" in texts:
            try:
                self._add_named(row, texts["name"], edits, reasons)
            except Refusal as refusal:
                reasons["name"] = refusal.message
        if ids := [Who(who) for who in range(first, self._scene.frame.next_id)]:
            self.newcomers += ids
            self._keep(ids, texts, reasons)
        elif texts:
            name = texts.get("name", "").strip()
            is_twice = any(fold(self._scene.name(who)) == fold(name) for who in self.newcomers)
            twice = (
                f"Two of the new rows are called {quoted(name)}. Number them, or make one row of {quoted(f'2 {name}')}."
            )
            self.not_added.append(twice if is_twice else reasons.get("name", "A row has no name."))
            self.unsaved |= {(row, name): Unsaved(text, reasons.get(name, "")) for name, text in texts.items()}

    def _add_named(self, row: BlankRow, name: str, edits: dict[str, dict[str, Any]], reasons: dict[str, str]) -> None:
        """Add the newcomer with all the cells that can be taken. Raises `Refusal` if the name is at fault."""
        add = read_newcomer(name, self._rules, self._scene)
        while True:
            fields = {key: value for edit in edits.values() for key, value in edit.items()}
            fields = ({"team": row.team} if row.team else {}) | fields | add.fields | {"name": add.name}
            filled = with_creature(Add(add.name, add.count, self._newcomers_fields | fields), name, self._scene)
            fields = filled.fields | {"name": filled.name}
            refusal = self._try(RowEdit(fields, count=add.count))
            if refusal is None:
                return
            if not (faulty := _at_fault(refusal, edits)):
                raise refusal
            reasons[faulty[0]] = refusal.message
            del edits[faulty[0]]

    def _keep(self, ids: Sequence[Who], texts: Texts, reasons: dict[str, str]) -> None:
        self.unsaved |= {(who, name): Unsaved(texts[name], reason) for who in ids for name, reason in reasons.items()}


def _at_fault(refusal: Refusal, edits: dict[str, dict[str, Any]]) -> list[str]:
    return [name for name, edit in edits.items() if refusal.field in edit]
