"""The verbs that the engine carries out itself, since they concern the history or the open question."""

from typing import Annotated

from msgspec import Meta

from tracker.model.records import About, Count, Name, Who
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene

StepCount = Annotated[int, Meta(ge=1, le=1_000_000)]


class Reply(Command, frozen=True):
    """Answer the open question. For a die or a card, "roll" or "deal" leaves it to the app."""

    verb = "answer"
    value: Annotated[str, About("A die, a card, yes or no, or names")]


class Undo(Command, frozen=True):
    """Take back one step. While a question is open: the last answer, or else the command."""

    verb = "undo"
    steps: Annotated[StepCount | None, About("How many steps, with any open question", positional=True)] = None


class Redo(Command, frozen=True):
    """Bring back the step that was undone, with the same dice."""

    verb = "redo"
    steps: Annotated[StepCount, About("How many steps", positional=True)] = 1


class Amend(Command, frozen=True, kw_only=True):
    """Change a die, a card, the damage or the target of the last result, or of an earlier one. All else stays."""

    verb = "amend"
    rolls: Annotated[tuple[int | None, ...], About("The dice, in order. ? keeps one")] = ()
    cards: Annotated[tuple[Name, ...], About("The cards, in order. ? keeps one")] = ()
    damage: Annotated[tuple[Count | None, ...], About("The damage of each hit, in order. ? keeps one")] = ()
    reroll: Annotated[Name | None, About("Whose die to roll again at the game's price, or its place from 1")] = None
    use: Annotated[Name | None, About("Who uses what the result offers them, such as Legendary Resistance")] = None
    back: Annotated[Count, About("How many results came after the one to amend")] = 0
    called: Annotated[tuple[Count | None, ...], About("The totals that were called out, in order. ? keeps one")] = ()
    target: Annotated[Who | None, About("Whom it should have been against")] = None
    instead_of: Annotated[Who | None, About("Whom that one replaces, if it could be several")] = None
    by: Annotated[Who | None, About("Whose target it is, in a step that several share")] = None
    supporter: Annotated[Who | None, About("Who supported another side than it says, or none")] = None
    side: Annotated[Who | None, About("The main combatant whom that one supported. Blank for nobody")] = None
    strike: Annotated[bool, About("It never happened")] = False
    restore: Annotated[bool, About("An action that was struck out of the step happened after all")] = False
    refund: Annotated[Who | None, About("Whose latest reroll to take back, with its price")] = None
    was: Annotated[tuple[Name, ...], About("Flags that were forgotten", example="advantage")] = ()
    was_not: Annotated[tuple[Name, ...], About("Flags that were given by mistake")] = ()
    ask_again: Annotated[bool, About("Ask anew what was answered in it, such as whether to spend an Anchor")] = False
    mod: Annotated[int | None, About("The modifier that it should have had", label="Modifier")] = None
    target_mod: Annotated[int | None, About("The other side's", label="Target's modifier")] = None
    word: Annotated[Name | None, About("The Word that it should have been rolled against")] = None
    target_word: Annotated[Name | None, About("The other side's", label="Target's Word")] = None
    # Blank and not None when left alone, since "none" is a weapon.
    weapon: Annotated[str, About("The weapon that it should have had")] = ""
    target_weapon: Annotated[str, About("The other side's", label="Target's weapon")] = ""
    as_now: Annotated[tuple[Who, ...], About("Whose sheet was corrected since, as for forgotten armor")] = ()
    only: Annotated[
        tuple[Name, ...], About("With as-now: count just the latest change of these fields", example="armor")
    ] = ()
    also: Annotated[tuple[Who, ...], About("Who was among its targets too, as in a blast")] = ()
    without: Annotated[tuple[Who, ...], About("Who was not among its targets")] = ()

    def title(self, scene: AnyScene) -> str:
        return "Amend an earlier result" if self.back else "Amend the last result"


class Restart(Command, frozen=True):
    """Go back to just before the first exchange. It can be undone."""

    verb = "restart"


class Help(Command, frozen=True):
    """List the verbs, or explain one."""

    verb = "help"
    topic: Annotated[Name | None, About("A verb", label="Verb", positional=True)] = None


TIME_COMMANDS = (Reply, Undo, Redo, Restart, Help)
