"""One open choice: its options with their keys, and what is marked by key, click or a typed name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from tracker.games.sporebound.hands import Cards
from tracker.model.questions import Value
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.name_lookup import spells
from tracker.scene.placement import split_number
from tracker.text.refusal import Refusal

DIGITS = "1234567890"


class Option(NamedTuple):
    label: str
    value: Any
    key: str = ""
    refusal: Refusal | None = None
    remarks: str = ""
    """The end of the label. Typed letters do not spell it."""

    def remarked(self, remark: str) -> "Option":
        more = remark and f" ({remark})"
        return self._replace(label=self.label + more, remarks=self.remarks + more)

    def is_spelt_by(self, typed: str) -> bool:
        return spells(typed, self.label.removesuffix(self.remarks))


class Ready(NamedTuple):
    command: Command
    answers: dict[str, Value] | None = None


class OpenInteract(NamedTuple):
    """The form for anything that needs words or a test."""

    test: bool
    text: str = ""


@dataclass
class Prompt:
    """One choice. `then` is given what was chosen."""

    title: str
    then: "Callable[[Sequence[Any]], Next]"
    options: list[Option] = field(default_factory=list)
    chosen: list[Any] = field(default_factory=list)
    kind: Literal["option", "name", "names", "card", "discard"] = "option"
    hand: Cards | None = None
    """The cards on offer. None stands for any."""
    touched: bool = False
    typed: str = ""
    """The start of a name."""
    unlisted: list[Option] = field(default_factory=list)
    """Those who have no button, but can be named, as they can be clicked."""
    aliases: list[Option] = field(default_factory=list)
    """What the players call out for those in disguise."""
    described: "Callable[[str], Next] | None" = None
    """Takes letters that spell no option, if they may be the start of a sentence."""
    about: Who | None = None
    """Whose card stands beside it, if not that of whoever has the turn."""
    _before_typing: list[Any] = field(default_factory=list)
    _stem: str = ""
    """The name before a comma, without its number."""

    @property
    def takes_names(self) -> bool:
        """Whether anyone in the roster or on the board can be clicked as well."""
        return self.kind in ("name", "names")

    @property
    def _nameable(self) -> tuple[Option, ...]:
        return (*self.options, *self.unlisted, *self.aliases)

    def in_words(self) -> str:
        """For a screen reader: what is on offer, with its keys, and what Enter would take."""
        offered = [f"{each.key} {each.label}".strip() for each in self.options[: len(DIGITS)]]
        offered += [card.face for card in self.hand or ()]
        marked = [each.label for each in (*self.options, *self.unlisted) if each.value in self.chosen]
        lines = (("Choices", offered), ("Marked", marked))
        return "\n".join(f"{title}: {', '.join(words)}" for title, words in lines if words)

    def move_mark(self, way: int) -> None:
        """To the next option or the one before, unless several have been ticked by hand."""
        values, self.typed = [option.value for option in self.options], ""
        if values and not self.touched:
            at = values.index(self.chosen[0]) if self.chosen and self.chosen[0] in values else -1
            self.chosen = [values[(at + way) % len(values)]]

    def starts_a_name(self, letter: str) -> bool:
        return any(option.is_spelt_by(letter) for option in self._nameable)

    def type_on(self, key: str) -> bool:
        """Mark the name that is being typed. One that goes astray marks nobody, so that Enter hits no bystander."""
        if self.kind in ("card", "discard"):
            return False
        if self.typed and key == "," and self.kind == "names":
            self._stem, self.typed, self.touched = self.typed.rstrip(DIGITS), "", True
            return True
        if not self._is_part_of_a_name(key):
            return False
        if not self.typed:
            # The 2 of "drone 1, 2" is another drone.
            self._before_typing, self.typed, self._stem = self.chosen, self._stem * key.isdigit(), ""
        self.typed = self.typed[:-1] if key == "Backspace" else self.typed + key
        self.chosen = self._named() if self.typed else self._before_typing
        return True

    def rub_out(self) -> bool:
        """Go back to what was marked before a name was typed. False if none is."""
        typed, self.typed = self.typed, ""
        self.chosen = self._before_typing if typed else self.chosen
        return bool(typed)

    def _is_part_of_a_name(self, key: str) -> bool:
        if self.typed or self._stem:
            # The 1 of "Stalker 1" is no key, which might be that of Rat 1.
            return (len(key) == 1 and key.isalnum()) or (key in (" ", "Backspace") and bool(self.typed))
        return len(key) == 1 and key.isalpha() and all(key != each.key for each in self.options)

    def _named(self) -> list[Any]:
        """With those that were ticked by hand. Of several that fit, the suggested one stays."""
        fits = [each.value for each in self._nameable if each.is_spelt_by(self.typed)]
        if self.touched:
            return list(dict.fromkeys((*self._before_typing, *fits[:1]))) if fits else []
        return [value for value in self._before_typing if value in fits] or fits[:1]

    def toggle(self, values: Sequence[Any]) -> None:
        """The first choice replaces the suggestion; later ones add and take away."""
        before, self.typed = self.chosen if self.touched or self.typed else [], ""
        if all(value in before for value in values):
            self.chosen = [value for value in before if value not in values]
        else:
            self.chosen = list(dict.fromkeys([*before, *values]))
        self.touched = True


Next = Prompt | Ready | OpenInteract | Refusal


def numbered(options: Sequence[Option], digits: str = DIGITS) -> list[Option]:
    """Give each a digit. "Husk 3" gets the 3, so that the key can be read off the name."""
    keys: dict[int, str] = {}
    for place, option in enumerate(options[: len(digits)]):
        digit = str(split_number(option.label)[1])
        if len(digit) == 1 and digit in digits and digit not in keys.values():
            keys[place] = digit
    free = (digit for digit in digits if digit not in keys.values())
    return [each._replace(key=keys.get(place) or next(free)) for place, each in enumerate(options[: len(digits)])]
