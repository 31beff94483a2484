import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton

from tests.playing import play, who
from tests.ui.sweep import shown
from tracker.commands.enlist import Enlist, Recruit
from tracker.library.capture import group_entry
from tracker.library.enlisting import enlisting
from tracker.library.entries import Entry
from tracker.library.file import library_file
from tracker.players.view import public_scene
from ui.context.tasks import Task
from ui.roster.creatures import creatures_for
from ui.roster.grid.plan import Plan
from ui.roster.grid.rows import BlankRow


@pytest.mark.parametrize(
    ("line", "team"),
    [
        ("add 2 orc", "Foes"),
        ('add "Orc 3"', "Foes"),
        ("add 2 Orc team=Heroes", "Heroes"),
        ("add 2 Orc team=none", None),
        ("add 2 Guard", None),
        ("add Troll", None),
    ],
)
def test_more_of_a_kind_join_their_namesakes_team(gm, line, team):
    gm.start("qags", "add Orc count=2 team=Foes\nadd Guard count=1 team=Foes\nadd Guard count=1 team=Heroes")
    gm.line(line)
    assert max(gm.session.scene, key=lambda each: each.id).team == team and len(gm.session.scene) > 4


@pytest.mark.parametrize(
    ("rules", "first", "line", "claim"),
    [
        ("qags", "body=8 armor=2", "add 2 thug", "body=8 armor=2 hp=8 max_hp=8 status=up ofn=0"),
        ("qags", "body=8 armor=2", "add 2 Thug hp=15", "body=8 armor=2 hp=15 max_hp=15"),
        ("qags", "body=8 armor=2", "add 2 Thug armor=0", "body=8 armor=0"),
        ("qags", "body=8 armor=2", "add 2 Thug body=14", "armor=2 hp=14"),
        ("qags", "body=8 hp=20", "add 2 Thug body=14", "hp=20"),
        ("d20", "hp=7 ac=15", "add 2 Thug hit_dice=1d2+40 roll-hp", "ac=15 hit_dice=1d2+40"),
        ("qags", "alias=Monk", "add 2 thugs", 'alias="Monk 3" group=Thug'),
        ("qags", "alias=Monk group=Mob", "add Thug", 'alias="Monk 3" group=Mob'),
        ("qags", "hidden", "add 2 Thug", "hidden=yes"),
        ("qags", "hidden", "add 2 Thug hidden=no", "hidden=no"),
        ("qags", "alias=Monk", "add 2 Thug", 'alias="Monk 3"'),
        ("qags", "alias=Monk", 'add "thug 3"', 'alias="Monk 3"'),
        ("sporebound", "hp=5 hand=2C,9H", "add 2 Thug", "hp=5 max_hp=5 cards_left=2"),
        ("d20", "hp=7 ac=15", "add 2 Thug", "hp=7 ac=15 status=up"),
    ],
)
def test_reinforcements_are_like_their_namesakes_without_the_wounds(gm, rules, first, line, claim):
    gm.start(rules, f'add Thug count=2 team=Foes {first}\ndamage "Thug 1","Thug 2" 4')
    gm.line(line)
    gm.check(f'"Thug 3" team=Foes {claim}')
    assert "Thug 3" in [each.name for each in gm.session.scene]


@pytest.mark.parametrize("given", ["", "hp=10", "ac=10"])
def test_figures_that_namesakes_were_never_given_stay_open(gm, given):
    gm.start("d20", f"add Rat count=1 {given}").line("add 2 Rat")
    first, *_, last = gm.session.scene
    assert last.name == "Rat 3" and last.sheet.unset == first.sheet.unset


def test_a_reinforcement_does_not_take_an_alias_that_someone_has(gm):
    gm.start("qags", 'add Thug count=2 alias=Monk\nset "Thug 1" alias="Monk 3"').line("add 2 Thug")
    assert [each.alias for each in gm.session.scene] == ["Monk 3", "Monk 2", "Monk 4", "Monk 5"]


def test_what_namesakes_differ_in_is_not_copied(gm):
    gm.start("qags", 'add Thug count=2 team=Foes body=8 armor=2\nset "Thug 2" armor=5')
    gm.line("add 2 Thug")
    gm.check('"Thug 3" body=8 armor=0')


def test_newcomers_on_no_team_are_offered_the_teams(gm):
    gm.start("sporebound", "add Moss team=Colony\nadd Husk team=Rot")
    notices = gm.window.context.notices
    gm.line("add Dax")
    gm.line("add Eve")
    assert notices.messages() == ["Dax and Eve are on no team."]
    gm.click(gm.button("Join Colony"))
    gm.check("Dax team=Colony")
    gm.check("Eve team=Colony")
    assert not notices.messages()


def test_a_team_that_is_gone_is_no_longer_offered_and_notices_move_no_button_of_a_page(gm):
    def places():
        return [each.mapTo(gm.window, each.rect().topLeft()) for each in shown(gm.workspace.side, QAbstractButton)]

    gm.start("d20", "add Ann team=Players").act("library")
    before = places()
    gm.line("add Bo team=Playres")
    gm.line("add Cy")
    assert len(gm.window.context.notices.messages()) == 2 and places() == before
    gm.click(gm.button("Move them there"))
    offers = [each.text() for each in shown(gm.window.context.notices, QAbstractButton) if each.text()]
    assert offers == ["Join Players"]


def test_reinforcements_typed_into_the_grid_keep_the_alias(gm):
    gm.start("qags", "add Cultist count=2 team=Foes alias=Monk armor=2").act("grid")
    gm.type("2 cultist")
    gm.key("Enter")
    gm.check('"Cultist 4" team=Foes alias="Monk 4" armor=2')


@pytest.mark.parametrize("script", ["add Moss", "add Moss team=Colony\nadd Loner"])
def test_where_some_already_go_without_a_team_nothing_is_said(gm, script):
    gm.start("sporebound", script).line("add Dax")
    assert len(gm.session.scene) > 1 and not gm.window.context.notices.messages()


def test_secret_text_is_not_handed_to_reinforcements(gm):
    gm.start(
        "sporebound", 'add Husk count=2 hp=4\nzone "Hidden vault" secret\nset "Husk 1","Husk 2" zone="Hidden vault"'
    )
    assert all(each.secret_texts for each in gm.session.scene)
    gm.line("add 2 Husk")
    gm.check('"Husk 4" hp=4 zone=none')


def test_one_more_in_the_grid_is_numbered_and_no_more_important_than_its_namesakes(gm):
    gm.start("qags", "team Crew players\nadd Porter count=2 team=Crew alias=Monk").act("grid")
    gm.type("Porter")
    gm.key("Enter")
    gm.check('"Porter 3" team=Crew alias="Monk 3" important=no')


@pytest.mark.parametrize(
    ("script", "alias"),
    [
        ('set "Rat 1" alias=Beggar\nset "Rat 2","Rat 3" alias=Monk', "Monk 4"),
        ('set "Rat 1" alias=Beggar\nset "Rat 2","Rat 3" hidden', "Beggar 4"),
        ('set "Rat 1","Rat 2" alias=Beggar', None),
    ],
)
def test_a_reinforcement_does_not_show_a_name_that_players_have_yet_to_see(gm, script, alias):
    gm.start("qags", f"add Rat count=3 team=Foes\n{script}").line("add Rat")
    assert list(gm.session.scene)[-1].alias == alias


@pytest.mark.parametrize(("whose", "shared"), [("Rat", True), ('"Rat 1"', False)])
def test_reinforcements_get_the_pictures_that_their_namesakes_share(gm, tmp_path, whose, shared):
    gm.start("qags", "add Rat count=2 team=Foes alias=Monk armor=2")
    for color, flag in (("red", ""), ("blue", "alias")):
        image = QImage(8, 8, QImage.Format.Format_RGB32)
        image.fill(color)
        image.save(str(path := tmp_path / f"{color}.png"))
        gm.line(f'picture {whose} "{path.as_posix()}" {flag}')
    gm.line("add 2 Rat")
    first, *_, last = gm.session.scene
    assert first.image_hash and first.alias_image_hash
    pictures = (first.image_hash, first.alias_image_hash) if shared else (None, None)
    assert (last.image_hash, last.alias_image_hash) == pictures
    gm.check('"Rat 4" team=Foes group=Rat alias="Monk 4" armor=2')


def keep_in_library(name, example=False, rules="qags", **fields):
    entry = Entry(rules, "combatant", name, (Recruit({"name": name, **fields}),), example=example)
    library_file().update(lambda library: library.changed([entry]))


@pytest.mark.parametrize(
    ("script", "typed", "claim"),
    [
        ("", "2 wererat", '"Wererat 2" armor=3'),
        ("", "Wererat", "Wererat armor=3"),
        ("", "2 Were", '"Were 2" armor=0'),
        ("", '2 "Wererat"', '"Wererat 2" armor=0'),
        ("", "2 Sample", '"Sample 2" armor=0'),
        ("add Wererat count=1 team=Foes armor=1", "2 Wererat", '"Wererat 3" armor=1'),
    ],
)
@pytest.mark.parametrize("where", ["add", "grid"])
def test_a_typed_name_brings_the_gms_own_library_entry(gm, where, script, typed, claim):
    keep_in_library("Wererat", armor=3)
    keep_in_library("Sample", example=True, armor=3)
    gm.start("qags", f"add Boss team=Foes\n{script}").act(where)
    gm.type(typed)
    gm.key("Enter")
    gm.check(claim)


def test_a_library_entrys_secret_text_is_not_typed_in_as_public(gm):
    keep_in_library("Husk", rules="sporebound", hp=4, zone="Hidden vault", secret_texts=["Hidden vault"])
    gm.start("sporebound", "add Boss team=Foes").act("add")
    gm.type("2 Husk")
    gm.key("Enter")
    gm.check('"Husk 2" hp=4 zone=none')


@pytest.mark.parametrize(("one", "many"), [("Werewolf", "Werewolves"), ("Harpy", "Harpies"), ("Ratman", "Ratmen")])
def test_an_irregular_plural_keeps_the_disguise(gm, one, many):
    gm.start("qags", f"add {one} count=2 team=Foes alias=Villager").line(f"add 2 {many}")
    gm.check(f'"{one} 4" alias="Villager 4"')


@pytest.mark.parametrize(("typed", "added"), [("12", False), ('"12"', True)])
def test_a_die_typed_into_the_add_box_adds_nobody(gm, typed, added):
    gm.start("qags", "add Ann\nadd Bo\nmelee Ann Bo").act("add")
    gm.type(typed)
    gm.key("Enter")
    assert len(gm.session.scene) == 2 + added


def test_the_add_box_takes_hp_in_d20(gm):
    gm.start("d20", "add Ann").act("add")
    for text in ("Dara", "20", "31"):
        gm.type(text)
        gm.key("Tab")
    gm.key("Enter")
    gm.check("Dara initiative=20 hp=31 max_hp=31")


def test_a_mob_from_the_library_comes_back_by_its_name_in_its_disguise(gm):
    scene = play("qags", "add Werewolf count=3 armor=2 alias=Villager").fight.scene()
    library_file().update(lambda library: library.changed([group_entry(scene, scene.ids())]))
    gm.start("qags", "add Boss team=Foes").act("add")
    gm.type("2 Werewolf")
    gm.key("Enter")
    gm.check('"Werewolf 2" armor=2 alias="Villager 2"')


@pytest.mark.parametrize("where", ["add", "grid", "paste"])
def test_a_typed_library_entry_brings_its_pictures(gm, where):
    keep_in_library("Wererat", alias="Monk", image_hash="a" * 32, alias_image_hash="b" * 32)
    gm.start("qags", "add Boss team=Foes")
    if where == "paste":
        rows = [(BlankRow("Foes"), {"name": name}) for name in ("Ann", "2 Wererat")]
        gm.session.do(Plan(gm.session.fight, rows).command("Paste"))
    else:
        gm.act(where)
        gm.type("2 Wererat")
        gm.key("Enter")
    last = gm.session.scene[who(gm.session.engine, "Wererat 2")]
    assert (last.alias, last.image_hash, last.alias_image_hash) == ("Monk 2", "a" * 32, "b" * 32)


def test_a_library_mob_is_suggested_by_its_sheet_and_not_its_size(gm):
    scene = play("qags", "add Werewolf count=3 armor=2").fight.scene()
    library_file().update(lambda library: library.changed([group_entry(scene, scene.ids())]))
    (suggestion,) = creatures_for(gm.start("qags").session, "5 Werewolf", None).items
    assert suggestion.help == "11 HP · Armor 2"


@pytest.mark.parametrize("where", ["add", "grid"])
def test_a_library_entry_that_the_rules_cannot_use_is_suggested_with_its_fault(gm, where):
    keep_in_library("Wererat", armor="thick")
    gm.start("qags", "add Boss team=Foes").act(where)
    gm.type("2 Wererat")
    assert "Armor" in creatures_for(gm.session, "2 Wererat", None).items[0].help
    gm.key("Enter")
    assert len(gm.session.scene) == 1


WOLVES = "add Wolf count=2 team=Foes alias=Villager"


@pytest.mark.parametrize(
    ("script", "line", "claim"),
    [
        (WOLVES, "add 2 Villager team=Town", '"Villager 4" team=Town group=Villager alias=none'),
        (WOLVES, "add 2 villagers armor=2", '"Villager 3" armor=2'),
        (WOLVES, "add 2 Ghoul alias=Villager", '"Ghoul 1" alias="Villager 3" group=Ghoul'),
        ("add Villager count=2", "add 2 Wolf alias=Villager", '"Wolf 2" alias="Villager 4"'),
        ('add Wolf alias="Villager 2"', "add 2 Villager", '"Villager 3" group=Villager'),
    ],
)
def test_newcomers_are_numbered_past_those_who_share_the_name_that_players_see(gm, script, line, claim):
    gm.start("qags", script).line(line)
    gm.check(claim)
    seen = [(each.alias or each.name).lower() for each in gm.session.scene]
    assert len(set(seen)) == len(seen) and not any(
        "gives away" in each for each in gm.window.context.notices.messages()
    )


def test_the_order_that_players_see_does_not_part_the_disguised_from_the_others(gm):
    gm.start("qags", WOLVES)
    for kind in ("Villager", "Wolf", "Villager", "Wolf"):
        gm.line(f"add 2 {kind} team=Foes")
    seen = public_scene(gm.session.fight)
    assert [each.name for each in seen] == [f"Villager {n}" for n in range(1, 11)]
    assert [each.group for each in seen] == ["Villager"] * 4 + [None] * 6


@pytest.mark.parametrize(
    ("script", "line", "hidden"),
    [
        ("add Werewolf count=2 alias=Villager", "add Werwolf", True),
        ("add Werewolf hidden", "add 2 werewolff", True),
        ("add Werewolf hidden", "add Werwolf hidden=no", False),
        ("add Werewolf hidden", "add Werwolf alias=Monk", False),
        ("add Werewolf hidden", "add Wererat", False),
        ("add Werewolf hidden\nadd Werewolf count=1", "add Werwolf", False),
        ("add Werewolf alias=Monk", 'add "Bride of the Werewolf"', True),
        ("add Werewolf hidden", """add "Werewolf's bride\"""", True),
        ("add Werewolf hidden", 'add "Werewolf hunter"', False),
        ('add "Werewolf hunter"\nadd Werewolf alias=Monk', 'add "Werewolf trapper"', False),
    ],
)
def test_a_name_that_misspells_or_holds_a_secret_one_joins_hidden(gm, script, line, hidden):
    gm.start("qags", script).line(line)
    assert gm.session.scene[max(gm.session.scene.ids())].hidden == hidden
    assert any("looks like the secret Werewolf" in each for each in gm.window.context.notices.messages()) == hidden


def from_the_library(name, count=None, **fields):
    return enlisting(Entry("qags", "combatant", name, (Recruit({"name": name, "hidden": False, **fields}),)), count)


@pytest.mark.parametrize("secrecy", ["hidden", "alias=Villager"])
@pytest.mark.parametrize("way", ["library", "paste", "import", "long import"])
@pytest.mark.parametrize("name", ["Werewolf", "werewolves", "Werwolf"])
def test_a_secret_name_joins_hidden_from_wherever_it_comes(gm, secrecy, way, name):
    gm.start("qags", f"add Werewolf count=2 team=Foes {secrecy}")
    rows = Enlist((Recruit({"name": "Ann"}), Recruit({"name": name})), "Import")
    if way == "library":
        gm.session.do(from_the_library(name, 2))
    elif way == "paste":
        rows = [(BlankRow("Foes"), {"name": each}) for each in ("Ann", name)]
        gm.session.do(Plan(gm.session.fight, rows).command("Paste"))
    elif way == "import":
        gm.session.do(rows)
    else:
        Task(gm.session).start(gm.session.attempt_in_turns(rows))
        gm.settle()
    seen = [each.name for each in public_scene(gm.session.fight) if "Villager" not in each.name]
    assert len(gm.session.scene) == 4 and seen == ["Ann"] * (way != "library")
    assert any("has joined hidden" in each for each in gm.window.context.notices.messages())


@pytest.mark.parametrize(
    ("script", "fields"),
    [
        ("add Wolf hidden", {"alias": "Dog"}),
        ('add Wolf count=2\nset "Wolf 2" hidden', {}),
        ("add Druid hidden alias=Wolf", {}),
    ],
)
def test_a_name_that_gives_nothing_away_joins_in_sight(gm, script, fields):
    gm.start("qags", script).session.do(from_the_library("Wolf", **fields))
    assert not gm.session.scene[max(gm.session.scene.ids())].hidden


def test_the_librarys_own_are_numbered_past_the_disguised(gm):
    gm.start("qags", WOLVES).session.do(from_the_library("Villager", 2, armor=2))
    assert [each.name for each in public_scene(gm.session.fight)] == [f"Villager {n}" for n in range(1, 5)]
    gm.check('"Villager 4" armor=2')


@pytest.mark.parametrize("where", ["add", "grid"])
@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("add 2 Goon body=9", ["Goon 1", "Goon 2"]),
        ("add Doc Voss", ["Doc Voss"]),
        ("damage Boss 3", []),
        ('"damage Boss 3"', ["damage Boss 3"]),
        ("Team Leader", ["Team Leader"]),
        ("damage control", ["damage control"]),
    ],
)
def test_a_command_in_a_name_box_is_not_taken_for_a_name(gm, where, typed, names):
    gm.start("qags", "add Boss team=Foes").act(where)
    gm.type(typed)
    gm.key("Enter")
    assert [each.name for each in gm.session.scene if each.name != "Boss"] == names


@pytest.mark.parametrize("way", ["line", "library", "paste"])
@pytest.mark.parametrize(
    ("others", "zone"),
    [
        ("add Husk count=2 team=Rot zone=Hall", "Hall"),
        ("add Husk team=Rot zone=Hall\nadd Lurker team=Rot zone=Cellar hidden", "Hall"),
        ("add Husk team=Rot zone=Hall\nadd Mold team=Rot zone=Cellar", "none"),
        ("add Husk team=Rot\nzone Vault secret\nset Husk zone=Vault", "none"),
    ],
)
def test_a_latecomer_joins_the_zone_in_which_players_see_the_whole_team(gm, way, others, zone):
    gm.start("sporebound", others)
    if way == "line":
        gm.line("add Dax team=Rot")
    elif way == "library":
        gm.session.do(Enlist((Recruit({"name": "Dax", "team": "Rot", "zone": None}),), "Add Dax"))
    else:
        gm.session.do(Plan(gm.session.fight, [(BlankRow("Rot"), {"name": n}) for n in ("Eve", "Dax")]).command("Paste"))
    gm.check(f"Dax team=Rot zone={zone}")


def test_notices_leave_the_librarys_buttons_free(gm):
    gm.start("d20", "add Ann team=Players").act("library")
    gm.line("add Bo team=Playres")
    gm.line("add Cy")
    buttons = shown(gm.workspace.side, QAbstractButton)
    assert len(gm.window.context.notices.messages()) == 2 and len(buttons) > 5
    assert all(gm.window.childAt(each.mapTo(gm.window, each.rect().center())) is each for each in buttons)


def test_the_grids_tick_hides_those_from_the_library_until_the_grid_is_left(gm):
    gm.start("qags", "add Ann").act("grid")
    gm.click(gm.workspace.grid.pane.hidden)
    gm.session.do(from_the_library("Wolf"))
    gm.act("grid")
    gm.session.do(from_the_library("Bear"))
    assert [each.hidden for each in gm.session.scene] == [False, True, False]


@pytest.mark.parametrize(("other", "warned"), [("Count", False), ("Baron", True)])
def test_an_alias_without_a_number_stands_out_only_among_others_than_its_own_kind(gm, other, warned):
    gm.start("qags", "add Count alias=Monk").line(f'add "{other} 2" alias="Monk 2"')
    assert any("gives away" in each for each in gm.window.context.notices.messages()) == warned


def test_the_add_box_takes_body_and_health_follows(gm):
    gm.start("qags", "add Ann").key("Ins")
    gm.type("2 Cultist")
    gm.key("Tab")
    gm.type("8")
    gm.key("Enter")
    gm.check('"Cultist 2" body=8 hp=8 max_hp=8')
