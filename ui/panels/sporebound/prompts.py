"""From an action's key to its command: what has to be chosen on the way, and what is chosen already."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tracker.games.sporebound import actions
from tracker.games.sporebound.germs import Germ
from tracker.games.sporebound.hands import unspent
from tracker.games.sporebound.rounds import Correct
from tracker.games.sporebound.state import SporeScene, across_the_table, same_zone, zones
from tracker.games.sporebound.surroundings import PutInZone, is_secret_zone
from tracker.model.cards import SUIT_NAMES, Card
from tracker.model.questions import Value
from tracker.model.records import Who
from tracker.scene.command import objection
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.secret_mark import marked_if
from tracker.text.sentences import shortened
from ui.panels.sporebound.choice import DIGITS, Next, OpenInteract, Option, Prompt, Ready, numbered

_MOST_WORDED_MOVES = 4


def _fault(scene: SporeScene, declaration: actions.Declaration) -> Refusal | None:
    return next(declaration.objections(scene), None)


def _names(scene: SporeScene, ids: Sequence[Who], first: Who | None, among: Sequence[Who] = ()) -> list[Option]:
    """The first ten, with the suggested one among them. Those `among` whom they stand keep their digits reserved."""
    shown = list(ids[: len(DIGITS)])
    if first is not None and first not in shown:
        shown[len(DIGITS) - 1 :] = [first]
    keys: dict[Who, str] = {}
    for some in (among if len(among) <= len(DIGITS) else (), shown):
        free = "".join(digit for digit in DIGITS if digit not in keys.values())
        keyed = numbered([Option(scene.name(who), who) for who in some if who not in keys], free)
        keys |= {each.value: each.key for each in keyed}
    return [option_for(scene, who, keys.get(who, "")) for who in shown]


def option_for(scene: SporeScene, who: Who, key: str = "") -> Option:
    return Option(scene.name(who), who, key).remarked("hidden" * scene[who].hidden)


def _opponents(scene: SporeScene, who: Who) -> list[Who]:
    """With the fallen."""
    others = [each.id for each in scene if each.team != scene[who].team]
    return [each for each in others if across_the_table(scene, who, each)] or others


def _sides(scene: SporeScene, who: Who, statuses: tuple[str, ...] = ("up",)) -> tuple[list[Who], list[Who]]:
    """Allies, with `who` first, and foes, with the likeliest first."""
    team = scene[who].team
    others = [each for each in scene if each.id != who and each.sheet.status in statuses]
    allies = [each.id for each in others if each.team == team]
    foes = sorted(
        (each.id for each in others if each.team != team), key=lambda foe: not across_the_table(scene, who, foe)
    )
    return [who, *allies], foes or allies


def _usual_target(scene: SporeScene, who: Who, foes: Sequence[Who]) -> Who:
    """The last target; failing that, someone who attacked `who`. One whom nobody can see comes last."""
    last = scene.sheet(who).last_target
    if last is not None and last in foes:
        return last
    return min(foes, key=lambda foe: (scene[foe].hidden, scene.sheet(foe).last_target != who))


def _worst_off(scene: SporeScene, who: Who, allies: Sequence[Who]) -> Who:
    """Of those who are hurt and whom nobody has hidden, the one with the least HP; failing that, `who`."""
    hurt = (each for each in allies if scene.sheet(each).hp < scene.sheet(each).max_hp)
    known = (each for each in hurt if each == who or not scene[each].hidden)
    return min(known, key=lambda each: scene.sheet(each).hp, default=who)


def _in_reach(scene: SporeScene, who: Who) -> list[Who]:
    allies, foes = _sides(scene, who)
    last = scene.sheet(who).last_target
    if last is not None and last not in foes:
        foes = [*foes, last]
    for candidates in (foes, allies):
        if near := [each for each in candidates if not _fault(scene, actions.Attack(who, each))]:
            return near
    return []


def _hostile(scene: SporeScene, who: Who, other: Who) -> bool:
    return scene[other].team != scene[who].team or scene[who].team is None or other == scene.sheet(who).last_target


def likely_attack(scene: SporeScene, who: Who) -> actions.Attack | None:
    """On the usual target, if it is their turn and a foe is in reach. A player never means one whom they cannot see."""
    if actions.out_of_turn(scene, who) or not (foes := _in_reach(scene, who)):
        return None
    usual = _usual_target(scene, who, foes)
    unseen = scene[usual].hidden and scene.team_of(who).players and usual != scene.sheet(who).last_target
    return actions.Attack(who, usual) if _hostile(scene, who, usual) and not unseen else None


def attack(scene: SporeScene, who: Who) -> Next:
    near = _in_reach(scene, who)
    any_foe = any(_hostile(scene, who, each) for each in near)
    foes = near if any_foe else list(dict.fromkeys([*_sides(scene, who)[1], *near]))
    if not foes:
        return Refusal("Nobody else is up.")
    usual = _usual_target(scene, who, foes)
    title, name = f"Whom does {scene.name(who)} attack?", scene.name(who)
    if foes != near:
        placed = scene.sheet(who).zone is not None
        title = f"{'No foe' if near else 'Nobody'} is in {name}'s Zone." if placed else f"{name} is in no Zone."
        title += " Attack anyway?"
    # A foe keeps its digit when another falls, since the hand remembers it.
    named = _names(scene, foes, usual, _opponents(scene, who))
    # Choosing one of these has answered "Attack anyway?", so they are not greyed.
    ruled = () if actions.out_of_turn(scene, who) else set(foes) - set(near)
    options = [
        each if each.value in ruled else each._replace(refusal=_fault(scene, actions.Attack(who, each.value)))
        for each in named
    ]
    # Allies, and foes who are out of reach, are offered but never suggested.
    chosen = [usual] if any_foe and _hostile(scene, who, usual) else []
    return Prompt(title, lambda ids: Ready(actions.Attack(who, ids[0], force=ids[0] in ruled)), options, chosen, "name")


def defend(scene: SporeScene, who: Who) -> Next:
    allies, opponents = _sides(scene, who)[0], _opponents(scene, who)
    friends = [each.id for each in scene if each.sheet.status == "up" and each.id not in (*allies, *opponents)]
    options = _names(scene, allies + friends, who, allies)
    title = f"Whom does {scene.name(who)} defend?"
    return Prompt(title, lambda ids: Ready(actions.Defend(who, ids[0])), options, [who], "name")


def interact(scene: SporeScene, who: Who) -> Next:
    here = scene.sheet(who).zone
    secret = {zone.name: is_secret_zone(scene, zone.name) for zone in zones(scene) if not same_zone(zone.name, here)}
    moves = {name: Ready(actions.Interact(who, move=name)) for name in secret}
    # Many buttons have room only for the names.
    verb = "Go to " * (len(moves) <= _MOST_WORDED_MOVES)
    deeds = [Option(verb + marked_if(secret[name], name), move) for name, move in moves.items()]
    likely: list[Next] = [move for name, move in moves.items() if not (secret[name] and scene.team_of(who).players)]
    for each in sorted(scene, key=lambda each: each.team != scene[who].team):
        lift = actions.Interact(who, carry=each.id)
        if each.sheet.status == "incapacitated" and each.sheet.carried_by is None and not _fault(scene, lift):
            deeds.append(Option(f"Carry {each.name}", Ready(lift)))
            likely += [Ready(lift)] * (each.team == scene[who].team)
    if not deeds:
        return OpenInteract(test=False)
    # Letters would be poor keys here, since any of them may start a description.
    # Test has the last digit, so that its key stays when someone falls.
    keyed = [each._replace(key=digit) for each, digit in zip(deeds, DIGITS[:-1], strict=False)]
    options = [*keyed, Option("Test…", OpenInteract(True), DIGITS[-1]), Option("Other…", OpenInteract(False))]
    title, marked = "Choose, or type what they do", likely[:1] or [OpenInteract(False)]
    return Prompt(title, lambda chosen: chosen[0], options, marked, described=partial(OpenInteract, False))


def escape(scene: SporeScene, who: Who) -> Next:
    alone = Ready(actions.Escape(who))
    heads = [
        Option(each.name, Ready(actions.Escape(who, each.id)))
        for each in sorted(scene, key=lambda each: not same_zone(each.sheet.zone, scene.sheet(who).zone))
        if each.sheet.status == "incapacitated" and not _fault(scene, actions.Escape(who, each.id))
    ]
    if not heads:
        return alone
    options = [Option("No Head", alone, "N"), *numbered(heads)]
    return Prompt(f"{scene.name(who)}: take a Head?", lambda chosen: chosen[0], options, [alone])


def _germ_fault(scene: SporeScene, who: Who, germ: Germ) -> Refusal | None:
    """Why the Germ cannot be used, whichever card is discarded."""
    fault, left = _fault(scene, actions.UseGerm(who, germ.name)), scene.sheet(who).left
    return None if fault and fault.field == "discard" and (left is None or len(left) > 1) else fault


def _no_germ(scene: SporeScene, who: Who) -> Refusal:
    return Refusal(f"{scene.name(who)} has no Germ; the sheet can give one.")


def germ(scene: SporeScene, who: Who) -> Next:
    known = scene.sheet(who).germs
    if not known:
        return _no_germ(scene, who)
    if len(known) == 1:
        return _germ_suit(scene, who, known[0])
    options = [Option(f"{each.name} {each.sign}", each, refusal=_germ_fault(scene, who, each)) for each in known]
    usable = [option.value for option in options if not option.refusal]
    title = f"Which Germ does {scene.name(who)} use?"
    keyed = numbered(options) + options[len(DIGITS) :]
    return Prompt(title, lambda chosen: _germ_suit(scene, who, chosen[0]), keyed, usable[:1])


def _germ_suit(scene: SporeScene, who: Who, used: Germ) -> Next:
    card = scene.sheet(who).card
    if card is None or not actions.suit_matters(used, scene.sheet(who)):
        return _germ_discard(scene, who, used, card)
    suits = actions.possible_suits(scene.sheet(who), card)
    if len(suits) == 1:
        return _germ_discard(scene, who, used, Card(card + suits[0]))
    return Prompt(
        f"Which suit is {scene.name(who)}'s {card.face}?",
        lambda chosen: _germ_discard(scene, who, used, Card(card + chosen[0])),
        [Option(SUIT_NAMES[suit], suit, suit) for suit in suits],
        [used.suit] if used.suit in suits else [],
    )


def _germ_discard(scene: SporeScene, who: Who, used: Germ, card: Card | None) -> Next:
    sheet = scene.sheet(who)
    hand = None if sheet.hand is None else unspent(sheet.hand, sheet.spending(card))
    if not actions.needs_discard(used, sheet, card) or hand == ():
        return _germ_targets(scene, who, used, card, None)
    title = f"{used.name} needs {used.sign}. What does {scene.name(who)} discard?"
    return Prompt(title, lambda chosen: _germ_targets(scene, who, used, card, chosen[0]), kind="discard", hand=hand)


def _germ_targets(scene: SporeScene, who: Who, used: Germ, card: Card | None, discard: Card | None) -> Next:
    allies, foes = _sides(scene, who, ("up", "incapacitated") if used.effect == "heal" else ("up",))
    offered, usual = allies + [foe for foe in foes if foe not in allies] * (used.effect == "note"), who
    if used.effect in ("attack", "hold") and foes:
        leaving = [foe for foe in foes if scene.sheet(foe).escapes_after and used.effect == "hold"]
        near = [foe for foe in foes if same_zone(scene.sheet(foe).zone, scene.sheet(who).zone)]
        offered, usual = foes, _usual_target(scene, who, leaving or near or foes)
    elif used.effect == "heal":
        usual = _worst_off(scene, who, allies)
    # A suit that was known all along must not count as an answer, which Esc would take back first.
    is_new = card != scene.sheet(who).card
    answers: dict[str, Value] = {actions.suit_key(who): SUIT_NAMES[card.suit]} if card and card.suit and is_new else {}
    return Prompt(
        f"Tick the targets of {scene.name(who)}'s {used.name}",
        lambda ids: Ready(actions.UseGerm(who, used.name, tuple(ids), discard), answers),
        [_with_other_zone(scene, who, each) for each in _names(scene, offered, usual)],
        [usual],
        "names",
    )


def _with_other_zone(scene: SporeScene, who: Who, target: Option) -> Option:
    """A Germ's reach is the Storyteller's call, who must therefore see where its target is."""
    zone = scene.sheet(target.value).zone
    is_here = same_zone(zone, scene.sheet(who).zone)
    return target.remarked(f"in {shortened(zone, 12)}") if zone and not is_here else target


def correct(scene: SporeScene, who: Who) -> Next:
    title = f"What should {scene.name(who)}'s card be?"
    return Prompt(title, lambda chosen: Ready(Correct(who, chosen[0])), kind="card", hand=scene.sheet(who).left)


def place(scene: SporeScene, ids: tuple[Who, ...], names: str) -> Next:
    options = numbered(
        [Option(marked_if(is_secret_zone(scene, zone.name), zone.name), zone.name) for zone in zones(scene)]
    )
    options.append(Option("No Zone", None, "N"))
    return Prompt(f"Put {names} where?", lambda to: Ready(PutInZone(to[0], ids)), options, about=ids[0])


class Verb(NamedTuple):
    label: str
    key: str
    command: type[actions.Declaration]
    start: Callable[[SporeScene, Who], Next] | None = None

    def begin(self, scene: SporeScene, who: Who) -> Next:
        return self.start(scene, who) if self.start else Ready(self.command(who))

    def why_not(self, scene: SporeScene, who: Who) -> Refusal | None:
        """What stands in the way of this action, whatever is chosen for it."""
        if self.start is None:
            return objection(self.command(who), scene)
        known = scene.sheet(who).germs
        if self.start is germ and not known:
            return _no_germ(scene, who)
        if reason := actions.out_of_turn(scene, who):
            return Forbidden(reason)
        if self.start is germ:
            faults = [_germ_fault(scene, who, each) for each in known]
            return faults[0] if all(faults) else None
        if self.start is attack and not _in_reach(scene, who):
            return Forbidden(f"Nobody else is up in {scene.name(who)}'s Zone.")
        return None


VERBS = (
    Verb("Attack", "A", actions.Attack, attack),
    Verb("Defend", "D", actions.Defend, defend),
    Verb("Germ", "G", actions.UseGerm, germ),
    Verb("Interact", "I", actions.Interact, interact),
    Verb("Escape", "E", actions.Escape, escape),
    Verb("Refresh", "R", actions.Refresh),
    Verb("Emergency", "X", actions.EmergencyRefresh),
    Verb("Pass", "P", actions.Pass),
)
