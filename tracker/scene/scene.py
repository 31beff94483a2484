"""The working copy of an encounter, which one command reads, changes and asks through."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, cast

from msgspec.structs import replace

from tracker.model.cards import DECK, Card
from tracker.model.dice import Dice, Pool, Roll, Thrown
from tracker.model.encounter import Combatant, Encounter, H, S, T, Team
from tracker.model.fields import Field, combatant_fields
from tracker.model.gm_summary import Column, Glance
from tracker.model.log import Fact, Figure, LogLine, Part
from tracker.model.questions import Oracle, Question, Value, ask_the_gm, what_to_type
from tracker.model.records import Who
from tracker.model.reuse import Kept
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing


class BaseRules(Generic[S, T, H]):
    """The part of a rule set that a scene and its commands use. A game subclasses `RuleSet`, which adds the rest."""

    id: ClassVar[str]
    title: ClassVar[str]
    sheet: type[S]
    table: type[T]
    house_rules: type[H]
    columns: ClassVar[tuple[Column, ...]] = ()
    shown_texts: ClassVar[tuple[str, ...] | None] = None
    """The fields of the sheet and the table whose free text players may read. With None, any may be.

    A game that lists them promises that its public lines name combatants only by id, and conditions only if
    "conditions" is listed too.
    """

    @property
    def fields(self) -> dict[str, Field]:
        """The fields of a combatant."""
        return combatant_fields(self.sheet)

    def new_encounter(self) -> Encounter[S, T, H]:
        return Encounter(table=self.table(), house_rules=self.house_rules())

    # What a game may override

    def new_sheet(self, fields: dict[str, Any]) -> S:
        """The sheet for `add`, from the checked fields that were given. May raise `Refusal`."""
        return self.sheet(**fields)

    def why_not_edit(self, scene: Scene[S, T, H], who: Who, fields: dict[str, Any]) -> Iterable[Refusal]:
        """Objections to a `set` of these fields of a sheet, as `Command.why_not` yields them."""
        return ()

    def edit(self, scene: Scene[S, T, H], who: Who, fields: dict[str, Any]) -> None:
        """Apply `set` to a sheet, with its consequences. May ask, and may raise `Refusal`."""
        scene.update(who, **fields)

    def why_not_condition(self, scene: Scene[S, T, H], who: Who, text: str) -> Iterable[Refusal]:
        """Objections to `condition`, such as an immunity."""
        return ()

    def condition_given(self, scene: Scene[S, T, H], who: Who, text: str) -> None:
        """Runs once `condition` has given one, or has given it a new duration."""

    def times_condition(self, sheet: S, text: str) -> bool:
        """Whether the game ends this condition by itself, as at someone's turn. It then stays in this fight."""
        return False

    def shows_dice_of(self, scene: Scene[S, T, H], who: Who) -> bool:
        """False keeps someone's dice off the player screen, however their team's health is shown."""
        return True

    def forget(self, scene: Scene[S, T, H], gone: frozenset[Who]) -> None:
        """Drop every reference to those who are about to leave, and do nothing else.

        It serves `remove`, and takes the hidden out of the players' copy of the scene.
        """

    def settle(self, scene: Scene[S, T, H]) -> None:
        """Runs after every command: for what follows from any change, such as a step that has become complete."""

    def between_fights(self, sheet: S) -> S:
        """The sheet as it goes into the library, beyond dropping what is `fleeting`."""
        return sheet

    def kept_by_house_rules(self, house: H) -> tuple[str, ...]:
        """The `fleeting` fields that these house rules make last into the next fight."""
        return ()

    def give_rest(self, scene: Scene[S, T, H], who: Who) -> None:
        """A full rest between fights. It must not ask, and leaves the dead as they are."""

    def decided_as(self, scene: Scene[S, T, H]) -> str:
        """Such as "Victory for Heroes", once the fight is decided; else empty. The window then offers `finish`."""
        teams = {team.name: team for team in scene.frame.teams}
        sides = {each.team for each in scene}
        standing: dict[str | None, Team] = {}
        for each in scene:
            if each.team not in standing and self.glance(scene, each.id).standing:
                standing[each.team] = teams[each.team]
        # The players' teams are allies, as long as they have a common foe.
        allies = all(team.players for team in standing.values()) and not all(teams[name].players for name in sides)
        if len(sides) < 2 or (len(standing) > 1 and not allies):
            return ""
        winners = [team.name or "the others" for team in standing.values()]
        return f"Victory for {listing(winners)}" if winners else "Nobody is left standing"

    def round(self, table: T) -> int | None:
        """The round, in a game that has them."""
        return getattr(table, "round", None)

    def glance(self, scene: Scene[S, T, H], who: Who) -> Glance:
        return Glance()


AnyBaseRules = BaseRules[Any, Any, Any]

_colors = Kept[dict[str | None, int]]()


class Scene(Generic[S, T, H]):
    """A draft of the next state. The encounter that it starts from is never touched, so dropping it undoes all.

    Hold ids, not combatants: a `Combatant` is a snapshot, and is stale after `update`.
    """

    def __init__(self, rules: BaseRules[S, T, H], encounter: Encounter[S, T, H], oracle: Oracle = ask_the_gm) -> None:
        self.rules = rules
        self.oracle = oracle
        self.table: T = encounter.table
        self.house: H = encounter.house_rules
        self.frame = encounter
        """Holds the title, teams and counters. Its combatants, table and house rules are stale until `freeze`."""
        self.log: list[LogLine] = []
        self.quiet = False
        """Keeps no log: for odds and forecasts."""
        self._cast = encounter.cast

    # Reading

    def __getitem__(self, who: Who) -> Combatant[S]:
        return self._cast[who]

    def __contains__(self, who: object) -> bool:
        return who in self._cast

    def __iter__(self) -> Iterator[Combatant[S]]:
        """Everyone, in roster order, as they are at this call."""
        return iter(tuple(self._cast.values()))

    def __len__(self) -> int:
        return len(self._cast)

    def ids(self) -> tuple[Who, ...]:
        return tuple(self._cast)

    def players(self) -> tuple[Who, ...]:
        """Everyone on a players' team, in roster order."""
        return tuple(who for who in self._cast if self.team_of(who).players)

    def sheet(self, who: Who) -> S:
        return self._cast[who].sheet

    def name(self, who: Who) -> str:
        return self._cast[who].name

    def team_of(self, who: Who) -> Team:
        name = self._cast[who].team
        for team in self.frame.teams:
            if team.name == name:
                return team
        return Team(name)

    def team_colors(self) -> dict[str | None, int]:
        """A number for each team, which it keeps whatever happens to the others. `public_scene` has its own."""
        return dict(_colors.of((self.frame.color_order, self.frame.teams), self._team_colors))

    def _team_colors(self) -> dict[str | None, int]:
        present = {team.name for team in self.frame.teams}
        return {name: color for color, name in enumerate(self.teams_by_color()) if name in present}

    def teams_by_color(self) -> list[str | None]:
        """Teams that are gone may still hold their place in it."""
        return list(dict.fromkeys([*self.frame.color_order, *(team.name for team in self.frame.teams)]))

    def freeze(self) -> Encounter[S, T, H]:
        return replace(self.frame, combatants=tuple(self._cast.values()), table=self.table, house_rules=self.house)

    # Changing

    def update(self, who: Who, /, **fields: Any) -> None:
        """Change fields of a sheet."""
        old = self._cast[who]
        self._cast[who] = replace(old, sheet=replace(old.sheet, **fields))

    def put(self, combatant: Combatant[S]) -> None:
        """Replace a combatant's whole record, where it stands."""
        self._cast[combatant.id] = combatant

    def recast(self, combatants: Iterable[Combatant[S]]) -> None:
        """Replace the whole roster. `placement` keeps it in the tree's order."""
        self._cast = {each.id: each for each in combatants}

    def set_table(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def set_frame(self, **fields: Any) -> None:
        self.frame = replace(self.frame, **fields)

    def spotlight(self, who: Who) -> None:
        """Rules call this when someone acts, before telling of it: the GM may want the hidden shown then."""
        if self.frame.unhide_on_action and self._cast[who].hidden:
            self.put(replace(self._cast[who], hidden=False))
            self.say(who, " appears", public=True)

    def age_conditions(self) -> None:
        """Rules call this at the end of a round."""
        for each in self:
            if any(condition.rounds for condition in each.conditions):
                kept = []
                for condition in each.conditions:
                    if condition.rounds == 1:
                        self.say(each.id, f" is no longer {condition.text}")
                    else:
                        kept.append(replace(condition, rounds=condition.rounds and condition.rounds - 1))
                self.put(replace(each, conditions=tuple(kept)))

    # Telling

    def say(
        self, *parts: Part, detail: str = "", public: bool | Sequence[Part] = False, facts: Sequence[Fact] = ()
    ) -> None:
        """Log a sentence. `public` gives players the same one, or another; they never get `detail`.

        Name combatants by id, never by name. A line about someone hidden stays the GM's.
        """
        if self.quiet:
            return
        told = parts if public is True else tuple(public or ())
        if any(self._cast[who].hidden for who in mentioned(told)):
            told = ()
        text = "".join(
            part if isinstance(part, str) else part.text if isinstance(part, Figure) else self.name(part)
            for part in parts
        )
        self.log.append(LogLine(text, detail, told, tuple(facts)))

    # Asking. A key must be unique within one command, and the same whenever it is run again.

    def die(self, key: str, prompt: str, who: Who | None, sides: int = 20) -> int:
        """A die of `who`'s, typed or rolled as their team prefers. The app rolls one that is nobody's."""
        automatic = who is None or not self.team_of(who).types_dice
        return cast(int, self.oracle(Question(key, "die", prompt, who, sides, automatic=automatic)))

    def roll(self, key: str, prompt: str, who: Who | None, dice: Dice | str) -> Roll:
        """A roll such as 2d6+3. Each pool of dice is one question: a team that types its dice gives their total."""
        dice = dice if isinstance(dice, Dice) else Dice.parse(dice)
        thrown = []
        for place, (sign, pool) in enumerate(dice.pools):
            value = self._throw(f"{key}+{place}" if place else key, prompt, who, pool, dice)
            thrown.append(_thrown(pool, value, sign))
        return Roll(tuple(thrown), dice.fixed)

    def roll_against(self, key: str, prompt: str, who: Who, dice: Dice, against: str) -> Roll | bool:
        """One pool that must reach `against`, such as "DC 15". Whoever is asked may just say whether it did."""
        ((sign, pool),) = dice.pools
        value = self._throw(key, prompt, who, pool, dice, against)
        return value if isinstance(value, bool) else Roll((_thrown(pool, value, sign),), dice.fixed)

    def _throw(self, key: str, prompt: str, who: Who | None, pool: Pool, dice: Dice, against: str = "") -> Value:
        automatic = who is None or not self.team_of(who).types_dice
        asked, several = (
            prompt if automatic else f"{prompt}: {_asking_for(pool, dice)}",
            None if pool.single else pool,
        )
        return self.oracle(Question(key, "die", asked, who, pool.sides, (), (), automatic, several, against))

    def card(self, key: str, prompt: str, who: Who | None, among: tuple[Card, ...] = DECK, dealt: bool = False) -> Card:
        """A card. It is asked for, unless it is `dealt`; the app deals from `among`."""
        question = Question(key, "card", prompt, who, options=tuple(map(str, among)), automatic=dealt)
        return Card.parse(str(self.oracle(question)))

    def known_card(self, key: str, who: Who | None, card: Card, face_up: bool = False) -> Card:
        """A card that need not be asked for. The result shows it, and `amend` may change it."""
        return card

    def known_target(self, by: Who, target: Who, or_self: bool = False) -> Who:
        """The target that `by` declared in an earlier step. `amend` may change it, and with `or_self` to `by`."""
        return target

    def known_targets(self, by: Who, targets: tuple[Who, ...]) -> tuple[Who, ...]:
        """The same for an action on any number, among whom `by` may be."""
        return targets

    def is_struck_out(self, who: Who) -> bool:
        """Whether `amend` has struck out the action that `who` declared. Ask just before it takes effect."""
        return False

    def damage(self, who: Who, amount: int) -> int:
        """The damage that `who` takes: `amount`, unless the GM has amended it. Call it just before taking it off."""
        return amount

    def afterthought(self, key: str, who: Who, what: str) -> bool:
        """Whether `who` uses `what`, such as "Legendary Resistance". Nobody is asked: the GM amends the result."""
        return False

    def yes_no(self, key: str, prompt: str, who: Who | None) -> bool:
        return cast(bool, self.oracle(Question(key, "yes-no", prompt, who)))

    def choose(self, key: str, prompt: str, who: Who | None, options: Sequence[str]) -> str:
        return cast(str, self.oracle(Question(key, "choice", prompt, who, options=tuple(options))))

    def pick(self, key: str, prompt: str, who: Who | None, candidates: Sequence[Who]) -> tuple[Who, ...]:
        """Any of `candidates`, or none."""
        return cast(tuple[Who, ...], self.oracle(Question(key, "names", prompt, who, candidates=tuple(candidates))))


AnyScene = Scene[Any, Any, Any]


def _thrown(pool: Pool, value: Value, sign: int) -> Thrown:
    if isinstance(value, tuple):
        return Thrown(pool, pool.total(value), value, sign)
    return Thrown(pool, cast(int, value), (cast(int, value),) if pool.single else (), sign)


def _asking_for(pool: Pool, dice: Dice) -> str:
    return what_to_type(pool) + f", without the {dice.fixed:+}" * bool(dice.fixed)


def mentioned(parts: Iterable[Part]) -> Iterator[Who]:
    """Whom a sentence speaks of."""
    return (part.who if isinstance(part, Figure) else part for part in parts if not isinstance(part, str))


def named(ids: Sequence[Who]) -> list[Part]:
    """Such as "Ann, Bob and Cy", as parts of a sentence."""
    parts: list[Part] = []
    for place, who in enumerate(ids):
        parts += [" and " if place == len(ids) - 1 else ", ", who]
    return parts[1:]
