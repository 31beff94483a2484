from random import Random

import pytest

from tests.sporebound import play
from tracker.engine.engine import Engine
from tracker.model.cards import DECK
from tracker.players.view import player_view
from tracker.reports.state_json import state_of
from tracker.saves.document import decode, encode
from tracker.text.refusal import Refusal

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")
HOUSE = ("defense-pool each", "flinch hp-lost", "hazard-defense cleared", "test-tie fails", "helper loses-turn")
GERMS = "germs=Spines:H:attack,Mend:H:heal,Bark:H:defend,Roots:H:hold"


def cast(random):
    lines = [f"house-rule {rule}" for rule in HOUSE if random.random() < 0.4]
    for name in NAMES:
        hand = ",".join(["5H", "9H", *random.sample(DECK, 3)])
        numbers = f"hp={random.randint(1, 9)} max_hp=9 defense={random.choice((0, 0, 3, 7))}"
        lines.append(f"add {name} {numbers} anchors={random.randint(0, 1)} zone=Hall hand={hand} {GERMS}")
    return "\n".join(lines)


def action(random, name):
    other = random.choice([each for each in NAMES if each != name])
    return random.choice(
        [
            *[f"attack {name} {other}"] * 3,
            f"defend {name} {other}",
            f"germ {name} {random.choice(('Spines', 'Mend', 'Bark', 'Roots'))} {other},{random.choice(NAMES)}",
            f"interact {name} move=Yard test",
            f"interact {name} carry={other}",
            f"interact {name} move={random.choice(('Hall', 'Roof'))}",
            f"escape {name}",
            f"refresh {name}",
            f"emergency-refresh {name}",
        ]
    )


def answer_all(engine, random):
    while pending := engine.fight.pending:
        question = pending.question
        if question.kind == "names":
            engine.do(f"answer {engine.fight.scene().name(random.choice(question.candidates))}")
        else:
            engine.do("undo" if question.kind == "choice" else f"answer {random.choice(('yes', 'no'))}")


@pytest.mark.parametrize("seed", range(40))
def test_the_order_of_declaring_never_changes_a_steps_result(seed):
    random = Random(seed)
    tied = random.sample(NAMES, random.randint(2, 6))
    cards = " ".join(f"{name}={'5H' if name in tied else '9H'}" for name in NAMES)
    start = play(f"{cast(random)}\nround {cards}").fight
    lines = [action(random, name) for name in tied]
    lines = [line + " force" * line.startswith("emergency") for line in lines]
    results = []
    for _ in range(4):
        engine = Engine(start, seed=seed)
        for line in random.sample(lines, len(lines)):
            engine.do(line)
        answer_all(engine, Random(seed))
        log = [line for line in engine.fight.history.to_undo.log if line.text != "The GM's ruling"]
        results.append((engine.fight.encounter, log))
    assert all(each.sheet.turn == "taken" for each in results[0][0].combatants if each.name in tied)
    assert all(result == results[0] for result in results)


def anything(random, state):
    name, other = random.sample(NAMES, 2)
    if random.random() < 0.6:
        steps = state["table"]["steps"]
        onward = "end-round" if state["table"]["revealed"] else random.choice((f"deal {name},{other}", "reveal"))
        return action(random, random.choice(steps[0])) if steps else onward
    line = random.choice(
        [
            action(random, name),
            f"card {name} 5",
            f"correct {name} 9",
            f"damage {name} 4",
            f"heal {name} 4",
            f"set {name} status={random.choice(('up', 'escaped', 'incapacitated', 'dead'))}",
            f"set {name} hidden={random.choice(('yes', 'no'))}",
            f"zone Hall {name},{other}",
            f"escape {name} head={other}",
            f"remove {name}",
            f"add {name} {GERMS}",
            "hazard 1 zone=Hall",
            "arbitrate Truce",
            "end-round",
            "undo",
        ]
    )
    return line + " force" * (random.random() < 0.5)


@pytest.mark.parametrize("seed", range(10))
def test_any_run_of_lines_keeps_the_round_whole(seed):
    random = Random(seed)
    engine, done = play(cast(random), seed), 0
    for _ in range(120):
        try:
            engine.do(anything(random, state_of(engine.fight)))
        except Refusal:
            continue
        done += 1
        answer_all(engine, random)
        scene = engine.fight.scene()
        for each in scene:
            sheet = each.sheet
            assert sheet.action is None or sheet.turn == "due"
            assert sheet.turn in (("none", "due", "taken", "lost") if scene.table.revealed else ("none", "set"))
            assert sheet.carrying is None or scene.sheet(sheet.carrying).carried_by == each.id
            assert sheet.carried_by is None or scene.sheet(sheet.carried_by).carrying == each.id
            assert sheet.hand is None or len(sheet.left) == len(sheet.hand) - len(sheet.spent)
        assert [band.mark for band in player_view(engine.fight).stage.bands].count("now") <= 1
    assert done > 40
    assert decode(encode(engine.fight)).encounter == engine.fight.encounter
