"""Which result an amendment is for, what it offers to change, and whether what has happened since allows it."""

from collections.abc import Iterator
from itertools import takewhile

from tracker.commands.history import Amend
from tracker.engine.fight import Fight
from tracker.engine.merging import Clash
from tracker.engine.replaying import command_of
from tracker.model.fields import references
from tracker.model.history import History, Step
from tracker.model.log import LogLine
from tracker.model.recipe import Draw, Recipe
from tracker.model.records import Record, Who
from tracker.ruleset.definition import AnyRuleSet, RerollOffer
from tracker.scene.command import RULING, Command, Mend, objection
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

AMEND_TITLE, STRIKE_TITLE = "Amend: ", "Strike out "
REMOVED = "Someone in that result has been removed since. Undo that first."
STRUCK_OUT = "That result has been struck out. Undo that to bring it back."
CORRECTED = "The GM corrects an earlier result"
LATER = "@"
"""In the key of a question that a later step asks anew. After it stands how many steps back that one is."""


class Target(Record, frozen=True):
    """The result to amend. `first` is where its command was first carried out, and `last` where it was last amended."""

    first: int
    last: int
    step: Step
    recipe: Recipe
    later: tuple[Step, ...]
    """The other results since `first`, the latest first."""


def own_title(step: Step) -> str:
    """Without what marks it as an amendment."""
    return step.title.removeprefix(AMEND_TITLE).removeprefix(STRIKE_TITLE) if step.amends else step.title


def headline(step: Step, by: Who | None = None) -> str:
    """The words by which the GM finds a result in the log, or the part of it that is `by` someone."""
    return next(
        (line.text for line in step.outcome if any(by in (None, fact.by) for fact in line.facts)), own_title(step)
    )


def where_card_was_played(history: History, place: int) -> tuple[Step, Who] | None:
    """For a step in which someone laid a card down: the result that it went into, and who that is."""
    step = history.steps[place]
    if step.kind != "exchange" or step.round is None or len(step.after.combatants) != 1:
        return None
    who, found = step.after.combatants[0].id, None
    for at in takewhile(place.__lt__, history.results()):
        recipe, first = history.steps[at].recipe, history.first_version(at)
        is_later_in_its_round = first > place and history.steps[first].round == step.round
        if recipe and is_later_in_its_round and any(each.face_up and each.who == who for each in recipe.cards):
            found = history.steps[at], who
    return found


def strike_to_offer(fight: Fight) -> tuple[Amend, str] | None:
    """For the first result that the amendment just made has left against the rules, with that result's headline."""
    history, last = fight.history, fight.history.to_undo
    for back, place, recipe in _results_at(history, last.recipe.stays if last and last.recipe else ()):
        # Of a step that several share, the rules have refused only the command's own action.
        by, first = recipe.own_actor, history.steps[history.first_version(place)]
        if by in recipe.still_acting or (not (by or recipe.actors) and can_be_struck(fight.rules, first)):
            return Amend(strike=True, back=back, by=by), headline(history.steps[place], by)
    return None


def restoring_to_offer(fight: Fight) -> Amend | None:
    """For the first struck-out action that the amendment just made has allowed again."""
    last = fight.history.to_undo
    found = _results_at(fight.history, last.recipe.allows if last and last.recipe else ())
    return next((Amend(restore=True, back=back, by=recipe.own_actor) for back, _, recipe in found), None)


def lasting_mend_to_offer(fight: Fight) -> Mend | None:
    last = fight.history.to_undo
    if not (last and last.amends and last.recipe) or why_never_amend(fight):
        return None
    return command_of(fight.rules, last.recipe).lasting_mend(fight.scene())


def is_undecided_again(fight: Fight) -> bool:
    """Whether the amendment just made has taken the victory from a finished fight, as by reviving the last foe."""
    last, rules = fight.history.to_undo, fight.rules
    if not (last and last.amends and fight.encounter.ending) or rules.decided_as(fight.scene()):
        return False
    return bool(rules.decided_as(Scene(rules, last.before.onto(fight.encounter))))


def latest_version(history: History, first: int) -> tuple[int, int] | None:
    """Of the result that was first played at that place: how many results follow it, and where it now stands."""
    return next((each for each in enumerate(history.results()) if history.first_version(each[1]) == first), None)


def _results_at(history: History, steps_back: tuple[int, ...]) -> Iterator[tuple[int, int, Recipe]]:
    """Counted from the last step. Of each: how many results follow it, and its latest version's place and recipe."""
    for each in steps_back:
        back, place = latest_version(history, history.done - 1 - each) or (0, None)
        if place is not None and (recipe := history.steps[place].recipe):
            yield back, place, recipe


def target_of(fight: Fight, back: int = 0) -> Target:
    """The result that has `back` others after it. Raises `Refusal`."""
    history = fight.history
    last = history.last_result(back)
    if last is None or history.steps[last].starts_anew:
        raise Refusal(f"There is no result to amend{' that far back' * bool(back)}.")
    step, first = history.steps[last], history.first_version(last)
    if step.recipe is None:
        earlier = history.last_result(back + 1)
        has_dice = earlier is not None and history.steps[earlier].recipe is not None
        advice = (
            f"Pick the one before it in the log, or add back={back + 1}." if has_dice else "Undo it and play it again."
        )
        raise Refusal(
            f"{'That' if back else 'The last'} result, {quoted(step.title, 60)}, "
            f"has no recorded dice, cards or damage to amend. {advice}"
        )
    if step.recipe.struck:
        raise Refusal(STRUCK_OUT)
    original = history.steps[first].recipe
    if step.amends and (original is None or original.amends or original.verb != step.recipe.verb):
        raise Refusal("That result cannot be amended again, since its first version has left the history.")
    since = takewhile(first.__lt__, history.results()) if back or step.amends else ()
    later = tuple(history.steps[place] for place in since if place != last)
    if any(each.starts_anew for each in later):
        raise Refusal("The fight was restarted or changed from outside since that result. Undo that first.")
    return Target(first, last, history.steps[first], step.recipe, later)


def cast_of(fight: Fight, recipe: Recipe) -> set[Who]:
    owners = (each.who for each in recipe.draws if each.who is not None)
    aimed = (who for each in recipe.aims for who in (each.by, each.target))
    return {*references(command_of(fight.rules, recipe)), *owners, *aimed, *(each.who for each in recipe.hits)}


def involved(fight: Fight, back: int = 0) -> set[Who]:
    """Those whom the result names, rolls for or hits. Raises `Refusal`."""
    return cast_of(fight, target_of(fight, back).recipe)


def corrects_the_fight(history: History, place: int) -> bool:
    return not history.steps[history.earliest_changed(place)].before.frame.ending


def aftermath(fight: Fight) -> list[int]:
    """Where the steps since the finish are, in order, without the corrections of the fight itself."""
    history, first = fight.history, fight.history.done
    while fight.encounter.ending and first and history.steps[first - 1].before.frame.ending:
        first -= 1
    return [place for place in range(first, history.done) if not corrects_the_fight(history, place)]


def why_not_amend(fight: Fight, back: int = 0) -> Refusal | None:
    """Why the result cannot be amended at all. A `Forbidden` can be overruled."""
    try:
        target = target_of(fight, back)
        everyone = cast_of(fight, target.recipe)
    except Refusal as refusal:
        return refusal
    if not everyone <= fight.encounter.cast.keys():
        return Refusal(REMOVED)
    # An amendment that was made in a later round, or after the finish, has had its ruling.
    then = fight.history.steps[target.last].after.frame
    if fight.encounter.ending and not (target.step.after.frame.ending or then.ending):
        return Clash("The fight has been finished since that result")
    if fight.rules.round(then.table) != fight.rules.round(fight.encounter.table):
        return Clash(f"Round {fight.rules.round(target.step.after.frame.table)} has ended since that result")
    return None


def why_never_amend(fight: Fight, back: int = 0) -> Refusal | None:
    """As `why_not_amend`, without what the GM can overrule."""
    refusal = why_not_amend(fight, back)
    return None if isinstance(refusal, Clash) else refusal


def reroll_offer(fight: Fight, die: Draw) -> RerollOffer | None:
    """What the game lets the owner of a die pay to roll it again."""
    scene = fight.scene()
    return fight.rules.reroll_offer(scene, die.who) if die.is_die and die.who is not None and die.who in scene else None


def likely_reroll(fight: Fight, recipe: Recipe) -> Draw | None:
    """The die to offer a reroll of: a player's before another's, and one that can be paid for before one that cannot.

    Of someone's dice it is the latest, such as their roll against death, unless they have survived that.
    """
    scene = fight.scene()

    def is_worth_another(die: Draw) -> bool:
        return (
            not (die.is_against_death and die.who and die.who in scene)
            or fight.rules.glance(scene, die.who).status == "dead"
        )

    latest = {die.who: die for die in sorted(recipe.dice, key=is_worth_another)}
    ranked: list[tuple[bool, bool, int, Draw]] = []
    for who, die in latest.items():
        if who is not None and who in scene and (offer := fight.rules.reroll_offer(scene, who)):
            ranked.append((objection(offer.cost, scene) is not None, not scene.team_of(who).players, len(ranked), die))
    return min(ranked)[-1] if ranked else None


def can_be_struck(rules: AnyRuleSet, step: Step) -> bool:
    """Not if later steps rest on its having passed the turn or the round on, or on who joined in it."""
    same_moment = rules.moment(step.before.frame.table) == rules.moment(step.after.frame.table)
    return same_moment and step.after.order is None


def has_target(rules: AnyRuleSet, recipe: Recipe) -> bool:
    kind = rules.verbs.get(recipe.verb)
    if recipe.aims or kind is None:
        return bool(recipe.aims)
    return kind.may_aim_at_self or any(name in recipe.arguments for name in kind.target_fields)


def has_supporters(rules: AnyRuleSet) -> bool:
    return any(kind.supporters is not Command.supporters for kind in rules.commands)


def called_in(rules: AnyRuleSet, recipe: Recipe) -> dict[str, int]:
    """The numbers that were called out for a result, by their titles."""
    kind = rules.verbs.get(recipe.verb)
    # Most verbs have none, and reading their command would slow every step.
    if kind is None or kind.called_numbers is Command.called_numbers:
        return {}
    try:
        return command_of(rules, recipe).called_numbers()
    except Refusal:
        return {}


def is_reroll(step: Step) -> bool:
    return bool(step.amends and step.recipe and step.recipe.reroll)


def own_remarks(step: Step) -> list[LogLine]:
    """What an amendment says of itself at its end: the price of a reroll, and the GM's ruling."""
    ruling = [line for line in step.log[-1:] if step.amends and line.text == RULING]
    return [*step.log[: len(step.log) - len(ruling)][-1:] * is_reroll(step), *ruling]
