import pytest

from tracker.text.name_matching import NameMatcher


@pytest.mark.parametrize(
    ("secret", "text", "names"),
    [
        ("Dracula", "charmed by DRACULA!", True),
        ("Count Dracula", "Dracula's thrall", True),
        ("Juniper Vale", "Juniper’s thrall", True),
        ("Juniper Vale", "Held by juniper", True),
        ("Vlad the Impaler", "Vlad awaits", True),
        ("Vlad the Impaler", "Mind the step", False),
        ("Vampire 2", "Find the vampires", True),
        ("Werewolf 2", "Fears the werewolves", True),
        ("Harpy", "Carried off by harpies", True),
        ("Lizardman", "Hunts lizardmen", True),
        ("Thug 3", "Held by Thug 3", True),
        ("Thug 3", "Held by Thug 1 and Thug 30", False),
        ("Al", "Always alert", False),
        ("Al", "Owes Al", True),
        ("O'Brien", "Owes O’Brien", True),
        ("Zoé", "Fears Zoe\u0301", True),
        ("İzmir", "Sent to İzmir now", True),
        ("吸血鬼", "被吸血鬼魅惑", True),
        ("🐉", "Fears🐉", True),
        ("R&D (x+)", "From R&D (x+) today", True),
        ("Fire Imp", "Fire shield", False),
        ("Dazed Cultist", "Dazed", False),
        ("Ann", "Helps Ann", False),
    ],
)
def test_which_texts_name_someone_secret(secret, text, names):
    assert NameMatcher([secret], ["Ann", "Thug 1"]).named_in(text) == (secret if names else None)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Obey Drakula", "Count Dracula"),
        ("obey dracual", "Count Dracula"),
        ("Find Zoe", "Zoë"),
        ("Guard the zoo", None),
        ("Wait for night", None),
        ("Follow Marta", None),
        ("Obey Marteen", "Marten"),
        ("Mount up", None),
        ("Poisoned", None),
        ("Shady deal", None),
        ("Counts sheep", None),
    ],
)
def test_a_near_miss_is_found_unless_it_is_another_word_or_a_name_in_sight(text, meant):
    assert (
        NameMatcher(["Count Dracula", "Zoë", "Knight", "Martha", "Poisoner", "Shade", "Marten"], ["Marta"]).misspelt_in(
            text
        )
        == meant
    )
