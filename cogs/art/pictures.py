"""Turn a scene or a card into a file."""

from functools import cache
from io import BytesIO

from PIL import Image

from cogs.art.primitives import colours, symbols
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.cards import emoji_face, empty_slot
from cogs.art.scene import PodiumScene, RatingScene, ReplayScene, ResultScene, Scene, TableScene
from cogs.art.scenes.podium import podium_picture
from cogs.art.scenes.rating import rating_picture
from cogs.art.scenes.replay import replay_picture
from cogs.art.scenes.result import result_picture
from cogs.art.scenes.table import table_picture
from engine.rules import Card

PICTURE_EXTENSION = "png"

_ICON = 512  # pixels
_COMPRESSION = 3  # the next level takes half as long again to save one kilobyte


def draw(scene: Scene) -> bytes:
    """Draw a scene. This takes milliseconds, so call it off the event loop."""
    match scene:
        case TableScene():
            picture = table_picture(scene)
        case ResultScene():
            picture = result_picture(scene)
        case RatingScene():
            picture = rating_picture(scene)
        case ReplayScene():
            picture = replay_picture(scene)
        case PodiumScene():
            picture = podium_picture(scene)
    # With a palette known in advance, this is several times quicker and smaller than full colour.
    return _png(picture.quantize(palette=_palette(), dither=Image.Dither.NONE))


def card_emoji(card: Card) -> bytes:
    """Draw a card as a 128 by 128 PNG, to upload as an application emoji."""
    return _png(emoji_face(card))


def blank_emoji() -> bytes:
    """Draw an empty slot the size of a card's emoji, for a seat that has yet to play."""
    return _png(empty_slot())


def application_icon() -> bytes:
    """Draw a heart on felt, with room for Discord to crop it to a circle."""
    canvas = Canvas(Image.new("RGB", (_ICON, _ICON), colours.FELT))
    middle = _ICON // 2
    canvas.disc((middle, middle), _ICON * 2 // 5, colours.WHITE)
    canvas.symbol(symbols.heart, (middle, middle + _ICON // 40), _ICON // 2, colours.ROSE)
    return _png(canvas.image)


@cache
def _palette() -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for colour in colours.palette() for channel in colour])
    return holder


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=_COMPRESSION)
    return file.getvalue()
