"""Hands to stack, for a deal with no pass."""

# Seat 0 leads, and must take every trick.
SUIT_EACH = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDSH"]
# Seat 0 takes twelve tricks if it keeps its diamond, which loses the last to seat 1.
LONG_CLUBS = [SUIT_EACH[0].replace("2C", "2D"), SUIT_EACH[1].replace("2D", "2C"), *SUIT_EACH[2:]]
# If everyone plays their first legal card, seat 0 shoots the moon, and only the last trick is sure.
LATE_MOON = [
    "3C 4C 5C 6C 7C 8C 9C TC JC QC KC AC KD",
    "2C 3D 4D 5D 6D 7D 8D 9D TD JD QD AD AS",
    "2D 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS",
    SUIT_EACH[3],
]
# With no pass, seat 1 takes the first trick and leads diamonds, on which seat 0 can drop the queen.
QUEEN_TO_DROP = [
    "2C 3C 4C 5C 6C 7C 8C QS 2H 3H 4H 5H 6H",
    "AC 2D 3D 4D 5D 6D 7D 8D 9D TD 7H 8H 9H",
    "9C TC JD QD 2S 3S 4S 5S 6S 7S TH JH QH",
    "JC QC KC KD AD 8S 9S TS JS KS AS KH AH",
]
