"""Zones, hazards and falls."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tracker.commands.roster import EachName, title_names
from tracker.games.sporebound import effects
from tracker.games.sporebound.state import SporeScene, Zone, find_zone, in_sight, same_zone, zones
from tracker.model.records import About, Count, Name, Who
from tracker.scene.command import Command, WritesText
from tracker.scene.gm_texts import SHARED_KINDS, GmText, mark, retraction, texts_of
from tracker.scene.scene import named
from tracker.text.patterns import pattern
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import fold, hinted_at, misspelt_from, quoted

WORST_HAZARD = 3
FEET_PER_POINT = 20
_HEADING = pattern(r"(?i)\b(?:to|into|onto|enters?) (?=((?:the )?)(.+?)(?:[,.!]| and | to | with |$))")


def _suffer(scene: SporeScene, who: Who, amount: int, how: str, working: str, cause: str, secret: bool = False) -> bool:
    """Mortals take it twice over."""
    if scene.sheet(who).mortal:
        amount, working = 2 * amount, f"{working}, × 2 for a mortal = {2 * amount}"
    return effects.hurt(scene, who, amount, how, working, cause, secret_cause=secret)


def strike_hazards(scene: SporeScene) -> None:
    """Hurt all who spent the whole round in a hazard. Two add up."""
    table = scene.table
    if not table.hazard and not any(zone.hazard for zone in table.zones):
        return
    victims = set()
    for each in scene:
        sheet = each.sheet
        presence = sheet.presence if table.revealed else "stayed"
        if presence == "absent" or not (sheet.status == "up" or (sheet.status == "incapacitated" and sheet.hp)):
            continue
        hazards = [(table.hazard, "everywhere")] if table.hazard else []
        here = [(z.hazard, f"in {z.name}") for z in table.zones if z.hazard and same_zone(z.name, sheet.zone)]
        if presence == "stayed":
            hazards += here
        elif here:
            scene.say(each.id, " is spared the Zone's hazard", detail="came there during the round")
        if not hazards:
            continue
        if scene.house.hazard_defense == "cleared":
            scene.update(each.id, defense=0)
        amount = sum(points for points, _ in hazards)
        working = " + ".join(f"{points} {where}" for points, where in hazards) + f" = {amount}" * (len(hazards) > 1)
        secret = not (scene.quiet or table.hazard) and is_secret_zone(scene, sheet.zone or "")
        if _suffer(scene, each.id, amount, " is struck by the hazard", working, "hazard", secret):
            victims.add(each.id)
    effects.face_zero(scene, victims, "hazard")


def _is_zone(text: GmText, zone: str | None) -> bool:
    return text.kind in SHARED_KINDS and same_zone(text.text, zone)


def zone_texts(scene: SporeScene, zone: str | None) -> list[GmText]:
    """Everywhere that its name stands."""
    return [each for each in texts_of(scene.rules, scene.freeze()) if _is_zone(each, zone)]


def is_secret_zone(scene: SporeScene, zone: str) -> bool:
    return any(each.secret for each in zone_texts(scene, zone))


def secret_zone_misspelt_as(scene: SporeScene, typed: str) -> str | None:
    secret = [zone.name for zone in zones(scene) if is_secret_zone(scene, zone.name)]
    return None if not typed or find_zone(scene, typed) else hinted_at(typed, secret)


def zone_headed_for(scene: SporeScene, who: Who, description: str) -> str | None:
    """The other Zone that a description such as "runs to the tunel" seems to lead to."""
    others = [zone.name for zone in zones(scene) if not same_zone(zone.name, scene.sheet(who).zone)]
    places = (place for found in _HEADING.finditer(description) for place in (found[2], f"{found[1]}{found[2]}"))
    meant = (hinted_at(place, others) or _ending_in(place, others) for place in places)
    return misspelt_from(description, others) or next(filter(None, meant), None)


def _ending_in(place: str, names: list[str]) -> str | None:
    """Such as Courtyard for "yard"."""
    return next((name for name in names if len(place) > 3 and fold(name).endswith(fold(place))), None)


class Hazard(WritesText, frozen=True):
    """A hazard of 1 to 3 hurts all who spend a whole round in it. 0 ends it."""

    verb = "hazard"
    name_field = "zone"
    amount: Annotated[Count, About("1 to 3, or 0 to end it")]
    zone: Annotated[Name | None, About("Where; everywhere if none is given", example="Bridge")] = None

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if self.amount > WORST_HAZARD:
            yield Forbidden(f"A hazard is 1 to {WORST_HAZARD}, not {self.amount}.", "amount")

    def run(self, scene: SporeScene) -> None:
        if self.zone is None:
            where = "everywhere"
            scene.set_table(hazard=self.amount)
        else:
            zone = effects.keep_zone(scene, self.zone)
            where = f"in {zone.name}"
            scene.set_table(zones=tuple(replace(z, hazard=self.amount) if z == zone else z for z in scene.table.zones))
        public = self.zone is None or in_sight(scene, self.zone)
        told = f"There is a hazard {where}" if self.amount else f"The hazard {where} ends"
        scene.say(told, detail=f"{self.amount} a round" if self.amount else "", public=public)

    def writes(self, scene: SporeScene, text: GmText) -> bool:
        return _is_zone(text, self.zone)


class Fall(Command, frozen=True):
    """A fall deals 1 for each full 20 feet, and twice that to a mortal."""

    verb = "fall"
    exchange = True
    who: EachName
    feet: Annotated[Count, About("How far, in feet")]

    def run(self, scene: SporeScene) -> None:
        amount = self.feet // FEET_PER_POINT
        working = f"{self.feet} feet, 1 for each full {FEET_PER_POINT} = {amount}"
        victims = {who for who in self.who if _suffer(scene, who, amount, " takes a fall", working, "fall")}
        effects.face_zero(scene, victims, "fall")

    def title(self, scene: SporeScene) -> str:
        return f"Fall of {title_names(scene, self.who)}"


class PutInZone(WritesText, frozen=True):
    """Name a Zone. Anyone whom you name too is put there, without using an action."""

    verb = "zone"
    name_field = "zone"
    zone: Annotated[Name | None, About("The Zone, or none")]
    who: Annotated[tuple[Who, ...], About("Whom to put there", label="Names", positional=True)] = ()

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if self.zone is None and not self.who:
            yield Refusal("Say whom to take out of their Zone.", "who")

    def run(self, scene: SporeScene) -> None:
        # The Zones that they leave stay on the board, to be moved back to.
        for old in dict.fromkeys(scene.sheet(who).zone for who in self.who):
            if old:
                effects.keep_zone(scene, old)
        name = self.zone and effects.keep_zone(scene, self.zone).name
        for who in self.who:
            if scene.sheet(who).carried_by not in self.who:
                effects.change_zone(scene, who, name)
        if self.who:
            scene.say("The Storyteller puts ", *named(self.who), f" in {name or 'no Zone'}")
        else:
            scene.say(f"{name} is a Zone")

    def writes(self, scene: SporeScene, text: GmText) -> bool:
        return _is_zone(text, self.zone)

    def title(self, scene: SporeScene) -> str:
        return f"{title_names(scene, self.who)} to {self.zone or 'no Zone'}" if self.who else f"Zone {self.zone}"


def _unknown(scene: SporeScene, zone: str) -> Iterator[Refusal]:
    if find_zone(scene, zone) is None:
        yield Refusal(f"There is no Zone called {quoted(zone)}.", "zone")


class RenameZone(WritesText, frozen=True):
    """Give a Zone another name. With the name of another Zone, the two become one. Nobody counts as having moved."""

    verb = "rename-zone"
    name_field = "name"
    zone: Annotated[Name, About("The Zone")]
    name: Annotated[Name, About("Its new name", label="New name")]

    @property
    def _only_made(self) -> str:
        """Which of "secret" and "public" it becomes, if its name stays."""
        return "" if self.name != self.zone else "secret" if self.secret else "public" * self.public

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        yield from _unknown(scene, self.zone)

    def run(self, scene: SporeScene) -> None:
        other = None if same_zone(self.zone, self.name) else find_zone(scene, self.name)
        name = other.name if other else self.name
        secret = [each for each in zone_texts(scene, self.zone) if each.secret]
        renamed: dict[str, Zone] = {}
        for zone in scene.table.zones:
            new = name if same_zone(zone.name, self.zone) else zone.name
            renamed[new] = Zone(new, max(zone.hazard, renamed.get(new, zone).hazard))
        scene.set_table(zones=tuple(renamed.values()))
        for each in scene:
            if same_zone(each.sheet.zone, self.zone):
                scene.update(each.id, zone=name)
            if (action := each.sheet.action) and same_zone(action.move, self.zone):
                scene.update(each.id, action=replace(action, move=name))
        for text in () if other else secret:
            mark(scene, text._replace(text=name), True)
        if self._only_made:
            scene.say(f"{name} is a {self._only_made} Zone")
        else:
            scene.say(f"{self.zone} is now part of {name}" if other else f"{self.zone} is now called {name}")
        if other and not secret and is_secret_zone(scene, name):
            scene.log.append(retraction(self.zone))

    def writes(self, scene: SporeScene, text: GmText) -> bool:
        return _is_zone(text, self.name)

    def title(self, scene: SporeScene) -> str:
        return f"Make {self.zone} {self._only_made}" if self._only_made else f"Rename the Zone {self.zone}"


class RemoveZone(Command, frozen=True):
    """Do away with a Zone and its hazard. Those in it are then in no Zone."""

    verb = "remove-zone"
    zone: Annotated[Name, About("The Zone")]

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        yield from _unknown(scene, self.zone)

    def run(self, scene: SporeScene) -> None:
        scene.set_table(zones=tuple(zone for zone in scene.table.zones if not same_zone(zone.name, self.zone)))
        for each in scene:
            if same_zone(each.sheet.zone, self.zone):
                effects.shift(scene, each.id, None)
        scene.say(f"{self.zone} is a Zone no more")

    def title(self, scene: SporeScene) -> str:
        return f"Remove the Zone {self.zone}"


SURROUNDINGS = (Hazard, Fall, PutInZone, RenameZone, RemoveZone)
