"""QAGS from a phone: declaring an action. The GM calls for the dice."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from tracker.games.qags.pairings import targets_by_kind
from tracker.games.qags.plans import Declare
from tracker.games.qags.state import HouseRules, PairingKind, QagsScene, Sheet, Table
from tracker.model.records import MAX_NAME, Who
from tracker.ruleset.players_part import Blank, Choice, Offer, Permit, PlayersPart, Target, foes_first, line_for
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import shortened
from tracker.text.tokens import quote


class QagsPlayers(PlayersPart[Sheet, Table, HouseRules]):
    permits: ClassVar[Mapping[str, Permit]] = {
        "declare": Permit("who", ("text", "rounds", "ranged", "target", "unpair"))
    }
    answers_questions = True

    def why_not(self, scene: QagsScene, who: Who, command: Command) -> Iterator[Refusal]:
        if not (sheet := scene.sheet(who)).fights:
            yield Refusal(f"{scene.name(who)} {sheet.state_in_words}.")
        if isinstance(command, Declare) and (command.target is not None or command.unpair) and scene.sheet(who).acted:
            yield Refusal(f"{scene.name(who)} has acted this round.")

    def offer(self, scene: QagsScene, who: Who) -> Offer | None:
        sheet, line = scene.sheet(who), line_for(scene, "declare", who)
        if not sheet.fights:
            return None
        if sheet.acted:
            return Offer("", status="You have acted this round.")
        standing = [each for each in foes_first(scene, who) if scene.sheet(each).fights]

        engaged = targets_by_kind(scene).get(who, {})

        def attack(kind: PairingKind, label: str, caption: str, more: str = "") -> Choice:
            def words(name: str) -> str:
                return f"{quote(name)} text={quote(shortened(f'{label} {name}', MAX_NAME))}"

            ranked = sorted(standing, key=lambda each: each not in engaged.get(kind, ()))
            targets = tuple(Target(each, words(scene.name(each))) for each in ranked)
            return Choice(label, line + more, caption=caption, targets=targets)

        fight, shoot = attack("melee", "Fight", "Hand to hand"), attack("shoot", "Shoot", "A shot", " ranged=yes")
        # The page starts on the first choice and its first target, so these are what the player is already doing.
        choices = ([shoot, fight] if "shoot" in engaged else [fight, shoot]) if standing else []
        # A change of mind takes back the target that the first declaration brought.
        instead = " unpair=yes" if sheet.declaration else ""
        what = Blank("text", "What you do", example="Bar the door")
        choices.append(Choice("Something else", line + instead, blanks=(what,)))
        if sheet.declaration:
            choices.append(Choice("Take it back", f"{line} none{instead}", "rare", at_once=True))
            return Offer("", tuple(choices), status=f"You have declared: {sheet.declaration}")
        return Offer("Declare your action", tuple(choices), awaited=True)


PLAYERS = QagsPlayers()
