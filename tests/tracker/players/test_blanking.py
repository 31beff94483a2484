import pytest

from tracker.players.blanking import NameBlanker


@pytest.mark.parametrize(
    ("secret", "text", "shown"),
    [
        ("Dracula", "Charmed by Dracula", "Charmed by …"),
        ("Dracula", "charmed by DRACULA!", "charmed by …!"),
        ("Dracula", "Dracula's thrall", "…'s thrall"),
        ("Count Dracula", "Follow dracula", "Follow …"),
        ("Count Dracula", "Follow Count   Dracula home", "Follow … home"),
        ("Vampire 2", "Find the vampires", "Find the …"),
        ("The Gardener", "Mind the gardener", "Mind …"),
        ("The Gardener", "Mind the step", "Mind the step"),
        ("Thug 3", "Held by Thug 3", "Held by …"),
        ("Thug 3", "Held by Thug 1 and Thug 30", "Held by Thug 1 and Thug 30"),
        ("Al", "Al is always alert", "… is always alert"),
        ("O'Brien", "Owes O’Brien", "Owes …"),
        ("Zoé", "Fears Zoe\u0301", "Fears …"),
        ("İzmir", "Sent to İzmir now", "Sent to … now"),
        ("吸血鬼", "被吸血鬼魅惑", "被…魅惑"),
        ("🐉", "Fears🐉", "Fears…"),
        ("R&D (x+)", "From R&D (x+) today", "From … today"),
        ("Fire Imp", "Fire shield", "Fire shield"),
        ("Fire Imp", "Hunts the fire imp, and all imps", "Hunts the …, and all …"),
        ("Dock lookout", "Dock gang", "Dock gang"),
        ("Ship's Cook", "Go back to the ship", "Go back to the ship"),
        ("Black Guard 2", "Fears the black guards", "Fears the …"),
        ("The Old Man", "Ask an old man for an old map", "Ask an … for an old map"),
        ("Shadow 2", "Held by a shadow", "Held by a …"),
        ("Ann", "Helps Ann", "Helps Ann"),
    ],
)
def test_a_secret_name_is_blanked_unless_players_know_it(secret, text, shown):
    assert NameBlanker([secret], ["Ann", "Thug 1"]).text(text) == shown


def test_a_rules_own_words_stay_but_what_it_quotes_does_not():
    blanker = NameBlanker(["Fire Imp"], ["Ann"])
    assert blanker.wording(" catches fire") == " catches fire"
    assert blanker.wording(" orders: “Catch the ”imp””") == " orders: “Catch the ”…””"
    assert blanker.wording(" uses Fire Imp bile") == " uses … bile"


@pytest.mark.parametrize(
    ("secret", "words"), [("Round", "Round 2 ends"), ("dead", " is dead"), ("Test", " a Simple Test")]
)
def test_a_secret_name_that_is_a_word_of_the_rules_leaves_their_sentences_whole(secret, words):
    assert NameBlanker([secret]).wording(words) == words


def test_a_condition_does_not_spoil_a_sentence_that_has_the_same_words():
    blanker = NameBlanker(["Fire Imp"])
    assert (blanker.text("on fire"), blanker.wording(" is on fire")) == ("on fire", " is on fire")
