"""Encounters of a given size."""

from functools import cache

from tracker import Engine, Fight, rule_set
from tracker.saves.document import encode


@cache
def long_fight(combatants: int, steps: int) -> bytes:
    """The file of a QAGS fight between two teams, paired off and all standing, after that many steps."""
    engine, pairs = Engine(Fight.new(rule_set("qags")), seed=1), combatants // 2
    engine.do("team Heroes players dice=app")
    engine.do(f"add Hero count={pairs} team=Heroes hp=9000 melee_weapon=broadsword armor=2")
    engine.do(f"add Thug count={pairs} team=Thugs hp=9000 melee_weapon=small+pointy")
    while engine.fight.history.done < steps - 1:
        for line in (*(f'melee "Hero {n}" "Thug {n}"' for n in range(1, pairs + 1)), "end-round"):
            if engine.fight.history.done < steps - 1:
                engine.do(line)
    # Ordinary numbers again, since the odds and the words for health depend on them.
    engine.do("set " + ",".join(f'"{each.name}"' for each in engine.fight.encounter.combatants) + " hp=40 max_hp=40")
    return encode(engine.fight)


@cache
def long_d20_fight(combatants: int, steps: int) -> bytes:
    """The file of a d20 fight in which the turn has passed that many times."""
    engine, each = Engine(Fight.new(rule_set("d20")), seed=1), combatants // 2
    engine.do("team Heroes players dice=app")
    for name, team in (("Hero", "Heroes"), ("Thug", "Thugs")):
        engine.do(f'add {name} count={each} team={team} hp=40 ac=14 actions="Axe (+5, 1d12+3 slashing)"')
    engine.do("initiative")
    while engine.fight.history.done < steps:
        engine.do("next")
    return encode(engine.fight)
