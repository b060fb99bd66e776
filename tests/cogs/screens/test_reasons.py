import re

import pytest

from cogs.features.coach.screens.reasons import explanation, hint_note
from cogs.ui.faces import Faces
from cogs.words import ENGLISH
from engine.computer.coach.advice import Advice
from engine.computer.coach.reasons import Claim, Comparison, Fact, Measure
from engine.rules import ALL_CARDS, Suit, card, cards

EMOJIS = Faces({each: number for number, each in enumerate(ALL_CARDS, start=1)})
REASONS = [
    *(Fact(claim, cards("9D"), 17, Suit.DIAMONDS, card("KD"), 0.35) for claim in Claim),
    Fact(Claim.QUEEN_RISKED, cards("9D"), 17),
    *(Comparison(measure, cards("KD"), 0.25, 0.75, 17) for measure in Measure),
]


def plain(text):
    return re.sub("[*\ufe0e]", "", text)


def test_each_reason_has_a_short_sentence_of_its_own():
    sentences = [plain(explanation(ENGLISH, Faces(), [reason])) for reason in REASONS]
    assert len(set(sentences)) == len(REASONS)
    assert max(map(len, sentences)) <= 125


@pytest.mark.parametrize("reason", REASONS)
def test_a_sentence_takes_its_cards_and_points_from_the_reason(reason):
    sentence = explanation(ENGLISH, EMOJIS, [reason])
    assert set(re.findall(r"<:(\w+):", sentence)) <= {"nine_of_diamonds", "king_of_diamonds"}
    assert not re.search("[♣♦♠♥]|queen of|13 |26 ", sentence)


def test_a_note_names_the_move_then_what_it_does_then_how_it_compares():
    duck = Fact(Claim.DUCKS, cards("4S"), second=card("TS"))
    risk = Comparison(Measure.QUEEN, cards("KS"), 0.05, 0.4, 13)
    assert plain(hint_note(ENGLISH, Faces(), Advice(cards("4S"), (duck, risk)))) == (
        "💡 Play 4♠. It stays under 10♠, so it cannot win the trick. "
        "Choosing K♠ would raise your risk of the queen's 13 points from 5% to 40%."
    )


def test_a_note_for_three_cards_says_to_pass_them():
    advice = Advice(cards("2C 3C 4C"), (Fact(Claim.PASSES_SUIT, suit=Suit.CLUBS),))
    assert plain(hint_note(ENGLISH, Faces(), advice)).startswith("💡 Pass 2♣ 3♣ 4♣. ")
