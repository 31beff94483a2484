"""Resolving a step as if all in it acted at once. Each part goes in roster order, never in that of declaring."""

from collections.abc import Sequence

from tracker.games.sporebound import effects
from tracker.games.sporebound.amending import as_played, helping_card
from tracker.games.sporebound.hands import face, step_of, value_of, worth
from tracker.games.sporebound.state import DeclaredAction, HouseRules, Sheet, SporeScene, current_step
from tracker.games.sporebound.surroundings import is_secret_zone
from tracker.model.log import Fact, Figure, Part
from tracker.model.records import MAX_NUMBER, Who
from tracker.text.sentences import counted

PASSES_TEST, FAILS_TEST = " passes a Simple Test", " fails a Simple Test"
HELP = 2
PASS, PASSES = DeclaredAction("pass"), " passes"

Deeds = Sequence[tuple[Who, DeclaredAction]]


def passes(value: int, against: int, house: HouseRules, helpers: int = 0) -> bool:
    """A Simple Test: the played card's value, and 2 for each helper, against the Storyteller's."""
    total = value + HELP * helpers
    return total > against or (total == against and house.test_tie == "passes")


def flinches(target: Sheet, step: int, defense: int, through: int, house: HouseRules) -> bool:
    """Whether an attack in `step` costs the turn. `defense` is the target's from before the step."""
    exposed = defense == 0 or (house.flinch == "hp-lost" and through > 0)
    return exposed and not target.immune and target.turn == "due" and step_of(target.card) > step


def possible_helpers(scene: SporeScene, step: int) -> list[Who]:
    """Those with a card in a later step."""
    return [
        each.id for each in scene if each.sheet.turn == "due" and each.sheet.card and step_of(each.sheet.card) > step
    ]


def resolve_current(scene: SporeScene) -> None:
    """Resolve the current step as it is declared so far. Whoever has not declared passes."""
    resolve(scene, *current_step(scene))


def resolve_complete(scene: SporeScene) -> None:
    """Resolve the current step for as long as everyone in it has declared."""
    while scene.table.revealed:
        step, members = current_step(scene)
        for who in members:
            if scene.sheet(who).action is None:
                return
        if not members:
            return
        resolve(scene, step, members)


def resolve(scene: SporeScene, step: int, members: Sequence[Who], moment: str = "step") -> None:
    resolve_deeds(
        scene, step, [(who, as_played(scene, who, scene.sheet(who).action or PASS)) for who in members], moment
    )


def resolve_deeds(scene: SporeScene, step: int, deeds: Deeds, moment: str = "step") -> None:
    """Tests; attacks; Flinches; all else; and then those who are at 0 HP."""
    members = [who for who, _ in deeds]
    for who, action in deeds:
        _take_turn(scene, who, action)
    deeds = [(who, action) for who, action in deeds if not action.test or _test(scene, who, action, step)]
    victims, flinches_at_zero = _attacks(scene, deeds, step, in_turn=moment == "step")
    if others := [(who, action) for who, action in deeds if action.effect != "attack"]:
        _resolve_non_attacks(scene, others)
    at_zero = [who for who in flinches_at_zero if not scene.sheet(who).hp]
    effects.face_zero(scene, victims, f"{moment}-{step}")
    for who, why in flinches_at_zero.items():
        if scene.sheet(who).status == "up":
            _flinch(scene, who, why, refreshed=who in at_zero)
    if not scene.table.revealed:
        for who in members:
            scene.update(who, turn="none", card=None)


def _take_turn(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    sheet = scene.sheet(who)
    if action.kind != "pass":
        scene.spotlight(who)
    spent = sheet.spending(sheet.card) if sheet.turn in ("set", "due") else sheet.spent
    target = action.targets[0] if action.kind == "attack" and action.targets else sheet.last_target
    scene.update(who, turn="taken", action=None, spent=spent, last_target=target)
    if action.discard:
        scene.update(who, spent=scene.sheet(who).spending(action.discard))
    keeps_escaping = action.kind in ("pass", "escape") or (action.kind == "defend" and action.targets == (who,))
    if not keeps_escaping:
        effects.cancel_escape(scene, who, "any action but defending oneself cancels it")


def _test(scene: SporeScene, who: Who, action: DeclaredAction, step: int) -> bool:
    card, name = scene.sheet(who).card, scene.name(who)
    if action.against:
        against = scene.known_card(f"test:{who}", None, action.against)
    else:
        against = scene.card(f"test:{who}", f"The Storyteller's card against {name}?", None, dealt=True)
    value, needed = value_of(card), value_of(against)
    helpers: list[Who] = []
    if not passes(value, needed, scene.house) and (candidates := possible_helpers(scene, step)):
        enough = next(count for count in range(1, 12) if passes(value, needed, scene.house, count))
        prompt = (
            f"{name}'s {worth(card)} fails against {worth(against)}. "
            f"Who discards their card to help? It takes {counted(enough, 'helper')}."
        )
        chosen = set(scene.pick(f"help:{who}", prompt, who, candidates))
        helpers = [each for each in candidates if each in chosen]
    for helper in helpers:
        _help(scene, helper, who)
    passed = passes(value, needed, scene.house, len(helpers))
    helped = f" + {HELP} × {counted(len(helpers), 'helper')} = {value + HELP * len(helpers)}" if helpers else ""
    told: tuple[Part, ...] = (who, PASSES_TEST if passed else FAILS_TEST)
    attempt = f": {action.text}" if action.text and not passed else ""
    scene.say(*told, attempt, detail=f"{worth(card)}{helped} against {worth(against)}", public=told)
    return passed


def _help(scene: SporeScene, helper: Who, who: Who) -> None:
    sheet = scene.sheet(helper)
    card = sheet.card
    scene.spotlight(helper)
    if scene.house.helper == "loses-turn":
        effects.lose_turn(scene, helper)
    else:
        card = card and helping_card(scene, helper, card)
        scene.update(helper, card=None, action=None, spent=sheet.spending(card))
    then = "loses the turn" if scene.house.helper == "loses-turn" else "acts last, with an empty hand"
    scene.say(helper, " helps ", who, detail=f"discards {face(card)} for +{HELP}, and {then}", public=True)


def _source(scene: SporeScene, who: Who, action: DeclaredAction) -> str:
    """Where an action's value comes from."""
    if scene.quiet:
        return ""
    card = scene.sheet(who).card
    if action.germ is None:
        # A bare number would not read as a card.
        return f"card {card}" if card and card.isdigit() else worth(card)
    if action.germ.royal:
        return f"Royal Germ on {face(card)}, value {action.value}"
    return (
        f"the lower of {worth(card)} and discarded {worth(action.discard)} = {action.value}"
        if action.discard
        else worth(card)
    )


def _reached(scene: SporeScene, who: Who, action: DeclaredAction) -> list[Who]:
    """An action's targets who are still there. With none, it lapses."""
    there = ("up",) if action.effect in ("attack", "defend", "hold") else ("up", "incapacitated")
    targets = [each for each in action.targets if action.forced or scene.sheet(each).status in there]
    if not targets:
        scene.say(who, f"'s {action.germ.name if action.germ else action.kind} lapses", detail="its target is gone")
    return targets


def _with(action: DeclaredAction) -> str:
    return f" with “{action.germ.name}”" if action.germ else ""


def _attacks(scene: SporeScene, deeds: Deeds, step: int, in_turn: bool) -> tuple[set[Who], dict[Who, str]]:
    """Land every attack, and then the Flinches.

    Returns who was hurt, and the reason for the Flinch of each who is at 0 HP: it counts only if they stay up.
    """
    pools: dict[Who, int] = {}
    through: dict[Who, int] = {}
    soonest: dict[Who, int] = {}
    for who, action in deeds:
        for target in _reached(scene, who, action) if action.effect == "attack" else ():
            defense = scene.sheet(target).defense
            pool = pools.setdefault(target, defense)
            absorbed = min(action.value, pool if scene.house.defense_pool == "each" else defense)
            damage, working = effects.lose_hp(scene, target, action.value, absorbed)
            # A card that is amended to a later one cannot have caused a Flinch in between.
            due = max(step, step_of(scene.sheet(who).card)) if in_turn else step
            soonest[target] = min(due, soonest.get(target, due))
            through[target] = through.get(target, 0) + damage
            if not scene.quiet:
                parts = (who, " attacks ", target, _with(action), Figure(target, f" for {damage}"))
                facts = [Fact("damage", target, damage, who)] if damage else []
                scene.say(*parts, detail=_source(scene, who, action) + working, public=True, facts=facts)
    flinches_at_zero = {}
    for target, pool in pools.items():
        sheet = scene.sheet(target)
        if flinches(sheet, soonest[target], pool, through[target], scene.house):
            effects.lose_turn(scene, target)
            why = "the attack got through Defense" if pool else "no Defense"
            if sheet.hp:
                _flinch(scene, target, why)
            else:
                flinches_at_zero[target] = why
    return {target for target, damage in through.items() if damage}, flinches_at_zero


def _flinch(scene: SporeScene, who: Who, why: str, refreshed: bool = False) -> None:
    scene.update(who, flinched=True)
    lost = "the turn"
    if card := scene.sheet(who).card:
        lost = f"the turn, and has {card.face} back by the Refresh" if refreshed else f"{card.face} and the turn"
    scene.say(who, " Flinches", detail=f"{why}; loses {lost}", public=True)


def _defend(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    for target in _reached(scene, who, action):
        before = scene.sheet(target).defense
        after = min(before + action.value, MAX_NUMBER)
        scene.update(target, defense=after)
        if not scene.quiet:
            whom: tuple[Part, ...] = () if target == who else (" ", target)
            parts = (who, " defends", *whom, _with(action), Figure(target, f" for {action.value}"))
            scene.say(*parts, detail=f"{_source(scene, who, action)}; Defense {before} → {after}", public=True)


def _heal(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    for target in _reached(scene, who, action):
        effects.heal(scene, target, action.value, f"{_source(scene, who, action)}{_with(action)}", who)


def _refresh(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    scene.update(who, spent=(), vulnerable=True)
    scene.say(who, " Refreshes, and is Vulnerable", detail="all cards back", public=True)


def _emergency_refresh(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    effects.emergency_refresh(scene, who)


def _interact(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    if action.text or not (action.move or action.targets or action.test):
        # The Storyteller's words may name a secret, so players get only the verb.
        scene.say(who, " interacts", f": {action.text}" if action.text else "", public=(who, " interacts"))
    if action.move:
        if here := scene.sheet(who).zone:
            effects.keep_zone(scene, here)
        effects.change_zone(scene, who, action.move)
        zone = scene.sheet(who).zone or ""
        if not scene.quiet:
            scene.say(who, f" moves to {zone}", public=(who, " moves") if is_secret_zone(scene, zone) else True)


def _pick_up(scene: SporeScene, deeds: Deeds) -> None:
    lifted: set[Who] = set()
    for who, action in deeds:
        for load in action.targets if action.kind == "interact" else ():
            if load in lifted or who in lifted or scene.sheet(load).status == "escaped":
                scene.say(who, " does not get to pick up ", load)
                continue
            lifted.add(load)
            # Nobody both carries and is carried, so that no chain or ring can form.
            for carrier in (who, load, scene.sheet(who).carried_by, scene.sheet(load).carried_by):
                effects.put_down(scene, carrier)
            scene.update(who, carrying=load)
            scene.update(load, carried_by=who)
            effects.shift(scene, load, scene.sheet(who).zone)
            scene.say(who, " picks up ", load, public=True)


def _escape(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    head, when = next(iter(action.targets), None), scene.table.round + 1
    scene.update(who, escapes_after=when, head=head)
    scene.say(who, " starts to escape", detail=f"out at the end of round {when}", public=True)
    if head is not None:
        effects.take_head(scene, who, head)


def _use_germ(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    assert action.germ
    for target in _reached(scene, who, action):
        whom: tuple[Part, ...] = () if target == who else (" on ", target)
        applies = "; the Storyteller applies it" if action.effect == "note" else ""
        scene.say(who, f" uses “{action.germ.name}”", *whom, detail=_source(scene, who, action) + applies, public=True)
        if action.effect == "hold":
            effects.cancel_escape(scene, target, f"held by {scene.name(who)}")


def _pass(scene: SporeScene, who: Who, action: DeclaredAction) -> None:
    scene.say(who, PASSES, public=True)


_BEFORE_CARRYING = {
    "pass": _pass,
    "defend": _defend,
    "heal": _heal,
    "refresh": _refresh,
    "emergency-refresh": _emergency_refresh,
    "note": _use_germ,
    "interact": _interact,
}
_AFTER_CARRYING = {"escape": _escape, "hold": _use_germ}
_ORDER = {effect: place for place, effect in enumerate(_BEFORE_CARRYING | _AFTER_CARRYING)}


def _resolve_non_attacks(scene: SporeScene, deeds: Deeds) -> None:
    """New Defense, healing, both Refreshes, moving, carrying, escaping, and last of all holds."""
    deeds = sorted(deeds, key=lambda deed: _ORDER[deed[1].effect])
    for who, action in deeds:
        if carry_out := _BEFORE_CARRYING.get(action.effect):
            carry_out(scene, who, action)
    _pick_up(scene, deeds)
    for who, action in deeds:
        if carry_out := _AFTER_CARRYING.get(action.effect):
            carry_out(scene, who, action)
