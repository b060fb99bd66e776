"""A challenge's buttons, which most of its screens share."""

from cogs.ui.actions import ChallengeButton, CommandButton, Subject
from cogs.ui.message import Component, Style
from cogs.words import Words

ANY = -1  # deal or rival: whichever is most worth seeing
EVERY_DEAL = 0

ENTER = ChallengeButton[()]("c-enter")  # on its own message
PLAY = ChallengeButton[()]("c-play")  # anywhere else
RESULTS = ChallengeButton[str, int, int]("c-results")  # the control's name, the deal and the page
COMPARE = ChallengeButton[str, int, int]("c-compare")  # the control's name, the deal and the rival
# The control's name, the deal, the rival, whether the play is the rival's, and the trick.
STEP = ChallengeButton[str, int, int, bool, int]("c-step")
ASK_TO_CLOSE = ChallengeButton[()]("c-ask")
CLOSE = ChallengeButton[int]("c-close")  # the other entrants with deals left
OPEN = CommandButton[int]("c-open")  # the deals
DUEL = CommandButton[int]("c-duel")
AGAIN = ChallengeButton[()]("c-again")


def results_button(say: Words, challenge: Subject, style: Style = Style.GREY) -> Component:
    return RESULTS(challenge, say("Results"), "open", EVERY_DEAL, 0, style=style)


def compare_button(say: Words, challenge: Subject, deal: int = ANY) -> Component:
    return COMPARE(challenge, say("Compare"), "open", deal, ANY, style=Style.BLUE)
