"""The keys that work on the cards."""

from collections.abc import Callable
from functools import partial

from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.draft import HAZARDS


def card_keys(board: ExchangeBoard) -> dict[str, Callable[[], object]]:
    """A capital is the key with Shift, for the card on the right."""
    own = board.other if board.draft.kind in HAZARDS else board.left
    return {
        "i": board.toggle_fire,
        "j": board.left.adopt_word,
        "J": board.right.adopt_word,
        "p": partial(board.toggle_point_blank, board.left),
        "P": partial(board.toggle_point_blank, board.right),
        "w": partial(board.go_to, own.word),
        "W": partial(board.go_to, board.other.word),
        "e": partial(board.go_to, board.left.weapon),
        "E": partial(board.go_to, board.right.weapon),
        "d": partial(board.go_to, own.mod),
        "D": partial(board.go_to, board.other.mod),
        "b": lambda: board.go_to(board.options.box),
    }


def type_digit(board: ExchangeBoard, digit: str) -> None:
    box = board.next_box or next(iter(board.dice), None)
    if box is not None:
        board.go_to(box)
        box.insert(digit)
