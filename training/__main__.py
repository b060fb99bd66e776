"""The training command."""

import argparse
from pathlib import Path

import torch

from training.beliefs import train_beliefs
from training.policy import train_policy


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training")
    networks = parser.add_subparsers(title="networks", metavar="NETWORK", required=True)
    policy = networks.add_parser("policy", help="rates cards; learns by self-play")
    policy.add_argument("--threads", type=int, default=2)
    beliefs = networks.add_parser("beliefs", help="guesses hands; watches the installed policy")
    for command, train in ((policy, train_policy), (beliefs, train_beliefs)):
        command.add_argument("out", type=Path, help="the .npz file to write")
        command.add_argument("--start", type=Path, help="weights to carry on from")
        command.add_argument("--examples", type=int, default=10_000_000)
        command.add_argument("--rate", type=float, default=0.002, help="the first learning rate")
        command.add_argument("--seed", type=int, default=0)
        command.set_defaults(train=train)
    options = vars(parser.parse_args())
    torch.set_num_threads(1)  # networks this small gain more from playing in parallel
    torch.set_flush_denormal(True)
    options.pop("train")(**options)


if __name__ == "__main__":
    main()
