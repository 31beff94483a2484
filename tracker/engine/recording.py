"""A scene that notes the dice, cards, answers and damage of the command that runs on it."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.model.cards import Card
from tracker.model.encounter import AnyEncounter
from tracker.model.fields import fields_of
from tracker.model.log import LogLine
from tracker.model.questions import Answer, Oracle, Question
from tracker.model.recipe import Afterthought, Aim, Draw, Hit, Recipe
from tracker.model.records import Who, from_plain, to_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field
from tracker.scene.command import Command
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.syntax.arguments import command_named

Rulings = Mapping[tuple[Who, int], int]
"""The GM's own amounts of damage, by who takes it and which of their hits it is, from 0."""


class Keys:
    """Tells apart questions that a rule set asks under one key."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def next(self, key: str) -> str:
        self._uses[key] += 1
        return key if self._uses[key] == 1 else f"{key}*{self._uses[key]}"


def face_key(key: str, place: int) -> str:
    """The first die of a pool has the pool's key, so that it stays when a critical hit turns one die into two."""
    return f"{key}#{place + 1}" if place else key


class RecordingScene(AnyScene):
    """`cards` and `rulings` are what an amendment puts in place of known cards and of damage.

    `taken` has the keys of the afterthoughts that it takes up, and `aims` the declared targets that it changes.
    `struck` are those whose actions it strikes out.
    """

    def __init__(
        self,
        rules: AnyBaseRules,
        encounter: AnyEncounter,
        oracle: Oracle,
        cards: Mapping[str, str] | None = None,
        rulings: Rulings | None = None,
        taken: Collection[str] = (),
        aims: Collection[Aim] = (),
        struck: Collection[Who] = (),
    ) -> None:
        super().__init__(rules, encounter, self._ask)
        self._source, self._cards, self._rulings = oracle, cards or {}, rulings or {}
        self._keys, self._taken = Keys(), taken
        self._hit_counts: Counter[Who] = Counter()
        self._remark = ""
        reaimed = {each.by for each in aims if each.amended}
        self._amended_aims = [each for each in aims if each.by in reaimed]
        self._struck = struck
        self.actors: list[Who] = []
        self.aims: list[Aim] = []
        self.draws: list[Draw] = []
        self.answers: list[Answer] = []
        self.hits: list[Hit] = []
        self.afterthoughts: list[Afterthought] = []

    def _ask(self, question: Question) -> Any:
        value, key = self._source(question), self._keys.next(question.key)
        who, sides = question.who, question.sides
        if not question.by_chance or isinstance(value, bool):
            self.answers.append(Answer(key, value))
        elif question.kind == "card":
            self.draws.append(Draw(key, str(Card.parse(str(value))), who))
        elif isinstance(value, tuple):
            dropped = question.pool.dropped(value) if question.pool else set()
            self.draws += (
                Draw(face_key(key, at), face, who, sides, dropped=at in dropped) for at, face in enumerate(value)
            )
        else:
            self.draws.append(Draw(key, value, who, sides, str(question.pool or "")))
        return value

    def known_card(self, key: str, who: Who | None, card: Card, face_up: bool = False) -> Card:
        key = self._keys.next(key)
        card = Card.parse(self._cards.get(key, card))
        self.draws.append(Draw(key, str(card), who, face_up=face_up))
        return card

    def known_target(self, by: Who, target: Who, or_self: bool = False) -> Who:
        return self._aim(by, [Aim(by, target, or_self=or_self)])[0]

    def known_targets(self, by: Who, targets: tuple[Who, ...]) -> tuple[Who, ...]:
        return self._aim(by, [Aim(by, each, or_self=True, of_several=True) for each in targets])

    def _aim(self, by: Who, declared: list[Aim]) -> tuple[Who, ...]:
        aims = [each for each in self._amended_aims if each.by == by and each.target in self] or declared
        self.aims += aims
        return tuple(each.target for each in aims)

    def is_struck_out(self, who: Who) -> bool:
        self.actors.append(who)
        return who in self._struck

    def damage(self, who: Who, amount: int) -> int:
        ruled = self._rulings.get((who, self._hit_counts[who]), amount)
        self._hit_counts[who] += 1
        self.hits.append(Hit(who, ruled, ruled != amount))
        if ruled != amount:
            self._remark = ruling_words(amount, ruled)
        return ruled

    def afterthought(self, key: str, who: Who, what: str) -> bool:
        key = self._keys.next(key)
        self.afterthoughts.append(Afterthought(key, who, what, key in self._taken))
        return key in self._taken

    def say(self, *parts: Any, **more: Any) -> None:
        super().say(*parts, **more)
        if self._remark and self.log:
            self.log[-1] = _with_remark(self.log[-1], self._remark)
            self._remark = ""

    def told_hits(self) -> list[Hit]:
        """The damage in the log's facts, for a rule set that does not pass it through `damage`."""
        facts = (fact for line in self.log for fact in line.facts if fact.kind == "damage" and fact.who in self)
        return [Hit(fact.who, fact.amount) for fact in facts] if health_field(self.rules) else []

    def recipe(self, command: Command) -> Recipe | None:
        """None for a step with nothing to amend."""
        hits = self.hits or self.told_hits()
        if not (self.draws or hits or self.afterthoughts or self._struck or command.called_numbers()):
            return None
        told = tuple(self.draws), tuple(hits), tuple(self.answers)
        # The command's own target is among its arguments.
        aims = tuple(each for each in self.aims if each.by != getattr(command, "who", None))
        return Recipe(
            command.verb,
            arguments_of(command),
            *told,
            afterthoughts=tuple(self.afterthoughts),
            aims=aims,
            actors=tuple(self.actors),
            struck_actors=tuple(self._struck),
        )


def ruling_words(by_the_rules: int, ruled: int) -> str:
    return f"the GM makes it {ruled} instead of {by_the_rules}"


def _with_remark(line: LogLine, remark: str) -> LogLine:
    """The remark follows the sum that it overrules."""
    working, _, rest = line.detail.partition("; ")
    return replace(line, detail="; ".join(filter(None, (working, remark, rest))))


def arguments_of(command: Command) -> dict[str, Any]:
    given = {
        name: getattr(command, name)
        for name, field in fields_of(type(command)).items()
        if name != "rolls" and (field.required or getattr(command, name) != field.default)
    }
    return dict(as_stored(given))


def as_stored(value: object) -> Any:
    """Through JSON, so that a step equals itself as read from its file."""
    return msgspec.json.decode(msgspec.json.encode(to_plain(value)))


def read_command(rules: AnyRuleSet, verb: str, arguments: Any) -> Command:
    """A command from its stored form. Raises `Refusal` or `msgspec.ValidationError`."""
    return from_plain(_with_tuples(arguments), command_named(rules, verb))


def _with_tuples(plain: Any) -> Any:
    if isinstance(plain, dict):
        return {key: _with_tuples(value) for key, value in plain.items()}
    return tuple(map(_with_tuples, plain)) if isinstance(plain, list) else plain
