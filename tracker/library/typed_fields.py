"""What the GM types into a box of the window, where their own weapons and armor count too."""

from contextlib import suppress
from typing import Any, get_args

from tracker.library.entries import Preset, PresetKind
from tracker.library.presets import preset_fields
from tracker.model.fields import Field
from tracker.model.records import to_plain
from tracker.scene.field_text import read_cell
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.syntax.name_secrets import split_secrets
from tracker.text.refusal import Refusal
from tracker.text.sentences import closest, fold, key_of


def preset_kind(rules: AnyBaseRules, field: Field) -> PresetKind | None:
    """Which of the GM's presets fit a field, or a command's argument such as `weapon`."""
    kinds: tuple[PresetKind, ...] = get_args(PresetKind)
    fitting = (kind for kind in kinds if f"_{field.name}".endswith(f"_{kind}") and preset_fields(rules, kind))
    return next(fitting, None)


def read_typed(field: Field, text: str, scene: AnyScene) -> Any:
    """Like `read_cell`, but any term of the text may name one of the GM's presets."""
    try:
        return read_cell(field, text, scene)
    except Refusal:
        if kind := preset_kind(scene.rules, field):
            from tracker.library.file import own_presets

            own = {fold(name): spelling for name, spelling in own_presets(scene.rules.id, kind).items()}
            with suppress(Refusal):
                return read_cell(field, "+".join(own.get(fold(term), term) for term in text.split("+")), scene)
        raise


def typed_edits(field: Field, text: str, scene: AnyScene) -> dict[str, Any]:
    """The plain fields that a box's text gives. "6/10" gives a number and its maximum, and a name its secrets."""
    most = scene.rules.fields.get(f"max_{field.name}")
    if most and field.kind == "number" and "/" in text:
        halves = zip((field, most), text.split("/", 1), strict=True)
        return {each.name: read_cell(each, half, scene) for each, half in halves}
    if field.name == "name" and not any(each.name == text.strip() for each in scene):
        name, secrets = split_secrets(typed := text.strip())
        if typed[:1] == typed[-1:] == '"' and split_secrets(typed[1:-1])[1]:
            name, secrets = typed[1:-1], {}
        return {field.name: to_plain(read_typed(field, name, scene))} | secrets
    return {field.name: to_plain(read_typed(field, text, scene))}


def number_question(field: Field, text: str) -> str | None:
    """How to ask for the number that refused text lacks, such as the bonus of an unknown weapon."""
    return field.base.number_question(text) if field.kind == "notation" and not field.many else None


def likely_meant(field: Field, text: str) -> str | None:
    """The game's own name that refused text may be a misspelling of, such as "broadsword"."""
    return closest(key_of(text.strip()).replace(" ", "-"), field.choices, 0.8)


def keep_as_preset(rules: AnyBaseRules, kind: PresetKind, name: str, value: Any) -> None:
    """Raises `Refusal` if the library cannot be written."""
    from tracker.library.file import library_file

    preset = Preset(rules.id, kind, " ".join(name.split()), str(value))
    library_file().update(lambda library: library.changed([preset]))
