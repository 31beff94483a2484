"""Pairings, the preview of a round's end, what players see, and that no run of lines breaks a sheet."""

from random import Random

import pytest

import resources
from tests.playing import play, who
from tracker.games.qags.pairings import bouts
from tracker.games.qags.rounds import tolls
from tracker.players.view import player_view
from tracker.text.refusal import Refusal

FOUR = "add Ann team=Us hp=90\nadd Bob team=Us hp=90\nadd Cy team=Them hp=90\nadd Dee team=Them hp=90\n"
EXAMPLE = resources.path("examples", "qags.txt").read_text("utf-8")


def waiting(script):
    scene = play("qags", FOUR + script.replace("; ", "\n")).fight.scene()
    return [" ".join([b.pairing.kind, *map(scene.name, (b.actor, *b.pairing.targets))]) for b in bouts(scene)]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("melee Ann Cy; shoot Dee Bob", []),
        ("melee Ann Cy; melee Ann Dee; shoot Dee Bob; end-round", ["shoot Dee Bob", "melee Ann Cy", "melee Ann Dee"]),
        ("melee Ann Cy; end-round; end-round", ["melee Ann Cy"]),
        ("melee Ann Cy; end-round; melee Cy Ann", []),
        ("melee Ann Cy; end-round; melee Cy Ann; end-round", ["melee Ann Cy"]),
        ("melee Ann Cy; end-round; melee Ann Dee; end-round", ["melee Ann Dee"]),
        ("shoot Ann Cy; end-round; shoot Ann Dee", []),
        ("pair Ann Cy; pair Cy Ann", ["melee Ann Cy"]),
        ("pair Us Cy; kill Ann", ["melee Bob Cy"]),
        ("pair Us Cy; remove Cy", []),
        ("pair Us Cy; unpair Cy Ann", ["melee Bob Cy"]),
        ("pair Ann Cy shoot; acted Ann", []),
        ("area Ann Them; end-round; kill Cy", ["area Ann Dee"]),
        ("area Ann Them rolls=20; melee Cy Ann rolls=20,20; end-round", ["melee Cy Ann"]),
        ("pair Us Cy; melee Ann Dee", ["melee Bob Cy"]),
        ("pair Ann Cy; melee Ann Dee rolls=20,20", ["melee Ann Cy"]),
        ("pair Us Cy; pair Ann Dee also; melee Ann Dee rolls=20,20", ["melee Ann Cy", "melee Bob Cy"]),
        ("pair Cy Ann; pair Bob Cy; melee Ann Dee rolls=20,20", ["melee Bob Cy", "melee Cy Ann"]),
        ("pair Ann Cy; set Ann ofn=9; put-out Ann", ["melee Cy Ann"]),
        ("close Ann Cy rolls=20; shoot Cy Ann; end-round", ["shoot Cy Ann", "close Ann Cy"]),
        ("close Ann Cy rolls=1; shoot Cy Ann; end-round", ["melee Ann Cy"]),
        ("pair Ann Cy; pair Bob Dee; order Bob", ["melee Bob Dee", "melee Ann Cy"]),
    ],
)
def test_which_pairs_are_waiting(script, expected):
    assert waiting(script) == expected


@pytest.mark.parametrize("house", ["tie nobody", "fire-order drop-first", "armor-stops-burning yes"])
@pytest.mark.parametrize("fields", ["ofn=5", "in_fire=9", "ofn=3 in_fire=14 afflictions=poison:2"])
def test_the_preview_spans_exactly_what_the_end_of_the_round_can_cost(house, fields):
    engine = play("qags", f"house-rule {house}\nadd Ann hp=90 armor=1 cover=1 {fields}\nadd Bob")
    (toll,) = tolls(engine.fight.scene())
    costs = []
    for die in range(1, 21):
        engine.do(f"end-round rolls={die}")
        costs.append(90 - engine.fight.scene().sheet(toll.who).hp)
        engine.do("undo")
    assert (toll.least, toll.most) == (min(costs), max(costs))


def test_facts_say_who_dealt_what_and_why():
    engine = play("qags", "add Ann\nadd Bob hp=9\nshoot Ann Bob weapon=fire rolls=6,20\nend-round")
    ann, bob = who(engine, "Ann"), who(engine, "Bob")
    facts = [fact for step in engine.fight.history.steps for line in step.log for fact in line.facts]
    assert [(f.kind, f.who, f.amount, f.by, f.cause) for f in facts] == [
        ("damage", bob, 6, ann, ""),
        ("damage", bob, 6, None, "burning"),
        ("fall", bob, 0, None, "burning"),
    ]


def test_players_see_the_round_the_order_the_ticks_the_pairs_and_the_flames():
    view = player_view(play("qags", EXAMPLE + 'shoot Bo "Thug 5" rolls=4,1').fight)
    rows = {each.name: each for each in view.stage.bands[0].portraits}
    assert (view.stage.heading, list(rows)[:3]) == ("Round 1", ["Bo", "Eli", "Ann"])
    assert [name for name, each in rows.items() if each.done] == ["Bo"]
    assert rows["Ann"].note == "fights Thug 1 and Thug 2"
    assert [(chip.icon, chip.text) for chip in rows["Thug 5"].chips] == [("fire", "")]
    assert view.stage.banner == "Next: Eli shoots at Big Sal"
    assert view.result == ("Bo shoots Thug 5, and sets them alight",)


@pytest.mark.parametrize(
    "line",
    [
        "set Ann nerve=3 body=4 melee=19 armor=7 cover=2 melee_weapon=chainsaw",
        'set "Thug 6" ofn=9',
        "pair Lookout Ann",
        "melee Lookout Ann rolls=20,20",
        "shoot Lookout Eli rolls=20,20",
        "close Lookout Ann rolls=20",
        "order Lookout",
        "declare Lookout Snipe ranged",
        'declare "Big Sal" "Run for the boat"',
        "damage Lookout 50",
    ],
)
def test_no_secret_changes_what_players_see(line):
    engine = play("qags", EXAMPLE + "unhide-on-action no")
    before = player_view(engine.fight)
    engine.do(line)
    assert player_view(engine.fight) == before


LINES = """melee {a} {b}|melee {a} {b} shooter={b} weapon=9+fire|shoot {a} {b} word=Nerve|area {a} {b},{c} focus={c}
close {a} {b} needs=2|expose {a} dn={n}|leave-fire {a}|put-out {a}|put-out {a} {b} bonus={n}|cfu {a},{b}|kill {a}|hour
afflict {a} poison {n}|treat {a}|heal {a} {n}|damage {a} {n} fire|set {a} hp={n}|set {a} max_hp={n}
set {a} status=stable
set {a} status=up|end-round|pair {a},{c} {b}|unpair {a}|first {a} {b}|sort nerve|acted {a}|declare {a} Run rounds=2
remove {a}|add {a} important|add {b} hidden|undo|redo""".replace("\n", "|").split("|")


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_lines_forced_or_not_keeps_every_sheet_whole(seed):
    random, engine, done = Random(seed), play("qags", FOUR, seed), 0
    for _ in range(300):
        a, b, c = random.choices(["Ann", "Bob", "Cy", "Dee"], k=3)
        line = random.choice(LINES).format(a=a, b=b, c=c, n=random.choice([0, 1, 5, 14, 9999]))
        try:
            engine.do(line + " force" * random.randrange(2))
            done += 1
        except Refusal as refused:
            # These would be the engine catching a rule's own slip.
            assert "refers to" not in refused.message and not refused.message.startswith(f"{a}: ")
        for each in engine.fight.encounter.combatants:
            assert each.sheet.hp <= each.sheet.max_hp
            assert (each.sheet.status == "up") == (each.sheet.hp > 0), line
        assert "Bob" not in repr(player_view(engine.fight).stage) or not any(
            each.hidden and each.name == "Bob" for each in engine.fight.encounter.combatants
        )
    assert done > 100
