"""Sporebound from a phone: a card in secret, and then an action in one's own step."""

from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar

from msgspec.structs import replace

from tracker.games.sporebound import actions
from tracker.games.sporebound.actions import Declaration, describe, needs_discard, out_of_turn
from tracker.games.sporebound.germs import Germ
from tracker.games.sporebound.hands import face, step_of, unspent, value_of
from tracker.games.sporebound.state import HouseRules, Sheet, SporeScene, Table, in_sight, same_zone, zones
from tracker.model.cards import BARE_RANKS
from tracker.model.records import Who
from tracker.ruleset.players_part import (
    Blank,
    Choice,
    Offer,
    Permit,
    PlayersPart,
    Target,
    foes_first,
    friends_first,
    line_for,
)
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.tokens import quote


class SporeboundPlayers(PlayersPart[Sheet, Table, HouseRules]):
    permits: ClassVar[Mapping[str, Permit]] = {
        "card": Permit("who", ("card",)),
        "attack": Permit("who", ("target",)),
        "defend": Permit("who", ("target",)),
        "interact": Permit("who", ("text", "move", "carry", "test")),
        "germ": Permit("who", ("name", "targets", "discard")),
        "escape": Permit("who", ("head",)),
        **dict.fromkeys(("take-card", "refresh", "emergency-refresh", "pass"), Permit("who")),
    }
    answers_questions = True

    def why_not(self, scene: SporeScene, who: Who, command: Command) -> Iterator[Refusal]:
        if scene.table.arbitration:
            yield Refusal("The fight has ended by Arbitration.")
        # Any other name would be a way to guess at secret Zones.
        if isinstance(command, actions.Interact) and command.move and not in_sight(scene, command.move):
            yield Refusal("A phone can move you only to a Zone where you see someone, so ask the Storyteller.")

    def as_given(self, command: Command) -> Command:
        return replace(command, behind_the_hidden=True) if isinstance(command, Declaration) else command

    def offer(self, scene: SporeScene, who: Who) -> Offer | None:
        sheet = scene.sheet(who)
        if sheet.status != "up" or scene.table.arbitration:
            return None
        if not scene.table.revealed:
            return _cards(scene, who)
        if reason := out_of_turn(scene, who):
            return Offer("", status=f"You play {face(sheet.card)}. {reason}" if sheet.turn == "due" else reason)
        if sheet.action:
            status = f"Declared: {scene.name(who)} {describe(scene, who, sheet.action)}. You can still change it."
            return Offer("", tuple(_actions(scene, who)), status=status, phase="step")
        return Offer(f"Your turn, with {face(sheet.card)}", tuple(_actions(scene, who)), awaited=True, phase="step")


def _cards(scene: SporeScene, who: Who) -> Offer:
    sheet, line = scene.sheet(who), line_for(scene, "card", who)
    is_set = sheet.turn == "set"
    hand = sorted(dict.fromkeys(BARE_RANKS if sheet.left is None else sheet.left), key=step_of)
    choices = [Choice(str(card), f"{line} {card}", "card", chosen=card == sheet.card, at_once=True) for card in hand]
    empty = Choice("Play an empty hand", f"{line} none", chosen=is_set and not sheet.card, at_once=True)
    played = face(sheet.card)
    return Offer(
        "Choose your card",
        (*choices, replace(empty, look="rare") if hand else empty),
        "Low is fast, high is strong. Only you and the Storyteller see it.",
        f"{played[0].upper()}{played[1:]} is set.{' Tap another to change.' * bool(hand)}" if is_set else "",
        awaited=not is_set,
        phase="cards",
    )


def _allowed(scene: SporeScene, command: Declaration) -> bool:
    return not any(True for _ in command.objections(scene))


def _aimed(scene: SporeScene, commands: Iterable[tuple[Who, Declaration]]) -> tuple[Target, ...]:
    return tuple(Target(target) for target, command in commands if _allowed(scene, command))


def _actions(scene: SporeScene, who: Who) -> Iterator[Choice]:
    value, friends = value_of(scene.sheet(who).card), friends_first(scene, who)
    if foes := _aimed(scene, ((each, actions.Attack(who, each)) for each in foes_first(scene, who))):
        yield Choice("Attack", line_for(scene, "attack", who), caption=f"Attack for {value}", targets=foes)
    wards = _aimed(scene, ((each, actions.Defend(who, each)) for each in friends))
    yield Choice("Defend", line_for(scene, "defend", who), caption=f"Defend for {value}", targets=wards)
    for germ in scene.sheet(who).germs:
        yield from _germ(scene, who, germ)
    yield from (replace(each, look="rare") for each in _rare_actions(scene, who))


def _is_a_hurt_friend(scene: SporeScene, who: Who) -> bool:
    """A foe's health is not for players to know."""
    team, sheet = scene.team_of(who), scene.sheet(who)
    return team.players and team.shown_health == "numbers" and sheet.hp < sheet.max_hp


def _germ(scene: SporeScene, who: Who, germ: Germ) -> Iterator[Choice]:
    sheet, blanks = scene.sheet(who), []
    if sheet.card and needs_discard(germ, sheet, sheet.card):
        spare = BARE_RANKS if sheet.left is None else unspent(sheet.left, (sheet.card,))
        if not spare:
            return
        options = tuple((str(card), card.face) for card in dict.fromkeys(spare))
        blanks.append(Blank("discard", "The suit is wrong, so discard", "option", options=options))
    elif not _allowed(scene, actions.UseGerm(who, germ.name)):
        return
    order = foes_first(scene, who) if germ.effect in ("attack", "hold") else friends_first(scene, who)
    if germ.effect == "heal":
        # The page starts on the first target.
        order = sorted(order, key=lambda each: not _is_a_hurt_friend(scene, each))
    yield Choice(
        germ.name,
        f"{line_for(scene, 'germ', who)} {quote(germ.name)}",
        caption=f"{germ.in_words()}, on one or more",
        targets=tuple(Target(each) for each in order if scene.sheet(each).status not in ("escaped", "dead")),
        target_key="targets",
        several=True,
        blanks=tuple(blanks),
    )


def _rare_actions(scene: SporeScene, who: Who) -> Iterator[Choice]:
    interact, escape = line_for(scene, "interact", who), line_for(scene, "escape", who)
    others = [each for each in friends_first(scene, who) if each != who]
    yield Choice("Interact", interact, blanks=(Blank("text", "What you do", example="Bar the door", optional=True),))
    for zone in zones(scene):
        if in_sight(scene, zone.name) and not same_zone(zone.name, scene.sheet(who).zone):
            yield Choice(f"Move to {zone.name}", f"{interact} move={quote(zone.name)}")
    if loads := _aimed(scene, ((each, actions.Interact(who, carry=each)) for each in others)):
        yield Choice("Pick up", interact, caption="Whom you pick up", targets=loads, target_key="carry")
    yield Choice("Escape", escape, caption="You are out at the end of the next round")
    if heads := _aimed(scene, ((each, actions.Escape(who, each)) for each in others)):
        yield Choice("Escape with the Head of", escape, caption="Whose Head", targets=heads, target_key="head")
    if _allowed(scene, actions.Refresh(who)):
        yield Choice("Refresh", line_for(scene, "refresh", who), caption="All cards back, and you are Vulnerable")
    if _allowed(scene, actions.EmergencyRefresh(who)):
        caption = "All cards back and full HP, for one Anchor"
        yield Choice("Emergency Refresh", line_for(scene, "emergency-refresh", who), caption=caption)
    yield Choice("Pass", line_for(scene, "pass", who), caption="Your card is spent")


PLAYERS = SporeboundPlayers()
