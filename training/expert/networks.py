"""The expert, the critic that teaches it, and the policy that both start from, in PyTorch."""

from typing import Any

import torch
from torch.nn.functional import linear

from engine.computer.bits import CARDS
from engine.computer.expert import EXPERT_FEATURES
from engine.computer.features import SITUATION_FEATURES
from engine.computer.network import LANES, Expert, trained_policy
from training.expert.deals import CRITIC_FEATURES
from training.expert.device import DEVICE

# Half the bits double a GPU's speed.
FLOAT = torch.bfloat16 if DEVICE.type == "cuda" else torch.float32
_VALUE_SCALE, _CORRECTION_SCALE = 8.0, 2.0  # points, for each unit of the critic's outputs

_POLICY = {
    name: torch.tensor(array, device=DEVICE) for name, array in trained_policy()._asdict().items()
}


def policy_costs(passing: int, features: Any, rows: Any, cards: Any) -> Any:
    """Mirror `rate_moves`. Each row of `cards` belongs to the situation that `rows` names."""
    net = {name: both[passing] for name, both in _POLICY.items()}
    units = torch.addmm(net["situation_bias"], features[:, :SITUATION_FEATURES], net["situation"])
    summary = torch.addmm(net["summary_bias"], units.relu_(), net["summary"])
    card_units = torch.addmm(summary[rows], cards, net["card"]).relu_()
    return torch.addmm(net["mix_bias"], card_units, net["mix"]).relu_() @ net["cost"]


class Network(torch.nn.Module):
    """Mirrors the engine's expert. A new one answers 0, and so leaves the policy as it is."""

    def __init__(self, features: int, units: int, blocks: int) -> None:
        super().__init__()
        self.first = torch.nn.Linear(features, units)
        self.inner = torch.nn.ModuleList(torch.nn.Linear(units, units) for _ in range(blocks))
        self.outer = torch.nn.ModuleList(torch.nn.Linear(units, units) for _ in range(blocks))
        self.last = torch.nn.Linear(units, LANES)
        torch.nn.init.normal_(self.first.weight, std=0.05)
        torch.nn.init.zeros_(self.last.weight)
        torch.nn.init.zeros_(self.last.bias)

    def forward(self, features: Any) -> Any:
        units = _layer(self.first, features[:, : self.first.in_features])
        for inner, outer in zip(self.inner, self.outer, strict=True):
            units = units + _layer(outer, _layer(inner, units.relu()).relu_())
        return _layer(self.last, units.relu()).float()

    def for_engine(self) -> Expert:
        def stored(layers: Any) -> list[Any]:
            weights = torch.stack([each.weight.T for each in layers]).squeeze(0)
            biases = torch.stack([each.bias for each in layers]).squeeze(0)
            return [each.detach().half().cpu().numpy() for each in (weights, biases)]

        groups = [self.first], self.inner, self.outer, [self.last]
        return Expert(*(array for layers in groups for array in stored(layers)))


class Pair(torch.nn.Module):
    """The expert sees one seat's cards. The critic sees them all, and so less is luck to it."""

    def __init__(self) -> None:
        super().__init__()
        self.expert = Network(EXPERT_FEATURES, units=512, blocks=3)
        self.critic = Network(CRITIC_FEATURES, units=768, blocks=3)

    def ratings(self, features: Any, losses: Any) -> Any:
        """Return the expert's cost of each card. Only differences count."""
        return losses + self.expert(features)[:, :CARDS]

    def outcomes(self, features: Any, losses: Any) -> Any:
        """Return what the critic expects the deal to cost the seat after each card."""
        out = self.critic(features)
        return losses + _CORRECTION_SCALE * out[:, :CARDS] + _VALUE_SCALE * out[:, CARDS, None]


def _layer(layer: Any, inputs: Any) -> Any:
    return linear(inputs, layer.weight.to(FLOAT), layer.bias.to(FLOAT))
