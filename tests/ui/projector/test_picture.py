from functools import cache
from itertools import combinations
from random import Random

import pytest
from PySide6.QtGui import QImage, QPainter, QRegion

from tests.crowds import SCENES, crowd
from tests.playing import play
from tracker.model.player_layout import Band, Portrait, Stage
from tracker.players.view import PlayerView, player_view
from ui.projector.fitting import width_of
from ui.projector.folding import FoldedPortrait, members_of
from ui.projector.layouts import SMALLEST_PX
from ui.projector.picture import compose
from ui.projector.pieces import Box, Plate, Words
from ui.projector.show import CANVAS
from ui.projector.tiles import PortraitPiece, Tile

pytestmark = pytest.mark.usefixtures("qapp")
SHAPES = (CANVAS, Box(0, 0, 1280, 960), Box(0, 0, 1720, 720), Box(0, 0, 1280, 2276))


@cache
def view_of(scene, size, **options):
    return player_view(crowd(scene, size, **options).fight)


def tiles(view):
    return [piece for piece in compose(view, CANVAS) if isinstance(piece, Tile)]


def check_layout(view, canvas):
    """Everyone is accounted for, at a readable size, on the screen, with nothing on top of anything else."""
    pieces = compose(view, canvas, with_clock=True)
    shown = [each.name for piece in pieces if isinstance(piece, PortraitPiece) for each in members_of(piece.portrait)]
    assert sorted(shown) == sorted(each.name for band in view.stage.bands for each in band.portraits)
    assert all(piece.px >= SMALLEST_PX for piece in pieces if isinstance(piece, Tile))
    assert all(canvas.rect().contains(piece.box.rect()) for piece in pieces if piece.box.width > 0)
    boxes = [
        piece.box.inset(1, 1, 1, 1).rect() for piece in pieces if not isinstance(piece, Plate) and piece.box.width > 2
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


@pytest.mark.parametrize("scene", ["qags", "sporebound", "sporebound-cards"])
def test_thirteen_are_large_forty_are_whole_and_more_fold(scene):
    assert min(tile.px for tile in tiles(view_of(scene, 13))) >= 22
    assert len(tiles(view_of(scene, 40))) == 40
    folded = [tile.portrait for tile in tiles(view_of(scene, 60))]
    assert len(folded) <= 40
    assert {"Juniper", "Moss", "Wren", "Alder", "Bo"} <= {each.name for each in folded}


def test_a_folded_group_counts_what_players_could_see_of_each():
    script = 'add Rat count=50\ndamage "Rat 1","Rat 2" 3\nset "Rat 3" ofn=4\nacted "Rat 4"\nset "Rat 5","Rat 6" hidden'
    (tile,) = tiles(player_view(play("qags", script).fight))
    rats = tile.portrait
    assert isinstance(rats, FoldedPortrait)
    assert (rats.name, rats.health.text, rats.note, rats.chips[0].text) == ("Rat ×48", "2 hurt", "1 acted", "×1")
    (tile,) = tiles(player_view(play("qags", f"{script}\nteam none health=nothing").fight))
    assert tile.portrait.health is None


def test_a_long_result_says_how_much_is_left_out():
    view = PlayerView("qags", None, Stage("order", "Round 1"), tuple(f"Rat {n} burns" for n in range(100)))
    foot = " ".join(piece.text for piece in compose(view, CANVAS) if isinstance(piece, Words))
    assert foot.endswith(f"and {100 - foot.count('burns')} more")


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
        stage = Stage("steps", "Round 1", tuple(Band(tuple(band)) for band in bands))
        assert len(tiles(PlayerView("sporebound", None, stage, ()))) == 40, places


def test_a_very_long_name_leaves_room_for_the_rest_of_its_sentence():
    view = player_view(play("highcard", f"add {'W' * 200} card=K\nadd Bob card=2\ncombat W Bob\nresolve").fight)
    words = [piece for piece in compose(view, CANVAS) if isinstance(piece, Words) and "W" in piece.text]
    assert [piece.text for piece in words] == [f"{'W' * 20}…WWW wins", f"{'W' * 20}…WWW beats Bob"]
    assert all(width_of(piece.text, piece.px, piece.bold) <= piece.box.width for piece in words)


def test_a_sentence_that_starts_with_an_arabic_name_reads_from_the_left():
    def left_end(text):
        image = QImage(600, 60, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            Words(Box(0, 0, 600, 60), text, 40).paint(painter, None)
        return image.copy(0, 0, 60, 60)

    assert left_end("محمد علي wins") == left_end("محمد علي loses") != left_end("wins")
