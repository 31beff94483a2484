"""QAGS from a phone: declaring an action. The GM calls for the dice."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from tracker.games.qags.state import HouseRules, QagsScene, Sheet, Table
from tracker.model.records import MAX_NAME, Who
from tracker.ruleset.players_part import Blank, Choice, Offer, Permit, PlayersPart, Target, foes_first, line_for
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import shortened
from tracker.text.tokens import quote


class QagsPlayers(PlayersPart[Sheet, Table, HouseRules]):
    permits: ClassVar[Mapping[str, Permit]] = {"declare": Permit("who", ("text", "rounds", "ranged"))}
    answers_questions = True

    def why_not(self, scene: QagsScene, who: Who, command: Command) -> Iterator[Refusal]:
        if (status := scene.sheet(who).status) != "up":
            yield Refusal(f"{scene.name(who)} is {status}.")

    def offer(self, scene: QagsScene, who: Who) -> Offer | None:
        sheet, line = scene.sheet(who), line_for(scene, "declare", who)
        if sheet.status != "up":
            return None
        standing = [each for each in foes_first(scene, who) if scene.sheet(each).status == "up"]

        def attack(label: str, caption: str, more: str = "") -> Choice:
            words = ((each, quote(shortened(f"{label} {scene.name(each)}", MAX_NAME))) for each in standing)
            targets = tuple(Target(each, word) for each, word in words)
            return Choice(label, line + more, caption=caption, targets=targets, target_key="text")

        choices = [attack("Fight", "Hand to hand"), attack("Shoot", "A shot", " ranged=yes")] if standing else []
        choices.append(Choice("Something else", line, blanks=(Blank("text", "What you do", example="Bar the door"),)))
        if sheet.declaration:
            choices.append(Choice("Take it back", f"{line} none", "rare"))
            return Offer("", tuple(choices), status=f"You have declared: {sheet.declaration}")
        return Offer("" if sheet.acted else "Declare your action", tuple(choices), awaited=not sheet.acted)


PLAYERS = QagsPlayers()
