"""`hearts replay`: check game records and print their scores."""

import argparse
from typing import Any

from bot.cli.record_pipe import answer_records
from engine.rules import Game


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="game records, one a line; - reads stdin")


def run(arguments: argparse.Namespace) -> int:
    return answer_records(arguments.file, _report)


def _report(game: Game) -> dict[str, Any]:
    return {
        "ok": True,
        "scores": [result.scores for result in game.results],
        "totals": game.totals,
        "over": game.is_over,
        "winners": game.winners,
        "to_play": game.deal.to_play if game.deals else None,
        "legal": [card.code for card in game.deal.legal_cards()] if game.deals else [],
    }
