"""What the networks are told: the situation, and each card on offer.

Only what the seat to move can know is read. Every feature is zero or more, and most are zero,
which is what makes a layer quick. Changing any of them means training again.
"""

from engine.computer.model.bits import (
    CARDS,
    HEARTS,
    INDEX,
    JOKER_SUIT,
    JOKERS,
    NONE,
    QUEEN,
    RANKS,
    above,
    below,
    count,
    highest,
    lowest,
    whole_suit,
)
from engine.computer.model.game_features import describe_club_rules, describe_score
from engine.computer.model.kernel import Floats, kernel
from engine.computer.model.position import Position, same_side, seat_after
from engine.computer.model.takers import (
    NOBODY,
    SEVERAL,
    collector,
    power,
    seat_ahead,
    seats_to_play,
    unseen,
)
from engine.rules import MAX_PLAYERS, cards

SITUATION_FEATURES = 320
CARD_FEATURES = 128

_KEY_CARDS = tuple(INDEX[card] for card in cards("QS KS AS AH TD JD 3C"))
_ACE_OF_HEARTS, _TEN_OF_DIAMONDS = (INDEX[card] for card in cards("AH TD"))
_FIRST_JOKER = lowest(JOKERS)
_SHAPE_FEATURES = 9


@kernel
def describe_situation(position: Position, out: Floats) -> None:
    for index in range(SITUATION_FEATURES):
        out[index] = 0
    at = mark_cards(position.hands[position.turn], out, 0)
    at = _describe_table(position, out, at)
    at = _describe_trick(position, out, at)
    at = _describe_moon(position, out, at)
    at = _describe_key_cards(position, out, at)
    for suit in range(JOKER_SUIT):
        at = _describe_suit(position, whole_suit(suit), out, at)
    at = describe_club_rules(position, out, at)
    describe_score(position, out, at)


@kernel
def describe_card(position: Position, card: int, out: Floats) -> None:
    for index in range(CARD_FEATURES):
        out[index] = 0
    suit = whole_suit(card // RANKS)
    mine, theirs = position.hands[position.turn] & suit, unseen(position) & suit
    under, over = count(below(theirs, card)), count(above(theirs, card))
    out[card] = 1
    at = _one_of(card // RANKS, JOKER_SUIT + 1, out, CARDS)
    at = _one_of(count(mine) - 1, 5, out, at)
    at = _one_of(under, 4, out, at)
    at = _one_of(over, 4, out, at)
    out[at] = card % RANKS / 12
    out[at + 1] = max(position.values[card], 0) / 8
    out[at + 2] = max(-position.values[card], 0) / 8
    out[at + 3] = under / 6
    out[at + 4] = over / 6
    out[at + 5] = under / max(under + over, 1)
    out[at + 6] = count(below(mine, card)) / 3
    out[at + 7] = count(above(mine, card)) / 3
    out[at + 8] = not below(mine, card)
    out[at + 9] = not above(mine, card)
    out[at + 10] = _bonus(position, below(theirs, card)) / 10
    out[at + 11] = _bonus(position, above(theirs, card)) / 10
    out[at + 12] = _bonus(position, mine) / 10
    out[at + 13] = count(position.passed[position.turn] & theirs) / 2
    out[at + 14] = _forced_winners(mine, theirs) / 3
    at = _describe_shape(mine & ~(1 << card), theirs, out, at + 15)
    if not position.passing:
        at = _describe_contest(position, card, out, at)
        at = _describe_seats_to_play(position, card, out, at)
        _describe_consequences(position, card, out, at)


@kernel
def mark_cards(some: int, out: Floats, at: int) -> int:
    while some:
        out[at + lowest(some)] = 1
        some &= some - 1
    return at + CARDS


@kernel
def _one_of(choice: int, choices: int, out: Floats, at: int) -> int:
    """Mark one of several features, the last standing for anything more. Return the next free."""
    out[at + min(choice, choices - 1)] = 1
    return at + choices


@kernel
def _describe_table(position: Position, out: Floats, at: int) -> int:
    hand, hidden = position.hands[position.turn], unseen(position)
    offset, joker_value = position.pass_offset, position.values[_FIRST_JOKER]
    out[at] = count(hand) / 10
    out[at + 1] = not position.gathered
    out[at + 2] = not position.gathered & position.breaks_hearts
    out[at + 3] = position.stock_size / 20
    out[at + 4] = position.values[_ACE_OF_HEARTS] > 1  # Spot Hearts
    out[at + 5] = position.moon_cards >> _TEN_OF_DIAMONDS & 1  # Omnibus
    out[at + 6] = not position.gathered and position.barred_from_first_trick != 0
    out[at + 7] = offset == 1
    out[at + 8] = offset == position.players - 1
    out[at + 9] = offset == 0
    out[at + 10] = count(hidden & JOKERS)
    out[at + 11] = count(hidden & JOKERS) * max(joker_value, 0) / 10
    out[at + 12] = count(hidden & JOKERS) * max(-joker_value, 0) / 10
    out[at + 13] = count(hand & JOKERS) * max(joker_value, 0) / 10
    out[at + 14] = count(hand & JOKERS) * max(-joker_value, 0) / 10
    out[at + 15] = count(hand) <= 3
    at = _one_of(position.players - 2, MAX_PLAYERS - 1, out, at + 16)
    return _one_of(count(position.passed[position.turn]) * position.passing, 3, out, at)


@kernel
def _describe_trick(position: Position, out: Floats, at: int) -> int:
    behind = seats_to_play(position)
    out[at] = not position.trick
    out[at + 1] = max(position.trick_points, 0) / 8
    out[at + 2] = max(-position.trick_points, 0) / 8
    out[at + 3] = count(position.trick & HEARTS) / 2
    out[at + 4] = position.trick & position.moon_cards != 0
    out[at + 5] = 0 < position.pass_offset <= behind
    if position.winning_card != NONE:
        led = whole_suit(position.winning_card // RANKS)
        rivals = unseen(position) & led
        out[at + 6] = not position.hands[position.turn] & led
        out[at + 7] = behind == 0 or not above(rivals, position.winning_card)
        out[at + 8] = count(below(rivals, position.winning_card)) / max(count(rivals), 1)
        out[at + 9] = position.winning_seat == seat_after(position, position.turn, 1)
        out[at + 10] = position.turn == seat_after(position, position.winning_seat, 1)
        out[at + 11 + position.winning_card // RANKS] = 1
    return _one_of(behind, 5, out, at + 15)


@kernel
def _describe_moon(position: Position, out: Floats, at: int) -> int:
    seat = collector(position)
    collected = count(position.gathered & position.moon_cards) / 8
    if seat == NOBODY:
        out[at] = 1
    elif seat == SEVERAL:
        out[at + 1] = 1
    elif seat == position.turn:
        out[at + 2] = 1
        out[at + 3] = collected
    else:
        steps = (seat - position.turn + position.players) % position.players
        out[at + 4] = 1
        out[at + 5] = collected
        out[at + 6] = seat == position.winning_seat
        out[at + 7] = steps <= seats_to_play(position)
        out[at + 8] = steps == position.pass_offset
        out[at + 9] = position.taken[seat] >> QUEEN & 1
        out[at + 10] = count(position.taken[seat]) / max(count(position.gathered), 1)
        for suit in range(JOKER_SUIT):
            out[at + 11 + suit] = position.voids[seat] & whole_suit(suit) != 0
    return at + 15


@kernel
def _describe_key_cards(position: Position, out: Floats, at: int) -> int:
    hidden, given = unseen(position), position.passed[position.turn]
    for card in _KEY_CARDS:
        # The diamonds and the club matter only at tables where they score.
        if card >= QUEEN or position.values[card]:
            out[at] = hidden >> card & 1
            out[at + 1] = (hidden & given) >> card & 1
            out[at + 2] = position.trick >> card & 1
            out[at + 3] = position.hands[position.turn] >> card & 1
        at += 4
    return at


@kernel
def _describe_suit(position: Position, suit: int, out: Floats, at: int) -> int:
    seat = position.turn
    mine, theirs = position.hands[seat] & suit, unseen(position) & suit
    at = _one_of(count(mine), 6, out, at)
    at = _describe_shape(mine, theirs, out, at)
    for steps in range(1, position.players):
        if theirs and position.voids[seat_after(position, seat, steps)] & suit:
            out[at] += 2 / position.players
            out[at + 1] += steps == 1
            out[at + 2] += steps == position.players - 1
    out[at + 3] = count(theirs) / 8
    out[at + 4] = not theirs
    out[at + 5] = count(position.passed[seat] & theirs) / 2
    out[at + 6] = count(mine) > 6
    return at + 7


@kernel
def _describe_shape(mine: int, theirs: int, out: Floats, at: int) -> int:
    """Say how well a holding ducks, from its lowest cards, and how well it wins."""
    if mine and theirs:
        share = 1 / count(theirs)
        rest = mine
        for place in range(min(count(mine), 3)):
            out[at + place] = count(below(theirs, lowest(rest))) * share
            rest &= rest - 1
        top = highest(mine)
        out[at + 3] = count(above(theirs, top)) * share
        if below(mine, top):
            out[at + 4] = count(above(theirs, highest(below(mine, top)))) * share
        out[at + 5] = count(above(mine, highest(theirs))) / 2
        out[at + 6] = count(below(mine, lowest(theirs))) / 2
        out[at + 7] = _forced_winners(mine, theirs) / 3
    elif mine:
        out[at + 8] = count(mine) / 2
    return at + _SHAPE_FEATURES


@kernel
def _describe_contest(position: Position, card: int, out: Floats, at: int) -> int:
    suit, winning = card // RANKS, position.winning_card
    follows = winning != NONE and suit == winning // RANKS
    is_winning = suit != JOKER_SUIT and (winning == NONE or (follows and card > winning))
    at_stake = position.trick_points + position.values[card]
    out[at] = winning == NONE
    out[at + 1] = follows and is_winning
    out[at + 2] = follows and not is_winning
    out[at + 3] = winning != NONE and not follows
    if is_winning:
        theirs, behind = unseen(position) & whole_suit(suit), seats_to_play(position)
        is_certain = behind == 0 or not above(theirs, card)
        out[at + 4] = is_certain
        out[at + 5] = max(at_stake, 0) / 8
        out[at + 6] = max(-at_stake, 0) / 8
        out[at + 7] = is_certain and at_stake > 0
        out[at + 8] = behind / 3
        out[at + 9] = behind > 0 and below(theirs, card) >> QUEEN & 1 == 1
    return at + 10


@kernel
def _describe_seats_to_play(position: Position, card: int, out: Floats, at: int) -> int:
    """Estimate what the seats yet to play will do, as if unseen cards lay at random."""
    seat, hidden = position.turn, unseen(position)
    contender = position.winning_card
    if contender == NONE or (contender // RANKS == card // RANKS and card > contender):
        contender = card
    suit = whole_suit(contender // RANKS)
    given = position.passed[seat] & hidden
    theirs = hidden & suit & ~given
    holders = 0
    for steps in range(1, position.players):
        holders += not position.voids[seat_after(position, seat, steps)] & suit
    elsewhere = 1 - 1 / max(holders + position.stock_size / RANKS, 1.0)
    lacks_suit = power(elsewhere, count(theirs))
    lacks_lower = power(elsewhere, count(below(theirs, contender)))
    all_duck = all_follow = 1.0
    for steps in range(1, seats_to_play(position) + 1):
        other = seat_after(position, seat, steps)
        known = given if steps == position.pass_offset else 0
        if position.voids[other] & suit:
            all_follow = 0.0
            out[at] += 0.5
            out[at + 1] += known >> QUEEN & 1
        elif not known & suit:
            all_follow *= 1 - lacks_suit
            all_duck *= 1 - (lacks_lower - lacks_suit)
        elif not below(known & suit, contender):
            all_duck *= 1 - lacks_lower
            out[at + 2] = 1
    out[at + 3] = 1 - all_follow
    if contender == card:
        out[at + 4] = all_duck
        out[at + 5] = all_duck * (1 - all_follow)
        out[at + 6] = all_duck * (1 - all_follow) * (hidden >> QUEEN & 1)
    else:
        out[at + 7] = 1 - all_duck
    return at + 8


@kernel
def _describe_consequences(position: Position, card: int, out: Floats, at: int) -> None:
    """Say what a card does to a rival's moon, to a partner, and to the risk of the queen."""
    seat, taker, holder = position.turn, seat_ahead(position, card), collector(position)
    trick = position.trick | 1 << card
    if holder >= 0 and holder != seat and trick & position.moon_cards:
        is_yet_to_play = (holder - seat) % position.players <= seats_to_play(position)
        if same_side(position, holder, taker):
            out[at] = 1
        else:
            is_unbeatable = taker == seat and not above(
                unseen(position) & whole_suit(card // RANKS), card
            )
            out[at + 1 + (is_unbeatable or not is_yet_to_play)] = 1
    if taker != seat and same_side(position, seat, taker):
        out[at + 3] = 1
        out[at + 4] = max(position.values[card], 0) / 8
    if taker == seat and unseen(position) >> QUEEN & 1:
        is_passed = position.passed[seat] >> QUEEN & 1
        for steps in range(1, seats_to_play(position) + 1):
            voids = position.voids[seat_after(position, seat, steps)]
            if (steps == position.pass_offset) if is_passed else not voids >> QUEEN & 1:
                out[at + 5 + (voids >> card & 1)] += 1 if is_passed else 0.4


@kernel
def _forced_winners(mine: int, theirs: int) -> int:
    """Count the cards left on top when both sides play the suit from the bottom, two to one."""
    exposed = 0
    while mine and theirs:
        theirs_first = lowest(theirs)
        theirs &= theirs - 1
        exposed += lowest(mine) > (lowest(theirs) if theirs else theirs_first)
        theirs &= theirs - 1
        mine &= mine - 1
    return exposed


@kernel
def _bonus(position: Position, some: int) -> int:
    some &= position.scoring_cards & ~HEARTS
    total = 0
    while some:
        total += max(-position.values[lowest(some)], 0)
        some &= some - 1
    return total
