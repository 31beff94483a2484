"""The exchange that the GM is setting up, and the command that it comes to."""

from typing import Any, Literal

from msgspec import Struct, field

from tracker.games.qags.acting import Rolled, prepare
from tracker.games.qags.attacks import Area, Close, Melee, Shoot
from tracker.games.qags.checks import Check
from tracker.games.qags.hazards import CruelForces, Expose, PutOut
from tracker.games.qags.pairings import NextExchange, players
from tracker.games.qags.plans import First
from tracker.games.qags.rolls import FORCES_NUMBER, RollSide
from tracker.games.qags.state import BODY, QagsScene, Stance
from tracker.games.qags.weapons import UNARMED
from tracker.games.qags.words import knows
from tracker.model.records import Who
from tracker.text.refusal import Refusal

Kind = Literal["melee", "shoot", "area", "put-out", "expose", "cfu", "close", "first", "check"]
CROWDS = ("area", "expose", "cfu")
"""The kinds that take any number of targets."""
HAZARDS = ("expose", "cfu")
"""The kinds that have no actor."""
DUELS = ("melee", "shoot", "close", "first")
"""The kinds that set one combatant against one other."""
GANGS = ("melee", "shoot", "close")
"""The kinds in which several can be lined up against one."""
COMMANDS: dict[Kind, type[Rolled]] = {
    **{"melee": Melee, "shoot": Shoot, "area": Area, "close": Close, "first": First},
    **{"put-out": PutOut, "expose": Expose, "cfu": CruelForces, "check": Check},
}
OPTIONS = {"put-out": "bonus", "cfu": "bonus", "expose": "dn", "close": "needs", "check": "dn"}
"""The number that a kind takes besides its modifiers."""
_OWN = ("word", "weapon", "mod")


class Draft(Struct):
    kind: Kind = "melee"
    actor: Who | None = None
    targets: tuple[Who, ...] = ()
    gang: tuple[Who, ...] = ()
    """Several attackers who wait for a target."""
    focus: Who | None = None
    shooters: tuple[Who, ...] = ()
    changes: dict[str, Any] = field(default_factory=dict)
    """Arguments that the GM has changed for this exchange. A Word or weapon of None is the usual one."""
    suggested: bool = False
    """It came from the pairings, and the GM has chosen nobody since."""
    wants_target: bool = False
    """The next click in the roster chooses a target, not another actor."""
    kind_chosen: bool = False
    """The GM asked for this kind, so it stays when another actor is chosen."""
    clicked: Who | None = None
    """Whose fight this is. It can be the target of a pairing, who then acts if the GM sets up something else."""
    offered: bool = False
    """The actor is on the card because it is their turn, so that one click on an opponent makes the pair."""

    @classmethod
    def of(cls, bout: NextExchange, suggested: bool = True) -> "Draft":
        pairing = bout.pairing
        return cls(pairing.kind, bout.actor, pairing.targets, (), pairing.focus, pairing.shooters, {}, suggested)

    @property
    def target(self) -> Who | None:
        return self.targets[0] if self.targets else None

    @property
    def cast(self) -> tuple[Who, ...]:
        return (*self.gang, *(() if self.actor is None else (self.actor,)), *self.targets)

    @property
    def acting(self) -> tuple[Who, ...]:
        """Those whose turn it is. To dodge is none."""
        return self.cast if self.kind == "melee" else self.cast[: len(self.cast) - len(self.targets)]

    def _prefix(self, who: Who) -> str | None:
        if who == self.actor or who in self.gang:
            return ""
        return "target_" if who == self.target and self.kind in DUELS else None

    def changes_of(self, who: Who) -> dict[str, Any]:
        """Their own Word, weapon and modifier, where the GM has changed them."""
        prefix = self._prefix(who)
        keys = () if prefix is None else _OWN
        return {key: self.changes[f"{prefix}{key}"] for key in keys if f"{prefix}{key}" in self.changes}

    def adopt_changes(self, other: "Draft", who: Who) -> None:
        if other.kind == self.kind and (prefix := self._prefix(who)) is not None:
            self.changes |= {f"{prefix}{key}": value for key, value in other.changes_of(who).items()}

    def is_bout(self, bout: NextExchange) -> bool:
        return (self.kind, self.actor, self.targets) == (bout.pairing.kind, bout.actor, bout.pairing.targets)

    def is_turn(self, turn: NextExchange | Who) -> bool:
        return self.is_bout(turn) if isinstance(turn, NextExchange) else turn == self.actor

    def actor_on_the_right(self, scene: QagsScene) -> bool:
        """A player's card is always the left one, whoever starts the exchange."""
        seats, attackers = players(scene), self.gang or (self.actor,)
        if self.kind not in DUELS or not seats or any(who in seats for who in attackers):
            return False
        return self.target in seats or (self.target is None and attackers != (None,))

    def set_actor(self, who: Who | None) -> None:
        if who != self.actor:
            self._drop(*_OWN)
        self.actor, self.gang, self.suggested, self.offered = who, (), False, False
        self.set_targets(tuple(each for each in self.targets if each != who))

    def set_targets(self, ids: tuple[Who, ...]) -> None:
        if self.kind not in CROWDS:
            ids = ids[:1]
            if ids != self.targets:
                self._drop("target_word", "target_weapon", "target_mod")
        self.targets, self.suggested = ids, False
        self.focus = self.focus if self.focus in ids else None
        self.shooters = tuple(who for who in self.shooters if who in self.cast)

    def set_kind(self, kind: Kind) -> None:
        """Change the kind of exchange, keeping the chosen combatants where they still fit."""
        self.kind_chosen = True
        if kind == self.kind:
            return
        only_clicked = self.clicked is not None and self.clicked in self.cast and self.wants_target
        if only_clicked and self.clicked == self.target and not (self.offered and kind in DUELS):
            self.swap()
        if only_clicked and (kind in HAZARDS or (self.offered and kind not in DUELS)):
            # Whoever faces them was not the GM's choice.
            self.targets = ()
        self.offered = (self.offered or self.suggested) and kind in DUELS
        actor, targets, suggested = self.actor, self.targets, self.suggested
        if kind in HAZARDS and self.kind not in HAZARDS:
            actor, targets = None, () if suggested else self.gang or targets or self.cast
        elif kind == "check" or (suggested and kind in ("area", "put-out")):
            targets = ()
        if kind in CROWDS and self.gang:
            targets, self.gang = self.gang, ()
        elif self.gang and kind not in GANGS:
            actor, self.gang = self.gang[0], ()
        same_roll = {kind, self.kind} == {"shoot", "area"} and actor is not None
        own = {key: value for key, value in self.changes.items() if key in _OWN and same_roll}
        self.kind, self.actor, self.changes, self.shooters = kind, actor, own, ()
        self.set_targets(targets)
        self.wants_target = bool(self.gang) or (
            actor is not None and not suggested and (self.wants_target or kind == "area")
        )

    def go_back_to(self, earlier: "Draft") -> None:
        """In place, so that the dice that were typed stay."""
        for name in self.__struct_fields__:
            setattr(self, name, getattr(earlier, name))
        self.kind_chosen = True

    def swap(self) -> None:
        if self.kind not in CROWDS and self.actor is not None and self.target is not None:
            self.actor, self.targets, self.suggested = self.target, (self.actor,), False
            pairs = {key: f"target_{key}" for key in _OWN}
            pairs |= {theirs: mine for mine, theirs in pairs.items()}
            self.changes = {pairs[key]: v for key, v in self.changes.items() if key in pairs and self.kind == "melee"}

    def forget_the_missing(self, scene: QagsScene) -> None:
        if any(who not in scene for who in self.cast):
            self.gang = tuple(who for who in self.gang if who in scene)
            self.actor = self.actor if self.actor in scene else None
            self.clicked = self.clicked if self.clicked in scene else None
            suggested = self.suggested
            self.set_targets(tuple(who for who in self.targets if who in scene))
            self.suggested = suggested

    def _drop(self, *names: str) -> None:
        for name in names:
            self.changes.pop(name, None)

    def stance(self, who: Who) -> Stance | None:
        """Which of their usual Words someone rolls. None where it is Body."""
        if self.kind == "melee":
            return "ranged" if who in self.shooters else "melee"
        return ("ranged" if who == self.actor else "dodge") if self.kind in ("shoot", "area") else None

    def _arguments(self, scene: QagsScene) -> dict[str, Any]:
        """What each used last, under whatever the GM has changed."""
        values: dict[str, Any] = {}
        for prefix, who in (("", self.actor), ("target_", None if self.kind in CROWDS else self.target)):
            if who is not None and (stance := self.stance(who)):
                habit = scene.sheet(who).habit(stance)
                values |= {f"{prefix}word": habit.word, f"{prefix}weapon": habit.weapon}
        taken = COMMANDS[self.kind].__struct_fields__
        return {key: value for key, value in (values | self.changes).items() if key in taken}

    def command(self, scene: QagsScene) -> Rolled | str:
        """The command without its dice, or a sentence on what is still to choose."""
        arguments = self._arguments(scene)
        if self.kind in HAZARDS:
            if not self.targets:
                return "Click whom it strikes in the roster, or press Space there, or drop a group here."
            if self.kind == "cfu":
                return CruelForces(self.targets, **arguments)
            return Expose(self.targets, **arguments) if "dn" in arguments else "Type the fire's Difficulty Number."
        if self.actor is None:
            return "Click who acts in the roster, or press Space there, or drop them here."
        if self.kind == "check":
            return Check(self.actor, arguments.pop("word", None) or BODY, **arguments)
        if self.kind == "put-out":
            return PutOut(self.actor, self.target, **arguments)
        if self.target is None:
            whom = "targets" if self.kind == "area" else "opponent"
            return f"Click the {whom} in the roster, or press Space there, or drop them here."
        match self.kind:
            case "melee":
                return Melee(self.actor, self.target, self.shooters, **arguments)
            case "shoot":
                return Shoot(self.actor, self.target, **arguments)
            case "area":
                return Area(self.actor, self.targets, self.focus, **arguments)
            case "close":
                return Close(self.actor, self.target, **arguments)
        return First(self.actor, self.target, **arguments)

    def _alone(self, scene: QagsScene, who: Who | None, prefix: str) -> RollSide | None:
        """Someone's side while the exchange still lacks its other one, or cannot be rolled."""
        if who is None:
            return None
        sheet, stance, changes = scene.sheet(who), self.stance(who), self.changes
        habit = sheet.habit(stance or "dodge")
        word = changes.get(f"{prefix}word", stance and habit.word) or (getattr(sheet, stance) if stance else BODY)
        weapon = changes.get(f"{prefix}weapon", habit.weapon) or getattr(sheet, f"{stance}_weapon", UNARMED)
        mod = changes.get(f"{prefix}mod", 0)
        return prepare(scene, who, word if knows(sheet, word) else BODY, mod, resists=bool(prefix), weapon=weapon)

    def sides(self, scene: QagsScene, command: Rolled | str) -> list[RollSide | None]:
        """What the cards show, the left one first."""
        kind = self.kind
        try:
            sides: list[RollSide | None] = [] if isinstance(command, str) else list(command.sides(scene))
        except Refusal:
            sides = []
        if not sides:
            first = RollSide(None, FORCES_NUMBER) if kind == "cfu" else self._alone(scene, self.actor, "")
            rolling = () if kind in ("close", "put-out", "check") else self.targets
            sides = [first, *(self._alone(scene, who, "" if kind in HAZARDS else "target_") for who in rolling)]
        elif kind == "expose":
            sides.insert(0, None)
        return sides
