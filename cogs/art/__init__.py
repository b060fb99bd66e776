"""Pictures: the table, the result, a replay, a rating chart and the cards."""

from cogs.art.alt_text import describe
from cogs.art.pictures import PICTURE_EXTENSION, card_emoji, draw
from cogs.art.scene import RatingScene, ResultScene, Scene, Sitter, TableScene
