"""What the Storyteller does to a combatant outside any turn."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from tracker.commands import roster
from tracker.commands.roster import EachName, Names, title_names
from tracker.games.sporebound import effects
from tracker.games.sporebound.actions import find_germ, may_take_head
from tracker.games.sporebound.germs import FACES, Effect, Germ
from tracker.games.sporebound.hands import within
from tracker.games.sporebound.state import PLACEHOLDER_HP, Sheet, SporeScene, germ_names
from tracker.model.cards import Card, Suit
from tracker.model.records import About, Count, Name, Who
from tracker.scene.command import Command
from tracker.scene.scene import named
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import fold

One = Annotated[Who, About("A combatant", label="A", form_label="Who")]
AnchorState = Literal["usable", "exhausted", "crisis"]
ANCHOR_FIELDS = {"usable": "anchors", "exhausted": "exhausted_anchors", "crisis": "crisis_anchors"}


def _check(fields: dict[str, Any], hand: tuple[Card, ...] | None) -> None:
    names = [fold(germ.name) for germ in fields.get("germs", ())]
    if len(set(names)) < len(names):
        raise Refusal("Two Germs have the same name.", "germs")
    if "hp" in fields and fields["hp"] > fields.get("max_hp", fields["hp"]):
        raise Refusal(f"HP cannot be {fields['hp']} when Max HP is {fields['max_hp']}.", "hp")
    if "spent" in fields and within(hand or (), fields["spent"]) != fields["spent"]:
        raise Refusal("Only cards of a tracked hand can be spent.", "spent")


def new_sheet(fields: dict[str, Any]) -> Sheet:
    """Either of `hp` and `max_hp` stands for both, and 0 HP is incapacitated."""
    _check(fields, fields.get("hand"))
    if fields.get("head") is not None:
        raise Refusal("Only someone who is escaping takes a Head along.", "head")
    hp = fields.get("hp", fields.get("max_hp", PLACEHOLDER_HP))
    implied: dict[str, Any] = {"hp": hp, "max_hp": hp or PLACEHOLDER_HP, "status": "up" if hp else "incapacitated"}
    return Sheet(**implied | fields)


def why_not_edit(scene: SporeScene, who: Who, fields: dict[str, Any]) -> Iterator[Refusal]:
    if (head := fields.get("head")) in (None, scene.sheet(who).head):
        return
    if head not in scene:
        yield Refusal("That combatant is no longer in the encounter.", "head")
    elif not scene.sheet(who).escapes_after:
        yield Refusal(f"{scene.name(who)} is not escaping, and only an escaper takes a Head along.", "head")
    else:
        yield from may_take_head(scene, who, head)


def edit(scene: SporeScene, who: Who, fields: dict[str, Any]) -> None:
    """`set`, with the consequences of a change of hand, Head, Zone, HP or status."""
    before = scene.sheet(who)
    _check(fields, fields.get("hand", before.hand))
    plain = {key: value for key, value in fields.items() if key not in ("zone", "status")}
    if "max_hp" in fields:
        plain.setdefault("hp", min(before.hp, fields["max_hp"]))
    elif "hp" in fields:
        plain["max_hp"] = max(before.max_hp, fields["hp"])
    if "hand" in fields:
        plain.setdefault("spent", within(fields["hand"] or (), before.spent))
    scene.update(who, **plain)
    sheet = scene.sheet(who)
    if fields.keys() & {"hand", "spent"} and sheet.turn == "set" and sheet.card and not sheet.holds(sheet.card):
        scene.update(who, card=None, turn="none")
        scene.say(who, " takes the card back", detail="it is no longer in the hand")
    if sheet.head not in (None, before.head):
        effects.take_head(scene, who, fields["head"])
    if "zone" in fields:
        effects.change_zone(scene, who, fields["zone"])
    if fields.get("status", before.status) != before.status:
        effects.change_status(scene, who, fields["status"])
    elif before.hp and not sheet.hp:
        effects.face_zero(scene, {who}, "set")
    elif sheet.hp and not before.hp and sheet.status == "incapacitated":
        effects.change_status(scene, who, "up")


class Damage(roster.Damage, frozen=True):
    """Direct damage. It goes through Defense and causes no Flinch."""

    def run(self, scene: SporeScene) -> None:
        amount = self.amount
        victims = {who for who in self.who if effects.hurt(scene, who, amount, effects.IS_HURT, str(amount), "")}
        effects.face_zero(scene, victims, "damage")


class Heal(roster.Heal, frozen=True):
    """Give HP back, up to full. It brings the incapacitated back up."""

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        for who in self.who:
            if scene.sheet(who).status == "dead":
                yield Forbidden(f"{scene.name(who)} is dead.", "who")

    def run(self, scene: SporeScene) -> None:
        for who in self.who:
            effects.heal(scene, who, self.amount, str(self.amount))


class Kill(Command, frozen=True):
    """Kill someone who is incapacitated and Vulnerable. Force it for a mortal or a monster."""

    verb = "kill"
    exchange = True
    aftercare = True
    who: EachName

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        for each in (scene[who] for who in self.who):
            if each.sheet.status == "dead":
                yield Refusal(f"{each.name} is already dead.", "who")
            if each.sheet.status != "incapacitated" or not each.sheet.vulnerable:
                yield Forbidden(f"{each.name} can only be killed when incapacitated and Vulnerable.", "who")

    def run(self, scene: SporeScene) -> None:
        for who in self.who:
            scene.update(who, hp=0, defense=0)
            effects.change_status(scene, who, "dead")

    def title(self, scene: SporeScene) -> str:
        return f"Kill {title_names(scene, self.who)}"


class Learn(Command, frozen=True):
    """Give an Active Germ, which has a suit, or a Royal one, which has a face card and a value."""

    verb = "learn"
    who: Names
    name: Annotated[
        Name, About("Its name, or all of it, as in Spines (Hearts, attack)", label="Germ", example="Spines")
    ]
    suit: Annotated[Suit | None, About("The suit of an Active Germ")] = None
    royal: Annotated[Card | None, About("The face card of a Royal Germ: J, Q or K", example="Q")] = None
    effect: Annotated[Effect, About("hold cancels an escape; note leaves it to the Storyteller")] = "note"
    value: Annotated[Count | None, About("The value of a Royal Germ; 8 if none is given", example="8")] = None

    def germ(self) -> Germ:
        if self._written_out():
            return Germ.parse(self.name)
        value = "" if self.value is None else f":{self.value}"
        return Germ.parse(f"{self.name}:{self.suit or self.royal}:{self.effect}{value}")

    def _written_out(self) -> bool:
        bare = (self.suit, self.royal, self.effect, self.value) == (None, None, "note", None)
        return bare and self.name.endswith(")")

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if (self.suit is None) == (self.royal is None) and not self._written_out():
            yield Refusal("A Germ has either a suit, as in suit=H, or a face card, as in royal=K.", "suit")
        elif self.royal and self.royal.rank not in FACES:
            yield Refusal(f"A Royal Germ's card is J, Q or K, not {self.royal.face}.", "royal")
        else:
            try:
                self.germ()
            except Refusal as refusal:
                yield Refusal(refusal.message, "value" if self.suit and self.value is not None else "name")

    def run(self, scene: SporeScene) -> None:
        germ = self.germ()
        for who in self.who:
            known = {fold(each.name): each for each in scene.sheet(who).germs}
            scene.update(who, germs=tuple((known | {fold(germ.name): germ}).values()))
        scene.say(*named(self.who), f" learn{'s' * (len(self.who) == 1)} {germ.name}", detail=germ.description)

    def title(self, scene: SporeScene) -> str:
        return f"Learn {self.name}"


class Unlearn(Command, frozen=True):
    """Take a Germ off the sheet."""

    verb = "unlearn"
    who: One
    name: Annotated[Name, About("Which Germ", label="Germ", among=germ_names)]

    def run(self, scene: SporeScene) -> None:
        germ = find_germ(scene, self.who, self.name)
        scene.update(self.who, germs=tuple(each for each in scene.sheet(self.who).germs if each != germ))
        scene.say(self.who, f" no longer has {germ.name}")

    def title(self, scene: SporeScene) -> str:
        return f"Unlearn {self.name}"


class Anchor(Command, frozen=True):
    """Change one Anchor from usable, exhausted or in crisis to another of these."""

    verb = "anchor"
    who: One
    was: Annotated[AnchorState, About("What it is", label="From")]
    becomes: Annotated[AnchorState, About("What it becomes", label="To")]

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        state = "in crisis" if self.was == "crisis" else self.was
        if self.was == self.becomes:
            yield Refusal(f"That Anchor is already {state}.", "becomes")
        if not getattr(scene.sheet(self.who), ANCHOR_FIELDS[self.was]):
            yield Refusal(f"{scene.name(self.who)} has no Anchor that is {state}.", "was")

    def run(self, scene: SporeScene) -> None:
        sheet, was, becomes = scene.sheet(self.who), ANCHOR_FIELDS[self.was], ANCHOR_FIELDS[self.becomes]
        scene.update(self.who, **{was: getattr(sheet, was) - 1, becomes: getattr(sheet, becomes) + 1})
        scene.say("An Anchor of ", self.who, " changes", detail=f"{self.was} → {self.becomes}")


class PutDown(Command, frozen=True):
    """Have a carrier put down whom they carry. It takes no action."""

    verb = "put-down"
    who: One

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if scene.sheet(self.who).carrying is None:
            yield Refusal(f"{scene.name(self.who)} carries nobody.", "who")

    def run(self, scene: SporeScene) -> None:
        effects.put_down(scene, self.who)


class CancelEscape(Command, frozen=True):
    """End someone's escape, for a reason of the Storyteller's."""

    verb = "cancel-escape"
    who: One

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if not scene.sheet(self.who).escapes_after:
            yield Refusal(f"{scene.name(self.who)} is not escaping.", "who")

    def run(self, scene: SporeScene) -> None:
        effects.cancel_escape(scene, self.who, "the Storyteller's call")


STORYTELLER = (Damage, Heal, Kill, Learn, Unlearn, Anchor, PutDown, CancelEscape)
