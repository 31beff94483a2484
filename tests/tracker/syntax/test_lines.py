import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.playing import play, refusal
from tracker.model.cards import Card
from tracker.reports.state_json import state_of
from tracker.ruleset.registry import rule_sets
from tracker.syntax import arguments
from tracker.syntax.completion import complete, hint
from tracker.text.refusal import Refusal
from tracker.text.tokens import quote, split_words, unquote


def first(engine):
    return state_of(engine.fight)["combatants"][0]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('add "Dr. No"', "Dr. No"),
        ("add O'Brien", "O'Brien"),
        ("ADD Object", "Object"),
        ('add "force"', "force"),
        ("add none", "none"),
        ("add =1+1", "=1+1"),
        ('add "a=b"', "a=b"),
        ("add “Dr. No”", "Dr. No"),
        ('add "Vic ""Knuckles"" Ruiz"', 'Vic "Knuckles" Ruiz'),
        ('add "  Two   spaces "', "Two spaces"),
        ("add Zoe\u0308", "Zoë"),
    ],
)
def test_a_name_is_read_as_it_was_meant(line, name):
    added = first(play("highcard", line))
    assert (added["name"], added["object"]) == (name, False)


def test_verbs_and_keys_ignore_case_and_take_either_dash():
    play("qags", "Add Ann MAX-HP=20 Melee_Weapon=2\nEND_ROUND\n? Ann max_hp=20 melee_weapon=2\n? table round=2")


def test_flags_are_set_and_cleared_and_none_clears_only_unquoted():
    play(
        "highcard",
        """
        add Pot object card=8 alias=Kettle
        ? Pot object=yes
        set Pot object=no card=none alias="none"
        ? Pot object=no card=none
        ! set Pot object=perhaps
        """,
    )
    assert first(play("highcard", 'add Pot alias="none"'))["alias"] == "none"


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("t", "10"),
        ("10h", "10H"),
        ("TS", "10S"),
        ("q♠\ufe0f", "QS"),
        ("Ace", "A"),
        ("ten of Hearts", "10H"),
        ("as", "AS"),
    ],
)
def test_cards_have_many_spellings(text, card):
    assert Card.parse(text) == card


@pytest.mark.parametrize("text", ["1", "11", "", "H", "7X", "joker"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(Refusal, match="not a card"):
        Card.parse(text)


def test_a_whole_name_wins_over_a_group_and_that_over_a_shortening():
    engine = play("highcard", 'add "Big Sal"\nadd Sally\nadd Thug count=2\nadd "Thugs Boss"\nadd Thugs')
    play(engine, "set big card=2\nset sall card=3\nset thugs card=4\n? Sally card=3\n? Thugs card=4")
    assert refusal(engine, "set sal card=5").message == '"sal" could be Big Sal or Sally.'
    assert refusal(engine, "set Thug card=5").message == '"Thug" could be Thug 1 or Thug 2.'
    play(engine, "remove thug")
    assert [each.name for each in engine.fight.encounter.combatants] == ["Big Sal", "Sally", "Thugs Boss", "Thugs"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("comabt Ann Bob", "did you mean combat?"),
        ("combat Ann", "B is missing"),
        ("combat Ann Zed", 'Nobody is called "Zed"'),
        ("add Dr No", '"No" is one word too many'),
        ('add "Dr No', "quote is not closed"),
        ("add Cy crad=4", "did you mean card?"),
        ("add Cy card=4 card=5", "given twice"),
        ("add Cy count=0", "from 1 to 2,000"),
        ("add Cy count=lots", "whole number"),
        ("add " + "x" * 201, "at most 200 characters"),
        ("add a\x07b", "control character"),
        ("add a\udcffb", "not text"),
        ('add ""', "cannot be empty"),
        ("set Ann conditions=x", "read-only"),
        ("order Do not use force", "Put the text in quotes"),
        ("set Ann", "Say what to set"),
        ("damage Ann 3", "no verb"),
        ("answer 3", "no question"),
        ("house-rule tie nobody", "no house rule"),
    ],
)
def test_a_refusal_names_its_cause_in_one_line(line, words):
    message = refusal(play("highcard", "add Ann\nadd Bob"), line).message
    assert words in message
    assert "\n" not in message


@given(st.text(min_size=1))
def test_any_text_survives_quoting(text):
    assert [unquote(word) for word in split_words(quote(text))] == [text]


@pytest.mark.parametrize("rules", rule_sets(), ids=lambda rules: rules.id)
def test_every_verb_and_argument_has_help(rules):
    for command in rules.verbs.values():
        assert command.__doc__, command
        assert all(field.about.help for field in arguments.keys(rules, command).values()), command


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("com", ["combat "]),
        ("combat sa", ['combat "Big Sal" ']),
        ('combat "big s', ['combat "Big Sal" ']),
        ("support Ann,th", ["support Ann,Thug ", 'support Ann,"Thug 1" ', 'support Ann,"Thug 2" ']),
        ("set Ann c", ["set Ann card="]),
        ("set Ann card=2 c", []),
        ("add Cy ob", ["add Cy object "]),
        ("move Ann team=c", ["move Ann team=Crew "]),
        ("house-rule s", ["house-rule show-cards "]),
        ("house-rule show-cards y", ["house-rule show-cards yes "]),
        ("nonsense a", []),
    ],
)
def test_completion_offers_verbs_names_keys_and_values(line, offered):
    scene = play("highcard", 'add Ann team=Crew\nadd "Big Sal"\nadd Thug count=2').fight.scene()
    assert [each.line for each in complete(line, scene.rules, scene)] == offered


def test_the_hint_shows_how_a_verb_is_used():
    assert hint("condition A", play("highcard").fight.rules).startswith("condition NAME CONDITION [rounds=N]")


@pytest.mark.parametrize(
    ("rules", "verb", "end"),
    [
        ("qags", "Hide", "; try set NAME hidden."),
        ("qags", "hurt", "AMOUNT."),
        ("highcard", "hurt", '"hurt".'),
        ("qags", "First aid", "; try treat NAME, or heal NAME AMOUNT."),
    ],
)
def test_another_word_for_a_verb_is_pointed_to_it_if_the_game_has_it(rules, verb, end):
    assert refusal(play(rules, "add Ann"), f"{verb} Ann").message.endswith(end)


def test_the_start_of_a_word_of_an_alias_is_tried_last():
    engine = play("qags", 'add Morel alias="Old Gardener"\nadd Spy alias="Old Ann"\nadd Garth')
    play(engine, "damage garden 3\n? Morel hp=8\ndamage gar 1\n? Garth hp=10")
    assert "could be Morel or Spy" in refusal(engine, "damage old 1").message


def test_an_alias_names_someone_unless_the_words_fit_one_true_name():
    engine = play("qags", "add Wolf count=2 alias=Villager\nadd Spy alias=Ann\nadd Annabel")
    play(engine, 'damage villager 2 3\n? "Wolf 2" hp=8\ndamage Ann 1\n? Annabel hp=10\n? Spy hp=11')


@pytest.mark.parametrize(
    ("rules", "line", "advice"),
    [
        ("sporebound", "move Cleo Yard", "try interact NAME move=ZONE"),
        ("qags", "move Cleo Yard", "quotes keep words together"),
        ("qags", "cleo damage 3", 'The verb comes first, as in "damage cleo …"'),
        ("qags", "dmage heal 3", "did you mean damage?"),
    ],
)
def test_a_line_in_another_order_is_led_to_the_right_one(rules, line, advice):
    assert advice in refusal(play(rules, "add Cleo"), line).message
