from functools import cache
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter, QRegion

from tests.crowds import SCENES, crowd
from tests.playing import play
from tracker.model.gm_summary import Chip
from tracker.model.player_layout import FACE_DOWN, Band, Facing, Health, Portrait, ResultLine, Span, Stage
from tracker.players.view import PlayerView, player_view
from ui.projector.backdrop import backdrop
from ui.projector.bouts import bouts_of
from ui.projector.fitting import width_of
from ui.projector.folding import FoldedPortrait, members_of
from ui.projector.grid import SMALLEST_PX
from ui.projector.labels import Label, fitted
from ui.projector.last_result import LastResult
from ui.projector.picture import compose
from ui.projector.pieces import Box, Headline, Pill, Plate, Words
from ui.projector.show import CANVAS
from ui.projector.team_marks import paint_team_mark
from ui.projector.tiles import Mention, PortraitPiece, Spotlight, Tick, Tile
from ui.style import theme

pytestmark = pytest.mark.usefixtures("qapp")
SHAPES = (CANVAS, Box(0, 0, 1280, 960), Box(0, 0, 1720, 720), Box(0, 0, 1280, 2276))


@cache
def view_of(scene, size, **options):
    return player_view(crowd(scene, size, **options).fight)


def tiles(view):
    """One piece for each name, though the exchange that is next is shown twice."""
    return list({p.portrait.name: p for p in compose(view, CANVAS) if isinstance(p, PortraitPiece)}.values())


def result_of(view):
    return next(piece for piece in compose(view, CANVAS) if isinstance(piece, LastResult))


def check_layout(view, canvas):
    """Everyone is accounted for, at a readable size, on the screen, with nothing on top of anything else."""
    pieces = compose(view, canvas, with_clock=True)
    shown = [each.name for piece in pieces if isinstance(piece, PortraitPiece) for each in members_of(piece.portrait)]
    everyone = [each.name for each in view.stage.portraits]
    twice = [everyone[at] for each in view.stage.facings if each.now for at in (each.actor, *each.targets)]
    assert sorted(shown) in (sorted(everyone), sorted(everyone + twice))
    assert all(piece.px >= SMALLEST_PX for piece in pieces if isinstance(piece, Tile | Mention))
    assert all(canvas.rect().contains(piece.box.rect()) for piece in pieces if piece.box.width > 0)
    boxes = [
        piece.box.inset(1, 1, 1, 1).rect()
        for piece in pieces
        if not isinstance(piece, Plate | Tick) and piece.box.width > 2
    ]
    assert not [pair for pair in combinations(boxes, 2) if pair[0].intersects(pair[1])]


@pytest.mark.parametrize("size", [2, 13, 40, 60])
@pytest.mark.parametrize("scene", SCENES)
def test_everyone_fits_on_a_screen_of_any_shape(scene, size):
    for canvas in SHAPES:
        check_layout(view_of(scene, size), canvas)
    check_layout(view_of(scene, size, awkward=True, grouped=False), CANVAS)


@pytest.mark.parametrize("layout", ["order", "steps", "sides"])
@pytest.mark.parametrize(("teams", "groups", "bands"), [(2, 8, 2), (2, 0, 13), (2000, 0, 2), (40, 1000, 500)])
def test_two_thousand_fit_however_they_are_divided(layout, teams, groups, bands):
    bands = 2 if layout == "sides" else bands
    everyone = [
        Portrait(f"Rat {n}", f"T{n % teams}", n % teams, f"G{n % groups}" if groups else None) for n in range(2000)
    ]
    stage = Stage(layout, "Round 1", tuple(Band(tuple(everyone[at::bands]), f"B{at}") for at in range(bands)))
    check_layout(PlayerView("qags", None, stage, ()), CANVAS)


@pytest.mark.parametrize("scene", ["highcard", "highcard-count"])
@pytest.mark.parametrize("size", [26, 30, 36, 40])
def test_a_duel_of_up_to_forty_is_whole(scene, size):
    check_layout(view_of(scene, size), CANVAS)
    assert len(tiles(view_of(scene, size))) == size


@pytest.mark.parametrize("by_teams", [False, True])
@pytest.mark.parametrize("fallen", [0, 10, 25, 39])
def test_forty_are_whole_however_many_are_hurt_or_fallen(fallen, by_teams):
    chips = (Chip("tag", "Entangled"), Chip("tag", "Poisoned"))
    everyone = [
        Portrait(f"Dock guard {n}", "T", 0, "Mob", Health("Badly hurt"), "up" if n < 40 - fallen else "dead", chips)
        for n in range(40)
    ]
    bands = tuple(Band((each,), mark=None if at else "now") for at, each in enumerate(everyone))
    view = PlayerView("d20", None, Stage("steps", "Round 1", bands, by_teams=by_teams), ())
    check_layout(view, CANVAS)
    assert len(tiles(view)) == 40


def test_a_pair_that_is_shown_as_now_has_no_row_as_well():
    script = "team Heroes players\nadd Hero count=5 team=Heroes\nadd Rat count=5 team=Foes\n"
    view = player_view(play("qags", script + "\n".join(f'pair "Hero {n}" "Rat {n}"' for n in range(1, 6))).fight)
    shown = [piece for piece in compose(view, CANVAS) if isinstance(piece, PortraitPiece)]
    assert (len(shown), sum(isinstance(piece, Spotlight) for piece in shown)) == (10, 2)


def test_labels_shrink_before_a_zone_is_cut_short(monkeypatch):
    each = Portrait("Moss", None, 0, health=Health("8/16", 0.5), chips=(Chip("tag", "Spore-blind"),), card="4D")
    each = replace(each, note="Glasshouse", resources=("1 Anchor", "7 cards"))
    painted = []
    monkeypatch.setattr(QPainter, "drawStaticText", lambda _, at, text: painted.append(text.text()))
    image = QImage(1280, 720, QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(image) as painter:
        for width in range(700, 800, 10):
            Tile(Box(0, 0, width, 39), each, 24).paint(painter, None)
    assert (painted.count("Glasshouse"), painted.count("Spore-blind")) == (10, 10)


def test_many_labels_are_counted_before_they_crowd_a_zone_out(monkeypatch):
    chips = tuple(Chip("tag", text) for text in ("Spore-blind", "Vulnerable", "Can't Flinch", "Out next round"))
    each = Portrait("Moss", None, 0, health=Health("8/16", 0.5), chips=chips, note="Yard", resources=("1 Anchor",))
    painted, widths = [], range(300, 500, 20)
    monkeypatch.setattr(QPainter, "drawStaticText", lambda _, at, text: painted.append(text.text()))
    image = QImage(1280, 720, QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(image) as painter:
        for width in widths:
            Tile(Box(0, 0, width, 50), each, 24).paint(painter, None)
    assert painted.count("Yard") == sum(text.startswith("+") for text in painted) == len(widths)


@pytest.mark.parametrize("scene", ["qags", "sporebound", "sporebound-cards"])
def test_thirteen_are_large_forty_are_whole_and_more_fold(scene):
    assert min(tile.px for tile in tiles(view_of(scene, 13)) if isinstance(tile, Tile)) >= 22
    assert len(tiles(view_of(scene, 40))) == 40
    folded = [tile.portrait for tile in tiles(view_of(scene, 60))]
    assert len(folded) <= 40
    assert {"Juniper", "Moss", "Wren", "Alder", "Bo"} <= {each.name for each in folded}


def test_a_folded_group_counts_what_players_could_see_of_each():
    script = 'add Rat count=50\ndamage "Rat 1","Rat 2" 3\nset "Rat 3" ofn=4\nacted "Rat 4"\nset "Rat 5","Rat 6" hidden'
    (tile,) = tiles(player_view(play("qags", script).fight))
    rats = tile.portrait
    assert isinstance(rats, FoldedPortrait)
    assert (rats.name, rats.health.text, rats.note, rats.chips[0].label) == (
        "Rat ×48",
        "2 hurt",
        "1 acted",
        "On fire ×1",
    )
    (tile,) = tiles(player_view(play("qags", f"{script}\nteam none health=nothing").fight))
    assert tile.portrait.health is None


def line(name, words, about_players=False):
    return ResultLine((Span(name, int(not about_players)), Span(words)), about_players)


@pytest.mark.parametrize("players", [1, 6, 20])
def test_a_long_result_keeps_all_that_befell_a_player_and_counts_the_rest(players):
    theirs = [
        line(f"Hero {n}", words, True) for n in range(players) for words in (" burns for 12", " is incapacitated")
    ]
    lines = (*(line(f"Rat {n}", " burns") for n in range(100)), *theirs)
    foot = result_of(PlayerView("qags", None, Stage("order", "Round 1"), (), lines))
    assert all(each.text in foot.text for each in theirs)
    assert "Rat burns (×100)" in foot.text


def test_a_result_of_many_different_sentences_names_the_others():
    lines = tuple(line(f"{'abcdefghij'[n % 10]}rat", f" does deed {n}") for n in range(100))
    foot = result_of(PlayerView("qags", None, Stage("order", "Round 1"), (), (*lines, line("Ann", " dies", True))))
    assert foot.text.replace("\n", "  ·  ") == "Ann dies  ·  Also: arat, brat, crat, drat, erat, frat and others"


def in_turn(size, now):
    """One combatant a turn, as in a game with initiative."""
    marks = dict.fromkeys(range(now), "done") | {now: "now", (now + 1) % size: "next"}
    bands = (Band((Portrait(f"N{at}", f"T{at % 2}", at % 2),), str(30 - at), marks.get(at)) for at in range(size))
    return PlayerView("skirmish", None, Stage("steps", "Round 1", tuple(bands)), ())


@pytest.mark.parametrize("size", [2, 3, 8, 13, 17, 40, 200])
def test_now_is_large_and_next_is_one_column_in_order_at_every_turn(size):
    for now in range(0, size, 1 + size // 41 * 9):
        check_layout(view := in_turn(size, now), CANVAS)
        pieces = compose(view, CANVAS)
        (large,) = (piece for piece in pieces if isinstance(piece, Spotlight))
        assert large.portrait.name == f"N{now}"
        column = sorted((piece for piece in pieces if isinstance(piece, Tile) and piece.lead), key=lambda p: p.box.y)
        assert [tile.portrait.name for tile in column] == [f"N{(now + 1 + n) % size}" for n in range(len(column))]
        assert len(column) >= max(1, min(5, size - now - 1))
        assert len({tile.box.x for tile in column}) == 1
        assert all(tile.px >= 22 for tile in column)


def test_without_an_order_those_who_face_each_other_share_a_row():
    script = "team Heroes players\nadd Ann team=Heroes\nadd Bo team=Heroes\nadd Rat count=4 team=Foes\n"
    view = player_view(play("qags", script + 'pair "Rat 3" Ann\npair Bo "Rat 1"\npair "Rat 4" Bo').fight)
    at = {piece.portrait.name: piece.box for piece in compose(view, CANVAS) if isinstance(piece, PortraitPiece)}
    assert at["Ann"].y == at["Rat 3"].y
    assert at["Bo"].y == at["Rat 1"].y < at["Rat 4"].y < at["Bo"].bottom <= at["Rat 2"].y
    assert all(box.right < 640 if name in ("Ann", "Bo") else box.x > 640 for name, box in at.items())


@pytest.mark.parametrize("scene", ["qags", "sporebound", "sporebound-cards"])
def test_a_players_conditions_and_what_they_have_left_are_painted_as_words(scene, monkeypatch):
    engine = crowd(scene, 13)
    play(engine, "set Juniper " + ("yum_yums=3" if scene == "qags" else "anchors=2") + "\ncondition Juniper Entangled")
    painted = []
    monkeypatch.setattr(QPainter, "drawStaticText", lambda _, at, text: painted.append(text.text()))
    image = QImage(1280, 720, QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(image) as painter:
        for piece in compose(player_view(engine.fight), CANVAS):
            piece.paint(painter, None)
    assert {"Stunned", "Entangled", "3 Yum Yums" if scene == "qags" else "2 Anchors"} <= set(painted)


def test_labels_that_do_not_fit_are_counted():
    lines, _ = fitted(tuple(Label(f"Condition {n}") for n in range(9)), 260, 30, 18)
    assert [label.text for line in lines for label in line] == ["Condition 0", "Condition 1", "+7"]


def test_each_team_has_a_shape_of_its_own():
    def shape(color):
        image = QImage(40, 40, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            paint_team_mark(painter, 8, 20, 24, color, QColor("white"))
        return bytes(image.constBits())

    assert len({shape(color) for color in range(12)}) == 12


def test_a_players_question_is_in_the_picture():
    script = "team Heroes players\nadd Juniper team=Heroes anchors=1\ndamage Juniper 50"
    pieces = compose(player_view(play("sporebound", script).fight), CANVAS)
    (pill,) = (piece for piece in pieces if isinstance(piece, Pill))
    assert (pill.text, pill.px) == ("Juniper is at 0 HP. Emergency Refresh?", 34)


@pytest.mark.parametrize("color", ["white", "black", "yellow", "blue"])
def test_text_keeps_its_contrast_on_any_backdrop(tmp_path, each_theme, color):
    def luminance(color):
        parts = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color.getRgbF()[:3])
        return 0.05 + sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    image = QImage(30, 10, QImage.Format.Format_RGB32)
    image.fill(QColor(color))
    image.save(str(file := tmp_path / "backdrop.png"))
    ground = luminance(backdrop(file, QSize(16, 9), each_theme, dimmed=True).pixelColor(8, 4))
    assert min(max(ground / ink, ink / ground) for ink in map(luminance, theme.inks(each_theme))) >= 4.5
    assert backdrop(file, QSize(16, 9), each_theme, dimmed=False).pixelColor(0, 0) == QColor(color)
    file.write_bytes(b"broken")
    assert backdrop(file, QSize(16, 9), each_theme, dimmed=True) is None


@pytest.mark.parametrize("size", [2, 13, 60])
@pytest.mark.parametrize("scene", SCENES)
def test_awkward_names_paint_nothing_outside_their_boxes(scene, size):
    blank = QImage(1280, 720, QImage.Format.Format_ARGB32_Premultiplied)
    blank.fill(0)
    image = blank.copy()
    with QPainter(image) as painter:
        for piece in compose(view_of(scene, size, awkward=True, grouped=False), CANVAS):
            painter.setClipRegion(
                QRegion(image.rect()) - QRegion(piece.box.inset(-3, -3, -3, -3).rect().toAlignedRect())
            )
            piece.paint(painter, None)
    assert image == blank


def test_forty_stay_whole_however_the_cards_fall():
    random = Random(1)
    for _ in range(100):
        places = [random.randrange(random.choice((1, 3, 14, 14))) for _ in range(40)]
        bands = [
            [Portrait(f"Rat {n}", None, 0, "Rat") for n, place in enumerate(places) if place == at] for at in range(14)
        ]
        stage = Stage(
            "steps", "Round 1", tuple(Band(tuple(band), mark=None if at else "now") for at, band in enumerate(bands))
        )
        assert len(tiles(PlayerView("sporebound", None, stage, ()))) == 40, places


def test_a_very_long_name_leaves_room_for_the_rest_of_its_sentence():
    view = player_view(play("highcard", f"add {'W' * 200} card=K\nadd Bob card=2\ncombat W Bob\nresolve").fight)
    words = [piece for piece in compose(view, CANVAS) if isinstance(piece, Headline | LastResult)]
    assert {piece.text for piece in words} == {f"{'W' * 20}…WWW wins", f"{'W' * 20}…WWW beats Bob"}
    assert all(width_of(piece.text, piece.px, True) <= piece.box.width for piece in words)


def test_a_sentence_that_starts_with_an_arabic_name_reads_from_the_left():
    def left_end(text):
        image = QImage(600, 60, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            Words(Box(0, 0, 600, 60), text, 40).paint(painter, None)
        return image.copy(0, 0, 60, 60)

    assert left_end("محمد علي wins") == left_end("محمد علي loses") != left_end("wins")


def test_someone_dying_keeps_their_place_in_the_order_and_the_dead_do_not():
    statuses = ("up", "up", "dying", "dead")
    bands = (
        Band((Portrait(f"N{at}", None, 0, status=each),), mark=None if at else "now")
        for at, each in enumerate(statuses)
    )
    shown = tiles(PlayerView("d20", None, Stage("steps", "Round 1", tuple(bands)), ()))
    assert {each.portrait.name: isinstance(each, Mention) for each in shown} == {"N0": 0, "N1": 0, "N2": 0, "N3": 1}


def random_view(random):
    """Any stage that a rule set might return."""
    size, teams, bands = (
        random.choice((1, 2, 5, 13, 25, 40, 90)),
        random.choice((1, 2, 2, 3, 9)),
        random.choice((1, 4, 14)),
    )
    everyone = [
        Portrait(
            f"{random.choice(('Al', 'Dock guard', 'W' * 40))} {n}",
            f"Team {(team := random.randrange(teams))}",
            team,
            random.choice((None, "Mob")),
            random.choice((None, Health("Hurt"), Health("3/9", 0.3), Health(fraction=0.5))),
            random.choice(("up",) * 5 + ("dead", "dying", "escaped")),
            tuple(Chip("tag", "Entangled") for _ in range(random.choice((0, 0, 1, 5)))),
            random.choice((None, "10H", FACE_DOWN)),
            done=random.random() < 0.2,
            players=team == 1,
        )
        for n in range(size)
    ]
    now = random.randrange(bands + 1)
    marks = dict.fromkeys(range(now), "done") | {now: "now", now + 1: "next"}
    stage = Stage(
        "steps", "Round 1", tuple(Band(tuple(everyone[at::bands]), "12", marks.get(at)) for at in range(bands))
    )
    if random.random() < 0.5:
        up = [at for at, each in enumerate(stage.portraits) if each.status == "up"]
        pairs = [random.sample(up, 2) for _ in range(random.choice((0, 1, 4, len(up))) if up[1:] else 0)]
        facings = (Facing(a, (b,), "shoots at", random.random() < 0.7, not at) for at, (a, b) in enumerate(pairs))
        stage = replace(stage, by_teams=True, facings=tuple(facings))
    lines = tuple(line(f"Hero {n}", " burns for 3", True) for n in range(random.choice((0, 1, 1, 9))))
    return PlayerView("any", "Title", stage, (), lines, ending=random.choice(("",) * 6 + ("It is over",)))


def test_any_stage_fits_and_can_be_painted():
    image = QImage(16, 9, QImage.Format.Format_ARGB32_Premultiplied)
    for seed in range(60):
        random = Random(seed)
        view, canvas = random_view(random), random.choice(SHAPES)
        check_layout(view, canvas)
        with QPainter(image) as painter:
            for piece in compose(view, canvas):
                piece.paint(painter, None)


@pytest.mark.parametrize(("team", "named"), [("", True), ("team=Rot", False)])
def test_someone_without_a_team_does_not_pass_for_the_team_beside_them(team, named):
    view = player_view(play("sporebound", f"add Moss team=Colony\nadd Husk team=Rot\nadd Dax {team}").fight)
    assert any(getattr(piece, "text", "") == "No team" for piece in compose(view, CANVAS)) == named


def test_the_bars_of_one_column_are_equally_long():
    script = 'team Us players\nadd Hero count=5 team=Us\nadd "Tobin the Tall" team=Us\nadd Rat count=6 team=Foes'
    pieces = compose(player_view(play("qags", script).fight), CANVAS)
    assert len({round(each.bar_length()) for each in pieces if isinstance(each, Tile) and each.has_bar}) == 1


def test_the_fall_of_the_last_opponent_keeps_the_sides():
    cast = "add Ann team=Us\nadd Rat team=Foes\nadd Archer team=Foes\ndeclare Archer Aim ranged"
    assert player_view(play("qags", f"{cast}\nmelee Ann Rat rolls=1,20\ndamage Rat 99").fight).stage.by_teams


def test_a_hero_with_a_card_a_tick_and_a_middling_name_keeps_the_bar():
    heroes = "".join(f'add "{name}" team=Us hp=16\ncard "{name}" 3S\n' for name in ("Marl", "Mara", "Old Tom", "Greta"))
    passes = "pass Marl\npass Mara\npass Tom\npass Greta\npass Rat"
    fight = play("sporebound", f"team Us players\n{heroes}add Rat team=Foes\ncard Rat 9\nreveal\n{passes}").fight
    tiles = [each for each in compose(player_view(fight), CANVAS) if isinstance(each, Tile) and each.has_bar]
    assert len(tiles) == 4 and all(each.bar_length() for each in tiles)


def test_a_long_name_keeps_its_bar():
    long = "Bartholomew Featherstonehaugh the Third"
    script = f'team Us players\nadd Hero count=5 team=Us\nadd "{long}" team=Us\nadd Rat count=6 team=Foes'
    pieces = compose(player_view(play("qags", script).fight), CANVAS)
    (tile,) = (each for each in pieces if isinstance(each, Tile) and each.portrait.name == long)
    assert tile.bar_length() > 0


def test_a_players_row_stays_put_when_one_of_their_opponents_falls():
    cast = "team A players\nadd Mook count=3 team=B hp=1\nadd Rex team=A\nadd Ann team=A\n"
    pairs = 'pair "Mook 1" Rex\npair "Mook 2" Ann\npair "Mook 3" Rex\n'
    for script in ("", 'melee "Mook 1" Rex rolls=20,5\nmelee "Mook 2" Ann rolls=20,20\nmelee "Mook 3" Rex rolls=20,20'):
        view = player_view(play("qags", cast + pairs + script).fight)
        bouts, _ = bouts_of(replace(view.stage, facings=[f for f in view.stage.facings if not f.ended]), {0}, 9)
        assert [bout.left[0].name for bout in bouts] == ["Rex", "Ann"]


def test_a_fallen_player_is_named_larger_than_a_fallen_foe():
    def size(victim):
        script = f"team A players\nadd Rex team=A\nadd Ann team=A\nadd Rat count=2 team=B\ndamage {victim} 99"
        pieces = compose(player_view(play("qags", script).fight), CANVAS)
        return next(each.px for each in pieces if isinstance(each, Mention))

    assert size("Rex") > size('"Rat 1"')


def test_a_finished_fight_names_no_round():
    def words(script):
        view = player_view(play("qags", f"add Ann\nadd Rat\nend-round\n{script}").fight)
        return [each.text for each in compose(view, CANVAS) if isinstance(each, Words)]

    assert "Round 2" in words("") and "Round 2" not in words("finish")


@pytest.mark.parametrize("dead", range(2, 12))
def test_the_dead_never_stand_under_the_heading_of_the_dying(dead):
    script = f"add Ann\nadd Ike count=2 important status=dying\nadd Goon count={dead} status=dead"
    pieces = compose(player_view(play("qags", script).fight), CANVAS)
    headings = [each for each in pieces if isinstance(each, Words) and each.text in ("DYING", "DEAD")]
    for each in (piece for piece in pieces if isinstance(piece, Mention)):
        beside = [one for one in headings if one.box.y == each.box.y and one.box.x < each.box.x]
        above = [one for one in headings if one.box.y < each.box.y and one.box.x == headings[0].box.x]
        assert (beside or above)[-1].text == each.portrait.status.upper()


def test_a_long_order_takes_more_lines_before_smaller_type(monkeypatch):
    order, painted = "Hand over the cellar key and leave the house", []
    view = player_view(play("highcard", f'add Mara card=K\nadd Butler card=9\nset Butler order="{order}"').fight)
    (portrait,) = (piece.portrait for piece in tiles(view) if piece.portrait.note)
    monkeypatch.setattr("ui.projector.tiles.paint_text", lambda *given: painted.append((given[2], given[4])))
    image = QImage(600, 240, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        Spotlight(Box(0, 0, 560, 220), portrait).paint(painter, None)
    lines = [(text, font.pixelSize()) for text, font in painted if text and text in portrait.note]
    assert " ".join(text for text, _ in lines) == portrait.note and lines[1:] and lines[0][1] >= 18
