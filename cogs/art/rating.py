"""The chart of a person's rating."""

from PIL import Image

from cogs.art import backdrops, colours, facts
from cogs.art.canvas import Canvas
from cogs.art.charts import Chart
from cogs.art.geometry import WIDTH, Box
from cogs.art.lettering import SLAB, Style
from cogs.art.names import drawn_name
from cogs.art.scenes import RatingScene
from cogs.art.shapes import Stencil

_HEIGHT = 560
_PLOT = Box(112, 190, 912, 484)
_MARGIN = 28
_NOTE = Style(34)
_LEAST_HEADROOM = 10  # rating points, so that a tiny change does not look like a cliff


def rating_picture(scene: RatingScene) -> Image.Image:
    canvas = Canvas(backdrops.room(_HEIGHT))
    canvas.fill(Box(0, 0, WIDTH, 156), colours.FELT_EDGE)
    canvas.fill(Box(0, 151, WIDTH, 156), colours.GOLD)
    _paint_heading(canvas, scene)
    _paint_chart(canvas, scene.ratings)
    return canvas.image


def _paint_heading(canvas: Canvas, scene: RatingScene) -> None:
    ratings = [round(rating) for rating in scene.ratings]
    left, right = _MARGIN, WIDTH - _MARGIN
    canvas.text(
        drawn_name(scene.sitter), (left, 52), Style(60), colours.WHITE, align="left", room=640
    )
    summary = f"{facts.counted(len(ratings) - 1, 'rated game')} · best {facts.figure(max(ratings))}"
    canvas.text(summary, (left, 114), _NOTE, colours.CHALK, align="left")
    now = facts.figure(ratings[-1])
    canvas.text(now, (right, 52), Style(76, SLAB), colours.GOLD, align="right")
    change = f"{facts.signed(ratings[-1] - ratings[0])} overall"
    canvas.text(change, (right, 114), _NOTE, colours.CHALK, align="right")


def _paint_chart(canvas: Canvas, ratings: tuple[float, ...]) -> None:
    low, high = min(ratings), max(ratings)
    headroom = max(_LEAST_HEADROOM, (high - low) / 12)
    chart = Chart(_PLOT, len(ratings) - 1, high + headroom, low - headroom)
    area = Stencil(_PLOT, oversample=1)  # the line hides its jagged edge
    area.polygon([(_PLOT.left, _PLOT.bottom), *chart.points(ratings), (_PLOT.right, _PLOT.bottom)])
    canvas.stencil(area, colours.mix(colours.ROOM, colours.MINT, 0.2))
    chart.paint_grid(canvas)
    chart.paint_steps(canvas, "Game")
    chart.paint_line(canvas, ratings, colours.MINT, 7 if len(ratings) < 80 else 4)
    canvas.disc(chart.points(ratings)[-1], 14, colours.GOLD)
