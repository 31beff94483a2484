"""An Obsidian note: its `encounter`, `encounter-table` and `statblock` blocks, and the encounters within its lines."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from tracker.model.dice import Dice
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold
from tracker.transfer.spreadsheets.markup import without_markup
from tracker.transfer.trackers.creature import MAX_CREATURES, Creature, Pickable, TrackerFile, require_few, singly
from tracker.transfer.trackers.documents import MAX_YAML_VALUES, Loose, load_yaml
from tracker.transfer.trackers.fifth_database import creature_of

_OPENING = re.compile(r"^([ \t>]{0,40}+)(`{3,9}|~{3,9}) *(encounter|statblock)(?:-table)? *$", re.MULTILINE)
_INLINE = re.compile(r"`encounter: ?([^`\n]{1,1000})`")
_WITHOUT_FENCE = re.compile(r"^creatures: *(?:\[.*|\n\s{0,200}- .*)$", re.MULTILINE)
_COUNT = r"[0-9]{1,12}|[0-9]{0,6}d[0-9]{1,6}(?: ?[+-] ?[0-9]{1,3})?"
_COUNTED = re.compile(rf"({_COUNT}) ?: ?(.*)", re.DOTALL)
_FIGURES = ("max_hp", "ac", "init_bonus", "xp")
_MOST_REMARKS = 10
_FRIENDLY = ("ally", "friend", "friendly")


def recognizes(text: str) -> bool:
    return bool(_OPENING.search(text) or _WITHOUT_FENCE.search(text) or _INLINE.search(text))


def _blocks(text: str) -> Iterator[tuple[str, str, int]]:
    """Each block's kind, YAML and first line's number. A block in a callout has > before every line."""
    at, line = 0, 1
    if not _OPENING.search(text) and _WITHOUT_FENCE.search(text):
        yield "encounter", text, line
    while opening := _OPENING.search(text, at):
        line += text.count("\n", at, opening.end())
        closing = re.compile(rf"^[ \t>]{{0,40}}+{opening[2]}", re.MULTILINE).search(text, opening.end())
        at = closing.end() if closing else len(text)
        lines = text[opening.end() : closing.start() if closing else at].split("\n")
        margin = opening[1]
        yield opening[3], "\n".join(each[len(margin) :] if each.startswith(margin) else "" for each in lines), line
        line += len(lines) - 1


def _from_parts(names: list[str], parts: list[str]) -> Creature:
    """`names` has the name and perhaps an alias. `parts` are HP, AC, modifier and XP, with flags anywhere."""
    words = [part.casefold() for part in parts]
    figures = [part for part in words if part not in ("hidden", *_FRIENDLY)]
    stats = {key: Loose(part).number for key, part in zip(_FIGURES, figures, strict=False)}
    unread = any(part and Loose(part).number is None for part in figures) or len(figures) > len(_FIGURES)
    return Creature(
        without_markup(names[0]) if names else "",
        stats | {"max_hp": stats.get("max_hp") or None},
        "foe" if set(words).isdisjoint(_FRIENDLY) else "ally",
        alias=names[1] if names[1:] else "",
        hidden="hidden" in words,
        by_name=True,
        losses=("Something after the name is no number, and is left out",) * unread,
    )


def _names(value: Loose) -> list[str]:
    """YAML reads the link [[Goblin]] as a list within a list."""
    return [name for each in value for name in (_names(each) if type(each.value) is list else [each.line])]


def _times(creature: Creature, count: str) -> Creature:
    if count.isdecimal():
        return replace(creature, count=int(count))
    try:
        dice = Dice.parse(count)
    except Refusal:
        return replace(creature, losses=(*creature.losses, f"The count {count} cannot be rolled, so it is 1"))
    doubled = sum(sign * (pool.least + pool.most) for sign, pool in dice.pools)
    average = max(1, doubled // 2 + dice.fixed)
    return replace(creature, count=average, losses=(*creature.losses, f"The count {count} is taken as {average}"))


def _from_keys(entry: Loose) -> Creature:
    """`name` is the alias if `creature` is given too."""
    names = [*_names(entry["creature"])[:1], *_names(entry["name"])[:1]]
    flags = [word for word in ("hidden", *_FRIENDLY) if entry[word].flag]
    return _from_parts(names, [*(entry[key].line for key in ("hp", "ac", "mod", "xp")), *flags])


def _creatures(entry: Loose) -> Iterator[Creature]:
    if entry["creature", "name"]:
        # With too little indentation, the count stands beside the other keys.
        count = next((key for key, _ in entry.pairs() if re.fullmatch(_COUNT, key)), "1")
        yield _times(_from_keys(entry), count)
    elif entry.is_object:
        for key, value in entry.pairs():
            if re.fullmatch(_COUNT, key):
                yield from (_times(each, key) for each in _creatures(value))
            else:
                # A colon in a name makes a map of it too.
                yield from _creatures(Loose(f"{key}: {value.line}" if value.line else key))
    elif type(entry.value) is list and entry:
        first, *rest = entry
        if first.is_object:
            yield from (creature for each in entry for creature in _creatures(each))
        else:
            yield _from_parts(_names(first), [each.line for each in rest])
    elif counted := _COUNTED.fullmatch(entry.line):
        yield _times(_from_text(counted[2]), counted[1])
    elif entry.line:
        yield _from_text(entry.line)


def _from_text(text: str) -> Creature:
    name, *parts = (part.strip() for part in text.split(","))
    return _from_parts([name], parts)


def _stat_block(block: Loose) -> Creature:
    """One that only names a `monster` shows that monster of the plug-in's bestiary."""
    creature, base = creature_of(block), "".join(_names(block["monster", "creature"])[:1])
    if not base:
        return creature
    return replace(creature, name=base, alias=creature.name * (creature.name != base), by_name=True, losses=())


def _with_stat_block(creature: Creature, stat_blocks: dict[str, Creature]) -> Creature:
    known = stat_blocks.get(fold(creature.name))
    if known is None:
        return creature
    stats = known.stats | {name: value for name, value in creature.stats.items() if value is not None}
    own = {"side": creature.side, "count": creature.count, "hidden": creature.hidden}
    losses = (*creature.losses, *known.losses)
    return replace(known, stats=stats, alias=creature.alias or known.alias, losses=losses, **own)


def _encounter(block: Loose, number: int, stat_blocks: dict[str, Creature]) -> Pickable:
    listed = (each for entry in block["creatures"] for each in _creatures(entry) if each.count)
    creatures = tuple(_with_stat_block(each, stat_blocks) for each in listed)
    require_few(len(creatures))
    remarks = []
    if block["party"] or (block["players"] and block["players"].line.casefold() not in ("false", "none", "no")):
        remarks.append("The players are left out, as a note has none of their numbers; the plug-in's data.json has.")
    if block["rollHP"].flag:
        remarks.append("Hit points are not rolled, though the block asks for that.")
    return Pickable(block["name"].line or f"Encounter {number}", "encounter", creatures, tuple(remarks))


def read(text: str) -> TrackerFile:
    """Raises `Refusal` if an encounter block is not YAML, or a stat block is not and the note has nothing else."""
    found: dict[str, list[Loose]] = {"encounter": [], "statblock": []}
    unread = []
    blocks, inline = list(islice(_blocks(text), MAX_CREATURES + 1)), _INLINE.findall(text)
    require_few(len(blocks) + sum(listed.count(",") + 1 for listed in inline))
    if sum(body.count("\n") for _, body, _ in blocks) > MAX_YAML_VALUES:
        raise Refusal(f"A note's blocks can hold at most {MAX_YAML_VALUES:,} values.")
    for kind, body, line in blocks:
        # Obsidian indents with tabs and web pages with no-break spaces, both of which YAML forbids.
        spaced = re.sub(r"(?m)^\t+", lambda tabs: "    " * len(tabs[0]), body.replace("\N{NO-BREAK SPACE}", " "))
        try:
            found[kind] += [Loose(each) for each in load_yaml(spaced, line, kind) if each]
        except Refusal as refusal:
            if kind == "encounter":
                raise
            unread.append(refusal.message)
    found["encounter"] += [Loose({"creatures": listed.split(",")}) for listed in inline]
    require_few(sum(map(len, found.values())))
    own = [_stat_block(each) for each in found["statblock"] if each["name", "monster", "creature"]]
    by_name = {fold(each.alias or each.name): each for each in own}
    encounters = (_encounter(block, number, by_name) for number, block in enumerate(found["encounter"], 1))
    pickables = (*(each for each in encounters if each.creatures), *singly(own))
    if unread and not pickables:
        raise Refusal(unread[0])
    remarks = tuple(f"{message} That stat block is left out." for message in unread[:_MOST_REMARKS])
    return TrackerFile("an Obsidian note", pickables, remarks)
