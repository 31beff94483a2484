"""A GM who takes every offer after a correction ends with the Sporebound round that was meant."""

from random import Random

import pytest
from msgspec.structs import replace

from tests import sporebound
from tests.tracker.engine.test_overruling import members
from tracker.engine.amendable import restoring_to_offer, strike_to_offer
from tracker.engine.inserting import scene_at_the_turn_of
from tracker.engine.regained_turns import unplayed_turns
from tracker.games.sporebound.state import current_step
from tracker.scene.command import objection
from tracker.syntax.parser import parse

NAMES = "ABCDEF"


def foes_of(name):
    return NAMES[1 - NAMES.index(name) % 2 :: 2]


def revealed(seed):
    """A round with tracked hands and Anchors, and what each means to do in it."""
    random, lines, cards, plans = Random(seed), [], [], {}
    for at, name in enumerate(NAMES):
        cards.append(f"{name}={(card := random.choice('234567'))}H")
        sheet = f"hp={random.randint(3, 14)} max_hp=14 anchors={random.randint(0, 1)} hand={card}H,9S,KD spent=KD"
        lines.append(f"add {name} team={'XY'[at % 2]} {sheet} germs=Balm:H:heal")
        attack, friend = f"attack {name} {random.choice(foes_of(name))}", random.choice(NAMES[at % 2 :: 2])
        plans[name] = random.choice(
            [attack] * 5 + [f"defend {name} {friend}", f"refresh {name}", f"germ {name} Balm {friend}"]
        )
    return sporebound.play(f"{'; '.join(lines)}; round {' '.join(cards)}"), plans


def do(engine, command):
    engine.do(command)
    while engine.fight.pending:
        engine.do("answer yes")


def possible(engine, scene, line):
    return f"pass {line.split()[1]}" if objection(parse(line, engine.fight.rules, scene), scene) else line


def play_out(engine, plans):
    """Whoever has to pass changes their plan to that."""
    while due := current_step(scene := engine.fight.scene())[1]:
        name = scene.name(next(who for who in due if not scene.sheet(who).action))
        plans[name] = possible(engine, scene, plans[name])
        do(engine, plans[name])


def take_every_offer(engine, plans):
    while True:
        fight = engine.fight
        if offer := (strike_to_offer(fight) or [restoring_to_offer(fight)])[0]:
            do(engine, replace(offer, force=True))
        elif actor := next(iter(unplayed_turns(fight)), None):
            then = scene_at_the_turn_of(fight, actor)
            do(engine, f"{possible(engine, then, plans[then.name(actor)])} force")
        else:
            return


def outcome(engine):
    sheets = {
        each.name: replace(each.sheet, spent=frozenset(each.sheet.spent), last_target=None)
        for each in engine.fight.scene()
    }
    return sheets, [each.tally for each in members(engine).values()]


def corrected_and_meant(seed):
    (engine, plans), random = revealed(seed), Random(seed)
    play_out(engine, plans)
    scene, history = engine.fight.scene(), engine.fight.history
    recipes = enumerate(history.steps[place].recipe for place in history.results())
    attacks = [(back, who) for back, each in recipes if each for who in each.actors if scene.sheet(who).last_target]
    back, who = random.choice(attacks[-2:])
    name = scene.name(who)
    others = [
        each.name for each in scene if each.name in foes_of(name) and each.name != plans[name][-1] and each.sheet.hp
    ]
    changes = [(f"target={other}", f"attack {name} {other}") for other in others]
    change, meant = random.choice([("strike", f"pass {name}"), *changes])
    do(engine, f"amend back={back} by={name} {change} force")
    take_every_offer(engine, plans)
    play_out(engine, dict(plans))
    direct = revealed(seed)[0]
    play_out(direct, plans | {name: meant})
    return engine, direct


@pytest.mark.parametrize("seed", [*range(60), 302, 1433])
def test_sheets_and_totals_end_as_if_it_had_been_played_so(seed):
    corrected, meant = corrected_and_meant(seed)
    assert outcome(corrected) == outcome(meant)
