"""d20 from a phone: one's initiative, and attacking in one's own turn."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from tracker.games.d20.attacks import Attack, Multiattack
from tracker.games.d20.conditions import why_not_act
from tracker.games.d20.order import up_next
from tracker.games.d20.state import D20Scene, HouseRules, Sheet, Table
from tracker.games.d20.turns import Initiative
from tracker.games.d20.uses import is_ready
from tracker.games.d20.views import with_someone_acting
from tracker.model.records import Who
from tracker.ruleset.players_part import Blank, Choice, Offer, Permit, PlayersPart, Target, foes_first, line_for
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing
from tracker.text.tokens import quote

_EDGE = ("advantage", "disadvantage")
_EDGE_BLANK = Blank("", "The roll", "option", options=(("", "Normal"), *((each, each.title()) for each in _EDGE)))


class D20Players(PlayersPart[Sheet, Table, HouseRules]):
    permits: ClassVar[Mapping[str, Permit]] = {
        "set": Permit("who", fields=("initiative",)),
        "initiative": Permit("who"),
        "attack": Permit("who", ("target", "using", "ranged", "total", "bonus", "damage", *_EDGE)),
        "multiattack": Permit("who", ("target", *_EDGE)),
        "next": Permit(None),
    }
    answers_questions = True

    def why_not(self, scene: D20Scene, who: Who, command: Command) -> Iterator[Refusal]:
        sheet, name = scene.sheet(who), scene.name(who)
        if command.verb not in ("set", Initiative.verb):
            if with_someone_acting(scene).table.turn != who:
                yield Refusal(f"It is not {name}'s turn.")
            elif scene.table.turn != who:
                yield Refusal("The GM is not ready for that yet.")
        elif scene.table.round and sheet.initiative is not None:
            yield Refusal(f"{name} already has an initiative, and only the GM can change it.")
        elif isinstance(command, Initiative) and not scene.table.round:
            yield Refusal("Only the GM begins the fight, so give your total or wait to be asked for the roll.")
        invented = isinstance(command, Attack) and (command.damage or command.bonus is not None)
        if invented and any(each.parts.is_attack for each in sheet.actions):
            yield Refusal(f"{name} attacks with what is on the sheet, unless the GM says otherwise.")

    def offer(self, scene: D20Scene, who: Who) -> Offer | None:
        scene = with_someone_acting(scene)
        sheet = scene.sheet(who)
        if sheet.is_out:
            return None
        if not scene.table.round or sheet.initiative is None:
            return _initiative(scene, who)
        if scene.table.turn != who:
            return Offer("", status="You are next.") if up_next(scene) == who else None
        choices = (*_attacks(scene, who), Choice("End turn", "next", at_once=True))
        return Offer("Your turn", choices, awaited=True, phase="turn")


def _initiative(scene: D20Scene, who: Who) -> Offer:
    sheet = scene.sheet(who)
    total = Blank("initiative", f"Your d20 {sheet.initiative_bonus:+}", "number", "The total")
    choices = [Choice("Give initiative", line_for(scene, "set", who), blanks=(total,))]
    if scene.table.round:
        choices.append(Choice("Roll it", line_for(scene, "initiative", who), at_once=True))
    if sheet.initiative is None:
        return Offer("Roll initiative", tuple(choices), awaited=True, phase="initiative")
    return Offer("", tuple(choices), status=f"Your initiative is {sheet.initiative}.", phase="initiative")


def _attacks(scene: D20Scene, who: Who) -> Iterator[Choice]:
    sheet, line = scene.sheet(who), line_for(scene, Attack.verb, who)
    targets = tuple(Target(each) for each in foes_first(scene, who) if not scene.sheet(each).is_out)
    if not targets or any(True for _ in why_not_act(scene, who)):
        return
    known = [each.parts for each in sheet.actions if each.parts.is_attack]
    for place, action in enumerate(each for each in known if is_ready(scene, who, each)):
        using, caption = f"{line} using={quote(action.name)}", f"{action.name}: {action.summary}"
        yield Choice(action.name, using, "button" if place < 2 else "rare", caption, targets, blanks=(_EDGE_BLANK,))
    if sheet.multiattack:
        routine = line_for(scene, Multiattack.verb, who)
        yield Choice("Multiattack", routine, "button", listing(sheet.multiattack), targets, blanks=(_EDGE_BLANK,))
    if not known:
        called = Blank("total", "To hit", "number", "18"), Blank("damage", "Damage", example="9 slashing")
        yield Choice("Attack", line, caption="Whom you attack", targets=targets, blanks=called)


PLAYERS = D20Players()
