import pytest

from benchmarks.novice import NOVICES, measure
from engine.computer import Level, choose
from engine.rules import Game, Rules, Trick, card_values, cards, codes, seat_view, shuffle
from tests.engine.computer.games import SIZES, SWITCHES, play_deal, seeded


def choices(hand, trick="", totals=(0, 0, 0, 0), gone="", **options):
    """Return all that seat 0 plays over many seeds, after the cards of a trick."""
    rules, held, played = Rules(**options), cards(hand), cards(trick)
    view = seat_view(Game(4, rules).start_deal(shuffle(4, rules, seeded("any"))), 0)
    under_way = Trick(4, -len(played) % 4, played)
    following = any(card.suit is under_way.suit for card in held)
    legal = tuple(card for card in held if not following or card.suit is under_way.suit)
    taken = ((), cards(gone), (), ())
    public = view.public._replace(to_pass=(), trick=under_way, totals=totals, taken=taken)
    view = view._replace(public=public, hand=held, legal=legal)
    return {codes(choose(view, Level.BEGINNER, seed)) for seed in range(40)}


def test_it_sometimes_ducks_too_low_but_always_ducks():
    assert choices("3H 8H KH", "9H") == {"3H", "8H"}


def test_it_leads_the_lowest_of_any_safe_suit():
    assert choices("4C KC 9D QS 2H") == {"4C", "9D"}
    assert choices("9D AS") == {"9D"}
    assert choices("QS AH") == {"AH"}
    assert choices("KS AS 9H", gone="QS", black_maria=True) == {"9H"}


def test_it_does_not_win_with_the_queen_by_choice():
    assert choices("QS 4S", "5S 6S 7S") == {"4S"}
    assert choices("QS AS", "5S") == choices("QS AS", "5S 6S 7S") == {"AS"}


def test_it_is_rid_of_the_queen_and_the_cards_that_catch_her():
    assert choices("QS AH 3D", "5C") == choices("QS 4S", "KS") == {"QS"}
    assert choices("KS 4S", "AS") == {"KS"}


def test_it_drops_no_penalty_on_its_partner():
    assert choices("QS AH 3D", "AC 5C", partners=True) == {"3D"}
    assert choices("QS AH", "AC 5C", partners=True) == {"AH"}
    assert choices("QS AS", "4S KS 5S", partners=True) == {"AS"}
    assert choices("QS AH 3D", "5C AC", partners=True) == {"QS"}


def test_it_adds_a_bonus_to_a_trick_that_its_partner_has_won():
    assert choices("JD 2S", "4C AC 5C", partners=True, jack_of_diamonds=True) == {"JD"}
    assert choices("JD 2S", "AC 4C 5C", partners=True, jack_of_diamonds=True) == {"2S"}


def test_it_ends_the_game_with_the_queen_only_to_win_it():
    assert choices("QS 3D", "4C 5C AC", totals=(30, 10, 60, 87)) == {"3D"}
    assert choices("QS 3D", "4C 5C AC", totals=(30, 10, 60, 86)) == {"QS"}
    assert choices("QS 3D", "4C 5C AC", totals=(10, 30, 60, 87)) == {"QS"}


@pytest.mark.parametrize(
    ("hand", "trick", "gone", "expected"),
    [
        ("2D QD AD", "JD", "", "AD"),
        ("3H KH", "5H JD 9H", "", "KH"),
        ("2D JD AD", "5D 6D 7D", "", "JD"),
        ("2D JD", "5D", "QD KD AD", "JD"),
        ("2C JD", "", "QD KD AD", "JD"),
        ("2D JD", "5D", "", "2D"),
        ("JD AD", "KD", "", "AD"),
        ("JD 2S", "5C", "", "2S"),
        ("2D AD", "JD QS", "", "2D"),
    ],
)
def test_it_takes_a_plain_bonus_and_does_not_give_one_away(hand, trick, gone, expected):
    assert choices(hand, trick, gone=gone, jack_of_diamonds=True) == {expected}


def test_it_does_not_try_for_the_moon():
    assert choices("2H AH", "5H 6H 7H", gone="QS") == {"2H"}


@pytest.mark.parametrize("players", SIZES)
def test_under_any_rules_it_plays_legally_repeats_itself_and_passes_no_bonus(players):
    def beginner(view, rng):
        seed = rng.getrandbits(32)
        chosen = choose(view, Level.BEGINNER, seed)
        assert chosen == choose(view, Level.BEGINNER, seed)
        values = card_values(view.public.rules)
        assert not view.must_pass or all(values.get(card, 0) >= 0 for card in chosen)
        return chosen

    rng = seeded("beginner", players)
    for _ in range(20):
        options = {name: rng.random() < 0.5 for name in SWITCHES}
        options["partners"] &= players in (4, 6)
        rules = Rules(joker_points=rng.randint(-10, 10), **options)
        assert play_deal(Game(players, rules), rng, beginner)[-1].deal.is_over


def test_a_novice_wins_a_fair_share_of_games_against_three():
    wins, _ = measure(NOVICES["plain"], Level.BEGINNER, games=80, seed=1)
    assert 25 <= wins.mean <= 45
