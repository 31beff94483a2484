"""A phone sees only the player screen and its own sheet, and acts only for its own character."""

import json
from random import Random

import pytest

from tests import intrigue
from tests.pictures import picture_file
from tests.playing import play
from tests.wandering import random_line
from tracker.engine.engine import Engine
from tracker.players.acts import Act
from tracker.players.desk import Desk
from tracker.players.seats import SeatViews
from tracker.text.refusal import Refusal

D20 = """
    learn Ann Sword bonus=5 damage=1d8
    set Ann initiative=20
    set Bob,Vampire,Thug,Warden,Wolf,Spy,Ghost initiative=5
    initiative
"""
D20_SECRETS = (
    "set Vampire ac=19 name=Lich",
    "set Spy hp=3 initiative=1",
    "remove Spy",
    "add Lookout count=3 team=Ambush hidden",
    "add Mole team=Heroes hidden",
    'condition Bob "Cursed" secret',
    'set Bob notes="Owes the Spy"',
    "learn Wolf Howl bonus=3 damage=1d4",
    "set Ann ac=3",
)
PROBES = {
    "highcard": ("combat Bob {}", "support Bob {}", "withdraw {}"),
    "qags": ("declare {} Hide",),
    "sporebound": ("attack Bob {}", "defend Bob {}", "card {} 5", "interact Bob move={}", "interact Bob carry={}"),
    "d20": ("attack Bob {}", "set {} initiative=3"),
}


def answer(fight, name, line):
    """What a seat is told of a line, and the fight after it."""
    engine = Engine(fight, seed=0)
    desk = Desk(lambda: None, lambda: None, lambda sentence: None)
    desk.use(engine)
    character = next(key for key, seated in desk.views().names.items() if seated == name)
    future = desk.submit(Act(character, line))
    desk.work()
    return future.result() if future.done() else "waits", engine.fight


def secret_steps(rules, seed):
    """A fight, and the same after each of many secret steps."""
    if rules == "d20":
        fight = play(rules, intrigue.CAST + intrigue.LURKERS + D20 + "next\n" * seed).fight
        return fight, [(line, play(Engine(fight), line).fight) for line in D20_SECRETS]
    fight = intrigue.random_fight(rules, seed)
    return fight, list(intrigue.with_one_secret_changed(fight, seed))


def own_sheet(fight):
    return next(each.sheet for each in fight.encounter.combatants if each.name == "Bob")


@pytest.mark.parametrize("rules", PROBES)
def test_no_secret_step_changes_a_byte_that_another_phone_gets(serve, rules):
    table = serve(rules, intrigue.CAST)
    bob, compared = table.sit("Bob"), 0
    for seed in range(2 if rules == "d20" else 5):
        fight, variants = secret_steps(rules, seed)
        table.set_fight(fight)
        before = [table.send("view"), table.send(f"view?seat={bob}")]
        stream = table.events(bob)
        assert stream.next_bytes() == before[1][1]
        for line, changed in variants:
            # What is on Bob's own sheet is no secret from him.
            if own_sheet(changed) == own_sheet(fight):
                table.set_fight(changed)
                assert [table.send("view"), table.send(f"view?seat={bob}")] == before, line
                compared += 1
        table.set_fight(play(Engine(fight), "title Marker").fight)
        assert json.loads(stream.next_bytes())["view"]["title"] == "Marker"
        stream.close()
    assert compared > 15


@pytest.mark.parametrize("rules", PROBES)
def test_a_hidden_or_true_name_gets_an_unknown_names_answer(rules):
    for seed in range(4):
        fight = secret_steps(rules, seed)[0]
        without = play(Engine(fight), "set Spy name=Q1\nset Ghost name=Q2\nset Vampire name=Q3").fight
        for line in PROBES[rules]:
            for name in ("Spy", "Ghost", "Vampire", "Vamp", "Shadows"):
                told, after = answer(fight, "Bob", line.format(name))
                assert after is fight
                assert told == answer(without, "Bob", line.format(name))[0]
                assert told == answer(fight, "Bob", line.format("Xyz"))[0].replace("Xyz", name)


def test_a_hidden_or_true_name_is_no_seat(serve):
    table = serve("qags", "team A players\nadd Mole team=A hidden\nadd Prince team=A alias=Beggar")
    assert len({table.send("sit", {"name": name}) for name in ("Mole", "Prince", "Xyz")}) == 1
    assert "Prince" not in json.dumps(table.view(table.sit("Beggar")))


@pytest.mark.parametrize("rules", PROBES)
def test_a_phone_that_tries_every_verb_acts_only_for_itself(rules):
    random, fight = Random(3), secret_steps(rules, 1)[0]
    for _ in range(250):
        line = random_line(fight, random)
        told, after = answer(fight, "Bob", line)
        if told is None:
            assert "force" not in line.split()
            assert line.split()[0] in ("next", "answer") or line.split()[1].split(",")[0] == "Bob", line
        else:
            assert after is fight
            assert not any(name in told and name not in line for name in ("Spy", "Ghost", "Vampire")), line


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        *(("sporebound", line) for line in ("card Ann 5", "card Bob 5 force", "take-card Heroes", "reveal", "undo")),
        *(("sporebound", line) for line in ("set Bob hp=99", "picture Bob x.png", "help", "amend damage=0", "")),
        *(("highcard", line) for line in ("combat Ann Bob", "combat Bob Wolf backers=Ann", "combat Bob Wolf now")),
        *(("qags", line) for line in ("declare Heroes Flee", "melee Bob Wolf", "yum-yums Bob 5")),
        *(("d20", line) for line in ("initiative", "initiative Bob", "set Bob initiative=3 hp=99", "next")),
        ("d20", "set Bob initiative=3 secret"),
    ],
)
def test_what_is_the_gms_is_refused(rules, line):
    fight = play(rules, intrigue.CAST).fight
    told, after = answer(fight, "Bob", line)
    assert told not in (None, "waits") and after is fight


def test_someone_hidden_who_is_faster_does_not_show_in_a_refusal():
    fight = play("sporebound", intrigue.CAST + intrigue.LURKERS + "card Spy 2\ncard Bob 5\nreveal").fight
    told, after = answer(fight, "Bob", "attack Bob Guest")
    assert told is None
    play(Engine(after), "? Vampire hp=10\npass Spy\n? Vampire hp=5")
    with pytest.raises(Refusal, match="must wait for Spy"):
        Engine(fight).do("attack Bob Vampire")


def test_a_hidden_turn_looks_like_the_next_players_who_cannot_end_it():
    script = "team A players\nadd Bob team=A initiative=9\nadd Spy hidden initiative={}\ninitiative"
    hidden_first, bob_first = (play("d20", script.format(total)).fight for total in (20, 5))
    pages = [views.page(*views.seats) for views in map(SeatViews, (hidden_first, bob_first))]
    assert pages[0] == pages[1]
    assert answer(hidden_first, "Bob", "next") == ("The GM is not ready for that yet.", hidden_first)


def test_a_refusal_that_comes_of_a_secret_is_explained_only_to_the_gm(serve):
    table = serve("highcard", intrigue.CAST + intrigue.LURKERS + "combat Spy Wolf")
    assert table.act(table.sit("Bob"), "combat Bob Guest") == "That did not go through, so ask the GM."
    assert table.told == ["Bob's phone was refused. Another count is running."]


def test_a_question_that_comes_of_an_ambush_is_not_the_phones():
    fight = play("qags", intrigue.CAST + intrigue.LURKERS + "melee Spy Bob\n? pending yes").fight
    assert answer(fight, "Bob", "answer 5") == ("There is no question for Bob.", fight)


def test_a_secret_order_leaves_even_its_own_sheet_alone():
    fight = play("highcard", intrigue.CAST + intrigue.LURKERS + "set Bob card=2\nset Wolf,Spy card=A").fight
    fight = play(Engine(fight), "combat Wolf Bob now\norder Sit").fight
    pages = [
        [views.page(each) for each in views.seats]
        for views in map(SeatViews, (fight, play(Engine(fight), "combat Spy Bob now\norder Kneel").fight))
    ]
    assert pages[0] == pages[1] and pages[0][1]["sheet"]["order"] == "Sit"


def test_only_pictures_in_the_view_are_served_and_the_curtain_covers_all(serve, tmp_path):
    table = serve("qags", intrigue.CAST + intrigue.LURKERS)
    for name, color in (("Ann", "red"), ("Spy", "green"), ("Vampire", "blue")):
        table.gm(f'picture {name} "{picture_file(tmp_path / f"{name}.png", color)}"')
    hashes = {each.name: each.image_hash for each in table.engine.fight.encounter.combatants}
    assert table.send(f"image/{hashes['Ann']}")[0] == 200
    unknown = table.send(f"image/{'0' * 32}")
    assert table.send(f"image/{hashes['Spy']}") == table.send(f"image/{hashes['Vampire']}") == unknown
    seat = table.sit("Ann")
    table.mode = {"curtain": True}
    table.publish()
    covered = table.view(seat)
    assert (covered["view"], covered["you"], covered["seats"]) == (None, None, [])
    table.gm("damage Ann 3\nadd Cy team=Heroes")
    assert table.view(seat) == covered and table.send(f"image/{hashes['Ann']}") == unknown


def test_a_phone_cannot_overrule_with_its_answer():
    fight = play("sporebound", f"{intrigue.CAST}set Bob anchors=1\ndamage Bob 99").fight
    assert answer(fight, "Bob", "answer yes force") == ("Only the GM can overrule a rule.", fight)
    assert answer(fight, "Bob", "answer yes")[1].pending is None
