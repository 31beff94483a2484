"""The verbs that the engine carries out itself, since they concern the history or the open question."""

from typing import Annotated

from tracker.model.records import About, Name
from tracker.scene.command import Command


class Reply(Command, frozen=True):
    """Answer the open question. For a die or a card, "roll" or "deal" leaves it to the app."""

    verb = "answer"
    value: Annotated[str, About("A die, a card, yes or no, or names")]


class Undo(Command, frozen=True):
    """Take back one step. While a question is open: the last answer, or else the command."""

    verb = "undo"


class Redo(Command, frozen=True):
    """Bring back the step that was undone, with the same dice."""

    verb = "redo"


class Restart(Command, frozen=True):
    """Go back to just before the first exchange. It can be undone."""

    verb = "restart"


class Help(Command, frozen=True):
    """List the verbs, or explain one."""

    verb = "help"
    topic: Annotated[Name | None, About("A verb", label="Verb", positional=True)] = None


TIME_COMMANDS = (Reply, Undo, Redo, Restart, Help)
