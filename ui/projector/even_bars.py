"""Health bars of one length in each column. Beside longer ones, a short full bar would look like a wound."""

from functools import lru_cache

from msgspec.structs import replace

from ui.projector.pieces import Piece
from ui.projector.tiles import Tile

_bar_length = lru_cache(maxsize=256)(Tile.bar_length)


def with_even_bars(pieces: list[Piece]) -> list[Piece]:
    columns: dict[tuple[float, float, int], dict[int, float]] = {}
    for place, piece in enumerate(pieces):
        if isinstance(piece, Tile) and piece.has_bar and (length := _bar_length(piece)):
            columns.setdefault((piece.box.x, piece.box.width, piece.px), {})[place] = length
    even = list(pieces)
    for lengths in columns.values():
        shortest = min(lengths.values())
        for place in (place for place, length in lengths.items() if length > shortest):
            even[place] = replace(pieces[place], longest_bar=shortest)
    return even
