import pytest

from ui.charts import looks
from ui.charts.plot import Plot
from ui.style import tokens


@pytest.fixture
def plot(qtbot):
    plot = Plot("Test")
    qtbot.addWidget(plot)
    plot.resize(300, 200)
    return plot


def test_markup_in_a_name_is_drawn_and_not_obeyed(plot):
    def picture(name, where):
        def drawing(plot):
            plot.span((0, 1), (0, 1))
            plot.title = name if where == "title" else ""
            plot.axis("bottom", [(0.5, name if where == "axis" else "")])
            plot.line([0, 1], [0, 1], plot.tokens.text, name if where == "legend" else "")
            plot.text(0.5, 0.5, name if where == "text" else "", plot.tokens.text)

        plot.draw(drawing)
        return plot.image()

    for where in ("title", "axis", "legend", "text"):
        assert picture("x", where) == picture("x", where)
        assert picture("<a>x</a>", where) != picture("x", where), where


def test_drawing_again_leaves_nothing_behind(plot):
    counts = []
    for _ in range(3):
        plot.draw(lambda plot: plot.bars([0, 1], [2, 3], plot.tokens.text, "Bars", look=1))
        counts.append((len(plot.view.scene().items()), len(plot.keys)))
    assert counts[0] == counts[2]


def test_thirty_lines_and_five_bars_differ_without_colour(qapp):
    ink, ground = tokens.LIGHT.text, tokens.LIGHT.panel
    lines = {(tuple(looks.pen(ink, n).dashPattern()), looks.SYMBOLS[n % len(looks.SYMBOLS)]) for n in range(30)}
    assert len(lines) == 30
    tiles = [looks.brush(ink, n, ground).textureImage() for n in range(5)]
    assert all(tiles.count(tile) == 1 for tile in tiles)
