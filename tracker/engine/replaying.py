"""Running a recipe again, with the dice, cards, answers and damage that it holds."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import cast

import msgspec
from msgspec.structs import replace

from tracker.engine.recording import Keys, RecordingScene, Rulings, face_key, read_command, ruling_words
from tracker.model.encounter import AnyEncounter
from tracker.model.fields import references
from tracker.model.log import Fact, Figure, LogLine, Part
from tracker.model.questions import Answer, Question, ScriptedOracle, Value
from tracker.model.recipe import Hindsight, Hit, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field
from tracker.scene.command import Command, objection, perform
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal


class Replay:
    """Runs `recipe` on the state from before its step. Questions that it cannot answer are asked as usual.

    `changed` has the keys of the draws that the GM has just given, which are refused if they do not fit.
    `rolls` and `answers` are for new questions.
    """

    def __init__(
        self,
        rules: AnyRuleSet,
        before: AnyEncounter,
        recipe: Recipe,
        random: Random,
        changed: Collection[str] = (),
        rolls: Iterable[int | None] = (),
        answers: Iterable[Answer] = (),
    ) -> None:
        self._rules, self._before, self._recipe, self._random = rules, before, recipe, random
        self._changed, self._rolls = changed, tuple(rolls)
        self._draws = {each.key: each for each in (*recipe.unused, *recipe.draws)}
        self._answers = {each.key: each.value for each in recipe.answers}
        self.command = command_of(rules, recipe)
        self.script = ScriptedOracle((), answers, random)
        self.forced = False
        self.stand_in = stand_in_for(rules, self.command, recipe, before)

    def run(self) -> Recipe:
        """Returns the recipe of this run, and leaves its result in `scene`. Raises `Unanswered` and `Refusal`."""
        if self._recipe.struck:
            self.scene = RecordingScene(self._rules, self._before, self._ask)
            known = all(who in self.scene for who in references(self.command))
            self.scene.say(f"Struck out: {self.command.title(self.scene) if known else self.command.verb}")
            self.command.strike_out(self.scene)
            return Recipe(self._recipe.verb, self._recipe.arguments, struck=True)
        rulings = {place: hit.amount for place, hit in placed_hits(self._recipe.hits) if hit.ruled}
        self._perform(self._before, rulings)
        if rulings and not self.scene.hits:
            self._rule_from_outside(rulings)
        fresh = self.scene.recipe(self.command) or Recipe(self._recipe.verb, self._recipe.arguments)
        used = {each.key for each in fresh.draws}
        answers = {each.key: each for each in (*self._recipe.answers, *fresh.answers)}
        unused = tuple(each for key, each in self._draws.items() if key not in used)
        return replace(fresh, answers=tuple(answers.values()), unused=unused, hindsight=self._recipe.hindsight)

    def _perform(self, start: AnyEncounter, rulings: Rulings) -> None:
        self._keys = Keys()
        self.script = ScriptedOracle(self._rolls, self.script.answers, self._random)
        cards = {key: each.value for key, each in self._draws.items() if isinstance(each.value, str)}
        taken = {each.key for each in self._recipe.afterthoughts if each.taken}
        aims, struck = self._recipe.aims, self._recipe.struck_actors
        self.scene = RecordingScene(self._rules, start, self._ask, cards, rulings, taken, aims, struck)
        with _in_hindsight(self.scene, self._recipe.hindsight):
            self.forced = perform(self.stand_in or self.command, self.scene)

    def _ask(self, question: Question) -> Value:
        key = self._keys.next(question.key)
        if question.pool and self._has_faces(key, question):
            return question.pool.faces(
                lambda place: cast(int, self._answer(face_key(key, place), question.single_die(place)))
            )
        return self._answer(key, question)

    def _has_faces(self, key: str, question: Question) -> bool:
        kept = (self._draws.get(face_key(key, place)) for place in (0, 1))
        return any(each and each.sides == question.sides and not each.total_of for each in kept)

    def _answer(self, key: str, question: Question) -> Value:
        kept = self._answers.get(key)
        if question.by_chance and not isinstance(kept, bool):
            draw = self._draws.get(key)
            same_dice = draw and (draw.sides, draw.total_of) == (question.sides, str(question.pool or ""))
            kept = draw.value if draw and same_dice else None
        if kept is not None:
            if key in self._changed:
                return question.check(kept)
            # An old answer may not fit what is asked this time, such as a helper who has since Flinched.
            with suppress(Refusal):
                return question.check(kept)
        return self.script(question)

    def _rule_from_outside(self, rulings: Rulings) -> None:
        """Change the damage of a rule set that does not pass it through `Scene.damage`.

        Its command runs again on victims whose health is off by the difference, so its own rules say who falls.
        """
        field, told = health_field(self._rules), self.scene.told_hits()
        amounts = {place: (hit.amount, rulings.get(place, hit.amount)) for place, hit in placed_hits(told)}
        spared: Counter[Who] = Counter()
        for (who, _), (old, new) in amounts.items():
            spared[who] += old - new
        if field is None or all(old == new for old, new in amounts.values()):
            return
        start = Scene(self._rules, self._before)
        healths = {who: getattr(start.sheet(who), field) for who in spared if who in start}
        for who, health in healths.items():
            start.update(who, **{field: max(1, health + spared[who]) if health > 0 else health})
        self._perform(start.freeze(), {})
        scene = self.scene
        if scene.told_hits() != told:
            # The damage depends on the victim's health, as when it is capped by it.
            for who, health in healths.items():
                taken = sum(new for (victim, _), (_, new) in amounts.items() if victim == who)
                self._rules.edit(scene, who, {field: max(0, health - taken)})
            self._rules.settle(scene)
        counts: Counter[Who] = Counter()
        for place, line in enumerate(scene.log):
            for at, fact in enumerate(line.facts):
                if fact.kind == "damage":
                    old, new = amounts.get((fact.who, counts[fact.who]), (0, 0))
                    counts[fact.who] += 1
                    if old != new or (new and new != fact.amount):
                        change = f"{healths.get(fact.who)} → {getattr(scene.sheet(fact.who), field)}"
                        detail = f"{ruling_words(old, new)}; {self._rules.fields[field].label} {change}"
                        line = replace(_retold(line, at, new, scene), detail=detail)
            scene.log[place] = line
        scene.hits = [Hit(who, new, old != new) for (who, _), (old, new) in amounts.items()]


@contextmanager
def _in_hindsight(scene: RecordingScene, corrections: Iterable[Hindsight]) -> Iterator[None]:
    """Each field is put back afterwards, since its correction is a later step. Raises `Refusal`."""
    fields, olds = scene.rules.fields, []
    for each in corrections:
        if each.who in scene and each.field in fields and hasattr(scene.sheet(each.who), each.field):
            value = fields[each.field].load(each.value)
            olds.append((each, getattr(scene.sheet(each.who), each.field), value))
            scene.update(each.who, **{each.field: value})
    yield
    for each, old, value in olds:
        if getattr(scene.sheet(each.who), each.field) != value:
            # The correction would give back what the blow had used up.
            raise Refusal(f"That result uses up {fields[each.field].label}. Change its damage instead.", "as_now")
        scene.update(each.who, **{each.field: old})


def command_of(rules: AnyRuleSet, recipe: Recipe) -> Command:
    try:
        return read_command(rules, recipe.verb, recipe.arguments)
    except (Refusal, msgspec.ValidationError):
        raise Refusal("That result cannot be amended, since its command no longer fits the rules.") from None


def stand_in_for(rules: AnyRuleSet, command: Command, recipe: Recipe, state: AnyEncounter) -> Command | None:
    """If the command's own action does nothing, and would be refused on `state` anyway."""
    stand_in = None if command.force else rules.in_place_of(command, rules.actor_of(command) in recipe.struck_actors)
    return stand_in if stand_in and objection(command, Scene(rules, state)) else None


def placed_hits(hits: Iterable[Hit]) -> Iterator[tuple[tuple[Who, int], Hit]]:
    """Each hit after its victim, and which of their hits it is."""
    counts: Counter[Who] = Counter()
    for hit in hits:
        yield (hit.who, counts[hit.who]), hit
        counts[hit.who] += 1


def _retold(line: LogLine, at: int, amount: int, scene: RecordingScene) -> LogLine:
    """A line with another amount in its fact number `at`, and in its words. A number within a name stays."""
    fact: Fact = line.facts[at]
    names = "|".join(re.escape(name) for name in sorted(map(scene.name, scene.ids()), key=len, reverse=True))
    number = re.compile(rf"({names})|\b{fact.amount}\b")

    def reword(text: str) -> str:
        return number.sub(lambda found: found[1] or str(amount), text)

    def part(each: Part) -> Part:
        if isinstance(each, Figure):
            return Figure(each.who, reword(each.text)) if each.who == fact.who else each
        return reword(each) if isinstance(each, str) else each

    facts = (*line.facts[:at], replace(fact, amount=amount), *line.facts[at + 1 :])
    return replace(line, text=reword(line.text), public=tuple(map(part, line.public)), facts=facts)
