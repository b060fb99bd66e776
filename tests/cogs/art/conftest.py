from typing import NamedTuple

import pytest

from cogs.art import draw
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.geometry import WIDTH, Box


class Painted(NamedTuple):
    """What went into a picture, and where."""

    texts: list
    symbols: list
    sprites: list
    frame: Box

    @property
    def words(self):
        return [words for words, _ in self.texts]


@pytest.fixture
def paint(monkeypatch):
    """Draw a scene, noting each text, symbol and sprite that is put on the picture itself."""
    notes = {"text": [], "symbol": [], "sprite": []}
    frames = set()

    def spy_on(method):
        real = getattr(Canvas, method)

        def spy(canvas, what, *args, **kwargs):
            box = real(canvas, what, *args, **kwargs)
            if canvas.image.width == WIDTH:
                notes[method].append((what, box))
                frames.add(Box(0, 0, *canvas.image.size))
            return box

        monkeypatch.setattr(Canvas, method, spy)

    for method in notes:
        spy_on(method)

    def paint(scene):
        for noted in (*notes.values(), frames):
            noted.clear()
        draw(scene)
        return Painted(*map(list, notes.values()), frames.pop())

    return paint
