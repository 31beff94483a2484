"""Secrets are declared: what is written stays public or the GM's, whoever is hidden later."""

import json

import pytest

from tests.playing import play, refusal
from tests.tracker.players.test_view import portraits, told, view
from tracker import (
    Command,
    Engine,
    Fight,
    NoHouseRules,
    Portraits,
    Record,
    RuleSet,
    Stage,
    Text,
    Who,
    create_encounter,
    read_fight,
)
from tracker.model.history import History
from tracker.model.player_layout import Band
from tracker.reports.markdown import to_markdown
from tracker.reports.report import players_report
from tracker.saves.document import decode, encode
from ui.cli import main

DUEL = "add Ann card=K\nadd Bob card=2\ncombat Ann Bob\nresolve\n"
WRITINGS = [
    ("qags", "add Ann\n", 'condition Ann "{}"'),
    ("qags", "add Ann\n", 'title "{}"'),
    ("qags", "add Ann\n", 'finish "{}"'),
    ("highcard", DUEL, 'order "{}"'),
    ("highcard", "add Ann\n", 'set Ann order="{}"'),
    ("sporebound", "add Ann team=Heroes\nteam Heroes players\n", 'goal Heroes "{}"'),
    ("sporebound", "add Ann\n", 'zone "{}" Ann'),
    ("sporebound", "add Ann\n", 'set Ann zone="{}"'),
]
each_writing = pytest.mark.parametrize(("rules", "opening", "line"), WRITINGS)


def recap(engine):
    return to_markdown(players_report(engine.fight)).casefold()


def log_of(engine, line):
    return [each.text for each in engine.do(line).log]


def reopened(engine):
    return Engine(decode(encode(engine.fight)))


@each_writing
def test_text_declared_secret_shows_only_while_it_is_made_public(rules, opening, line):
    engine = reopened(play(rules, opening + line.format("Blue moon") + " secret"))
    assert "moon" not in told(engine) + recap(engine)
    assert "moon" in told(play(engine, "public blue MOON"))
    assert "moon" not in told(play(engine, 'secret "Blue moon"')) + recap(engine)
    assert "moon" in told(play(engine, "undo"))


@each_writing
def test_public_text_made_secret_leaves_the_last_result_and_the_recap_too(rules, opening, line):
    engine = play(rules, opening + line.format("Blue moon"))
    assert "moon" in told(engine)
    play(engine, 'secret "Blue moon"')
    assert "moon" not in told(engine) + recap(engine) + told(reopened(engine))


@each_writing
def test_new_text_that_names_someone_secret_is_the_gms_with_a_notice_unless_it_is_public(rules, opening, line):
    engine = play(rules, "add Dracula hidden\n" + opening)
    assert "“Obey Dracula” names Dracula, so players do not see it" in log_of(engine, line.format("Obey Dracula"))
    assert "obey" not in told(engine)
    play(engine, f"undo\n{line.format('Obey Dracula')} public")
    assert "obey dracula" in told(engine)
    assert view(reopened(engine)) == view(engine)
    assert "either secret or public" in refusal(play(engine, "undo"), line.format("x") + " secret public").message


@each_writing
@pytest.mark.parametrize("hiding", ['add "Dire Wolf" hidden', 'set Zed name="Dire Wolf"'])
def test_hiding_someone_later_changes_no_public_text_and_warns(rules, opening, line, hiding):
    engine = play(rules, "add Zed alias=Dog\n" + opening + line.format("Wolf Creek"))
    before = view(engine)
    assert "Players can read “Wolf Creek”, which names Dire Wolf" in log_of(engine, hiding)
    assert view(engine) == view(reopened(engine)) == before
    assert len(log_of(engine, "add Zoe hidden")) == 1


def test_one_condition_can_be_public_on_one_and_secret_on_another():
    engine = play(
        "qags", "add Ann\nadd Bob\ncondition Ann Cursed\ncondition Bob Cursed secret\ncondition Bob Cursed rounds=2"
    )
    assert [len(each.chips) for each in portraits(engine).values()] == [1, 0]
    play(engine, "public Cursed who=Bob\nsecret Cursed who=Ann\n! secret Cursed who=Ann\n! public Blessed")
    assert [len(each.chips) for each in portraits(engine).values()] == [0, 1]


def test_new_text_in_the_place_of_a_secret_one_is_public():
    engine = play("highcard", "add Ann\ntitle Trap secret\nset Ann order=Lie secret\ntitle Feast\nset Ann order=Eat")
    assert (view(engine).title, portraits(engine)["Ann"].note) == ("Feast", "“Eat”")
    assert b"secret" not in encode(Fight.new(engine.fight.rules, engine.fight.encounter))


def test_a_secret_zone_stays_secret_for_whoever_enters_it_and_hides_its_hazard():
    engine = play("sporebound", "add Ann\nadd Bob\nzone Crypt secret\nset Bob zone=crypt\nhazard 2 zone=Crypt")
    play(engine, "card Ann 2\ncard Bob 3\nreveal\ninteract Ann Walk move=Crypt")
    assert "crypt" not in told(engine) + recap(engine)
    assert "hazard 2 in crypt" in told(play(engine, "public Crypt"))


@pytest.mark.parametrize(
    ("line", "order", "shown"),
    [
        ("order Keep the secret safe", "Keep the secret safe", True),
        ("order Go out in public", "Go out in public", True),
        ("order Tell Secret", "Tell Secret", True),
        ("order Tell me your secret", "Tell me your secret", True),
        ('order "Tell me all" secret', "Tell me all", False),
        ("order Kneel secret", "Kneel", False),
        ("order secret", "secret", True),
    ],
)
def test_the_flags_can_still_be_words_of_an_unquoted_text(line, order, shown):
    engine = play("highcard", DUEL + line)
    assert (engine.fight.encounter.table.order, view(engine).stage.saying) == (order, order * shown)


@pytest.mark.parametrize("text", ["Top secret", "Open secret", "The secret", "Ann's secret", "Go public", "In public"])
@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("qags", "add Ann\ntitle {}"),
        ("qags", "add Ann\ncondition Ann {}"),
        ("highcard", DUEL + "order {}"),
        ("sporebound", "add Ann team=Host\nteam Host players\ngoal Host {}"),
    ],
)
def test_a_flags_word_stays_in_a_phrase_as_in_the_release(rules, line, text):
    assert play(rules, line.format(text)).fight.encounter == play(rules, line.format(f'"{text}"')).fight.encounter


def test_a_phrases_first_word_takes_the_flag_in_quotes():
    frame = play("qags", 'title "Top" secret').fight.encounter
    assert (frame.title, frame.secret_title) == ("Top", True)


def test_flags_that_the_release_lacked_leave_its_names_and_texts_alone():
    play("sporebound", 'add "Secret Agent"\nzone Hall Secret\n? "Secret Agent" zone=Hall')
    declared = "add Ann\ndeclare Ann {}"
    plain, quoted = (play("qags", declared.format(each)) for each in ("Try to unpair them", '"Try to unpair them"'))
    assert plain.fight.encounter == quoted.fight.encounter


@each_writing
def test_public_text_that_ends_in_the_flags_word_is_warned_of_once(rules, opening, line):
    engine = play(rules, opening)
    assert "Players can read “Your little secret”" in str(log_of(engine, line.format("Your little secret")))
    assert "your little secret" in told(engine)
    assert "Players can read" not in str(log_of(engine, "set Ann notes=Tired"))


@pytest.mark.parametrize("players", ["yes", "no"])
def test_a_goal_is_warned_of_only_if_the_screen_shows_it(players):
    engine = play(
        "sporebound", f'add Rat team=Pack\nadd Queen\nteam Pack players={players}\ngoal Pack "Feed the Queen"'
    )
    warned = "Players can read" in str(log_of(engine, "set Queen hidden"))
    assert warned == ("feed the queen" in told(engine)) == (players == "yes")


def test_a_team_shows_its_name_only_while_a_member_in_sight_goes_by_their_true_name():
    engine = play("qags", "add Werewolf count=2 alias=Villager team=Werewolves")

    def names():
        return {(each.team, each.group) for each in portraits(engine).values()}

    assert names() == {("Villager’s side", "Villager")}
    play(engine, "team Werewolves alias=Townsfolk\ngroup Werewolf alias=Mob")
    assert names() == {("Townsfolk", "Mob")}
    play(engine, "team Werewolves name=Pack\ngroup Werewolf Hunters\nset Hunters, alias=none")
    assert names() == {("Townsfolk", "Mob")}
    play(engine, "team Pack alias=none\ngroup Hunters alias=none")
    assert names() == {("Pack", "Hunters")}


@pytest.mark.parametrize("hidden_fight", ["combat Spy Cy", "combat Cy Spy"])
@pytest.mark.parametrize("earlier", ["", "combat Ann Cy\nresolve\norder Wait", "set Cy order=Kneel"])
def test_nothing_of_a_hidden_fight_reaches_the_screen_or_the_recap(hidden_fight, earlier):
    engine = play("highcard", f"add Ann card=5\nadd Cy card=2\nadd Spy card=K hidden\n{earlier}")
    before = view(engine), recap(engine)
    for line in (hidden_fight, "support Ann Cy", "withdraw Ann", "support Ann Cy", "count", "resolve", "order Kneel"):
        play(engine, line)
        assert (view(engine), recap(engine)) == before, line
    assert view(reopened(engine)) == view(play(engine, "remove Spy")) == before[0]


@pytest.mark.parametrize(
    ("cast", "line", "seen", "names"),
    [
        ("add Thug count=3", 'set "Thug 2" hidden', ["Thug 1", "Thug 2"], ["Thug 1", "Thug 3", "Thug 2"]),
        ("add Thug count=2", 'set "Thug 1" alias=Cook', ["Cook", "Thug 1"], ["Thug 2", "Thug 1"]),
        ("add Imp count=2 alias=Cat", 'set "Imp 1" hidden', ["Cat 1"], ["Imp 2", "Imp 1"]),
        ("add Cat count=2", "add Imp alias=Cat", ["Cat 1", "Cat 2", "Cat 3"], ["Cat 1", "Cat 2", "Imp"]),
        (
            "add Cat count=2",
            "add Imp count=2 alias=Cat",
            ["Cat 1", "Cat 2", "Cat 3", "Cat 4"],
            ["Cat 1", "Cat 2", "Imp 1", "Imp 2"],
        ),
        ('add Cat count=2\nset "Cat 2" hidden', "add Imp alias=Cat", ["Cat 1", "Cat 2"], ["Cat 1", "Cat 3", "Imp"]),
    ],
)
def test_a_gap_in_the_numbers_is_warned_of_and_can_be_closed(cast, line, seen, names):
    engine = play("qags", cast + "\n! renumber")
    assert "the numbering gives away" in log_of(engine, line)[-1]
    play(engine, "renumber\n! renumber")
    assert (list(portraits(engine)), [each.name for each in engine.fight.encounter.combatants]) == (seen, names)


def test_an_amendment_does_not_bring_back_text_that_has_become_secret():
    engine = play("sporebound", "add Ann\ncard Ann 9\nreveal\ninteract Ann Walk move=Crypt against=2")
    assert "moves to crypt" in told(engine)
    play(engine, "secret Crypt\namend cards=?,3")
    assert ("passes" in told(engine), "crypt" in told(engine) + recap(engine)) == (True, False)


def test_a_double_of_someone_without_a_number_needs_no_warning():
    assert log_of(play("qags", "add Ann"), "add Mimic alias=Ann")[1:] == []


def test_hiding_the_highest_number_needs_no_warning():
    assert len(log_of(play("qags", "add Thug count=3"), 'set "Thug 3" hidden')) == 1


def test_the_view_reads_only_the_newest_steps(monkeypatch):
    engine = play("qags", "add Ann\nadd Spy hidden")
    play(engine, "damage Ann 1\n" + "set Spy notes=a\nset Spy notes=b\n" * 30)
    before, read, in_force = view(engine), [], History.in_force
    monkeypatch.setattr(History, "in_force", lambda self: (read.append(step) or step for step in in_force(self)))
    assert view(play(engine, "set Spy notes=c")) == before
    assert (len(read), bool(before.result)) == (2, True)


def test_text_typed_into_the_file_is_judged_like_any_other():
    engine = play("qags", 'add Ann\nadd Dracula hidden\ntitle "Dracula at home" public')
    plain = json.loads(encode(engine.fight))
    plain["encounter"]["combatants"][0]["conditions"] = [{"text": "Fears Dracula"}]
    edited = Engine(decode(json.dumps(plain).encode()))
    assert (view(edited).title, portraits(edited)["Ann"].chips) == ("Dracula at home", ())


@pytest.mark.parametrize(
    ("rules", "script"),
    [
        ("highcard", 'set Ann order="Lie, then run" secret\nteam Host alias=Choir'),
        (
            "highcard",
            'set Ann order="Obey; Dracula" group="Dracula fans"\ncondition Ann "Loves Dracula"\nadd Dracula hidden',
        ),
        ("sporebound", "zone Crypt Ann secret\nteam Host players\ngoal Host Flee secret\nsecret Host"),
    ],
)
def test_what_is_secret_stays_so_through_a_spreadsheet(rules, script, tmp_path):
    engine = play(
        rules, f'add Ann team=Host\ncondition Ann Cursed rounds=2 secret\ncondition Ann "Odd (secret)"\n{script}'
    )
    create_encounter(tmp_path / "a.fracas", engine.fight)
    create_encounter(tmp_path / "b.fracas", play(rules).fight)
    assert main(["export", str(tmp_path / "a.fracas"), str(tmp_path / "a.csv")]) == 0
    assert main(["import", str(tmp_path / "b.fracas"), str(tmp_path / "a.csv")]) == 0
    imported = Engine(read_fight(tmp_path / "b.fracas"))
    assert imported.fight.encounter.combatants == engine.fight.encounter.combatants
    assert view(imported) == view(engine)


def as_the_release_wrote_it(engine):
    """The same steps, with every mark of what is secret left out."""

    def unmarked(plain):
        if isinstance(plain, dict):
            return {key: unmarked(value) for key, value in plain.items() if not key.startswith("secret")}
        return [unmarked(each) for each in plain] if isinstance(plain, list) else plain

    return Engine(decode(json.dumps(unmarked(json.loads(encode(engine.fight)))).encode()))


@each_writing
@pytest.mark.parametrize("then", ["", "remove Dracula", "set Dracula name=Vlad"])
def test_text_that_the_release_blanked_opens_as_the_gms_in_every_step(rules, opening, line, then):
    script = f'add "Count Dracula" hidden\n{opening}{line.format("Obey dracula")} public\n{then}'
    engine = as_the_release_wrote_it(play(rules, script))
    assert view(reopened(engine)) == view(engine)
    for line in ["undo"] * engine.fight.history.done + ["redo"] * engine.fight.history.done:
        assert "obey" not in told(engine) + recap(engine)
        play(engine, line)
    assert "obey dracula" in told(play(engine, "public Obey dracula"))
    assert view(reopened(engine)) == view(engine)


def test_text_that_the_release_showed_stays_public_and_its_file_needs_no_mark():
    script = 'add Ann\nadd Dracula hidden\nadd Spy hidden\ncondition Ann "Fears Dracula" public\nset Dracula hidden=no'
    engine = as_the_release_wrote_it(play("qags", script))
    assert "fears dracula" in told(engine)
    assert b"secret" not in encode(engine.fight)


class Sheet(Record, frozen=True):
    motto: Text | None = None
    secret: bool = False


class Table(Record, frozen=True):
    pass


class Point(Command, frozen=True):
    verb = "point"
    who: Who
    at: Who

    def run(self, scene):
        scene.say(self.who, f" points at {scene.name(self.at)}", public=True)


class PlugIn(RuleSet[Sheet, Table, NoHouseRules]):
    id, title, blurb = "plug-in", "Plug-in", "It knows nothing of secrets."
    sheet, table, house_rules, commands = Sheet, Table, NoHouseRules, (Point,)

    def stage(self, scene):
        everyone = (Portraits(scene).of(each.id, note=each.sheet.motto or "") for each in scene)
        return Stage("order", self.title, (Band(tuple(everyone)),))


@pytest.mark.parametrize("secret", ["hidden", "alias=Guest"])
def test_a_plug_ins_lines_and_sheets_keep_secret_names_too(secret):
    engine = play(Engine(Fight.new(PlugIn())), "add Ann\nadd Dracula\npoint Ann Dracula")
    assert view(engine).result == ("Ann points at Dracula",)
    for line in (f"set Dracula {secret}", "point Ann Dracula", 'set Ann motto="Serve Dracula"', "remove Dracula"):
        assert "dracula" not in told(play(engine, line)) + recap(engine), line
    play(engine, "set Ann secret motto=Onward\n? Ann secret=yes")
    assert portraits(engine)["Ann"].note == "Onward"


def test_the_recap_calls_a_team_as_the_screen_does_even_if_one_who_left_had_no_alias():
    cast = "add Ann\nadd Werewolf alias=Villager team=Pack\nadd Bob team=Pack"
    engine = play("qags", f"{cast}\nshoot Ann Bob rolls=20,1\nremove Bob")
    assert ("bob" in recap(engine), "pack" in recap(engine)) == (True, False)


def test_a_number_that_renumbering_has_used_is_not_given_out_again():
    engine = play("qags", 'add Rat count=2\nset "Rat 1" hidden\nadd Bat alias="Rat 5"\nrenumber\nremove "Rat 5"')
    assert engine.fight.encounter.last_numbers["rat"] == 5
