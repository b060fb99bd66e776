"""Turn a scene into a file. For now every picture is bare felt."""

from io import BytesIO

from PIL import Image

from cogs.art.scenes import Scene
from engine.rules import Card

PICTURE_EXTENSION = "png"


def draw(scene: Scene) -> bytes:  # noqa: ARG001
    return _felt((720, 540))


def describe(scene: Scene) -> str:  # noqa: ARG001
    return "A card table."


def card_emoji(card: Card) -> bytes:  # noqa: ARG001
    return _felt((128, 128))


def _felt(size: tuple[int, int]) -> bytes:
    file = BytesIO()
    Image.new("RGB", size, "darkgreen").save(file, "PNG")
    return file.getvalue()
