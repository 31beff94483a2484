"""The buttons that a seat is offered."""

from random import Random

import pytest

from tests.crowds import attempt
from tests.playing import play
from tracker import Engine, Fight
from tracker.games.qags import Qags
from tracker.players.acts import Act
from tracker.players.desk import Desk
from tracker.players.seats import SeatViews
from tracker.ruleset.players_part import players_part
from tracker.text.tokens import quote

NAMES = ('Ann "Ace", Jr.', "force", "none", "a=b")
SHEETS = {
    "highcard": "",
    "qags": "",
    "sporebound": 'hp=9 anchors=1 hand=2H,5C,9S,KD,QH germs="Sharp spines:H:attack"',
    "d20": "hp=30",
}
GM_LINES = {
    "highcard": ["count", "resolve"],
    "qags": ["end-round", 'melee "force" Rat'],
    "sporebound": ["deal Foes", "reveal", "end-round", "pass Rat", "pass Bat", "zone Yard Bat"],
    "d20": ["initiative", "next"],
}


def tapped(choice, random):
    """The line that the page makes of a choice."""
    words = [choice["line"]]
    if choice["targets"]:
        words.append(f"{choice['target_key']}={random.choice(choice['targets'])['word']}")
    for blank in choice["blanks"]:
        value = random.choice(blank["options"])[0] if "options" in blank else "7"
        words.append(f"{blank['key']}={quote(value)}" if blank["key"] else value)
    return " ".join(words)


def desk_for(engine):
    desk = Desk(lambda: None, lambda: None, lambda sentence: None)
    desk.use(engine)
    return desk


def answer(desk, *act):
    future = desk.submit(Act(*act))
    desk.work()
    return future.result(0)


@pytest.mark.parametrize("rules", SHEETS)
def test_every_button_that_is_offered_works_whatever_the_names(rules):
    heroes = "".join(f'\nadd "{name.replace(chr(34), chr(34) * 2)}" team=A {SHEETS[rules]}' for name in NAMES)
    engine = play(rules, f"team A players{heroes}\nadd Rat team=Foes alias=Shape\nadd Bat team=Foes alias=Shape")
    random, desk, verbs = Random(1), desk_for(engine), set()
    for _ in range(250):
        views, pending = desk.views(), engine.fight.pending
        offered = [(each, views.page(each)) for each in views.seats if not pending or views.is_asked(views.seats[each])]
        offered = [(each, page) for each, page in offered if page["offer"] and page["offer"]["choices"]]
        if offered and (pending or random.random() < 0.6):
            character, page = random.choice(offered)
            line = tapped(random.choice(page["offer"]["choices"]), random)
            assert answer(desk, character, line, page["moment"]) is None, line
            verbs.add(line.split()[0])
        else:
            attempt(engine, "answer roll" if pending else random.choice(GM_LINES[rules]))
    assert len(verbs) >= min(3, len(desk.views().part.permits))


def test_two_with_one_alias_can_each_be_named():
    script = "team A players\nadd Ann team=A\nadd Rat alias=Shape\nadd Bat alias=Shape\ncard Ann 5\nreveal"
    desk = desk_for(engine := play("sporebound", script))
    (ann,) = desk.views().seats
    second = desk.views().page(ann)["offer"]["choices"][0]["targets"][1]
    assert answer(desk, ann, f"attack Ann {second['word']}") is None
    play(engine, "? Rat hp=10\n? Bat hp=5")


def test_in_a_game_that_says_nothing_of_phones_they_only_watch():
    class Silent(Qags):
        phone_module = None

    engine = play(Engine(Fight.new(Silent())), "team A players\nadd Ann team=A\nadd Rat")
    desk = desk_for(engine)
    (ann,) = desk.views().seats
    assert answer(desk, ann, "declare Ann Hide") == 'A phone cannot do "declare" in QAGS.'
    engine.do("melee Ann Rat")
    assert answer(desk, ann, "answer 3") == "There is no question for Ann."
    assert SeatViews(engine.fight).page(ann)["offer"] is None


def choices_of_ann(rules, script):
    scene = play(rules, f"team Us players\n{script}").fight.scene()
    offer = players_part(scene.rules).offer(scene, next(each.id for each in scene if each.name == "Ann"))
    return {each.label: [scene.name(one.who) for one in each.targets] for each in offer.choices}


@pytest.mark.parametrize(("line", "first"), [("pair Ann Rat shoot", "Shoot"), ("pair Rat Ann", "Fight")])
def test_a_qags_seat_starts_on_what_it_is_already_doing(line, first):
    label, targets = next(iter(choices_of_ann("qags", f"add Ann team=Us\nadd Boss\nadd Rat\n{line}").items()))
    assert (label, targets[0]) == (first, "Rat")


def test_a_healing_germ_starts_on_a_friend_who_is_hurt():
    cast = "add Ann team=Us germs=Mend:H:heal\nadd Bo team=Us\ndamage Bo 2\ncard Ann 2H\ncard Bo 9\nreveal"
    assert choices_of_ann("sporebound", cast)["Mend"][0] == "Bo"
