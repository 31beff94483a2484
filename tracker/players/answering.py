"""A question of the rules, as buttons on the phone of the player who is asked."""

from tracker.model.cards import BARE_RANKS, Card
from tracker.model.questions import Question
from tracker.ruleset.players_part import Blank, Choice, Offer

_MOST_KEYS = 20


def _answer(label: str, word: str) -> Choice:
    return Choice(label, f"answer {word}", at_once=True)


def _dice(question: Question) -> list[Choice]:
    faces, pool = question.outcomes, question.pool
    if len(faces) <= _MOST_KEYS:
        typed = [Choice(str(face), f"answer {face}", "key", at_once=True) for face in faces]
    else:
        blank = Blank("", f"Your {question.dice_to_type}", "number", f"{faces[0]} to {faces[-1]}")
        typed = [Choice("Send", "answer", blanks=(blank,))]
    return [*typed, _answer(f"Roll {pool or 'it'} for me", "roll")]


def offer_of(question: Question, words: str) -> Offer:
    """`words` is the question as the player screen puts it."""
    hint = ""
    match question.kind:
        case "die":
            pool, choices = question.pool, _dice(question)
            hint = "The die alone, with no bonus."
            if pool and abs(pool.keep) == 1:
                hint = f"The {'highest' if pool.keep > 0 else 'lowest'} die, with no bonus."
            elif pool:
                hint = f"The sum of {pool}, with no bonus."
        case "card":
            cards = map(Card, question.options) if 0 < len(question.options) <= len(BARE_RANKS) else BARE_RANKS
            choices = [Choice(str(card), f"answer {card}", "card", at_once=True) for card in cards]
        case "yes-no":
            choices = [_answer("Yes", "yes"), _answer("No", "no")]
        case "choice":
            choices = [_answer(option, '"{}"'.format(option.replace('"', '""'))) for option in question.options]
        case "names":
            choices, hint = [_answer("Nobody", "none")], "Anyone who is willing tells the GM."
    return Offer(words, tuple(choices), hint, awaited=True, phase=f"{words}\n{question.dice_name}")
