"""Slips that would show the players someone whom the GM has not chosen to show."""

import pytest

from tests.playing import play
from tracker.library.typed_fields import typed_edits
from tracker.syntax.newcomer import read_newcomer
from tracker.transfer.sources import plan_import

FIGHT = "team P players\nadd Ann team=P\nadd Orc team=Foes\n"


@pytest.mark.parametrize("secret", ["hidden", "alias=Child"])
def test_undo_and_redo_cover_a_foe_who_was_made_secret_before_leaving_the_grid(gm, secret):
    gm.start("qags", FIGHT).key("F5", "F4")
    show = gm.window.projector.show
    gm.session.do("add Demon team=Foes")
    gm.session.do(f"set Demon {secret}")
    gm.key("F4")
    assert not show.curtain
    gm.session.do("undo")
    assert show.curtain
    gm.session.do("undo")
    gm.key("F6")
    assert not show.curtain
    gm.session.do("redo")
    assert show.curtain


def test_hiding_a_team_twice_leaves_its_ambushers_hidden(gm):
    gm.start("qags", f"{FIGHT}add Spy team=Foes hidden").click_row("Foes")
    gm.key("Ctrl+Shift+H", "Ctrl+Shift+H")
    assert [each.name for each in gm.session.scene if each.hidden] == ["Spy"]
    gm.key("Ctrl+Z", "Ctrl+Shift+H")
    assert [each.name for each in gm.session.scene if each.hidden] == ["Spy"]
    gm.click(gm.button("Reveal them too"))
    assert not any(each.hidden for each in gm.session.scene) and not gm.window.context.notices.messages()


@pytest.mark.parametrize(
    ("typed", "name", "fields"),
    [
        ("2 Imp hidden", "Imp", {"hidden": True}),
        ("Wraith (Hidden) hp=3", "Wraith", {"hidden": True, "hp": 3}),
        ("Bat hiden", "Bat", {"hidden": True}),
        ("Ghoul hid", "Ghoul", {"hidden": True}),
        ("Wolf, hiding", "Wolf", {"hidden": True}),
        ("Mina (disguised)", "Mina", {"hidden": True}),
        ("Vex the unseen", "Vex the unseen", {}),
        ("Count Orlok as Old Butler, hidden", "Count Orlok", {"alias": "Old Butler", "hidden": True}),
        *((typed, "Troll", {"hidden": True}) for typed in ("Troll HIDDEN", "2 hidden Troll", "Troll [hidden]")),
        *((f"Vlad {words}", "Vlad", {"alias": "Cook"}) for words in ("As Cook", "(as Cook)", "disguised as Cook")),
        ("Spy aka Maid secret", "Spy", {"alias": "Maid", "hidden": True}),
        *((name, name, {}) for name in ("Secret Agent", "Hidden Dragon", "hidden", "Asa Ash")),
        ("The Hidden", "The Hidden", {}),
        ('"Hard as Nails"', "Hard as Nails", {}),
    ],
)
def test_a_secret_that_is_typed_after_a_name_is_no_part_of_it(typed, name, fields):
    fight = play("qags").fight
    add = read_newcomer(typed, fight.rules, fight.scene())
    assert (add.name, add.fields) == (name, fields)
    if not (add.count or "=" in typed):
        assert typed_edits(fight.rules.fields["name"], typed, fight.scene()) == {"name": name} | fields


def test_a_column_of_disguises_gives_aliases():
    engine = play("qags")
    engine.do(plan_import(b"Name,Disguise,Body\nVampire,Maid,12\n", engine.fight.scene()).command())
    assert [each.alias for each in engine.fight.scene()] == ["Maid"]


def test_a_name_that_is_typed_anew_and_a_condition_take_their_secrets_too(gm):
    gm.start("qags", FIGHT).click_row("Orc")
    gm.key("F4")
    gm.type("Orc as Cook")
    gm.key("Enter", "F4")
    gm.line('condition Ann "Cursed (secret)"')
    ann, orc = gm.session.scene
    assert (orc.name, orc.alias, ann.conditions[0].text, ann.conditions[0].secret) == ("Orc", "Cook", "Cursed", True)


def test_an_undo_behind_the_curtain_says_what_lifting_it_would_show(gm):
    gm.start("qags", f"{FIGHT}set Orc hidden").key("F5", "F6", "Ctrl+Z")
    assert gm.window.context.notices.messages()[-1].endswith("players would now see Orc.")


def test_the_command_bar_s_add_takes_a_disguise_as_the_add_box_does(gm):
    gm.start("qags").line("add Igor as Old Priest team=Foes")
    gm.check('Igor alias="Old Priest" team=Foes')


@pytest.mark.parametrize(
    ("typed", "text", "secret"), [("Cursed secret", "Cursed", True), ("Top secret", "Top secret", False)]
)
def test_a_form_reads_the_word_secret_as_a_line_does(gm, typed, text, secret):
    gm.start("qags", "add Ann").click_row("Ann")
    gm.act("condition")
    gm.type(typed)
    gm.key("Enter")
    (condition,) = gm.session.fight.encounter.combatants[0].conditions
    assert (condition.text, condition.secret) == (text, secret)


@pytest.mark.parametrize("name", ["foes", "Thug"])
def test_hide_takes_a_team_or_a_group(gm, name):
    gm.start("qags", "add Ann\nadd Thug count=2 team=Foes").line(f"hide {name}")
    assert [each.name for each in gm.session.scene if not each.hidden] == ["Ann"]


def test_a_team_that_was_hidden_twice_comes_back_whole_but_for_its_ambusher(gm):
    gm.start("qags", "add Thug count=2 team=Foes\nadd Imp team=Foes hidden").click_row("Foes")
    gm.act("hide")
    gm.line("add Ogre team=Foes hidden=no")
    gm.click_row("Foes")
    gm.act("hide")
    gm.act("hide")
    assert [each.name for each in gm.session.scene if each.hidden] == ["Imp"]


def test_the_grid_marks_a_disguise_beside_the_name(gm):
    gm.start("qags", "add Orlok alias=Beggar\nadd Imp alias=Cat hidden\nadd Ann").act("grid")
    gm.settle()
    marks = (gm.workspace.grid.pane.table.cells.secrecy(who) for who in gm.session.scene.ids())
    assert [mark and mark.text for mark in marks] == ["Beggar", "Hidden", None]


def test_a_name_that_reads_as_a_group_and_an_amount_is_doubted(gm):
    gm.start("d20", "add Goblin count=3 hp=7").line("damage Goblin 3")
    assert "That was 3 for the whole group Goblin" in gm.window.context.notices.messages()[0]
    gm.line("damage Goblin 3 1")
    assert not gm.window.context.notices.messages()


@pytest.mark.parametrize(
    ("line", "claims"),
    [
        ("alias Ghoul 3 Nun", ['"Ghoul 3" alias=Nun', '"Ghoul 1" alias=none']),
        ("alias Ghoul Nun", ['"Ghoul 3" alias="Nun 3"']),
        ("alias old tom Blind beggar", ['"Old Tom" alias="Blind beggar"', "Old alias=none"]),
        ("condition Old Tom Cursed", ["Old conditions="]),
    ],
)
def test_a_name_before_a_text_needs_no_quotes(gm, line, claims):
    gm.start("qags", 'add Ghoul count=3\nadd Old\nadd "Old Tom"').line(line)
    for claim in claims:
        gm.check(claim)


def test_a_slip_in_a_true_name_does_not_become_part_of_the_alias(gm):
    gm.start("qags", 'add "Vampire Spawn" alias=Host').line("alias Vampire Spwan Innkeeper")
    gm.check('"Vampire Spawn" alias=Host')
    assert "Vampire Spawn" in gm.window.command_bar.suggestions.note


def test_an_alias_form_that_was_left_empty_unmasks_nobody(gm):
    gm.start("qags", "add Bandit\nadd Orlok alias=Host").click_row("Bandit")
    gm.act("alias")
    gm.click_row("Orlok")
    gm.key("Enter")
    gm.check("Orlok alias=Host")
    gm.type("none")
    gm.key("Enter")
    gm.check("Orlok alias=none")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((f"Cursed {flag}", "Cursed") for flag in ("secert", "secrt", "sercet", "hidden")),
        ("Badly cursed (secert)", "Badly cursed"),
        *((text, None) for text in ("Keeps secrets", "Half hidden", "Stay hidden", "Top secert", "Feels sect")),
    ],
)
def test_a_flag_that_is_misspelt_still_keeps_the_text_from_the_players(gm, typed, kept):
    gm.start("qags", "add Ann").line(f"condition Ann {typed}")
    (condition,) = next(iter(gm.session.scene)).conditions
    assert (condition.text, condition.secret) == (kept or typed, bool(kept))


@pytest.mark.parametrize(
    ("before", "secret"),
    [
        ("condition Ann Cursed secret", True),
        ("condition Ghoul Cursed secret", False),
        ("condition Ann Cursed secret\ncondition Ghoul Cursed", False),
    ],
)
def test_a_condition_that_is_secret_on_a_teammate_is_kept_until_the_gm_shows_it(gm, before, secret):
    gm.start("qags", f"add Bo team=Us\nadd Ann team=Us\nadd Ghoul team=Foes\n{before}").line("condition Bo cursed")
    assert [each.secret for each in next(iter(gm.session.scene)).conditions] == [secret]
    if secret:
        gm.click(gm.button("Show it"))
        assert [own.secret for each in gm.session.scene for own in each.conditions] == [False, True]
