"""The chart of a person's rating."""

from PIL import Image

from cogs.art.primitives import backdrops, colours
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.charts import Chart
from cogs.art.primitives.geometry import WIDTH, Box
from cogs.art.primitives.lettering import SLAB, Style
from cogs.art.primitives.shapes import Stencil
from cogs.art.scene import RatingScene
from cogs.art.scenes.names import drawn_name

_HEIGHT = 560
_PLOT = Box(112, 190, 912, 484)
_MARGIN = 28
_NOTE = Style(34)
_LEAST_HEADROOM = 10  # rating points, so that a tiny change does not look like a cliff


def rating_picture(scene: RatingScene) -> Image.Image:
    canvas = Canvas(backdrops.plain(_HEIGHT))
    canvas.fill(Box(0, 0, WIDTH, 156), colours.FELT_EDGE)
    canvas.fill(Box(0, 151, WIDTH, 156), colours.GOLD)
    _paint_heading(canvas, scene)
    _paint_chart(canvas, scene)
    return canvas.image


def _paint_heading(canvas: Canvas, scene: RatingScene) -> None:
    say, ratings = scene.say, [round(rating) for rating in scene.ratings]
    left, right = _MARGIN, WIDTH - _MARGIN
    name = drawn_name(scene.sitter, say)
    canvas.text(name, (left, 52), Style(60, is_name=True), colours.WHITE, align="left", room=640)
    games, best = len(ratings) - 1, say.number(max(ratings))
    summary = say.plural(
        "{n} rated game · best {best}", "{n} rated games · best {best}", games, best=best
    )
    canvas.text(summary, (left, 114), _NOTE, colours.SAGE, align="left", room=600)
    canvas.text(say.number(ratings[-1]), (right, 52), Style(76, SLAB), colours.GOLD, align="right")
    change = say("{change} overall", change=say.signed(ratings[-1] - ratings[0]))
    canvas.text(change, (right, 114), _NOTE, colours.SAGE, align="right", room=280)


def _paint_chart(canvas: Canvas, scene: RatingScene) -> None:
    say, ratings = scene.say, scene.ratings
    low, high = min(ratings), max(ratings)
    headroom = max(_LEAST_HEADROOM, (high - low) / 12)
    chart = Chart(_PLOT, len(ratings) - 1, high + headroom, low - headroom)
    area = Stencil(_PLOT, oversample=1)  # the line hides its jagged edge
    area.polygon([(_PLOT.left, _PLOT.bottom), *chart.points(ratings), (_PLOT.right, _PLOT.bottom)])
    canvas.stencil(area, colours.mix(colours.DARK, colours.MINT, 0.2))
    chart.paint_grid(canvas, say)
    chart.paint_steps(canvas, say.in_context("axis of a chart", "Game"), say)
    chart.paint_line(canvas, ratings, colours.MINT, 7 if len(ratings) < 80 else 4)
    canvas.disc(chart.points(ratings)[-1], 14, colours.GOLD)
