"""What later steps ask anew when they are played again. The amendment keeps the answers, under keys of its own."""

from collections import defaultdict
from collections.abc import Container, Iterable

from msgspec.structs import replace

from tracker.engine.amendable import LATER
from tracker.model.questions import Answer
from tracker.model.recipe import Draw


def later_step_of(key: str, amendment: int) -> tuple[int, str] | None:
    """The place of the later step that asks under `key`, and its own key. `amendment` is the place to count from."""
    own, mark, back = key.rpartition(LATER)
    return (amendment - int(back), own) if mark and back.isascii() and back.isdigit() else None


def counted_from(key: str, old: int, new: int) -> str:
    """A later step's key as the amendment at `old` has it, for one at `new`."""
    found = later_step_of(key, old)
    return f"{found[1]}{LATER}{new - found[0]}" if found else key


class LaterAnswers:
    """By the place of the step that asked. `done` is that of the step that will keep them."""

    def __init__(self, done: int) -> None:
        self._done = done
        self._answers: defaultdict[int, dict[str, Answer]] = defaultdict(dict)
        self._dice: dict[int, list[Draw]] = {}

    def of(self, place: int) -> Iterable[Answer]:
        return self._answers[place].values()

    def tell(self, place: int, answers: Iterable[Answer]) -> None:
        self._answers[place] |= {each.key: each for each in answers}

    def hand_out(self, kept: Iterable[Answer], amendment: int) -> None:
        """What the amendment at that place has kept goes back to the steps that asked."""
        for answer in kept:
            if found := later_step_of(answer.key, amendment):
                self.tell(found[0], [replace(answer, key=found[1])])

    def note_dice(self, place: int, draws: Iterable[Draw]) -> None:
        asked = (each for each in draws if each.key in self._answers[place])
        self._dice[place] = [each for each in asked if each.is_die and not each.total_of]

    def key(self, place: int, own: str) -> str:
        return f"{own}{LATER}{self._done - place}"

    def to_keep(self, places: Container[int]) -> tuple[Answer, ...]:
        asked = (place for place in self._answers if place in places and place < self._done)
        return tuple(replace(each, key=self.key(place, each.key)) for place in asked for each in self.of(place))

    def new_dice(self, places: Container[int]) -> tuple[Draw, ...]:
        """The single dice that these steps now need, and did not when they were played."""
        needed = self._dice.items()
        return tuple(replace(die, key=self.key(at, die.key)) for at, dice in needed if at in places for die in dice)
