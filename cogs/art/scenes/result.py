"""The picture of a finished game: who won, the standings, and how the scores got there."""

from itertools import accumulate

from PIL import Image

from cogs.art import facts
from cogs.art.primitives import backdrops, colours, symbols
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.charts import Chart, paint_path
from cogs.art.primitives.colours import SEAT_COLOURS, Colour
from cogs.art.primitives.geometry import WIDTH, Box
from cogs.art.primitives.lettering import SLAB, SLOT, Style, fitted, lettering
from cogs.art.primitives.shapes import curve
from cogs.art.scene import ResultScene
from cogs.art.scenes.names import seat_name, side_names
from cogs.art.scenes.plates import paint_name
from cogs.words import phrase

_BANNER = Box(0, 0, WIDTH, 168)
_CHART = Box(92, 214, 500, 644)
_ROWS_BESIDE_CHART = Box(564, 188, 944, 708)
_ROWS_BESIDE_BARS = Box(24, 188, 464, 708)
_ROW_HEIGHT = 74
_WIDEST_ROW_PITCH = 120
_TEXT_LEFT, _TEXT_ROOM = 180, 716
# Each is a name's style and its room.
_WINNER, _SHOOTER = (Style(68, is_name=True), 510), (Style(36, is_name=True), 240)
_SHOOTERS = (_SHOOTER[0], 350)
# By whether it was a sun. Each is for one seat, then for partners.
_LAST_MOON = {
    False: (phrase("{name} shot the moon to finish!"), phrase("{names} shot the moon to finish!")),
    True: (phrase("{name} shot the sun to finish!"), phrase("{names} shot the sun to finish!")),
}
_SCORE = Style(42, SLAB)
# Each is x, y and size.
_STARS = ((30, 30, 20), (172, 26, 14), (156, 144, 18), (900, 26, 24), (934, 74, 14), (916, 138, 18))


def result_picture(scene: ResultScene) -> Image.Image:
    canvas = Canvas(backdrops.plain())
    _paint_banner(canvas, scene)
    if len(scene.game.results) > 1:
        rows = _rows(scene, _ROWS_BESIDE_CHART)
        _paint_chart(canvas, scene, rows)
    else:
        rows = _rows(scene, _ROWS_BESIDE_BARS)
        _paint_bars(canvas, scene, rows)
    for seat, row in rows.items():
        _paint_row(canvas, scene, seat, row)
    return canvas.image


def _paint_banner(canvas: Canvas, scene: ResultScene) -> None:
    say, game = scene.say, scene.game
    deals, shooters = len(game.results), game.shooters(game.results[-1])
    emblem_at = (92, 82)
    canvas.fill(_BANNER, colours.NIGHT if shooters else colours.FELT_EDGE)
    canvas.fill(_BANNER._replace(top=_BANNER.bottom - 5), colours.GOLD)
    if not shooters:
        canvas.symbol(symbols.crown, emblem_at, 108, colours.GOLD)
        byline = say.plural("Final scores after {n} deal", "Final scores after {n} deals", deals)
        at = (_TEXT_LEFT, 124)
        canvas.text(byline, at, Style(36), colours.SAGE, align="left", room=_TEXT_ROOM)
    else:
        for x, y, size in _STARS:
            canvas.symbol(symbols.sparkle, (x, y), size, colours.MOON)
        canvas.sprite(backdrops.sun(54) if game.was_sun else backdrops.full_moon(58), emblem_at)
        one, two = _LAST_MOON[game.was_sun]
        byline = say(two, names=SLOT) if game.rules.partners else say(one, name=SLOT)
        fit = _SHOOTERS if game.rules.partners else _SHOOTER
        _paint_sentence(canvas, byline, side_names(scene, shooters, *fit), *fit, is_headline=False)
    _paint_sentence(canvas, *_headline(scene), *_WINNER, is_headline=True)


def _headline(scene: ResultScene) -> tuple[str, str]:
    """Return a sentence with a `SLOT`, and the words that go there in another colour."""
    say, winners = scene.say, [seat for seat, place in enumerate(scene.places) if place == 1]
    names = [seat_name(scene, seat, *_WINNER) for seat in winners]
    if len(names) == 1:
        return say("{name} wins!", name=SLOT), names[0]
    if names and tuple(winners) == (side := scene.game.side(winners[0])):
        return say("{names} win!", names=SLOT), side_names(scene, side, *_WINNER)
    if names and fitted(listed := say.listing(names), *_WINNER)[0] == listed:
        return say("{names} win!", names=SLOT), listed
    counted = say.plural("{n} player wins!", "{n} players win!", len(names))
    start, space, last_word = (counted if names else say("Game over")).rpartition(" ")
    return SLOT + space + last_word, start


def _paint_sentence(
    canvas: Canvas, sentence: str, name: str, style: Style, room: int, *, is_headline: bool
) -> None:
    """Write a sentence with a name in its `SLOT`. The other words shrink to the room left."""
    y = 58 if is_headline else 124
    ink, name_ink = (colours.GOLD, colours.WHITE) if is_headline else (colours.MOON, colours.MOON)
    before, _, after = sentence.partition(SLOT)
    name_width = lettering(name, style, room).mask.width
    _, fit = fitted(before + after, Style(style.size), _TEXT_ROOM - name_width)
    x = canvas.text(before, (_TEXT_LEFT, y), fit, ink, align="left").right
    canvas.text(name, (x, y), style, name_ink, align="left", room=room)
    canvas.text(after, (x + name_width, y), fit, ink, align="left")


def _rows(scene: ResultScene, column: Box) -> dict[int, Box]:
    places = scene.places
    pitch = min(_WIDEST_ROW_PITCH, column.height / len(places))
    x, middle = column.centre
    first = middle - pitch * (len(places) - 1) / 2
    return {
        seat: Box.around((x, first + index * pitch), (column.width, _ROW_HEIGHT))
        for index, seat in enumerate(facts.finishing_order(scene.game, places))
    }


def _paint_row(canvas: Canvas, scene: ResultScene, seat: int, row: Box) -> None:
    has_won = scene.places[seat] == 1
    ink = colours.DARK if has_won else colours.WHITE
    y = row.centre[1]
    canvas.rounded(row, 20, colours.GOLD if has_won else colours.PLATE)
    badge = (row.left + 36, y)
    canvas.disc(badge, 29, colours.DARK)
    canvas.disc(badge, 25, _colour(scene, seat))
    canvas.text(scene.say.number(scene.places[seat]), badge, Style(36, SLAB), colours.DARK)
    total = scene.say.number(scene.game.totals[seat])
    score = canvas.text(total, (row.right - 16, y), _SCORE, ink, align="right")
    left = row.left + 76
    paint_name(canvas, scene, seat, (left, y), score.left - 16 - left, on_gold=has_won)


def _paint_chart(canvas: Canvas, scene: ResultScene, rows: dict[int, Box]) -> None:
    """Chart the totals with the lowest at the top, so each line ends near its owner's row."""
    results = scene.game.results
    totals = {
        seat: list(accumulate((result.scores[seat] for result in results), initial=0))
        for seat in rows
    }
    low, high = min(map(min, totals.values())), max(map(max, totals.values()))
    chart = Chart(_CHART, len(results), top_value=low, bottom_value=max(high, low + 1))
    chart.paint_grid(canvas, scene.say)
    chart.paint_steps(canvas, scene.say.in_context("axis of a chart", "Deal"), scene.say)
    for seat, row in reversed(rows.items()):  # the winner's line goes on top
        x, y = chart.point(len(results), totals[seat][-1])
        halfway, row_y = (x + row.left) / 2, row.centre[1]
        link_to_row = curve((x, y), ((halfway, y), (halfway, row_y), (row.left, row_y)))
        paint_path(canvas, link_to_row, colours.mix(colours.DARK, _colour(scene, seat), 0.6), 3)
        width = 9 if scene.places[seat] == 1 else 6
        shape = (
            symbols.SIDE_SYMBOLS[scene.game.side(seat)[0]] if scene.game.rules.partners else None
        )
        chart.paint_line(canvas, totals[seat], _colour(scene, seat), width, shape)
    for deal, result in enumerate(results, start=1):
        if result.shooter is not None:
            at = chart.point(deal, totals[result.shooter][deal])
            canvas.disc(at, 26, SEAT_COLOURS[result.shooter])
            canvas.disc(at, 22, colours.NIGHT_EDGE)
            canvas.symbol(symbols.crescent, at, 30, colours.MOON)


def _paint_bars(canvas: Canvas, scene: ResultScene, rows: dict[int, Box]) -> None:
    """Show a single deal, which is too little for a chart, as a bar beside each row."""
    totals = scene.game.totals
    round_end = 14  # a radius, so a score of 0 still has a short bar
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
        canvas.rounded(bar.grown(round_end), round_end, _colour(scene, seat))


def _colour(scene: ResultScene, seat: int) -> Colour:
    """Partners share a colour: their totals are equal, so one line leads to both their rows."""
    return SEAT_COLOURS[scene.game.side(seat)[0]]
