import pytest

from tests.playing import play, refusal
from tracker.syntax.parser import parse

CAST = 'add Bram\nadd Thug count=3 team="Dock Gang"\nadd "Big Sal"\nadd "Big Sal Junior"'


def read(line):
    fight = play("qags", CAST).fight
    return parse(line, fight.rules, fight.scene())


@pytest.mark.parametrize(
    ("line", "quoted"),
    [
        ("pair bram Thug 2", 'pair bram "Thug 2"'),
        ("melee thug 1 THUG 3 rolls=4,5", 'melee "Thug 1" "Thug 3" rolls=4,5'),
        ("damage Thug 2 5", 'damage "Thug 2" 5'),
        ("damage Thug 1,Thug 2, Bram 3", 'damage "Thug 1","Thug 2",Bram 3'),
        ("pair Dock Gang Bram", 'pair "Dock Gang" Bram'),
        ("damage Big Sal Junior 2", 'damage "Big Sal Junior" 2'),
        ("melee Bram Thug 2 shooter=Thug 2", 'melee Bram "Thug 2" shooter="Thug 2"'),
        ("condition Thug 2 Marked by Thug 3", 'condition "Thug 2" "Marked by Thug 3"'),
        ("set Thug 2 hp=4", 'set "Thug 2" hp=4'),
    ],
)
def test_a_whole_name_needs_no_quotes(line, quoted):
    assert read(line) == read(quoted)


def test_a_line_that_makes_sense_as_it_stands_is_read_so():
    engine = play("qags", 'add Rat hp=9\nadd "Rat 2" hp=9\ndamage Rat 2')
    play(engine, '? Rat hp=7\n? "Rat 2" hp=9')


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("damage Thug 2", '"Thug" could be Thug 1, Thug 2 or Thug 3.'),
        ("damage Thug 4 2", "one word too many"),
        ("pair Bram dock gang", '"dock gang" is a team; name one of its members here.'),
        ("add Big Sal", "one word too many"),
        ("set Thug 2 hp=lots", "lots"),
        ("pair Bram thgu", 'Nobody is called "thgu". Did you mean "Thug 1"?'),
        ("pair Bram thug1", 'Nobody is called "thug1". Did you mean "Thug 1"?'),
    ],
)
def test_what_is_still_refused_says_why(line, words):
    assert words in refusal(play("qags", CAST), line).message


@pytest.mark.parametrize(
    ("line", "whole"), [("damage th 2 5", "damage Thug 2 5"), ("pair br thu 3", "pair Bram Thug 3")]
)
def test_a_numbered_name_can_be_shortened(line, whole):
    assert read(line) == read(whole)


def test_a_misspelt_numbered_name_is_told_who_was_meant():
    assert str(refusal(play("qags", CAST), "shoot Bram Thgu 2")) == 'Nobody is called "Thgu 2". Did you mean "Thug 2"?'


def test_a_number_after_someone_s_whole_name_is_not_another_s():
    assert "one word too many" in str(refusal(play("qags", f"{CAST}\nadd Th"), "melee Bram Th 2"))
