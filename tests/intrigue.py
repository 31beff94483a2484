"""Random fights with secrets in them, and ways to change nothing but a secret."""

import re
from itertools import count
from random import Random

from tests.crowds import attempt
from tests.playing import play
from tracker.engine.engine import Engine
from tracker.model.cards import DECK
from tracker.model.records import to_plain
from tracker.players.view import player_view

RULES = ("highcard", "qags", "sporebound", "d20")
SEEN = ("Ann", "Bob", "Vampire", "Thug 1", "Thug 2", "Warden", "Wolf")
CAST = """
    title "Wolf Creek"
    team Heroes players
    add Ann team=Heroes
    add Bob team=Heroes
    add Vampire team=Foes alias=Guest
    add Thug count=2 team=Foes
    add Warden team=Watch
    team Watch health=bar
    add Wolf team=Wild
    team Wild health=nothing
"""
LURKERS = """
    add Spy team=Shadows hidden
    add Ghost team=Foes group=Thug hidden
"""


def name_from_words_in_sight(fight, random):
    """A name that nobody has, made of words that the players are reading."""
    words = sorted(set(re.findall(r"[^\W\d_]{3,}", " ".join(_read_by_players(to_plain(player_view(fight)))))))
    taken = {each.name.casefold() for each in fight.encounter.combatants}
    names = (" ".join(random.sample(words, random.choice((1, 2, 2)))) for _ in count())
    return next(name for name in names if name.casefold() not in taken)


def _read_by_players(plain):
    if isinstance(plain, str):
        yield plain
    elif isinstance(plain, dict | tuple):
        for each in plain.values() if isinstance(plain, dict) else plain:
            yield from _read_by_players(each)


def public_line(rules, random, cast=SEEN):
    """Something that a GM might try. The rules refuse many."""
    a, b = (f'"{name}"' for name in random.sample(cast, 2))
    rolls = f"rolls={','.join(str(random.randint(1, 20)) for _ in range(6))}"
    card, amount = random.choice(DECK), random.randint(1, 5)
    own = {
        "highcard": [f"combat {a} {b}", f"support {a} {b}", "count", "resolve", 'order "Sit down"'] * 2,
        "qags": [f"melee {a} {b} {rolls}", f"shoot {a} {b} {rolls}", f"damage {a} {amount} fire", "end-round"],
        "sporebound": [f"card {a} {card}", f"attack {a} {b}", f"defend {a}", f"attack {b} {a}"] * 3
        + ["reveal", "end-round", f"damage {a} {amount}"],
        "d20": ["initiative", "next", "next", f"attack {a} {b} damage=1d4", f"effect {a} Slow turns=1 of={b}"],
    }
    return random.choice([*own[rules] * 2, f"condition {a} Dazed"])


def after(fight, line, seed=0):
    """The fight after a line, with the same dice whatever has been rolled before."""
    engine = Engine(fight, seed=seed)
    attempt(engine, line)
    return engine.fight


def random_fight(rules, seed):
    random, fight = Random(seed), play(rules, CAST + LURKERS).fight
    for step in range(random.randrange(60)):
        fight = after(fight, public_line(rules, random, (*SEEN, "Spy", "Ghost")), step)
    return fight


def secret_lines(fight, random):
    """Lines that must all be accepted, and none of which players may notice."""
    anyone, number = f'"{random.choice(SEEN)}"', random.randint(1, 19)
    yield 'set Spy name="Dazed Cultist"'
    for line in ("set Spy name={}", "set Vampire name={}", "set Ghost alias={}", "add {} hidden"):
        yield line.format(f'"{name_from_words_in_sight(fight, random)}"')
    words = name_from_words_in_sight(fight, random)
    if words.casefold() != "dazed":
        yield f'condition {anyone} "{words}" secret'
    yield from (
        "remove Spy",
        "set Vampire name=Lich",
        f'set {anyone} notes="Owes the Spy {number} crowns"',
        "set Spy name=Assassin alias=Nobody",
        "condition Ghost Wailing",
        "add Lookout count=3 team=Ambush hidden",
        "add Mole team=Heroes hidden",
        "team Shadows place=1 players",
        "move Spy team=Heroes before=Ann",
        "move Ghost team=Wild",
        "team Foes dice=typed",
        "team Empty place=1",
    )
    sheets = {each.name: each.sheet for each in fight.encounter.combatants}
    if fight.rules.id == "highcard":
        yield from (f"set {anyone} card={random.choice(DECK)}", "set Spy order=Wait")
        return
    yield f"set Spy hp={number} max_hp=20" if sheets["Spy"].hp else "set Spy max_hp=20"
    for name in ("Vampire", "Warden", "Wolf"):
        yield f"set {name} hp={sheets[name].hp * 3} max_hp={sheets[name].max_hp * 3}"
    if sheets["Wolf"].hp:
        yield f"set Wolf hp={number} max_hp=20"
    if fight.rules.id == "d20":
        yield from (
            f"set {anyone} ac={number}",
            f"set Spy initiative={number}",
            f"add Scout hidden initiative={number}",
        )
        return
    if fight.rules.id == "qags":
        yield f"set {anyone} armor={number} cover=2 brain={number} nerve=3 melee={number} dodge=4 important"
        yield f"set {anyone} melee_weapon={number} words=Ninja:{number}"
        yield f"set Warden,Vampire yum_yums={number}"
        yield from (f"set {name} ofn={sheets[name].ofn * 2}" for name in ("Vampire", "Warden", "Wolf"))
        return
    yield f"set Warden defense={sheets['Warden'].defense * 2} anchors={number}"
    yield from (f'card "{name}" {random.choice([*DECK, "none"])}' for name in SEEN if sheets[name].turn == "set")
    yield from (f'set "{name}" hand=AH,5S,KD' for name in SEEN[2:] if sheets[name].turn == "none")


def with_one_secret_changed(fight, seed):
    for line in secret_lines(fight, Random(seed)):
        yield line, play(Engine(fight), line).fight
