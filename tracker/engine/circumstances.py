"""Amending what was said about a result: a flag such as advantage, a weapon, or the answers to its questions."""

from functools import partial
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import target_of, why_never_amend
from tracker.engine.fight import Fight
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import Replay, command_of
from tracker.model.encounter import AnyEncounter
from tracker.model.fields import conform, fields_of
from tracker.model.questions import Question, Unanswered, Value
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Argument
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of, listing, quoted

_ARGUMENTS = ("word", "weapon", "mod", "target_word", "target_weapon", "target_mod")


def flags_of(fight: Fight, back: int = 0) -> dict[str, bool]:
    """Those that `amend was=` and `was_not=` can change, each with whether it is set."""
    if why_never_amend(fight, back):
        return {}
    command = command_of(fight.rules, target_of(fight, back).recipe)
    return {flag: getattr(command, flag) for flag in command.amendable_flags()}


def with_flags_amended(rules: AnyRuleSet, recipe: Recipe, amend: Amend) -> tuple[Recipe, list[str]]:
    """With the changes in words. Raises `Refusal`."""
    if not (amend.was or amend.was_not):
        return recipe, []
    command, changes = command_of(rules, recipe), []
    flags = {key_of(flag): flag for flag in command.amendable_flags()}
    for field, words, value in (("was", amend.was, True), ("was_not", amend.was_not, False)):
        for word in words:
            if (flag := flags.get(key := key_of(fold(word)))) is None:
                known = f"It has {listing(flags, most=len(flags))}." if flags else "It has none."
                raise Refusal(f"That result has no flag {quoted(word)}. {known}", field)
            if getattr(command, flag) == value:
                raise Refusal(f"That result is {'with' if value else 'without'} {quoted(key)} already.", field)
            command = replace(command, **{flag: value})
            changes.append(f"{key}: {'no → yes' if value else 'yes → no'}")
    return replace(recipe, arguments=arguments_of(command)), changes


def amendable_arguments(fight: Fight, back: int = 0) -> dict[str, Argument]:
    """Those that `amend mod=`, `word=` and the like can change, by their fields."""
    if why_never_amend(fight, back):
        return {}
    target = target_of(fight, back)
    then = Scene(fight.rules, fight.encounter_before(target.first))
    try:
        return command_of(fight.rules, target.recipe).amendable_arguments(then)
    except Refusal:
        return {}


def with_arguments_amended(rules: AnyRuleSet, recipe: Recipe, amend: Amend, then: AnyScene) -> tuple[Recipe, list[str]]:
    """With the changes in words. Raises `Refusal`."""
    given = {field: value for field in _ARGUMENTS if (value := getattr(amend, field)) not in (None, "")}
    if not given:
        return recipe, []
    command, changes = command_of(rules, recipe), []
    old = command.amendable_arguments(then)
    if lacking := next((field for field in given if field not in old), None):
        raise Refusal(f"That result has no {lacking.replace('_', '-')}= to change.", lacking)
    command = conform(replace(command, **given))
    new = command.amendable_arguments(then)
    for field in given:
        title = argument_title(field, old[field], then)
        if new[field].now == old[field].now:
            raise Refusal(f"{title} is {old[field].now} already.", field)
        changes.append(f"{title}: {old[field].now} → {new[field].now}")
    return replace(recipe, arguments=arguments_of(command)), changes


def argument_title(field: str, argument: Argument, scene: AnyScene) -> str:
    """Such as "Ann's weapon"."""
    who = argument.whose
    return f"{scene.name(who)}'s {argument.what}" if who is not None and who in scene else fields_of(Amend)[field].label


def first_question(rules: AnyRuleSet, recipe: Recipe, before: AnyEncounter) -> Question | None:
    """The first one of a result that neither a die nor a card has answered."""
    if not recipe.answers:
        return None
    try:
        Replay(rules, before, replace(recipe, answers=()), Random(0)).run()
    except Unanswered as stop:
        return stop.question
    except Refusal:
        pass
    return None


def question_to_ask_again(fight: Fight, back: int = 0) -> Question | None:
    if why_never_amend(fight, back) or not (target := target_of(fight, back)).recipe.answers:
        return None
    return first_question(fight.rules, target.recipe, fight.encounter_before(target.first))


def require_question(rules: AnyRuleSet, recipe: Recipe, before: AnyEncounter) -> Question:
    if (question := first_question(rules, recipe, before)) is None:
        raise Refusal("That result asked for nothing but dice and cards.", "ask_again")
    return question


def earlier_answer(fight: Fight) -> Value | None:
    """What was said the first time, if the open question is being answered again."""
    pending = fight.pending
    if not (pending and isinstance(pending.command, Amend) and pending.command.ask_again):
        return None
    answers = target_of(fight, pending.command.back).recipe.answers
    return next((each.value for each in answers if each.key == pending.question.key), None)


def answer_in_words(value: Value, scene: AnyScene) -> str:
    if isinstance(value, tuple):
        return listing(scene.name(Who(who)) for who in value if who in scene) or "nobody"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def answers_changed(old: Recipe, new: Recipe, scene: AnyScene) -> list[str]:
    """Such as "yes → no"."""
    in_words = partial(answer_in_words, scene=scene)
    given = {each.key: each.value for each in old.answers}
    changed = (each for each in new.answers if given.get(each.key, each.value) != each.value)
    return [f"{in_words(given[each.key])} → {in_words(each.value)}" for each in changed]
