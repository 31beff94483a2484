import pytest

from tracker.veil import Veil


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
        ("Ann", "Helps Ann", "Helps Ann"),
    ],
)
def test_a_secret_name_is_blanked_unless_players_know_it(secret, text, shown):
    assert Veil([secret], ["Ann", "Thug 1"]).text(text) == shown


def test_a_rules_own_words_stay_but_what_it_quotes_does_not():
    veil = Veil(["Fire Imp"], ["Ann"])
    assert veil.wording(" catches fire") == " catches fire"
    assert veil.wording(" orders: “Catch the ”imp””") == " orders: “Catch the ”…””"
    assert veil.wording(" uses Fire Imp bile") == " uses … bile"
