import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter

from ui.style import theme
from ui.widgets import RANKS, Label, chip_width, paint_bar, paint_card, paint_chip
from ui.widgets.painting import keeping_its_number, monogram, text_width

pytestmark = pytest.mark.usefixtures("qapp")


def picture(paint, width, height, *args):
    image = QImage(width, height, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        paint(painter, QRect(0, 0, width, height), *args)
    return image


@pytest.mark.parametrize("height", [28, 72, 200])
def test_no_two_cards_look_alike(height):
    cards = [(rank, suit) for rank in RANKS for suit in (*"CDHS", None)] + [(None, None), (None, None, True)]
    images = [picture(paint_card, height, height, *card) for card in cards]
    assert len({bytes(image.constBits()) for image in images}) == len(cards)


def test_a_face_down_card_gives_nothing_away():
    assert picture(paint_card, 50, 70, "A", "S", True) == picture(paint_card, 50, 70, "2", "H", True)


@pytest.mark.parametrize(("fraction", "shade"), [(7, 0), (0.51, 0), (0.5, 1), (0.25, 2), (0.001, 2)])
def test_a_bar_shows_any_health_at_all(fraction, shade):
    assert picture(paint_bar, 100, 8, fraction).pixelColor(4, 4) == theme.tokens().bars[shade]


def test_a_bar_below_zero_is_empty():
    assert picture(paint_bar, 100, 8, -0.5).pixelColor(4, 4) == theme.tokens().track


def test_a_chip_keeps_to_the_room_it_is_given():
    image = QImage(200, 30, QImage.Format.Format_ARGB32)
    with QPainter(image) as painter:
        widths = [paint_chip(painter, 0, 15, "fire", "Burning", "fire", max_width=room) for room in (None, 60, 30, 5)]
    assert widths == [chip_width("fire", "Burning"), 60, chip_width("fire", ""), 0]


@pytest.mark.parametrize(
    ("name", "mark"), [("ann", "A"), ("Thug 12", "12"), ("HAL 9000", "H"), ('"Émile"', "É"), ("🐺", "🐺"), (" ", "?")]
)
def test_monograms(name, mark):
    assert monogram(name) == mark


@pytest.mark.parametrize("width", range(30, 140, 9))
def test_a_name_that_is_cut_short_keeps_its_number(width):
    font = theme.font(14)
    shown = keeping_its_number("Harbour Watchman 10", width, font)
    assert shown.startswith("H") and shown.endswith("10") and text_width(shown, font) <= width


def test_a_chip_that_is_cut_short_keeps_its_number():
    def squeezed(painter, _rect, text):
        paint_chip(painter, 0, 15, "eye", text, max_width=80)

    assert picture(squeezed, 100, 30, "Harbour Watchman 1") != picture(squeezed, 100, 30, "Harbour Watchman 2")


def test_a_wrapped_text_that_is_too_tall_shows_its_first_line(qtbot):
    def top_of(height):
        qtbot.addWidget(label := Label("one two three four five six", wrap=True))
        label.resize(50, height or label.heightForWidth(50))
        return label.grab(QRect(0, 0, 50, 15)).toImage()

    assert top_of(28) == top_of(None)


def test_a_name_is_cut_before_the_mark_of_a_secret(qapp):
    shown = keeping_its_number("Go to the smugglers’ cave (secret)", 150, font := theme.font(13))
    assert shown.startswith("Go to") and shown.endswith("… (secret)") and text_width(shown, font) <= 150
