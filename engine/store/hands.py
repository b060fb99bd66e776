"""Dealt hands as one column of text."""

from engine.rules import Cards, cards, codes


def write_hands(hands: tuple[Cards, ...]) -> str:
    return ",".join(map(codes, hands))


def read_hands(text: str) -> tuple[Cards, ...]:
    return tuple(map(cards, text.split(",")))
