"""The picture of a tournament's or a challenge's best three, on a podium."""

from PIL import Image

from cogs.art.primitives import backdrops, colours, symbols
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.geometry import WIDTH, Box
from cogs.art.primitives.lettering import SLAB, Style
from cogs.art.scene import PodiumScene
from cogs.art.scenes.names import drawn_name

_HEIGHT, _FLOOR = 640, 560
_STEP_WIDTH = 290
_STEPS = ((WIDTH // 2, 350), (WIDTH // 2 - 304, 420), (WIDTH // 2 + 304, 460))  # middle and top
_STARS = ((150, 90, 40), (290, 50, 22), (90, 200, 24), (810, 80, 44), (670, 44, 20), (870, 210, 26))


def podium_picture(scene: PodiumScene) -> Image.Image:
    canvas, say = Canvas(backdrops.plain(_HEIGHT)), scene.say
    for x, y, size in _STARS:
        canvas.symbol(symbols.sparkle, (x, y), size, colours.GOLD)
    canvas.symbol(symbols.crown, (WIDTH // 2, 100), 150, colours.GOLD)
    canvas.text(scene.title, (WIDTH // 2, 206), Style(44), colours.GOLD, room=600)
    for place, sitter, (x, top) in zip(scene.places, scene.sitters, _STEPS, strict=False):
        has_won, is_middle = place == 1, x == WIDTH // 2
        step = Box(x - _STEP_WIDTH // 2, top, x + _STEP_WIDTH // 2, _FLOOR + 20)
        canvas.rounded(step, 20, colours.GOLD if has_won else colours.PLATE)
        ink = colours.DARK if has_won else colours.WHITE
        canvas.text(say.number(place), (x, (top + _FLOOR) // 2), Style(72, SLAB), ink)
        style, room = (
            Style(80 if is_middle else 42, is_name=True),
            860 if is_middle else _STEP_WIDTH,
        )
        at = (x, top - (64 if is_middle else 36))
        canvas.text(drawn_name(sitter, say), at, style, colours.WHITE, room=room)
    canvas.fill(Box(0, _FLOOR, WIDTH, _HEIGHT), colours.FELT_EDGE)
    canvas.text(
        scene.caption, (WIDTH // 2, (_FLOOR + _HEIGHT) // 2), Style(36), colours.SAGE, room=880
    )
    return canvas.image
