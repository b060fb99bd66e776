"""How to play, for someone who never has."""

from cogs.screens import options
from cogs.screens.message import Accent, Message, box, divider, text
from engine.rules import hand_size, moon_worth
from engine.tables import Setup

_HOW_TO_PLAY = """\
## How to play Hearts
**Avoid taking points: the lowest score wins.** Each heart you take is 1 point, and the queen of \
spades is 13.
1. **Pass.** Give three cards you do not want to another player, and get three. The direction \
changes each deal, and now and then there is no pass.
2. **Play a trick.** Everyone plays one card in turn. The lowest club opens the deal.
3. **Follow suit** if you can. If you cannot, play anything: now is the time to drop points.
4. **The highest card of the suit led takes the trick**, with its points, and leads the next. \
Aces are high, and there are no trumps.
5. **Hearts cannot be led** until one has been played, unless you have nothing else.

🌕 **Shoot the moon** by taking *every* heart and the queen of spades: you score nothing and \
everyone else scores 26.

Only the cards you may play light up, so you cannot go wrong."""

_TIPS = """\
### Tips
- Pass high hearts, and the ace and king of spades: they catch the queen.
- Keep your low spades. They let you duck while others hunt for her.
- Play your highest card that still loses the trick.
- Run out of a suit early, so that you can drop points on it.
- If one player is taking all the points, take a heart yourself to stop their moon.

-# `/hearts start` opens a table · `/hearts hand` brings your cards back · `/hearts leave` and \
`/hearts end` stop · `/hearts daily` is one deal a day, the same for everyone"""


def guide(setup: Setup, players: int, *, is_table: bool) -> Message:
    """Explain the game, then the rules of a table or those that new tables start with."""
    rules = setup.rules
    speed = next(choice for choice in options.SPEEDS if choice.value == setup.speed)
    ending = (
        f"The game is {options.length(rules)} long"
        if rules.deals
        else f"The game ends after the deal in which someone reaches {rules.target}"
    )
    own = text(
        "### At this table" if is_table else "### At new tables here",
        f"{players} players get {hand_size(players, rules)} cards each. {ending}.",
        "After each trick you both draw from the stock, the taker first." if players == 2 else None,
        f"With two people or more there is a clock: {speed.description}.",
        *(options.explanations(rules) or ["There are no variations or house rules."]),
        f"A moon is worth {moon_worth(rules)}." if rules.spot else None,
    )
    return Message([box(Accent.FELT, text(_HOW_TO_PLAY), divider(), own, divider(), text(_TIPS))])
