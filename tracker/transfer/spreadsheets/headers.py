"""What a column can mean in a rule set, and which header says so."""

import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.commands.enlist import portable_fields
from tracker.model.encounter import DiceSource, HealthDisplay
from tracker.model.fields import Field, fields_of
from tracker.model.records import MAX_COMBATANTS, About, Name, Record, Text
from tracker.scene.scene import AnyBaseRules
from tracker.transfer.spreadsheets.cells import is_comment, plain_text, whole_number
from tracker.transfer.spreadsheets.grid import GridRow

SEARCHED_ROWS = 60
"""How far down a header may stand."""

COUNT = "+count"
CHARACTER = "+lasting_key"
PUBLIC = "+public_texts"
TEAM = "+team_"
"""These start with a sign that no field's name has."""


class NameHeaderRank(IntEnum):
    """How surely a header stands over the names. Each is called after its best example."""

    NONE = 0
    TITLE = 1
    PLAYER = 2
    ROLE = 3
    MONSTER_NAME = 4
    CHARACTER = 5
    NAME = 6


class _Extras(Record, frozen=True):
    """Columns that are not a combatant's fields."""

    count: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_COMBATANTS)],
        About("How many", synonyms=("qty", "quantity", "amount", "how many", "copies")),
    ] = 1
    lasting_key: Annotated[Name | None, About("Who a renamed character is", label="Lasting key")] = None
    public_texts: Annotated[tuple[Text, ...], About("Public despite a secret name", label="Public texts")] = ()
    team_players: Annotated[bool, About("The players' team", label="Players' team")] = False
    team_health: Annotated[HealthDisplay | None, About("What players see", label="Team's health shown")] = None
    team_dice: Annotated[DiceSource | None, About("Typed, or the app's", label="Team's dice")] = None
    team_goal: Annotated[Text | None, About("What it wants", label="Team's goal")] = None
    team_secret_goal: Annotated[bool, About("Players do not see the goal", label="Team's goal is secret")] = False
    team_secret_name: Annotated[bool, About("Players do not see the name", label="Team's name is secret")] = False
    team_alias: Annotated[Name | None, About("The name that players see", label="Team's alias")] = None


# For any rule set that has such a field. Another game's numbers, such as AC, are left out on purpose.
_USUAL = {
    "name": ("character name", "char name", "char", "combatant name", "full name", "true name", "npc name", "pc name"),
    "team": ("team name",),
    "group": ("group name",),
    "alias": ("disguise", "disguised as", "cover name", "false name", "appears as", "shown as"),
    "notes": ("gm notes", "remarks"),
    "hp": ("health", "hit points", "health points", "life", "life points"),
    "max_hp": ("total hp", "total health", "total hit points", "total health points"),
    "armor": ("ar", "armor rating"),
    "defense": ("def",),
}
_NAMES_FOR_LACK_OF_BETTER = ("role", "creature", "npc", "pc", "guest", "monster", "enemy", "who", "cast", "roster")
_NAMES_AS_A_LAST_RESORT = ("player", "player name")
_NAMES_BESIDE_OTHER_COLUMNS = (
    *("title", "label", "hero", "foe", "adversary", "opponent", "villain", "unit", "actor", "token", "member"),
    *("party member", "participant", "fighter", "person", "beast", "entity", "adventurer", "encounter"),
    *(
        "nom",
        "nombre",
        "nome",
        "naam",
        "namn",
        "navn",
        "nimi",
        "imię",
        "jméno",
        "имя",
        "名前",
        "charakter",
        "personnage",
    ),
    *("personaje", "personaggio", "personagem", "gegner"),
)
"""In a bare list, these are more likely somebody than a header."""
_NOT_THEIR_NAME = frozenset(
    {"player", "real", "actor", "user", "file", "last", "family", "nick", "image", "book", "source", "class", "race"}
    | {"spell", "attack", "action", "item", "location", "place", "campaign", "gm", "dm", "owner", "author", "skill"}
)
_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)")
_SPELLINGS = {"armour": "armor", "defence": "defense", "maximum": "max"}
_FILLERS = frozenset({"current", "cur", "curr", "now", "value", "score", "number", "point", "pt", "is"})


def _words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", header[:100]))
    words = re.findall(r"[^\W_]+", re.sub(r"['’.]", "", spaced.casefold()))
    return [_SPELLINGS.get(word, word) for word in words]


def _keys(header: str) -> tuple[str, str]:
    """Its letters alone; and, more loosely, its telling words in any order and number."""
    words = _words(header)
    singular = (word.removesuffix("s") if len(word) > 2 else word for word in words)
    return "".join(words), " ".join(sorted(word for word in singular if word not in _FILLERS))


class Vocabulary:
    """A rule set's columns, by meaning."""

    def __init__(self, rules: AnyBaseRules) -> None:
        self.rules = rules
        extras = {f"+{name}": replace(field, name=f"+{name}") for name, field in fields_of(_Extras).items()}
        self.fields: dict[str, Field] = (
            portable_fields(rules)
            | {"secret_texts": rules.fields["secret_texts"]}
            | {
                meaning: replace(field, about=replace(field.about, label=field.about.label or "Count"))
                for meaning, field in extras.items()
            }
        )
        own = [(meaning, each) for meaning, field in self.fields.items() for each in (meaning, field.label)]
        other = [(meaning, each) for meaning, field in self.fields.items() for each in field.about.synonyms]
        other += [(meaning, each) for meaning in self.fields for each in _USUAL.get(meaning, ())]
        other += [("name", each) for each in _NAMES_FOR_LACK_OF_BETTER + _NAMES_AS_A_LAST_RESORT]
        other += [("name", each) for each in _NAMES_BESIDE_OTHER_COLUMNS]
        other += [(f"max_{meaning}", f"max {each}") for meaning, each in other if f"max_{meaning}" in self.fields]
        self._exact: dict[str, str] = {}
        self._loose: dict[str, str] = {}
        for meaning, header in own + other:
            exact, loose = _keys(header)
            self._exact.setdefault(exact, meaning)
            self._loose.setdefault(loose, meaning)
        self._loose.pop("", None)
        self._ranks = {
            _keys(each)[1]: rank
            for rank, headers in (
                (NameHeaderRank.TITLE, _NAMES_BESIDE_OTHER_COLUMNS),
                (NameHeaderRank.PLAYER, _NAMES_AS_A_LAST_RESORT),
                (NameHeaderRank.ROLE, _NAMES_FOR_LACK_OF_BETTER),
                (NameHeaderRank.NAME, ("name",)),
            )
            for each in headers
        }

    def meaning(self, header: str) -> str | None:
        header = plain_text(header)
        return self._listed_meaning(header) or ("name" if self._is_longer_name(header) else None)

    def _is_longer_name(self, header: str) -> bool:
        """Such as "Party member name", "Name of creature" or "Monster / NPC", but not "Weapon name"."""
        words = _words(header)
        others = [word for word in words if word not in ("name", "names", "of", "the", "or")]
        if not others or len(words) > 5 or not _NOT_THEIR_NAME.isdisjoint(others):
            return False
        if {words[0], words[-1]} & {"name", "names"}:
            return self._listed_meaning(" ".join(others)) in (None, "name")
        return "/" in header and all(self._listed_meaning(word) == "name" for word in others)

    def _listed_meaning(self, header: str) -> str | None:
        exact, loose = _keys(header)
        found = self._exact.get(exact) or self._loose.get(loose)
        if found is None and (glossed := _GLOSSED.fullmatch(header)):
            # "Hit points (HP)" says it twice, but "Armor (AC)" and "HP (temp)" are something else.
            first, second = map(self.meaning, glossed.groups())
            return first if first == second else None
        return found

    def is_synonym(self, header: str) -> bool:
        """Whether it stands for a field by another name than the field's own, as Job does for Words."""
        meaning = self.meaning(header)
        return meaning is not None and not any(self.alike(header, own) for own in (meaning, self.fields[meaning].label))

    @staticmethod
    def alike(header: str, other: str) -> bool:
        """Such as "Job" and "Job Number"."""
        return _keys(header)[1] == _keys(other)[1]

    def claim(self, header: str) -> NameHeaderRank:
        if self.meaning(header) != "name":
            return NameHeaderRank.NONE
        header = plain_text(header)
        if self._listed_meaning(header) is None:
            return NameHeaderRank.MONSTER_NAME
        return self._ranks.get(_keys(header)[1], NameHeaderRank.CHARACTER)

    def naming(self, row: GridRow) -> NameHeaderRank:
        return max(map(self.claim, filter(None, row.cells)), default=NameHeaderRank.NONE)

    def known_in(self, row: GridRow) -> int:
        return len({self.meaning(cell) for cell in row.cells if cell} - {None})

    def _of_a_kind(self, header: str) -> bool:
        """Whether "Monster name" still means the names without its last word."""
        return self._listed_meaning(" ".join(_words(header)[:-1])) == "name"

    def find_header(self, rows: Sequence[GridRow]) -> int | None:
        """The place of the row that names the most columns, if any row does."""
        rows = rows[:SEARCHED_ROWS]
        plain = [place for place, row in enumerate(rows) if not is_comment(row.cell(0))]
        first_wide = next((place for place in plain if rows[place].filled > 1), None)

        def merit(place: int) -> tuple[int, bool, int, int] | None:
            row = rows[place]
            known, naming = self.known_in(row), self.naming(row)
            sure = naming >= NameHeaderRank.CHARACTER
            if naming in (NameHeaderRank.TITLE, NameHeaderRank.MONSTER_NAME) and known == 1:
                # "Hero, 12" is somebody, and so is a lone "Hero" or "No Name".
                lone = row.filled == 1 and (naming == NameHeaderRank.TITLE or not self._of_a_kind(row.cell(0)))
                if lone or any(whole_number(cell) is not None for cell in row.cells):
                    return None
            if place not in plain:
                # A header may itself start with #.
                fits = known > 1 or (naming > 0 and row.cell(0) == "#")
            elif row.filled > 1:
                fits = known > 1 or (known > 0 and place == first_wide) or (sure and place < 10)
            elif naming:
                # In a bare list, a Creature further down is somebody.
                fits = place == plain[0] or (sure and place in plain[:4])
            else:
                fits = known > 0 and place == plain[0] and not row.cell(0) and first_wide is not None
            return (known, place in plain, row.filled, naming) if fits else None

        merits = {place: found for place in range(len(rows)) if (found := merit(place))}
        return max(merits, key=merits.__getitem__, default=None)
