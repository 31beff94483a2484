"""Reading the reply to an open question."""

import re
from random import Random

from tracker.model.cards import Card
from tracker.model.questions import Question, Value
from tracker.scene.field_text import read_flag, read_names, read_number
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing
from tracker.text.tokens import unquote

LEAVE_TO_APP = ("roll", "deal")


def read_answer(question: Question, word: str, scene: AnyScene, random: Random) -> Value:
    """The checked value that `answer WORD` gives."""
    text = unquote(word).strip()
    if question.by_chance and text.casefold() in LEAVE_TO_APP:
        return question.draw(random)
    if question.against and text[:1].isalpha():
        return read_flag(text, "Without the die, the answer")
    if question.pool and len(dice := re.split(r"[,\s]+", text)) > 1:
        return question.check(tuple(read_number(each, f"A d{question.sides}") for each in dice))
    match question.kind:
        case "die":
            return question.check(read_number(text, str(question.pool or f"A d{question.sides}")))
        case "card":
            return str(Card.parse(text))
        case "yes-no":
            return read_flag(text, "The answer")
        case "choice":
            return question.check(_choice(question.options, text))
    if word.casefold() in ("none", "nobody", "no"):
        return ()
    chosen, candidates = read_names(word, scene), set(question.candidates)
    if not chosen:
        raise Refusal("Name someone, or answer “none”.")
    if strangers := [scene.name(who) for who in chosen if who not in candidates]:
        offered = listing((scene.name(who) for who in question.candidates if who in scene), "or")
        raise Refusal(f"Choose from {offered}, not {listing(strangers)}.")
    return chosen


def _choice(options: tuple[str, ...], text: str) -> str:
    """The option that `text` spells, or starts, or whose suit sign it is."""
    wanted = {"♣": "c", "♦": "d", "♥": "h", "♠": "s"}.get(text, fold(text))
    fits = [each for each in options if fold(each) == wanted] or [
        each for each in options if wanted and fold(each).startswith(wanted)
    ]
    return fits[0] if len(fits) == 1 else text
