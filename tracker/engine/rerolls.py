"""The rerolls that were bought in a result. One that is taken back, or whose die goes, is paid back."""

from msgspec.structs import replace

from tracker.model.recipe import Draw, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import perform
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal


def last_bought(recipe: Recipe, who: Who, scene: AnyScene) -> Draw:
    """The die as it was before their latest reroll. Raises `Refusal`."""
    if (found := next((each for each in reversed(recipe.bought) if each.who == who), None)) is None:
        raise Refusal(f"{scene.name(who)} has bought no reroll in that result.", "refund")
    return found


def with_purchases(
    old: Recipe, new: Recipe, rerolled: Draw | None, taken_back: Draw | None
) -> tuple[Recipe, list[Draw]]:
    """`new` with the rerolls that are still paid for, and those that no longer are."""
    if rerolled:
        # A die that this reroll makes needless was really rolled, so its price stays paid.
        return replace(new, bought=(*old.bought, rerolled)), []
    had, has = ({(each.key, each.who) for each in recipe.draws} for recipe in (old, new))
    # Its own rerolls have no more point once someone has no die left in the result.
    gone = {(e.key, e.who) for e in old.bought if all(who != e.who for _, who in has)} | (had - has)
    void = [each for each in old.bought if each is taken_back or (each.key, each.who) in gone]
    first_fell = {each.key: each for each in reversed(void)}
    unused = tuple(first_fell.get(each.key, each) for each in new.unused)
    bought = tuple(each for each in old.bought if not any(each is one for one in void))
    return replace(new, bought=bought, unused=unused, refunds=bool(void)), void


def pay_back(rules: AnyRuleSet, scene: AnyScene, void: list[Draw]) -> None:
    for who in (each.who for each in void if each.who is not None and each.who in scene):
        if (offer := rules.reroll_offer(scene, who)) and offer.refund:
            perform(offer.refund, scene)
            # Its own words would pass for an award.
            scene.log[-1] = replace(scene.log[-1], text=f"{scene.name(who)} gets the {offer.label} back")
