"""What a rule set is. A new game subclasses `RuleSet`, and needs no change in the core."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from tracker.commands.dice import RollDice
from tracker.commands.ending import ENDING_COMMANDS
from tracker.commands.history import TIME_COMMANDS, Amend
from tracker.commands.images import IMAGE_COMMANDS
from tracker.commands.roster import ROSTER_COMMANDS, Heal
from tracker.commands.secrets import SECRET_COMMANDS
from tracker.commands.settings import SETTING_COMMANDS
from tracker.model.encounter import Encounter, H, S, T
from tracker.model.fields import fields_of
from tracker.model.gm_summary import Reserve
from tracker.model.history import History, Step
from tracker.model.log import Fact, LogLine
from tracker.model.player_layout import Band, Stage
from tracker.model.questions import Question
from tracker.model.records import MAX_NUMBER, Record, Who, to_plain
from tracker.scene.command import Command, Mend
from tracker.scene.portraits import Portraits
from tracker.scene.scene import BaseRules, Scene


class NoHouseRules(Record, frozen=True):
    """For a game that has none."""


class RerollOffer(Record, frozen=True):
    """What a combatant can pay to roll a die again. `cost` is carried out in the same step as the amendment."""

    label: str
    cost: Command
    refund: Command | None = None
    """Gives the cost back, when the reroll is taken back or its die goes."""


class RuleSet(BaseRules[S, T, H]):
    """One game. Every field of its sheet, table and house rules has a default."""

    blurb: ClassVar[str]
    commands: ClassVar[tuple[type[Command], ...]]
    verb_titles: ClassVar[Mapping[str, str]] = {}
    """What menus and forms call a verb, where the verb itself is not the game's word for it."""
    uses_dice: ClassVar[bool] = True
    keeps_cards: ClassVar[bool] = False
    """Everyone plays one card in fight after fight, so a mistyped one may have decided earlier results too."""
    round_fields: ClassVar[tuple[str, ...]] = ()
    """What the end of a round sets afresh on each sheet. It does so after an amendment too."""
    wound_fields: ClassVar[tuple[str, ...]] = ()
    """What damage changes besides health and status, and `wound_as_played` works out anew."""
    victim_fields: ClassVar[tuple[str, ...]] = ()
    """A later blow that the rules no longer allow is dealt again, on these fields of its victims as amended."""
    lasting_guards: ClassVar[tuple[str, ...]] = ()
    """Fields such as armor, which seldom change in a fight. A correction of one is offered for earlier rounds too."""
    reserve_fields: ClassVar[tuple[str, ...]] = ()
    """Numbers that are spent. As with health, a fight's spending and a change to the party add up."""
    opens_rounds_with_a_turn: ClassVar[bool] = False
    """The step that ends a round also starts the next one's first turn, so it is filed there."""
    so_far_fields: ClassVar[tuple[str, ...]] = ()
    """Like health, these are shown as a step has left them so far while its question is open."""
    example_line: ClassVar[str] = "add Ann"
    """Suggested in the empty command bar."""
    odds_module: ClassVar[str | None] = None
    """Where its exact odds are. Named rather than imported, to keep it out of the start-up."""
    tactics_module: ClassVar[str | None] = None
    """Where its tactics for a forecast are."""
    phone_module: ClassVar[str | None] = None
    """Where `PLAYERS` is: the `PlayersPart` that says what a phone may do. Without one, phones only watch."""
    main_fields: ClassVar[tuple[str, ...]] = ()
    """The grid's columns after the name, in the order in which a GM would type them."""
    play_fields: ClassVar[tuple[str, ...]] = ()
    """What the sheet shows first, after the roster's columns."""
    player_defaults: ClassVar[Mapping[str, Any]] = {}
    """Fields for someone whom the window adds to a players' team."""

    known_conditions: ClassVar[Mapping[str, str]] = {}
    """The game's conditions and what each does, which are suggested wherever one is typed."""

    # What a game may override, beside the methods of `BaseRules`

    def follows_in_set_up(self, sheet: S, given: Mapping[str, Any]) -> dict[str, Any]:
        """Plain fields that change along with those `given` in the window, as long as the fight has not begun."""
        return {}

    def survives_retyping(self, sheet: S, given: Mapping[str, Any], changes: Iterable[tuple[S, S]]) -> dict[str, Any]:
        """Plain fields to set along with those `given` in the window. `changes` led to `sheet`, the latest first."""
        return {}

    def edited_together(self, scene: Scene[S, T, H], who: Who, given: Mapping[str, Any]) -> tuple[Who, ...]:
        """Whom it changes when the GM types this on one sheet in the window, in that order."""
        return (who,)

    def like_teammates(self, sheets: Sequence[S]) -> dict[str, Any]:
        """Plain fields for someone whom the window adds to a team. `sheets` are those that players see of it."""
        return {}

    def misspelt_words(self, sheet: S) -> dict[str, str]:
        """Words that are allowed but look like slips, each with the likely one. The window asks about a new one."""
        return {}

    def respelt_fields(self, sheet: S) -> dict[str, Any]:
        """Plain fields that put the `misspelt_words` right."""
        return {}

    def mend_after_correction(self, scene: Scene[S, T, H], history: History) -> Mend | None:
        """What the window offers when the last step is an edit or an amendment."""
        return None

    def mend_for_new_teams(self, scene: Scene[S, T, H], movers: tuple[Who, ...]) -> Mend | None:
        """What the window offers once these have changed teams, such as to stop them fighting their own."""
        return None

    def stage(self, scene: Scene[S, T, H]) -> Stage:
        """The player screen. The scene has no hidden combatants, no notes, and aliases for names."""
        portraits, number = Portraits(scene), self.round(scene.table)
        everyone = Band(tuple(portraits.of(who) for who in scene.ids()))
        return Stage("order", f"Round {number}" if number else self.title, (everyone,), by_teams=True)

    def stage_out_of_turn(self, scene: Scene[S, T, H], cast: tuple[Who, ...]) -> Stage:
        """The player screen while the GM has these up, ahead of whoever the rules have next."""
        return self.stage(scene)

    def stage_with_turns_back(self, scene: Scene[S, T, H], owed: Collection[Who], taken_up: Collection[Who]) -> Stage:
        """The player screen while `regained_turns` can still be played. The GM is at those of `taken_up`."""
        return self.stage(scene)

    def scene_while_asking(self, scene: Scene[S, T, H], question: Question) -> Scene[S, T, H]:
        """What the GM's window shows while the question is open, such as the turn that it belongs to."""
        return scene

    def stage_while_asking(self, scene: Scene[S, T, H], command: Command, question: Question) -> Stage | None:
        """The player screen while a player is asked `question`, if the usual one would contradict it."""
        return None

    def question_for_players(self, scene: Scene[S, T, H], who: Who, question: Question) -> str:
        """What the player screen says while a player is asked. Not the prompt, which may hold the GM's numbers."""
        name = scene.name(who)
        if question.kind == "die":
            return f"{name}, roll a d{question.sides}"
        if question.kind == "card":
            return f"{name}, show your card"
        return f"{name}, roll your dice" if question.by_chance else f"{name} has a choice to make"

    def highlights(self, log: Sequence[LogLine]) -> list[str]:
        """What the GM has to narrate, and would overlook in a result's arithmetic."""
        return []

    def reroll_offer(self, scene: Scene[S, T, H], who: Who) -> RerollOffer | None:
        """The price at which `who` may roll one of their dice in the last result again."""
        return None

    def command_between(self, before: Encounter[S, T, H], after: Encounter[S, T, H]) -> Command | None:
        """The likely command of a step without dice, which is then played again after an earlier result is amended."""
        ends_round = self.verbs.get("end-round") if self.round(before.table) != self.round(after.table) else None
        return (
            ends_round() if ends_round and not any(each.required for each in fields_of(ends_round).values()) else None
        )

    def whose_turn(self, table: T) -> Who | None:
        """In a game where one acts at a time. A line in the window can then leave the attacker out."""
        return None

    def moment(self, table: T) -> object:
        """How far the fight has come. A step that is played again must end at the same moment as it did."""
        return self.round(table)

    def why_another_moment(self, scene: Scene[S, T, H]) -> str:
        """Why a step stays as it was played. `scene` is where playing it again would have led."""
        return "The turn would go to someone else."

    def round_of_step(self, step: Step) -> int | None:
        """The one under which the log and the reports file it."""
        return self.round(step.after.frame.table) if self.opens_rounds_with_a_turn else step.round

    def follow_amendment(self, scene: Scene[S, T, H], before: Encounter[S, T, H], ahead: Encounter[S, T, H]) -> None:
        """Mend what a later step built on an amended result.

        `before` is the state as that step first left it, and `ahead` the amended one just ahead of the step.
        """

    def wound_as_played(self, scene: Scene[S, T, H], who: Who, log: tuple[LogLine, ...]) -> bool:
        """Deal the damage and healing that a later step tells of. False leaves it to a plain edit of the health."""
        return False

    def regained_turns(self, scene: Scene[S, T, H], before: Encounter[S, T, H]) -> Sequence[Who]:
        """Those whom an amendment has given a turn that a later step from `before` would wait for: the next to act."""
        return ()

    def pass_regained_turn(self, scene: Scene[S, T, H], before: Encounter[S, T, H], who: Who) -> None:
        """Use it up, so that it holds nothing up."""

    def in_a_regained_turn(self, command: Command) -> Command:
        """The command as it is played there."""
        return command

    def actor_of(self, command: Command) -> Who | None:
        """Whose turn it uses, in a game with `regained_turns`."""
        return None

    def in_place_of(self, command: Command, struck: bool) -> Command | None:
        """If the command's own action does nothing: what plays the rest of its step, should the rules refuse it."""
        return None

    def why_lapsed(
        self, scene: Scene[S, T, H], before: Encounter[S, T, H], after: Encounter[S, T, H]
    ) -> LogLine | None:
        """If the later step from `before` to `after` rests on what an amendment has undone. It then does not count."""
        return None

    def log_as_amended(
        self, scene: Scene[S, T, H], before: Encounter[S, T, H], after: Encounter[S, T, H], log: tuple[LogLine, ...]
    ) -> tuple[LogLine, ...]:
        """The log of the later step from `before` to `after`, which was carried over, as it reads on `scene`."""
        return log

    def lingering_harm(self, sheet: S) -> list[str]:
        """What would go on hurting them, but does not last beyond the fight, such as "on fire 3"."""
        return []

    def closing_remark(self, scene: Scene[S, T, H]) -> str:
        """A sentence for the GM's end card, on something that its figures leave unsaid."""
        return ""

    def give_rest(self, scene: Scene[S, T, H], who: Who) -> None:
        """By default, the game's own `heal` up to full health, unless it would be refused."""
        health, heal = self.glance(scene, who).health, self.verbs.get(Heal.verb)
        if health and health[0] < health[1] and heal and issubclass(heal, Heal):
            command = heal((who,), min(health[1] - health[0], MAX_NUMBER))
            if not any(True for _ in command.why_not(scene)):
                command.run(scene)

    def reserves_of(self, sheet: S) -> Mapping[Reserve, int]:
        """How much is left of each thing that a fight can use up. Players are told what their own teams spent."""
        return {}

    def damage_is_public(self, before: Scene[S, T, H], after: Scene[S, T, H], damage: Fact) -> bool:
        """Whether the table could work out this damage of a step, although the victim's health is not shown."""
        return False

    def likely_fields(self, sheet: S) -> dict[str, Any]:
        """Values that the GM probably wants and has not set. The sheet and the grid offer them."""
        return {}

    def derived_fields(self, scene: Scene[S, T, H], who: Who) -> dict[str, Any]:
        """Keys to add to a combatant's JSON state, or to spell differently there."""
        return {}

    def table_state(self, scene: Scene[S, T, H]) -> dict[str, Any]:
        """The `table` of the JSON state."""
        return dict(to_plain(scene.table))

    # What follows from the above

    def verb_title(self, verb: str) -> str:
        return self.verb_titles.get(verb) or verb.replace("-", " ").capitalize()

    @cached_property
    def verbs(self) -> dict[str, type[Command]]:
        every: tuple[type[Command], ...] = (*self.commands, *ROSTER_COMMANDS, *SETTING_COMMANDS, *TIME_COMMANDS)
        verbs = {command.verb: command for command in every}
        # A game's own verb goes before one that the core has gained since its first release.
        for command in (Amend, RollDice, *ENDING_COMMANDS, *SECRET_COMMANDS, *IMAGE_COMMANDS):
            verbs.setdefault(command.verb, command)
        return verbs

    @cached_property
    def encounter_type(self) -> type[Encounter[S, T, H]]:
        generic: Any = Encounter
        return generic[self.sheet, self.table, self.house_rules]  # type: ignore[no-any-return]


AnyRuleSet = RuleSet[Any, Any, Any]
