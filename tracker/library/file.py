"""The library on disk: one JSON file with a format version, in the app's folder or exported."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

import resources
from tracker.disk import packed_images
from tracker.disk.atomic import write_file
from tracker.disk.folders import data_folder
from tracker.disk.json_file import JsonFile
from tracker.disk.json_parser import read_json
from tracker.disk.read_bytes import MAX_BYTES
from tracker.library.checks import check_item
from tracker.library.entries import Library, key_of_item
from tracker.model.records import from_plain, to_plain
from tracker.ruleset.registry import rule_set
from tracker.saves.migrations import require_format
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

FORMAT_VERSION = 1
ENDING = ".fracas-library"
_MARK = "fracas_library"


def _load(plain: Any) -> Library:
    require_format(plain, _MARK, "library", FORMAT_VERSION)
    library = from_plain(
        {key: value for key, value in plain.items() if key not in (_MARK, packed_images.PART)}, Library
    )
    seen = set()
    for item in library.items:
        if key_of_item(item) in seen:
            raise Refusal(f"It has the {item.kind} {quoted(item.name)} twice.")
        seen.add(key_of_item(item))
    return library


def _dump(library: Library) -> Any:
    return {_MARK: FORMAT_VERSION, **to_plain(library)}


@cache
def starters() -> Library:
    """The examples with which a library begins."""
    return _load(json.loads(resources.path("library", "starters.json").read_bytes()))


@lru_cache(maxsize=1)
def _file_at(path: Path) -> JsonFile[Library]:
    return JsonFile(path, _load, _dump, starters())


def library_path() -> Path:
    return data_folder() / "library.json"


def library_file() -> JsonFile[Library]:
    """The GM's library. Until it is first changed there is no file, and it holds the starters."""
    return _file_at(library_path())


def export_library(library: Library, path: Path) -> None:
    """With its images. Raises `Refusal`."""
    members = [member.fields for entry in library.entries for member in entry.members]
    images = packed_images.packed(fields.get(name) for fields in members for name in ("image_hash", "alias_image_hash"))
    data = json.dumps(_dump(library) | images, indent=2, ensure_ascii=False).encode() + b"\n"
    if len(data) > MAX_BYTES:
        raise Refusal(f"With its pictures, {path.name} would be larger than the limit of {MAX_BYTES >> 20} MB.")
    write_file(path, data)


def read_exported(path: Path) -> Library:
    """An exported library, with every item checked against its rule set if that is installed. Raises `Refusal`."""
    plain = read_json(path)
    try:
        library = _load(plain)
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal.message}") from None
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"{path.name} is damaged: {str(error).replace('`', '')}.") from None
    for item in library.items:
        try:
            rules = rule_set(item.rules)
        except Refusal:
            continue
        try:
            check_item(rules, item)
        except Refusal as refusal:
            raise Refusal(f"{path.name}, {item.kind} {quoted(item.name)}: {refusal.message}") from None
    # An item whose image is damaged is still worth having, and shows its monogram.
    packed_images.unpack(plain.get(packed_images.PART, {}))
    return library


def own_presets(rules_id: str, field: str) -> dict[str, str]:
    """The GM's own presets for "weapon" or "armor", by name, as a sheet takes them. A damaged library has none."""
    try:
        saved = library_file().read().presets
    except Refusal:
        return {}
    return {each.name: each.text for each in saved if (each.rules, each.kind) == (rules_id, field)}
