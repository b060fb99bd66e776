"""The colours, and the fixed palette that every picture is saved with."""

from engine.rules import Suit

Colour = tuple[int, int, int]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """Return the colour that lies a share of the way from one to another."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
DARK = (20, 24, 36)
PLATE = (40, 47, 66)
PLATE_EDGE = (76, 86, 114)
MUTED = (172, 182, 204)
GOLD = (255, 204, 84)
OLD_GOLD = (224, 160, 32)
ROSE = (222, 44, 76)
MINT = (104, 224, 168)

WOOD = (112, 68, 42)
WOOD_LIGHT = (164, 108, 66)
FELT = (24, 122, 86)
FELT_EDGE = (14, 88, 64)
SAGE = (168, 216, 192)
NIGHT = (48, 52, 128)
NIGHT_EDGE = (24, 24, 72)
MOON = (255, 244, 204)
CRATER = (240, 224, 172)

PAPER = (255, 252, 244)
CARD_EDGE = (132, 136, 148)
CARD_BACK = (176, 32, 60)
# Four colours, since at 22 pixels a club and a spade have much the same shape.
SUIT_INKS = {
    Suit.CLUBS: (12, 124, 60),
    Suit.DIAMONDS: (20, 96, 216),
    Suit.SPADES: DARK,
    Suit.HEARTS: (216, 24, 52),
    Suit.JOKER: (132, 52, 196),
}

# By seat. They differ in lightness too, and each line on a chart leads to its owner's name.
SEAT_COLOURS = (
    (92, 184, 255),
    (255, 116, 132),
    MINT,
    (255, 168, 76),
    (188, 148, 255),
    (232, 236, 244),
)

# A finished trick's losing cards fade this far into the felt.
FADE = 0.3


def palette() -> list[Colour]:
    """List the colours, and blends of each pair that meet, which smooth edges need."""
    inks = SUIT_INKS.values()
    edges = [
        *((PAPER, ink) for ink in (*inks, OLD_GOLD, CARD_BACK)),
        *((mix(PAPER, FELT, FADE), mix(ink, FELT, FADE)) for ink in (*inks, OLD_GOLD)),
        *((FELT, over) for over in (PAPER, GOLD, ROSE)),
        *((NIGHT, over) for over in (MOON, GOLD)),
        *((DARK, over) for over in (GOLD, WOOD, *SEAT_COLOURS)),
        *((PLATE, over) for over in (WHITE, MUTED, ROSE, PLATE_EDGE, DARK)),
        (WHITE, ROSE),
        (GOLD, ROSE),
        (MOON, NIGHT_EDGE),
        (WOOD, WOOD_LIGHT),
        (FELT_EDGE, BLACK),
    ]
    gradients = [(FELT, FELT_EDGE), (NIGHT, NIGHT_EDGE)]
    blends = [mix(*pair, step / 5) for pair in edges for step in range(6)]
    blends += [mix(*pair, step / 24) for pair in gradients for step in range(25)]
    return list(dict.fromkeys([*blends, SAGE, CRATER]))
