"""Fights of any size in mid-round, for the player screen's tests."""

from random import Random

from tests.playing import play
from tracker.model.cards import DECK
from tracker.text.refusal import Refusal

HEROES = ("Juniper", "Moss", "Wren", "Alder", "Bo")
AWKWARD = ("<b>Bob</b>", "R&D", "W" * 200, "عبد الرحمن الداخل", "🐉 Drake 🔥")
FOES = ("Husk", "Dock guard", "Cultist", "Rat")
SCENES = ("highcard", "highcard-count", "highcard-idle", "qags", "sporebound", "sporebound-cards")


def names(engine, team=None):
    return [f'"{each.name}"' for each in engine.fight.encounter.combatants if team in (None, each.team)]


def attempt(engine, line):
    """Play a line if the rules allow it, leaving any question to the app."""
    try:
        engine.do(line)
    except Refusal:
        return
    while pending := engine.fight.pending:
        kind = pending.question.kind
        reply = {"die": "roll", "card": "deal", "yes-no": "no", "names": "none"}.get(kind)
        engine.do(f'answer "{reply or pending.question.options[0]}"')


def crowd(scene, size, awkward=False, grouped=True):
    rules = scene.partition("-")[0]
    engine = play(rules, 'title "The glasshouse"\nteam Heroes players dice=app')
    heroes = (AWKWARD if awkward else HEROES)[: min(5, size // 2)]
    for name in heroes:
        engine.do(f'add "{name}" team=Heroes')
    engine.do('add "The Gardener" team=Blight')
    left = size - len(heroes) - 1
    for at, foe in enumerate(kinds := FOES[: min(4, (left + 7) // 8)]):
        group = "" if grouped else " group=none"
        engine.do(f'add "{foe}" count={(left + at) // len(kinds)} team=Blight{group}')
    good, bad = names(engine, "Heroes"), names(engine, "Blight")
    engine.do(f"condition {good[0]} Stunned")
    if awkward:
        play(
            engine, f'title "{"Long title " * 18}"\ncondition {good[-1]} "{"M" * 200}"\ncondition {good[0]} "<i>x</i>"'
        )
    {"highcard": _highcard, "qags": _qags, "sporebound": _sporebound}[rules](engine, scene, good, bad)
    return engine


def _highcard(engine, scene, good, bad):
    if scene.endswith("idle"):
        play(engine, f'set {bad[0]} order="Put the kettle on"')
        return
    play(engine, f"set {good[0]} card=KH\nset {bad[0]} card=7S\ncombat {good[0]} {bad[0]}")
    for main, *others in (good, bad):
        if others:
            engine.do(f"support {','.join(others)} {main}")
    if scene.endswith("count"):
        play(engine, "count\ncount")
    else:
        play(engine, "house-rule show-cards yes\nresolve")
        attempt(engine, 'order "Drop the shears and go and stand in the corner"')


def _qags(engine, scene, good, bad):
    play(engine, f"set {good[-1]} ofn=4\nset {bad[0]} ofn=6\ndamage {bad[-1]} 7")
    for hero, foe in zip(good, bad, strict=False):
        engine.do(f"pair {hero} {foe}")
    if len(bad) > 6:
        engine.do(f"damage {bad[6]} 50")
    attempt(engine, f"melee {good[0]} {bad[0]} rolls=9,4")


def _sporebound(engine, scene, good, bad):
    random, everyone = Random(4), good + bad
    play(engine, f"damage {good[0]} 3\ndamage {bad[0]} 6\nset {good[-1]} vulnerable defense=2\nhazard 1")
    setting = scene.endswith("cards")
    for name in everyone[:: 2 if setting else 1][:70]:
        engine.do(f"card {name} {random.choice(DECK)}")
    if not setting:
        engine.do("reveal")
        for each in engine.fight.encounter.combatants[:70]:
            attempt(engine, f'defend "{each.name}"')
            if any(each.sheet.turn == "taken" for each in engine.fight.encounter.combatants):
                break
