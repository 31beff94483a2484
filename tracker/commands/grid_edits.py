"""Many edits of the roster as one step: a paste into the grid, or a fill."""

from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import FieldsChange
from tracker.commands.roster import Add, Set
from tracker.model.records import Record, Who
from tracker.scene.command import Command, perform
from tracker.scene.gm_texts import is_shown_field
from tracker.scene.scene import AnyScene


class RowEdit(Record, frozen=True):
    """Plain fields for some combatants, or without `who` for a newcomer."""

    fields: dict[str, Any]
    who: tuple[Who, ...] = ()
    count: int | None = None
    secret: bool = False
    """Keeps the texts among the fields, such as an order, from the players."""

    def command(self) -> Add | Set:
        if self.who:
            return Set(self.who, self.fields, secret=self.secret)
        return Add(self.fields["name"], self.count, {key: self.fields[key] for key in self.fields if key != "name"})

    def perform(self, scene: AnyScene) -> None:
        command, first = self.command(), scene.frame.next_id
        if isinstance(command, Set):
            perform(command, scene)
            return
        texts = {key: text for key, text in command.fields.items() if self.secret and is_shown_field(scene.rules, key)}
        others = {key: value for key, value in command.fields.items() if key not in texts}
        perform(replace(command, fields=others).with_pictures(scene), scene)
        if texts:
            perform(Set(tuple(map(Who, range(first, scene.frame.next_id))), texts, secret=True), scene)


class EditRows(Command, frozen=True):
    """No line spells it, so a file could not keep it as pending: give it only edits that ask nothing."""

    verb = "edit-rows"
    edits: tuple[RowEdit, ...]
    caption: str

    def with_newcomers(self, change: FieldsChange) -> "EditRows":
        edits = (each if each.who else replace(each, fields=change(each.fields)) for each in self.edits)
        return replace(self, edits=tuple(edits))

    def run(self, scene: AnyScene) -> None:
        for edit in self.edits:
            edit.perform(scene)

    def title(self, scene: AnyScene) -> str:
        return self.caption
