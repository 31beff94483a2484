"""Small fights with known dice, for the tests of reports and charts."""

from tests.playing import play

# Bob: 14, 7 (Ann), 3 (Cy's fire), dead (burning). Ann: 12, 5 (Bob), 7 (healed).
DOCK = """
title "Dock fight"
team Heroes players
add Ann team=Heroes body=12 melee=13 melee_weapon=broadsword
add Cy team=Heroes body=12 ranged_weapon=0+fire
add Bob team=Thugs body=14 armor=2 melee_weapon=2 notes="Owes money"
melee Ann Bob rolls=12,7
end-round
melee Bob Ann rolls=5,20
shoot Cy Bob rolls=6,20
heal Ann 2
end-round
"""
SET_UP_STEPS = 5

AIRLOCK = """
add Jeff card=K team=Crew
add Mike card=9 team=Crew
add Cook card=9
add Zed card=2
combat Jeff Mike
support Zed Mike
resolve
order "Open the airlock"
combat Mike Cook
resolve
"""

# Ann deals 3 and 5. In round 3, Rot's 9 costs her an Anchor.
GROVE = """
team Colony players
add Ann team=Colony hp=6 anchors=2
add Rot team=Blight hp=20
card Ann 3
card Rot 2
reveal
pass Rot
attack Ann Rot
end-round
card Ann 5
card Rot 5
reveal
attack Ann Rot
attack Rot Ann
end-round
card Rot 9
reveal
attack Rot Ann
answer yes
end-round
"""

AWKWARD_NAMES = (
    "=1+1",
    "<b>Bo</b>",
    "*x*",
    "a|b",
    "[x](y)",
    "# h",
    "1. one",
    "- dash",
    "R&amp;D",
    "`c` _u_ ~~s~~ \\",
    "<img src=x>",
    "www.example.com",
    "دينا",
    "😀",
)


def dock(more=""):
    return play("qags", DOCK + more)


def named(name):
    """A fight in which `name` is the title, a team, a combatant and a note."""
    from tracker.commands.roster import Set
    from tracker.commands.settings import SetTeam, Title

    engine = play("qags", "team Heroes players\nadd Ann team=Heroes body=12\nadd Bob team=Thugs body=14")
    engine.do(Set((1,), {"name": name, "notes": name}))
    engine.do(SetTeam("Heroes", name=name))
    engine.do(Title(name))
    engine.do(engine.fight.rules.verbs["melee"](actor=1, target=2, rolls=(5, 20)))
    engine.do(engine.fight.rules.verbs["damage"]((1,), 1))
    return engine.fight
