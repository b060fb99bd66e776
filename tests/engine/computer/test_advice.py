"""Each claim that the coach makes is checked against the real deal, by the rules alone."""

from functools import cache
from statistics import fmean

import numpy as np
import pytest

from cogs.features.coach.screens.reasons import explanation
from cogs.ui.faces import Faces
from cogs.words import ENGLISH
from engine.computer import Level, choose
from engine.computer.coach.advice import Advice, advise, explain_hint
from engine.computer.coach.moons import threat
from engine.computer.coach.opinion import Opinion
from engine.computer.coach.reasons import Claim, Comparison, Fact, Measure
from engine.computer.model.bits import INDEX
from engine.computer.model.position import seen_from
from engine.computer.players.habits import rival_collection
from engine.computer.search import simulator as search
from engine.computer.search.worlds import STOCK, World
from engine.rules import QUEEN_OF_SPADES, Game, Rules, Suit, cards, codes, deck, moon_cards, points
from engine.rules.scoring import pooled
from tests.engine.computer.games import (
    SIZES,
    choices,
    mover,
    network_alone,
    play_deal,
    position,
    random_move,
    random_rules,
    seeded,
)

pytestmark = pytest.mark.usefixtures("warm")
QUEEN = QUEEN_OF_SPADES
TOP_SPADES = set(cards("KS AS"))


def normal(view, rng=None):
    return choose(view, Level.NORMAL)


def uneven(view, rng):
    return normal(view) if rng.random() < 0.7 else random_move(view, rng)


def explained(view, move, worlds):
    opinion = Opinion(view, worlds)
    opinion.move, opinion._candidates = (
        move,
        [move],
    )  # so that any move gets reasons, with no search
    return explain_hint(opinion, move)


@cache
def hints():
    """Return positions with their advice: with the whole search, a few playouts, and none."""
    rng, found = seeded("hints"), []
    for players in SIZES * 10:
        for game in play_deal(Game(players, random_rules(rng, players)), rng, uneven)[:-1]:
            view, draw = mover(game), rng.random()
            if draw < 0.02 or draw > 0.6:
                found.append((game, advise(view, can_search=draw < 0.02)))
            else:
                move = uneven(view, rng)
                found.append((game, Advice(move, explained(view, move, worlds=30))))
    # They seldom have a rival near the moon, or the queen passed to a partner or taken.
    for number in range(60):
        rules = Rules(partners=number % 4 == 0)
        for game in play_deal(Game(4, rules, first_deal=3), rng, uneven)[:-1]:
            view = mover(game)
            if QUEEN in view.legal or (view.must_pass and rules.partners):
                move = (QUEEN,) if view.legal else tuple(sorted(view.hand, key=QUEEN.__ne__)[:3])
                found.append((game, Advice(move, explained(view, tuple(sorted(move)), worlds=0))))
            elif threat(view, None):
                move = normal(view)
                found.append((game, Advice(move, explained(view, move, worlds=100))))
    # Nor the queen played for a moon.
    game = position("AC KC QC AS KS QS JS AH KH QH JH AD KD", "", "", "")
    while game.to_move:
        view = mover(game)
        move = normal(view)
        found.append((game, Advice(move, explained(view, move, worlds=30))))
        game = game.move(view.seat, move)
    return found


def finish(game, move, player, rng=None):
    game = game.move(game.to_move[0], move)
    while game.to_move:
        game = game.move(game.to_move[0], player(mover(game), rng))
    return game


def of_suit(some, suit):
    return [card for card in some if card.suit is suit]


def could_shoot(game):
    needed = moon_cards(game.rules)
    holders = {seat for seat, pile in enumerate(game.deal.taken) if needed & set(pile)}
    return {seat for seat in range(game.players) if holders <= side(game, seat)}


def side(game, seat):
    return set(game.rules.side(seat, game.players))


def claims_of_any_move(game, move, fact):
    seat = game.to_move[0]
    kept = [card for card in game.deal.hands[seat] if card not in move]
    worth = fact.number == points([QUEEN], game.rules)
    guards = [card for card in of_suit(kept, Suit.SPADES) if card < QUEEN]
    return {
        Claim.NOTHING_STANDS_OUT: True,
        Claim.MOON_KEPT_OPEN: seat in could_shoot(game),
        Claim.MOON_PLAN: seat in could_shoot(game),
        Claim.SHEDS_HIGH_HEARTS: set(fact.cards) <= set(of_suit(move, Suit.HEARTS)),
        Claim.QUEEN_FOR_MOON: worth and QUEEN in move,
        Claim.QUEEN_SHARED: worth and QUEEN in move and game.rules.partners,
        Claim.KEEPS_JOKER: all(it.is_joker and it in kept for it in fact.cards),
        Claim.KEEPS_GUARD: set(fact.cards) <= set(guards),
        Claim.KEEPS_AGAINST_MOON: set(fact.cards) <= set(kept)
        and could_shoot(game) - side(game, seat),
        Claim.QUEEN_WAITS: worth and QUEEN in kept,
        Claim.QUEEN_KEPT: worth and QUEEN in kept,
        Claim.QUEEN_GUARDED: worth and QUEEN in kept and len(guards) > 2,
        Claim.SHORTENS_SUIT: of_suit(move, fact.suit)
        and len(of_suit(kept, fact.suit)) == fact.number,
    }


def claims_of_a_pass(game, move, fact):
    kept = [card for card in game.deal.hands[game.to_move[0]] if card not in move]
    is_to_partner = game.rules.partners and game.deal.direction == "across"
    return {
        Claim.QUEEN_PASSED: QUEEN in move
        and not is_to_partner
        and fact.number == points([QUEEN], game.rules),
        Claim.QUEEN_TO_PARTNER: QUEEN in move and is_to_partner,
        Claim.KEEPS_CATCHER: set(fact.cards) <= set(kept)
        and any(points([it], game.rules) < 0 for it in deck(game.players, game.rules)),
        Claim.SHEDS_TOP_SPADES: set(fact.cards) <= TOP_SPADES & set(move) and QUEEN not in kept,
        Claim.SHEDS_HIGH_CARDS: all(card in move and card.rank > 9 for card in fact.cards),
        Claim.PASSES_SUIT: all(it in move and not of_suit(kept, it.suit) for it in fact.cards),
        Claim.MOON_KEEPS_WINNERS: fmean(it.rank for it in move) < fmean(it.rank for it in kept),
    }


def finished_trick(game, card, rng):
    """Play the real trick out at random, and return it with the game that follows."""
    after = game.play(card)
    while len(after.deal.tricks) == len(game.deal.tricks):
        after = after.play(rng.choice(after.deal.legal_cards()))
    return after.deal.tricks[-1], after


def is_already_stopped(game):
    trick, shooters = game.deal.trick, could_shoot(game)
    has_points = not moon_cards(game.rules).isdisjoint(trick.cards)
    return has_points and shooters <= dict(trick.plays).keys() and trick.winner not in shooters


def claims_of_a_play(game, move, fact, rng):
    deal, seat, (card,) = game.deal, game.to_move[0], move
    hand, legal, table = deal.hands[seat], deal.legal_cards(), deal.trick
    hidden = [c for s, held in enumerate(deal.hands) for c in held if s != seat] + [*deal.stock]
    rivals = of_suit(hidden, card.suit)
    higher = [rival for rival in rivals if rival > card]
    trick, after = finished_trick(game, card, rng)
    wins, is_ours = trick.winner == seat, trick.winner in side(game, seat)
    value, stake = points(move, game.rules), points((*table.cards, card), game.rules)
    top = max(of_suit(table.cards, table.suit), default=None)
    is_ahead = not card.is_joker and (top is None or (card.suit is top.suit and card > top))
    is_open = is_ahead and higher and len(table.cards) < game.players - 1
    ducks = [each for each in of_suit(hand, table.suit) if each < top]
    queen = card == QUEEN and fact.number == value
    other = fact.cards[0] if fact.cards and fact.cards[0] in legal else card
    held = [it for it in of_suit(hand, card.suit) if it >= card or points([it], game.rules) >= 0]
    is_discard = not wins and card.suit is not table.suit
    is_duck_at_all = not wins and card in ducks
    is_duck = is_duck_at_all and fact.second == top
    always_wins = wins and all(finished_trick(game, it, rng)[0].winner == seat for it in legal)
    has_no_penalty = moon_cards(game.rules).isdisjoint((*table.cards, card))
    is_threatened = seat not in could_shoot(game) and could_shoot(game)

    def is_bonus(it):
        return points([it], game.rules) < 0

    def no_rival_between(low, high):
        return not any(low < it < high for it in rivals)

    return {
        Claim.ONLY_CARD: legal == move,
        Claim.NOTHING_TO_SCORE: not any(
            points([c], game.rules) for c in (*hand, *hidden, *table.cards)
        )
        and deal.is_decided,
        Claim.EQUAL_CARDS: len({(c.suit, points([c], game.rules)) for c in legal}) == 1
        and not any(min(legal) < c < max(legal) for c in (*hidden, *table.cards)),
        Claim.STOPS_MOON: could_shoot(game) - side(game, seat)
        and not could_shoot(after)
        and not is_already_stopped(game),
        Claim.QUEEN_GIVEN: queen and not is_ours,
        Claim.QUEEN_TAKEN: queen and wins,
        Claim.QUEEN_RISKED: queen and is_open and wins == is_ours,
        Claim.DRAWS_QUEEN: not table.cards and QUEEN in higher,
        Claim.SHEDS_TOP_SPADES: card in TOP_SPADES and QUEEN in hidden and not wins,
        Claim.TAKES_BONUS: wins and fact.number == stake < 0,
        Claim.TRIES_FOR_BONUS: is_open and fact.number == stake < 0,
        Claim.SAVES_LOW_CARD: is_ahead
        and fact.number == stake > 0
        and fact.second in [*ducks, *(it for it in legal if it.is_joker)],
        Claim.OTHER_TAKES_POINTS: other != card
        and finished_trick(game, other, rng)[0].winner == seat
        and fact.number == points((*table.cards, other), game.rules) > 0,
        Claim.FREE_TRICK: wins and trick.cards[-1] == card and not stake and card > held[0],
        Claim.CANNOT_DUCK: card > held[0] and always_wins,
        Claim.WINS_CHEAPLY: always_wins and card < held[-1] == fact.second,
        Claim.LIKELY_CANNOT_DUCK: is_ahead and not ducks and card > held[0],
        Claim.HOPES_TO_BE_BEATEN: is_open and not ducks and fact.number == stake > 0,
        Claim.LOWEST_MAY_LOSE: is_open and not ducks,
        Claim.SAFE_TO_SHED: is_ahead and not stake,
        Claim.SHEDS_IN_TIME: is_ahead and not stake and rivals,
        Claim.UNDER_QUEEN: QUEEN in higher and set(fact.cards) <= TOP_SPADES & set(hand),
        Claim.QUEEN_WOULD_WIN: QUEEN in held and card != QUEEN and top is not None and top < QUEEN,
        Claim.CATCHES_BONUS: is_ahead and any(is_bonus(it) and it < card for it in rivals),
        Claim.KEEPS_BONUS: other != card and is_bonus(other),
        Claim.KEEPS_CATCHER: other != card and any(map(is_bonus, hidden)),
        Claim.LEADS_LOW: not table.cards and fact.number == len(higher) > 0,
        Claim.LEADS_MIDDLING: not table.cards and higher,
        Claim.KEEPS_WAY_OUT: not table.cards and higher and card > held[0] == fact.second,
        Claim.NO_SAFE_LEAD: not table.cards,
        Claim.LEADS_LOWEST: not table.cards and higher and no_rival_between(held[0], card),
        Claim.SAVES_WAY_OUT: not table.cards
        and card > held[0] == fact.second
        and any(it > held[0] for it in rivals),
        Claim.KEEPS_LOW: other.rank < card.rank,
        Claim.KEEPS_WINNER: other.rank > card.rank,
        Claim.DISCARDS_TOP_HEART: is_discard
        and card.suit is Suit.HEARTS
        and no_rival_between(card, held[-1]),
        Claim.LEADS_AGAINST_MOON: is_threatened and not table.cards and card.suit is Suit.HEARTS,
        Claim.OTHER_RISKS_POINTS: other != card,
        Claim.OTHER_KEEPS_LEAD: other != card and not table.cards,
        Claim.RISKS_QUEEN: is_ahead and card in TOP_SPADES and QUEEN in rivals,
        Claim.MOON_UNLIKELY: is_threatened,
        Claim.GIVES_POINTS: not is_ours and fact.number == value > 0,
        Claim.SPARES_PARTNER: table.cards and table.winner in side(game, seat) and value <= 0,
        Claim.HIGHEST_DUCK: is_duck and card > held[0] and no_rival_between(card, ducks[-1]),
        Claim.HIGHER_DUCK: is_duck_at_all and card > held[0] == fact.second,
        Claim.DUCKS: is_duck,
        Claim.DUCKS_POINTS: is_duck and held[-1] > top and fact.number == stake - value > 0,
        Claim.AVOIDS_RISK: is_duck and held[-1] > top and trick.cards[-1] != card,
        Claim.AVOIDS_LEAD: is_duck and held[-1] > top and trick.cards[-1] == card,
        Claim.JOKER: card.is_joker and not wins,
        Claim.CANNOT_WIN: not wins and fact.suit is table.suit and not of_suit(hand, fact.suit),
        Claim.DISCARDS: is_discard and card == held[-1],
        Claim.DISCARDS_HIGH: is_discard and len(higher) < len(rivals) / 2,
        Claim.DISCARDS_UNBEATABLE: is_discard and not rivals,
        Claim.EMPTIES_SUIT: of_suit(hand, fact.suit) == [card] and rivals and not deal.stock,
        Claim.MOON_NEEDS_TRICK: is_ahead,
        Claim.MOON_SHEDS_WEAK: has_no_penalty and card.rank == min(it.rank for it in legal),
        Claim.MOON_SPARES_TRICK: has_no_penalty,
        Claim.MOON_THREAT: is_threatened,
        Claim.HARDLY_STOPPABLE: is_threatened,
        Claim.TRIES_TO_STOP_MOON: is_threatened
        and bool(could_shoot(after)) == (trick.winner in could_shoot(game)),
        Claim.KEEPS_STOPPER: is_threatened and other != card,
        Claim.KEEPS_POINTS_BACK: is_threatened and other in moon_cards(game.rules) - {card},
        Claim.CANNOT_STOP_NOW: is_threatened
        and all(finished_trick(game, each, rng)[0].winner != seat for each in legal),
    }


def is_possible(game, move, it):
    """Say whether a comparison favours the move, and keeps within what the position allows."""
    seat, deal = game.to_move[0], game.deal
    mine = pooled(deal.taken, game.rules)[seat]
    open_cards = [c for held in (*deal.hands, deal.stock) for c in held]
    open_cards += deal.trick.cards if deal.trick else ()
    low, high = it.advised, it.otherwise
    hearts = len(of_suit((*mine, *open_cards), Suit.HEARTS))
    return (
        set(move) != set(it.other) <= set(deal.legal_cards() or deal.hands[seat])
        and {
            Measure.QUEEN: 0 <= low < high <= 1
            and QUEEN in (*open_cards, *mine)
            and it.points == points([QUEEN], game.rules),
            Measure.HEARTS: 0 <= low < high <= hearts,
            Measure.BONUS: 1 >= low > high >= 0 > it.points
            and it.points in [points([card], game.rules) for card in open_cards],
            Measure.OWN_MOON: 1 >= low > high >= 0 and seat in could_shoot(game),
            Measure.OTHER_MOON: 0 <= low < high <= 1 and could_shoot(game) - side(game, seat),
            Measure.POINTS: low < high,
            Measure.GAME: 1 >= low > high >= 0,
            Measure.ABOUT_EQUAL: abs(low - high) < 0.5,
        }[it.measure]
    )


def test_every_claim_of_a_thousand_hints_is_true_of_its_position():
    rng, seen = seeded("tricks"), set()
    assert sum(len(game.deal.legal_cards()) != 1 for game, _ in hints()) >= 1000
    for game, (move, reasons, _) in hints():
        assert 1 <= len(reasons) <= 3
        for reason in reasons:
            if isinstance(reason, Comparison):
                seen.add(reason.measure)
                assert is_possible(game, move, reason), reason
                continue
            seen.add(reason.claim)
            claims = claims_of_any_move(game, move, reason)
            if len(move) == 1:
                claims |= claims_of_a_play(game, move, reason, rng)
            else:
                claims |= claims_of_a_pass(game, move, reason)
            assert claims[reason.claim], (mover(game), move, reason)
    too_rare = Claim.LEADS_AGAINST_MOON, Claim.KEEPS_AGAINST_MOON
    assert {*Claim, *Measure} - seen <= {Claim.NOTHING_STANDS_OUT, Measure.GAME, *too_rare}


def worded(reasons):
    return explanation(ENGLISH, Faces(), reasons).replace("\ufe0e", "")


def test_a_hint_shows_no_unseen_card():
    for game, advice in hints():
        reason = worded(advice.reasons)
        known = {*mover(game).hand, *game.deal.plays}
        for held in (*game.deal.hands, game.deal.stock):
            assert not [c for c in held if c not in known and not c.is_joker and str(c) in reason]


def real_world(game):
    seat, deal = game.to_move[0], game.deal
    places = [(STOCK, card) for card in reversed(deal.stock)]
    places += [(s, card) for s, hand in enumerate(deal.hands) for card in hand if s != seat]
    holders, hidden = zip(*((holder, INDEX[card]) for holder, card in places), strict=True)
    return World(np.array(hidden), np.array(holders), np.zeros((STOCK + 1, 54), np.float32))


def measured(game, move, it):
    seat, end = game.to_move[0], finish(game, move, network_alone)
    pile, result = pooled(end.deal.taken, game.rules)[seat], end.results[-1]
    is_shooter = result.shooter in side(game, seat)
    margin = result.scores[seat] - sum(result.scores) / game.players
    winners = [each for each, total in enumerate(end.totals) if total == min(end.totals)]
    return {
        Measure.QUEEN: QUEEN in pile and not is_shooter,
        Measure.HEARTS: 0 if is_shooter else len(of_suit(pile, Suit.HEARTS)),
        Measure.BONUS: any(points([card], game.rules) == it.points for card in pile),
        Measure.OWN_MOON: is_shooter,
        Measure.OTHER_MOON: result.shooter is not None and not is_shooter,
        Measure.POINTS: margin,
        Measure.ABOUT_EQUAL: margin,
        Measure.GAME: len(side(game, seat).intersection(winners)) / len(winners),
    }[it.measure]


def test_in_the_real_world_alone_every_figure_is_what_the_network_goes_on_to_do(monkeypatch):
    rng, seen = seeded("figures"), set()
    for players in SIZES * 3:
        rules = random_rules(rng, players).changed(passing=False, deals=1, tiebreak=False)
        for game in choices(play_deal(Game(players, rules), rng, normal))[::2]:
            view, world = mover(game), real_world(game)
            monkeypatch.setattr(search, "first_world", lambda v, w=world: (seen_from(v), w))
            move = normal(view)
            for it in explained(view, move, worlds=2):
                if isinstance(it, Comparison):
                    seen.add(it.measure)
                    assert it.advised == pytest.approx(float(measured(game, move, it)))
                    assert it.otherwise == pytest.approx(float(measured(game, it.other, it)))
                elif it.chance is not None:
                    seen.add(it.claim)
                    assert has_come_true(game, move, it), it
    assert seen >= {*Measure} - {Measure.GAME}


def has_come_true(game, move, fact):
    move = fact.cards if fact.claim.name.startswith("OTHER_") else move
    seat, end = game.to_move[0], finish(game, move, network_alone)
    trick, shooter = end.deal.tricks[len(game.deal.tricks)], end.results[-1].shooter
    wins = trick.winner == seat
    return (
        fact.chance
        == {
            Claim.MOON_PLAN: shooter in side(game, seat),
            Claim.MOON_THREAT: shooter is not None and shooter not in side(game, seat),
            Claim.QUEEN_RISKED: wins,
            Claim.OTHER_KEEPS_LEAD: wins,
            Claim.OTHER_RISKS_POINTS: wins
            and any(points([it], game.rules) > 0 for it in trick.cards),
            Claim.LEADS_MIDDLING: not wins,
        }[fact.claim]
    )


def test_a_hint_has_one_plan_and_warns_of_a_rivals_moon_under_way():
    for_moon = {it for it in Claim if it.name.startswith("MOON_")} - {
        Claim.MOON_THREAT,
        Claim.MOON_UNLIKELY,
    }
    warnings = 0
    for game, (_, reasons, is_rough) in hints():
        claims = {it.claim for it in reasons if isinstance(it, Fact)}
        if claims & for_moon:
            assert claims <= for_moon | {Claim.QUEEN_FOR_MOON, Claim.KEEPS_WINNER}
        else:
            assert Measure.OWN_MOON not in [
                it.measure for it in reasons if isinstance(it, Comparison)
            ]
        is_under_way = 4 <= len(rival_collection(mover(game))[1]) < 14
        if is_rough and is_under_way and not is_already_stopped(game):
            warnings += 1
            assert claims & {Claim.MOON_THREAT, Claim.CANNOT_STOP_NOW}
    assert warnings


@pytest.mark.parametrize(
    ("held", "plays", "words"),
    [
        ("7C 8C QC", "2C QS", "The trick holds 13 points"),
        ("3C 5C TC JC", "2C", "good time to use up a high card"),
        ("6C 8C QC", "2C 3C", "good time to use up a high card"),
    ],
)
def test_a_high_club_is_spent_on_a_clean_first_trick_and_not_on_the_queen(held, plays, words):
    game = first_trick(held, plays)
    assert words in worded(advise(mover(game), can_search=True).reasons)


def first_trick(held, plays):
    """Deal so that the next seat holds exactly these clubs, and the queen's holder none."""
    hands = [[card] for card in cards(plays)] + [list(cards(held))]
    hands += [[] for _ in range(4 - len(hands))]
    rest = [it for it in deck(4, Rules()) if not any(it in hand for hand in hands)]
    hands[0] += of_suit(rest, Suit.CLUBS)
    others = [it for it in rest if it.suit is not Suit.CLUBS]
    seeded("first trick").shuffle(others)
    filled = (hand + [others.pop() for _ in range(13 - len(hand))] for hand in hands)
    return position(*map(codes, filled), plays=plays)


def test_a_pass_is_explained_by_what_it_sheds_and_empties():
    view = mover(position("2C 3C 4C 5C 9D KD 2S QS 2H 3H 4H 5H 6H", "", "", "", passing=True))
    assert explained(view, cards("9D KD QS"), worlds=0) == (
        Fact(Claim.QUEEN_PASSED, (QUEEN,), 13),
        Fact(Claim.PASSES_SUIT, cards("9D KD")),
    )
