"""The picture of a finished game: who won, the standings, and how the scores got there."""

from itertools import accumulate

from PIL import Image

from cogs.art import backdrops, colours, facts, symbols
from cogs.art.canvas import Canvas
from cogs.art.charts import Chart, paint_path
from cogs.art.colours import SEAT_COLOURS
from cogs.art.geometry import WIDTH, Box
from cogs.art.lettering import SLAB, Style, fitted
from cogs.art.names import seat_name
from cogs.art.plates import paint_name
from cogs.art.scenes import ResultScene
from cogs.art.shapes import curve

_BANNER = Box(0, 0, WIDTH, 168)
_RACE = Box(92, 214, 500, 644)
_ROWS_BESIDE_RACE = Box(564, 188, 944, 708)
_ROWS_BESIDE_BARS = Box(24, 188, 464, 708)
_ROW_HEIGHT = 74
_WIDEST_ROW_PITCH = 120
_HEADLINE, _HEADLINE_ROOM = Style(68), 510
_BYLINE, _SHOOTER_ROOM = Style(36), 240
_SCORE = Style(42, SLAB)
# Each is x, y and size.
_STARS = ((30, 30, 20), (172, 26, 14), (156, 144, 18), (900, 26, 24), (934, 74, 14), (916, 138, 18))


def result_picture(scene: ResultScene) -> Image.Image:
    canvas = Canvas(backdrops.room())
    _paint_banner(canvas, scene)
    if len(scene.game.results) > 1:
        rows = _rows(scene.places, _ROWS_BESIDE_RACE)
        _paint_race(canvas, scene, rows)
    else:
        rows = _rows(scene.places, _ROWS_BESIDE_BARS)
        _paint_bars(canvas, scene, rows)
    for seat, row in rows.items():
        _paint_row(canvas, scene, seat, row)
    return canvas.image


def _paint_banner(canvas: Canvas, scene: ResultScene) -> None:
    results = scene.game.results
    shooter = results[-1].shooter
    emblem_at, left = (92, 82), 180
    canvas.fill(_BANNER, colours.FELT_EDGE if shooter is None else colours.NIGHT)
    canvas.fill(_BANNER._replace(top=_BANNER.bottom - 5), colours.GOLD)
    if shooter is None:
        canvas.symbol(symbols.crown, emblem_at, 108, colours.GOLD)
        byline = f"Final scores after {facts.counted(len(results), 'deal')}"
        canvas.text(byline, (left, 124), _BYLINE, colours.CHALK, align="left")
    else:
        for x, y, size in _STARS:
            canvas.symbol(symbols.sparkle, (x, y), size, colours.MOON)
        canvas.sprite(backdrops.full_moon(58), emblem_at)
        name = seat_name(scene.sitters, shooter, _BYLINE, _SHOOTER_ROOM)
        named = canvas.text(
            name, (left, 124), _BYLINE, colours.MOON, align="left", room=_SHOOTER_ROOM
        )
        feat = "shot the moon to finish!"
        canvas.text(feat, (named.right + 10, 124), _BYLINE, colours.MOON, align="left")

    # The names may be cut short, but never the verb.
    who, verb = _headline(scene)
    named = canvas.text(
        who, (left, 58), _HEADLINE, colours.WHITE, align="left", room=_HEADLINE_ROOM
    )
    canvas.text(verb, (named.right + 18, 58), _HEADLINE, colours.GOLD, align="left")


def _headline(scene: ResultScene) -> tuple[str, str]:
    winners = facts.winners(scene.places)
    names = [seat_name(scene.sitters, seat, _HEADLINE, _HEADLINE_ROOM) for seat in winners]
    if not names:
        return "Game", "over"
    if len(names) == 1:
        return names[0], "wins!"
    both = " & ".join(names)
    is_whole = fitted(both, _HEADLINE, _HEADLINE_ROOM)[0] == both
    return both if is_whole else f"{len(names)} players", "win!"


def _rows(places: tuple[int, ...], column: Box) -> dict[int, Box]:
    pitch = min(_WIDEST_ROW_PITCH, column.height / len(places))
    x, middle = column.centre
    first = middle - pitch * (len(places) - 1) / 2
    return {
        seat: Box.around((x, first + index * pitch), (column.width, _ROW_HEIGHT))
        for index, seat in enumerate(facts.finishing_order(places))
    }


def _paint_row(canvas: Canvas, scene: ResultScene, seat: int, row: Box) -> None:
    has_won = scene.places[seat] == 1
    ink, soft_ink = (colours.ROOM, colours.ROOM) if has_won else (colours.WHITE, colours.MUTED)
    y = row.centre[1]
    canvas.rounded(row, 20, colours.GOLD if has_won else colours.PLATE)
    badge = (row.left + 36, y)
    canvas.disc(badge, 29, colours.ROOM)
    canvas.disc(badge, 25, SEAT_COLOURS[seat])
    canvas.text(str(scene.places[seat]), badge, Style(36, SLAB), colours.ROOM)
    total = facts.figure(scene.game.totals[seat])
    score = canvas.text(total, (row.right - 16, y), _SCORE, ink, align="right")
    left = row.left + 76
    paint_name(canvas, scene.sitters, seat, (left, y), score.left - 16 - left, ink, soft_ink)


def _paint_race(canvas: Canvas, scene: ResultScene, rows: dict[int, Box]) -> None:
    """Chart the totals with the lowest at the top, so each line ends near its owner's row."""
    results = scene.game.results
    totals = {
        seat: list(accumulate((result.scores[seat] for result in results), initial=0))
        for seat in rows
    }
    low, high = min(map(min, totals.values())), max(map(max, totals.values()))
    chart = Chart(_RACE, len(results), top_value=low, bottom_value=max(high, low + 1))
    chart.paint_grid(canvas)
    chart.paint_steps(canvas, "Deal")
    for seat, row in reversed(rows.items()):  # the winner's line goes on top
        x, y = chart.point(len(results), totals[seat][-1])
        halfway, row_y = (x + row.left) / 2, row.centre[1]
        tether = curve((x, y), ((halfway, y), (halfway, row_y), (row.left, row_y)))
        paint_path(canvas, tether, colours.mix(colours.ROOM, SEAT_COLOURS[seat], 0.6), 3)
        width = 9 if scene.places[seat] == 1 else 6
        chart.paint_line(canvas, totals[seat], SEAT_COLOURS[seat], width)
    for deal, result in enumerate(results, start=1):
        if result.shooter is not None:
            at = chart.point(deal, totals[result.shooter][deal])
            canvas.disc(at, 26, SEAT_COLOURS[result.shooter])
            canvas.disc(at, 22, colours.NIGHT_EDGE)
            canvas.symbol(symbols.crescent, at, 30, colours.MOON)


def _paint_bars(canvas: Canvas, scene: ResultScene, rows: dict[int, Box]) -> None:
    """Show a single deal, which makes no race, as a bar beside each row."""
    totals = scene.game.totals
    round_end = 14  # also gives a score of nothing something to show
    left, right = _ROWS_BESIDE_BARS.right + 16 + round_end, WIDTH - 24 - round_end
    low, high = min(0, *totals), max(1, *totals)
    per_point = (right - left) / (high - low)
    zero = round(left - low * per_point)
    for seat, row in rows.items():
        y = round(row.centre[1])
        start, end = sorted((zero, round(zero + totals[seat] * per_point)))
        track = Box(left, y - 12, right, y + 12)
        canvas.rounded(track.grown(round_end), round_end, colours.PLATE)
        bar = track._replace(left=start, right=end)
        canvas.rounded(bar.grown(round_end), round_end, SEAT_COLOURS[seat])
