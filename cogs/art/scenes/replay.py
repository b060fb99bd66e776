"""The picture of one step of a finished deal: a row for each seat, with its hand face up."""

from typing import NamedTuple

from PIL import Image

from cogs.art import facts
from cogs.art.primitives import backdrops, colours
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.cards import paint_small_face
from cogs.art.primitives.colours import Colour
from cogs.art.primitives.geometry import HEIGHT, WIDTH, Box
from cogs.art.primitives.lettering import SLAB, Style, fitted, lettering
from cogs.art.scene import ReplayScene
from cogs.art.scenes.names import seat_name
from cogs.art.scenes.plates import paint_name, paint_points
from cogs.art.scenes.tricks import winners_tag
from engine.rules import Cards

_BANNER = Box(0, 0, WIDTH, 68)
_MARGIN, _GAP, _PADDING = 8, 6, 12
_TALLEST_ROW = 190
_LEAST_STACKED_ROW = 140  # a lower row has no room for the name above the cards
_POINTS_WIDTH = 92
_WIDEST_CARD = 76
_LIFT, _RING = 8, 5
_BETTER = (59, 209, 111)
_NOTE = Style(34, stretch=85)
_TAG, _TAG_HEIGHT = Style(32, stretch=80), 40
_RECEIVER, _RECEIVER_ROOM = _TAG._replace(is_name=True), 150


class _Parts(NamedTuple):
    """Where things go in a row."""

    name: Box  # with the points before it
    tags: Box
    hand: Box


def replay_picture(scene: ReplayScene) -> Image.Image:
    players, top = scene.game.players, _BANNER.bottom + _GAP
    pitch = min(_TALLEST_ROW, (HEIGHT - top) // players)
    canvas = Canvas(backdrops.plain(top + players * pitch))
    _paint_banner(canvas, scene)
    for seat in range(players):
        y = top + seat * pitch
        _paint_row(canvas, scene, seat, Box(_MARGIN, y, WIDTH - _MARGIN, y + pitch - _GAP))
    return canvas.image


def _paint_banner(canvas: Canvas, scene: ReplayScene) -> None:
    game, say, y = scene.game, scene.say, _BANNER.centre[1]
    left, right = _MARGIN + _PADDING, WIDTH - _MARGIN - _PADDING
    canvas.fill(_BANNER, colours.FELT_EDGE)
    step, deal = facts.step_heading(game, say), scene.deal_name or facts.deal_heading(game, say)
    canvas.text(step, (left, y), Style(44, SLAB), colours.WHITE, align="left", room=540)
    canvas.text(deal, (right, y), _NOTE, colours.SAGE, align="right", room=340)


def _paint_row(canvas: Canvas, scene: ReplayScene, seat: int, row: Box) -> None:
    game = scene.game
    has_taken = bool(game.tricks) and seat == game.tricks[-1].winner
    canvas.rounded(row, 18, colours.GOLD if has_taken else colours.PLATE)
    canvas.rounded(row.grown(-3), 15, colours.PLATE)
    name, tags, hand = _parts(row)
    y = name.centre[1]
    paint_points(canvas, game.points[seat], (name.left, y), scene.say)
    left = name.left + _POINTS_WIDTH
    paint_name(canvas, scene, seat, (left, y), name.right - left, on_gold=False)
    _paint_tags(canvas, _tags(scene, seat), tags)
    _paint_hand(canvas, scene.hands[seat], _marked(scene, seat), scene.better, hand)


def _parts(row: Box) -> _Parts:
    """Put big hands, which few seats have, under the name. Put small ones beside it."""
    left, right = row.left + _PADDING, row.right - _PADDING
    top, bottom = row.top + 8, row.bottom - 8
    line = Box(left, top, right, top + _TAG_HEIGHT)
    if row.height >= _LEAST_STACKED_ROW:
        name, tags = line._replace(right=left + 400), line._replace(left=left + 420)
        return _Parts(name, tags, Box(left, line.bottom + 4, right, bottom))
    name = line._replace(right=left + 320)
    tags = name._replace(top=bottom - _TAG_HEIGHT, bottom=bottom)
    return _Parts(name, tags, Box(name.right + _PADDING, top - 2, right, bottom))


def _marked(scene: ReplayScene, seat: int) -> Cards:
    if scene.game.tricks:
        return (dict(scene.game.tricks[-1].plays)[seat],)
    return scene.passes[seat] if scene.game.to_pass else ()


def _tags(scene: ReplayScene, seat: int) -> list[tuple[str, Colour]]:
    game, say, tags = scene.game, scene.say, []
    if game.to_pass:
        receiver = seat_name(scene, game.receiver(seat), _RECEIVER, _RECEIVER_ROOM)
        receiver, _ = fitted(receiver, _RECEIVER, _RECEIVER_ROOM)
        tags.append((say("passes to {name}", name=receiver), colours.MUTED))
    for trick in game.tricks[-1:]:
        if seat == trick.leader:
            tags.append((say.in_context("tag on a hand", "led"), colours.WHITE))
        if seat == trick.winner:
            tags.append((winners_tag(trick, game, say), colours.GOLD))
    if set(scene.better) & set(scene.hands[seat]):
        tags.append((say.in_context("tag on a hand", "better"), _BETTER))
    return tags


def _paint_tags(canvas: Canvas, tags: list[tuple[str, Colour]], box: Box) -> None:
    """Line tags up from the left. They share the room by the length of their words."""
    left, y = box.left, box.centre[1]
    spare = box.width - len(tags) * (2 * _PADDING + _GAP) + _GAP
    for words, colour in tags:
        room = spare * len(words) // sum(len(each) for each, _ in tags)
        width = lettering(words, _TAG, room).mask.width + 2 * _PADDING
        tag = box._replace(left=left, right=left + width)
        canvas.rounded(tag, 12, colour)
        canvas.text(words, (tag.centre[0], y - 2), _TAG, colours.DARK, room=room)
        left = tag.right + _GAP


def _paint_hand(canvas: Canvas, hand: Cards, marked: Cards, better: Cards, box: Box) -> None:
    between = 4
    pitch = min(_WIDEST_CARD + between, (box.width + between) // len(hand))
    for index, card in enumerate(hand):
        left = box.left + index * pitch
        place = box._replace(left=left, right=left + pitch - between)
        if card not in marked:
            place = place._replace(top=place.top + _LIFT)
        if card in better:
            canvas.rounded(place.grown(_RING), 14, _BETTER)
            place = place.grown(-2)
        paint_small_face(canvas, card, place, is_marked=card in marked)
