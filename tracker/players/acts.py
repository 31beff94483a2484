"""Reading a phone's line. It is judged on the public scene alone, so no refusal can tell of a secret."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from tracker.commands.history import Reply
from tracker.model.fields import conform, fields_of
from tracker.model.records import Who
from tracker.players.seats import SeatViews
from tracker.ruleset.players_part import Permit
from tracker.scene.command import Command, objection
from tracker.syntax import parser
from tracker.syntax.answers import read_answer
from tracker.text.refusal import Refusal
from tracker.text.sentences import key_of, quoted

GONE = "That choice has gone, because the game has moved on."
NOT_HERE = "Your character is not in this scene."


class Act(NamedTuple):
    """One line from one seat."""

    character: str
    line: str
    moment: str | None = None
    """That of the offer which was tapped."""
    begin: Callable[[], None] = lambda: None
    """Called just before the step is made. It may still raise `Refusal`."""


def _check_permit(command: Command, permit: Permit, who: Who, name: str) -> None:
    if permit.actor and getattr(command, permit.actor) not in (who, (who,)):
        raise Refusal(f"This phone can act only for {name}.")
    for key, field in fields_of(type(command)).items():
        value = getattr(command, key)
        if field.kind == "edits":
            refused = [each for each in value if each not in permit.fields]
        else:
            refused = [key] * (key not in (permit.actor, *permit.arguments) and value != field.default)
        if refused:
            raise Refusal(f"Only the GM can give {quoted(key_of(refused[0]))}.")


def read_act(views: SeatViews, act: Act) -> Command:
    """The command, if it is of a kind that belongs to this seat. Raises `Refusal`."""
    who, verb = views.seats.get(act.character), key_of(next(iter(act.line.split()), ""))
    if who is None:
        raise Refusal(NOT_HERE)
    permit = views.part.permits.get(verb)
    if verb and not permit and verb != Reply.verb:
        raise Refusal(f"A phone cannot do {quoted(verb)} in {views.rules.title}.")
    command = conform(parser.parse(act.line, views.rules, views.scene))
    if command.force:
        raise Refusal("Only the GM can overrule a rule.")
    if permit:
        _check_permit(command, permit, who, views.scene.name(who))
    return command


def checked(views: SeatViews, act: Act, command: Command) -> Command:
    """The command for the engine, if the seat may give it at this moment. Raises `Refusal`."""
    who = views.seats[act.character]
    if act.moment is not None and act.moment != views.moment(views.offer(who)):
        raise Refusal(GONE)
    if isinstance(command, Reply):
        _check_answer(views, who, command.value)
        return Reply(command.value)
    if views.scene.frame.ending:
        raise Refusal("The fight is finished.")
    if refusal := next(iter(views.part.why_not(views.scene, who, command)), None) or objection(command, views.scene):
        raise refusal
    return views.part.as_given(command)


def _check_answer(views: SeatViews, who: Who, word: str) -> None:
    if views.question is None or not views.is_asked(who):
        raise Refusal(f"There is no question for {views.scene.name(who)}.")
    if views.question.kind == "names" and word.casefold() not in ("none", "nobody", "no"):
        raise Refusal("A phone cannot speak for others, so tell the GM who they are.")
    if isinstance(read_answer(views.question, word, views.scene, Random(0)), bool) and views.question.by_chance:
        raise Refusal("Only the GM can say whether a roll is enough, so give the die.")
