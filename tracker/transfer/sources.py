"""Telling what a file or a paste is by its content, and planning its import without a preview."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from tracker.disk.read_bytes import read_bytes
from tracker.scene.scene import AnyBaseRules, AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import closest, fold, listing, quoted
from tracker.transfer.import_plan import ImportPlan, KnownCreatures, Progress, for_encounter, no_creatures, no_progress
from tracker.transfer.spreadsheets.cells import plain_text
from tracker.transfer.spreadsheets.columns import body, layout_named
from tracker.transfer.spreadsheets.encodings import decode
from tracker.transfer.spreadsheets.grid import Grid
from tracker.transfer.spreadsheets.headers import Vocabulary
from tracker.transfer.spreadsheets.reading import grids_in, guess_layout, is_workbook
from tracker.transfer.spreadsheets.table_plan import plan_table
from tracker.transfer.trackers import (
    fifth_database,
    foundry,
    improved_initiative,
    obsidian_blocks,
    obsidian_data,
    stat_block_text,
)
from tracker.transfer.trackers.creature import Pickable, TrackerFile, require_few
from tracker.transfer.trackers.documents import MAX_BYTES, Loose, load_json
from tracker.transfer.trackers.recruiting import plan_for_encounter, plan_for_library

Source = TrackerFile | list[Grid]

_JSON_READERS = (improved_initiative, foundry, obsidian_data, fifth_database)
_TEXT_READERS = (obsidian_blocks, stat_block_text)
_GAP = r"(?:\s++|(?://|#)[^\n]*+){0,50}+"
_JSON = re.compile(rf'{_GAP}(?:\[{_GAP}){{0,200}}+(?:\{{{_GAP}["}}]|(?<=\[)["\]\[])')
_FENCED_JSON = re.compile(r"\s*```(?:json)?\n(\s*[\[{].*)```\s*", re.DOTALL)
_OUR_MARK = re.compile(r'\s*\{.*?"(fracas|fracas_library)"\s*:\s*[0-9]', re.DOTALL)
_MARKDOWN_RULE = re.compile(r"-:? ?\| ?:?-")
_MOST_CHOICES = 40


def read_source(path: Path) -> bytes:
    """Raises `Refusal`, which names the file."""
    return read_bytes(path, MAX_BYTES)


def our_own_kind(data: bytes) -> Literal["encounter", "library"] | None:
    """Whether Fracas itself wrote the file."""
    # The marks are ASCII, so dropping the zero bytes makes UTF-16 readable.
    found = _OUR_MARK.match(data.replace(b"\0", b"").decode("ascii", "ignore"))
    return None if found is None else "encounter" if found[1] == "fracas" else "library"


def _labelled_apart(file: TrackerFile) -> TrackerFile:
    """With a name for each thing that picks only it: "Goblins (encounter)", "Goblin (2)"."""
    kinds = {(fold(each.name), each.kind) for each in file.pickables}
    shared = Counter(name for name, _ in kinds)
    seen: Counter[str] = Counter()
    pickables = []
    for each in file.pickables:
        name = f"{each.name} ({each.kind})" if shared[fold(each.name)] > 1 else each.name or "Unnamed"
        seen[fold(name)] += 1
        pickables.append(replace(each, name=f"{name} ({seen[fold(name)]})" if seen[fold(name)] > 1 else name))
    return replace(file, pickables=tuple(pickables))


def _tracker_file(text: str) -> TrackerFile | None:
    text = fenced[1] if (fenced := _FENCED_JSON.fullmatch(text)) else text
    if not _JSON.match(text):
        return next((each.read(text) for each in _TEXT_READERS if each.recognizes(text)), None)
    document = Loose(load_json(text))
    if document["fracas", "fracas_library"]:
        raise Refusal(f"It is a Fracas {'encounter: open it' if document['fracas'] else 'library: import it as one'}.")
    for reader in _JSON_READERS:
        if reader.recognizes(document):
            file: TrackerFile = reader.read(document)
            return file
    raise Refusal(
        "It is JSON, but not a roster that Fracas knows: it reads Improved Initiative, "
        "Obsidian's Initiative Tracker, Foundry's actors, 5e-database and 5etools."
    )


def is_a_document(text: str) -> bool:
    """Whether pasted text is JSON, an encounter block, a stat block or a Markdown table, and so no plain cells."""
    text = text.replace("\r\n", "\n")
    tables = _MARKDOWN_RULE.search(text)
    return bool(_JSON.match(text) or tables or any(each.recognizes(text) for each in _TEXT_READERS))


def open_source(data: bytes, rules: AnyBaseRules) -> Source:
    """Another tracker's file, or else the tables of a spreadsheet. Raises `Refusal`."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_BYTES // 2**20} MB.")
    file = None if is_workbook(data) else _tracker_file(decode(data)[0].replace("\r\n", "\n").replace("\r", "\n"))
    if file is not None and not file.pickables:
        raise Refusal(" ".join((f"It is from {file.program}, but there is nobody in it.", *file.remarks)))
    if file is not None:
        require_few(sum(len(each.creatures) for each in file.pickables if each.kind != "party"))
        return _labelled_apart(file)
    return grids_in(data, Vocabulary(rules))


def _nothing_called(name: str, names: Sequence[str]) -> Refusal:
    near = closest(name, names)
    offered = f"did you mean {quoted(near, 80)}?" if near else f"there are {_choices(names)}."
    return Refusal(f"Nothing in it is called {quoted(name)}; {offered}")


def _choices(names: Sequence[str]) -> str:
    return listing((quoted(name, 80) for name in names), most=_MOST_CHOICES)


def _picked(file: TrackerFile, picks: Sequence[str]) -> list[Pickable]:
    by_name = {fold(each.name): each for each in file.pickables}
    for name in picks:
        if fold(name) not in by_name:
            if twins := [each.name for each in file.pickables if fold(each.name) == fold(f"{name} ({each.kind})")]:
                raise Refusal(f"{quoted(name)} could be {listing((quoted(each, 80) for each in twins), 'or')}.")
            raise _nothing_called(name, [each.name for each in file.pickables])
    return [by_name[key] for key in dict.fromkeys(map(fold, picks))]


def _table_plan(
    grids: list[Grid],
    rules: AnyBaseRules,
    picks: Sequence[str],
    columns: Sequence[str],
    known: KnownCreatures,
    progress: Progress,
) -> ImportPlan:
    """A pick names a sheet, or else someone in it."""
    vocabulary, wanted = Vocabulary(rules), {fold(name): name for name in picks}
    sheets = [grid for grid in grids if grid.title and wanted.pop(fold(grid.title), "")]
    if sheets[1:]:
        raise Refusal(f"Pick one {grids[0].kind} at a time.")
    grid = (sheets or grids)[0]
    layout = layout_named(grid, vocabulary, columns) if columns else guess_layout(grid, vocabulary)
    left_out = None
    if wanted and "name" in layout.meanings:
        place = layout.meanings.index("name")
        names = {row.number: plain_text(row.cell(place)) for row in body(grid, layout.header)[0]}
        for key in wanted.keys() - set(map(fold, names.values())):
            raise _nothing_called(wanted[key], [*(each.title for each in grids if grids[1:]), *names.values()])
        left_out = {number for number, name in names.items() if fold(name) not in wanted}
    return plan_table(grid, layout, vocabulary, left_out, known, progress)


def plan_import(
    data: bytes,
    target: AnyScene | AnyBaseRules,
    picks: Sequence[str] = (),
    columns: Sequence[str] = (),
    known: KnownCreatures = no_creatures,
    progress: Progress = no_progress,
) -> ImportPlan:
    """What importing would do, with every guess taken as it is. Raises `Refusal`.

    `target` is the encounter to join, or the rule set whose library is to be filled.
    """
    scene = target if isinstance(target, Scene) else None
    rules = target.rules if isinstance(target, Scene) else target
    source = open_source(data, rules)
    if not isinstance(source, TrackerFile):
        plan = _table_plan(source, rules, picks, columns, known, progress)
    elif columns:
        raise Refusal(f"It is from {source.program}, and has no columns to name.")
    elif scene is None:
        plan = plan_for_library(source, _picked(source, picks) or source.pickables, rules, known, progress)
    elif picks or source.is_one_list:
        plan = plan_for_encounter(source, _picked(source, picks) or source.pickables, scene, known, progress)
    else:
        choices = listing(
            (f"{quoted(each.name, 80)} ({each.summary})" for each in source.pickables), "or", _MOST_CHOICES
        )
        raise Refusal(f"It holds several things; take one with --pick NAME: {choices}.")
    return plan if scene is None else for_encounter(plan, scene)
