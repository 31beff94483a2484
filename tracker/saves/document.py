"""The `.fracas` format: a version, the readable present, the open question, and the history."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.disk import packed_images
from tracker.disk.json_parser import Garbled, as_utf8, parse_json
from tracker.disk.read_bytes import NO_MEMORY
from tracker.engine.fight import Fight
from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.history import History
from tracker.model.records import Record, from_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.registry import rule_set
from tracker.saves.hand_edits import read_encounter
from tracker.saves.history_json import HistoryEncoder, decode_history, encode_json
from tracker.saves.migrations import Document, ForeignFile, format_version, migrated
from tracker.saves.outside_changes import outside_step
from tracker.saves.pending_json import decode_pending, encode_pending
from tracker.saves.released_secrets import BlankedTexts, with_blanked_text_secret
from tracker.scene.scene import Scene
from tracker.scene.secret_review import review_secrets
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

_PARTS = ("fracas", "rules", "secrets", "encounter", "pending", packed_images.PART, "history")
_DECLARED = "declared"
"""Says that the text which names someone secret is public on purpose. See `released_secrets`."""
_NO_COMBATANTS = b'\n    "combatants": []'
_HISTORY = pattern(rb'"history"\s*:')
_OTHER_PART = pattern(rb'"(?:fracas|rules|secrets|encounter|pending|pictures)"\s*:')


class ReadResult(Record, frozen=True):
    fight: Fight
    losses: tuple[str, ...] = ()
    """A sentence for each part of the file that had to be left out."""


def encode(fight: Fight) -> bytes:
    return b"".join(pieces(fight, HistoryEncoder()))


def encode_with_images(fight: Fight) -> bytes:
    """For another computer, which stores the images as it opens the file."""
    return b"".join(pieces(fight, HistoryEncoder(), with_images=True))


def pieces(fight: Fight, encoder: HistoryEncoder, with_images: bool = False) -> list[bytes]:
    """A file's contents, which can be measured before they are joined, and are then copied just once."""
    head = {
        "fracas": format_version(),
        "rules": fight.rules.id,
        **({"secrets": _DECLARED} if any(encoder.blanked.of(fight)) else {}),
        "encounter": replace(fight.encounter, combatants=()),
        "pending": fight.pending and encode_pending(fight.pending),
        **packed_images.packed(fight.encounter.image_hashes if with_images else ()),
    }
    before, _, after = msgspec.json.format(encode_json(head)).partition(_NO_COMBATANTS)
    # By identity: equal records may still differ in a dict's order.
    marked = [(id(each), each) for each in fight.encounter.combatants]
    records = encoder.combatants.of(marked, lambda pair: _readable(pair[1]))
    cast = [_NO_COMBATANTS[:-1], b",".join(records), b"\n    ]"] if records else [_NO_COMBATANTS]
    if not (fight.history.steps or fight.history.opening):
        return [before, *cast, after, b"\n"]
    return [before, *cast, after[:-2], b',\n  "history": ', *encoder.pieces(fight.history), b"\n}\n"]


def _readable(combatant: AnyCombatant) -> bytes:
    """As it stands in the list, indented."""
    return (b"\n" + msgspec.json.format(encode_json(combatant))).replace(b"\n", b"\n      ")


def decode(data: bytes) -> Fight:
    """Raises `Refusal`."""
    return read_document(data).fight


def read_document(data: bytes, encoder: HistoryEncoder | None = None) -> ReadResult:
    """`encoder` is given the JSON of each step, to spare the next save that work. Raises `Refusal`."""
    with suppress(MemoryError), _garbage_collector_off():
        try:
            return _reading(migrated(parse_json(data)), encoder)
        except Garbled as fault:
            present = _before_the_history(data)
            if present is None or not as_utf8(data).rstrip().endswith(b"}"):
                raise
            reading = _reading(present)
            return replace(
                reading, losses=(_history_lost(f"at {fault.message.split(':')[0].lower()}"), *reading.losses)
            )
    raise Refusal(NO_MEMORY)


@contextmanager
def _garbage_collector_off() -> Iterator[None]:
    """Reading makes a great many objects and no cycles, and the collector would go through them again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def decode_present(data: bytes) -> Fight:
    """Without reading the history, which may be long or cut short. Raises `Refusal`."""
    present = _before_the_history(data)
    return decode(data) if present is None else _reading(present).fight


def _before_the_history(data: bytes) -> Document | None:
    """The rest of the document, if the history comes last and all before it is whole."""
    with suppress(Refusal):
        data = as_utf8(data)
        found = _HISTORY.search(data)
        if found and not _OTHER_PART.search(data, found.end()):
            document = migrated(parse_json(data[: found.start()].rstrip().removesuffix(b",") + b"}"))
            return document if {"rules", "encounter"} <= document.keys() else None
    return None


def _history_lost(where: str) -> str:
    return f"Its history is damaged {where}, so it opens as it stood, with nothing to undo."


def _rules(document: Document) -> AnyRuleSet:
    name = document.get("rules")
    if not isinstance(name, str):
        raise Refusal('It does not name its rule set under "rules".')
    with suppress(Refusal):
        return rule_set(name.strip().casefold())
    try:
        return rule_set(name)
    except Refusal as refusal:
        raise ForeignFile(refusal.message) from None


def _reading(document: Document, encoder: HistoryEncoder | None = None) -> ReadResult:
    rules = _rules(document)
    if document.get("encounter") is None:
        raise Refusal('It has no "encounter".')
    if unknown := [key for key in document if key not in _PARTS]:
        raise Refusal(f"An encounter has no part called {quoted(unknown[0])}.")
    losses, fight = [], None
    if "history" in document:
        try:
            history, saved = decode_history(rules, document.pop("history"), encoder)
            fight = Fight(rules, saved, history)
        except Refusal as damage:
            losses.append(_history_lost(damage.message))
    if fight is None:
        present = read_encounter(rules, document["encounter"], rules.new_encounter())
        fight = Fight(rules, present, History(present))
    elif not _decodes_to(rules, document["encounter"], fight.encounter):
        present = read_encounter(rules, document["encounter"], fight.encounter)
        if present != fight.encounter:
            edited = Scene(rules, present)
            review_secrets(edited, fight.encounter)
            fight = outside_step(fight, edited.freeze(), "Edit to the file", "The file was edited by hand")
    if document.get("secrets") != _DECLARED:
        fight = with_blanked_text_secret(fight, encoder.blanked if encoder else BlankedTexts())
    if document.get("pending") is not None:
        fight = replace(fight, pending=decode_pending(fight, document["pending"]))
        if fight.pending is None:
            losses.append("Its open question no longer fits the encounter, so that command was taken back.")
    if packed_images.PART in document and (loss := packed_images.unpack(document[packed_images.PART])):
        losses.append(loss)
    return ReadResult(fight, tuple(losses))


def _decodes_to(rules: AnyRuleSet, plain: Any, encounter: AnyEncounter) -> bool:
    try:
        return from_plain(plain, rules.encounter_type) == encounter
    except msgspec.ValidationError:
        return False
