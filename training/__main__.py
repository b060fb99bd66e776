"""The training command."""

import argparse
import pkgutil
from pathlib import Path

import torch

# Imported on demand, since a process compiles the kernels for either the CPU or the GPU.
_TRAINERS = {
    "policy": "training.policy:train_policy",
    "beliefs": "training.beliefs:train_beliefs",
    "expert": "training.expert.train:train_expert",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training")
    networks = parser.add_subparsers(dest="network", metavar="NETWORK", required=True)
    policy = networks.add_parser("policy", help="rates cards; learns by self-play")
    beliefs = networks.add_parser("beliefs", help="guesses hands; watches the installed policy")
    expert = networks.add_parser("expert", help="corrects the installed policy; needs a GPU")
    for command in (policy, beliefs, expert):
        command.add_argument("out", type=Path, help="the .npz file to write")
        command.add_argument("--start", type=Path, help="weights to carry on from")
        command.add_argument("--seed", type=int, default=0)
    for command in (policy, beliefs):
        command.add_argument("--examples", type=int, default=10_000_000)
        command.add_argument("--rate", type=float, default=0.002, help="the first learning rate")
    policy.add_argument("--threads", type=int, default=2)
    expert.add_argument("--minutes", type=float, default=10)
    expert.add_argument("--rates", type=float, nargs=2, default=[0.0005, 0], help="first and last")
    expert.add_argument("--deals", type=int, default=768, help="at each table of a round")
    options = vars(parser.parse_args())
    torch.set_num_threads(1)  # networks this small gain more from playing in parallel
    torch.set_flush_denormal(True)
    pkgutil.resolve_name(_TRAINERS[options.pop("network")])(**options)


if __name__ == "__main__":
    main()
