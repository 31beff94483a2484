"""A 5E stat block as it is copied from a book or a web page, in the older or the newer layout."""

import re
from itertools import pairwise

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.markup import without_markup
from tracker.transfer.trackers import stat_block
from tracker.transfer.trackers.action_prose import Feature, clauses_of
from tracker.transfer.trackers.creature import Creature, TrackerFile, require_few, singly
from tracker.transfer.trackers.documents import Loose
from tracker.transfer.trackers.stat_block import ABILITIES, StatBlock

_MAX_LENGTH = 10 * 2**20
_MAX_LINES = 100_000
_GAP = r"[\s*_:|]{1,12}"
_ARMOR = re.compile(rf"^[ \t>*_|•:-]{{0,12}}(?:Armou?r\s+Class|AC){_GAP}[0-9]", re.I | re.M)
_HEALTH = re.compile(rf"\b(?:Hit\s+Points|HP){_GAP}[0-9]", re.I)
_MARGIN = re.compile(r"^(?:[>#•\s]|[-*+] (?![0-9])|:: )+")
_SIZE = re.compile(rf"(?:{'|'.join(stat_block.SIZES)})\b", re.I)
_LABELS = {
    "ac": r"Armou?r Class|AC",
    "hp": r"Hit Points|HP",
    "initiative": r"Initiative",
    "speed": r"Speed",
    "saves": r"Saving Throws|Saves",
    "resist": r"(?:Damage )?Resistances?",
    "immune": r"(?:Damage |Condition )?Immunit(?:y|ies)",
    "vulnerable": r"(?:Damage )?Vulnerabilit(?:y|ies)",
    "challenge": r"Challenge(?: Rating)?|CR",
    "Skills": r"Skills",
    "Senses": r"Senses",
    "Languages": r"Languages?",
    "Gear": r"Gear",
    "proficiency": r"Proficiency Bonus",
    "scores": r"STR(?:ENGTH)?|Str(?:ength)?",
}
# Within a line, only a label that a number follows counts: "AC 15 Initiative +2".
_LABEL = re.compile(
    "|".join(
        rf"(?P<{key}>(?:^(?i:{words})\b(?!\.)|(?<= )(?:{words})(?=:? [+-]?[0-9]))):?" for key, words in _LABELS.items()
    ),
    re.M,
)
_SECTIONS = {section.lower().replace(" ", ""): section for section in stat_block.SECTIONS} | {
    "mythicactions": stat_block.LEGENDARY,
    "specialtraits": stat_block.TRAITS,
    "lairactions": stat_block.TRAITS,
}
_WORD = r"[^\W\d_a-z][\w'’/-]*"
_FEATURE = re.compile(
    rf"((?:Variant: )?{_WORD}(?:,? (?:{_WORD}|of|the|and|or|in|to|with|a|from|on|\+[0-9])){{0,5}}"
    rf"(?: ?\([^()]{{1,80}}\)){{0,2}})"
    r"(?:\.{1,2}(?: (.*))?|: (.+))"
)
# These start a line within an action, and look like a name.
_NO_FEATURE = re.compile(
    r"(?:Hit|Miss|Hit or Miss|(?:First |Second )?Failure|(?:Failure or )?Success|Trigger|Response|At Will)$"
    r"|Cantrips|Legendary Action Uses|.*(?:Attack Roll|(?:Weapon|Spell) Attack|Saving Throw)$",
    re.I,
)
_SPELL_LIST = re.compile(r"(?:[0-9](?:st|nd|rd|th|/day)|cantrips|at will).{0,30}:|[a-z ]+,[a-z, ]+$", re.I)
_NUMBER = re.compile(r"[+-]?[0-9]{1,3}")


def recognizes(text: str) -> bool:
    armor = _ARMOR.search(text, 0, _MAX_LENGTH)
    return bool(armor and _HEALTH.search(text, max(0, armor.start() - 300), armor.end() + 300))


def _lines(text: str) -> list[str]:
    text = re.sub(r"[−–\u2012]", "-", re.sub(r"(?<=[a-z])[-\u00ad]\n(?=[a-z])", "", text))
    text = re.sub(
        r"(?i)\b(Armou?r|Hit|Damage|Condition)[ *]*\n[ *]*(?=Class|Points|Resist|Immunit|Vulner)", r"\1 ", text
    )
    # "Relentless (Recharges after a Short or" goes on in the next line.
    text = re.sub(r"(\([^()\n]{1,80})\n(?=[^()\n]{0,80}\))", r"\1 ", text)
    bare = (re.sub(r"[*_|]", " ", without_markup(_MARGIN.sub("", line[:20_000]))) for line in text.split("\n"))
    lines = (Loose(line).line.replace(" ::", "").replace(" .", ".").replace(" :", ":") for line in bare)
    return [line for line in lines if line.strip("-:={} ") and not line.startswith(("{{", "```"))]


def _section(line: str) -> str | None:
    """The section that the line heads. A PDF may space its letters out."""
    return _SECTIONS.get(line.lower().rstrip(":").replace(" ", ""))


def _starts_feature(line: str, before: str) -> re.Match[str] | None:
    found = _FEATURE.fullmatch(line)
    if found is None or _NO_FEATURE.match(found[1]):
        return None
    # After a line that was broken in mid-sentence, a capital word and a full stop end that sentence.
    broken = re.search(r"(?:,|\b(?:the|its|an?|of|or|and|to|with|uses|by|in))$", before)
    return None if broken else found


def _runs_on(paragraph: Feature, before: str, found: re.Match[str]) -> bool:
    """Whether a line that looks like a feature ends the sentence above it. A list of spells has no full stop."""
    if before.endswith((".", "!", "?", ":", ")", "”", '"')):
        return False
    spells = _SPELL_LIST.match(before) or ("Spellcasting" in paragraph.name and ":" in paragraph.text)
    return not (found[2] and (spells or clauses_of(found[2])))


def _scores(text: str) -> tuple[list[int], dict[str, int]]:
    """The six scores, and the saves if the newer table gives them beside each score and modifier."""
    unbracketed = re.sub(r"\([^()]{0,8}\)", " ", text)
    numbers = _NUMBER.findall(unbracketed)
    places = [at for at, number in enumerate(numbers) if number.isdigit() and number != "0"][:6]
    if len(numbers) == 18:
        places = list(range(0, 18, 3))
    scores = [int(numbers[at]) for at in places]
    if len(scores) < 6:
        return [], {}
    saves = dict(zip(ABILITIES, map(int, numbers[2::3]), strict=True)) if len(numbers) == 18 else {}
    plain = dict(zip(ABILITIES, map(stat_block.modifier, scores), strict=True))
    return scores, {short: bonus for short, bonus in saves.items() if bonus != plain[short]}


def _labelled(lines: list[str]) -> dict[str, str]:
    head, parts = "\n".join(lines), dict[str, str]()
    labels = list(_LABEL.finditer(head))
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(head)], strict=False):
        key, value = label.lastgroup or "", " ".join(head[label.end() : end].split())
        if key == "scores" and list(parts)[-1:] == ["saves"] and (parts["saves"][-1:] in ("", ",")):
            # The Str of "Saving Throws Str +5".
            parts["saves"] += f" Str {value}"
        else:
            parts[key] = f"{parts[key]}; {value}" if key in parts else value
    return parts


def features_in(lines: list[str]) -> tuple[dict[str, list[Feature]], str]:
    """The named paragraphs by section, and the text that has no name."""
    features: dict[str, list[Feature]] = {}
    current = features.setdefault(stat_block.TRAITS, [])
    loose: list[str] = []
    open_paragraph = False
    for before, line in pairwise(["", *lines]):
        if section := _section(line):
            current, open_paragraph = features.setdefault(section, []), False
        elif (found := _starts_feature(line, before)) and not (open_paragraph and _runs_on(current[-1], before, found)):
            # A dragon's breaths stay lines of the action that offers them, and share its recharge.
            if (
                open_paragraph
                and "one of the following" in current[-1].text.partition("\n")[0]
                and "Breath" in found[1]
            ):
                current[-1] = Feature(current[-1].name, f"{current[-1].text}\n{line}")
            else:
                current.append(Feature(found[1], found[2] or found[3] or ""))
            open_paragraph = True
        elif open_paragraph:
            current[-1] = Feature(current[-1].name, f"{current[-1].text} {line}".strip()[:20_000])
        else:
            loose.append(line)
    if stat_block.ACTIONS not in features:
        # Without a heading, the actions start at the first attack.
        traits = features[stat_block.TRAITS]
        acting = (at for at, each in enumerate(traits) if each.name == "Multiattack" or "Hit:" in each.text)
        first = next(acting, len(traits))
        features |= {stat_block.TRAITS: traits[:first], stat_block.ACTIONS: traits[first:]}
    return features, " ".join(loose)


def _ends_the_figures(before: str, line: str) -> bool:
    """Whether it is a section's heading or the first trait. "Dex: 14" and "Senses: none" are neither."""
    found = _starts_feature(line, before)
    figure = found and (_LABEL.fullmatch(found[1]) or found[1].lower() in (*ABILITIES, *ABILITIES.values()))
    return bool(_section(line) or (found and not figure))


def _creature(name: str, kind: str, lines: list[str]) -> Creature:
    end = next((at for at, pair in enumerate(pairwise(["", *lines])) if _ends_the_figures(*pair)), len(lines))
    parts = _labelled(lines[:end])
    scores, saves = _scores(parts.get("scores", "").partition(";")[0])
    read = StatBlock(dict(zip(ABILITIES.values(), scores, strict=False)) | stat_block.size_and_type(kind))
    read.features, read.about = features_in(lines[end:])
    challenge = parts.get("challenge", "")
    worth = re.search(r"([0-9][0-9,]{0,8}) ?XP|XP ([0-9][0-9,]{0,8})", challenge)
    legendary = re.search(r"([0-9]) legendary actions|Legendary Action Uses: ([0-9])", " ".join(lines[end:]), re.I)
    read.stats |= {
        "ac": Loose(parts.get("ac")).number,
        "max_hp": Loose(parts.get("hp")).number,
        "hit_dice": stat_block.hit_dice_in(parts.get("hp", "")),
        "init_bonus": Loose(parts.get("initiative")).number,
        "speed": re.sub(r"(?i)(?: (?:mod|save|ability|score))+$", "", parts.get("speed", "")),
        "saves": saves | stat_block.saves_in(parts.get("saves", "")),
        "challenge": re.split(r"[ (;]", challenge)[0].strip("-—").replace("None", ""),
        "xp": Loose(worth[1] or worth[2]).number if worth else None,
        "passive_perception": stat_block.passive_perception_in(parts.get("Senses", "")),
        "legendary": int(legendary[1] or legendary[2]) if legendary else None,
    }
    read.defenses = {key: parts[key] for key in ("resist", "immune", "vulnerable") if key in parts}
    read.lines = {"Armor": re.sub(r"^[0-9]+ ?", "", parts.get("ac", "")).strip("() ,;")}
    read.lines |= {key: value for key, value in parts.items() if key[0].isupper()}
    read.losses += ["The six ability scores were not found, so they are 10"] * (not scores)
    return read.creature(name.title() if name.isupper() else name)


def _is_armor_line(lines: list[str], at: int) -> bool:
    """Not the "AC 5, 30 hit points" of a wall of ice, where a broken line of prose happens to start with it."""
    if not _ARMOR.match("\n".join(lines[at : at + 2])):
        return False
    above = lines[max(0, at - 3) : at]
    nearby = "\n".join((*above, *lines[at : at + 6]))
    return not lines[at].startswith("AC") or bool(_HEALTH.search(nearby)) or any(map(_SIZE.match, above))


def read(text: str) -> TrackerFile:
    """Each stat block in the text. Raises `Refusal`."""
    if len(text) > _MAX_LENGTH:
        raise Refusal(f"It is too large: stat blocks as text can have at most {_MAX_LENGTH // 2**20} MB.")
    if text.count("\n") > _MAX_LINES:
        raise Refusal(f"It is too large: stat blocks as text can have at most {_MAX_LINES:,} lines.")
    lines = _lines(text)
    armors = [at for at in range(len(lines)) if _is_armor_line(lines, at)]
    require_few(len(armors))
    blocks = []
    for earlier, at in pairwise([-1, *armors]):
        first = at
        while first - 1 > earlier and _LABEL.match(lines[first - 1]) and re.search("[0-9]", lines[first - 1]):
            first -= 1
        # "Giant Rat" and "Large Bear" are names, so the line with the size must have another line above it.
        sized = [up for up in (first - 1, first - 2) if up - 1 > earlier and _SIZE.match(lines[up])]
        title = (sized[0] if sized else first) - 1
        blocks.append((title if title > earlier else None, " ".join(lines[sized[0] : first]) if sized else "", first))
    ends = [*(first if title is None else title for title, _, first in blocks[1:]), len(lines)]
    creatures = (
        _creature("" if title is None else lines[title], kind, lines[first:end])
        for (title, kind, first), end in zip(blocks, ends, strict=False)
    )
    return TrackerFile("a stat block", tuple(singly(creatures)))
