"""Exports large programs for benchmarks. They are too big to commit.

Usage: python -m opcompat_recorder.programs.benchmarks FOLDER [NAME...]
"""

import argparse
from pathlib import Path
from typing import Any

import torch
import torchvision
import transformers
from torch import Tensor, nn
from torch.export import Dim, ExportedProgram, export

from opcompat_recorder.programs.saving import save


class Logits(nn.Module):
    def __init__(self, config: Any) -> None:
        super().__init__()
        self.model = transformers.AutoModelForCausalLM.from_config(config).eval()

    def forward(self, ids: Tensor) -> Any:
        return self.model(input_ids=ids, attention_mask=torch.ones_like(ids), use_cache=False)[0]


class Chain(nn.Module):
    """Four calls a step. Every tenth step has one that few backends take."""

    def __init__(self, calls: int) -> None:
        super().__init__()
        self.steps = calls // 4

    def forward(self, x: Tensor) -> Tensor:
        for step in range(self.steps):
            y = (x + 1).relu() * x
            x = y.lgamma() if step % 10 == 0 else y.tanh()
        return x


def resnet50() -> ExportedProgram:
    """100 MB of weights and a usual graph."""
    return export(torchvision.models.resnet50().eval(), (torch.zeros(1, 3, 224, 224),))


def gpt2_large() -> ExportedProgram:
    """3 GB of weights."""
    config = transformers.GPT2Config(n_embd=1280, n_layer=36, n_head=20)
    return export(Logits(config), (torch.ones(1, 16, dtype=torch.int64),))


def llama_70b() -> ExportedProgram:
    """A large graph with dynamic shapes, on the meta device and so with no weights."""
    config = transformers.LlamaConfig(
        hidden_size=8192,
        intermediate_size=28672,
        num_hidden_layers=80,
        num_attention_heads=64,
        num_key_value_heads=8,
        vocab_size=128256,
    )
    with torch.device("meta"):
        return export(Logits(config), (torch.ones(2, 16, dtype=torch.int64),), dynamic_shapes=({1: Dim.AUTO},))


def chain_10k() -> ExportedProgram:
    """As many calls as the largest usual graph."""
    return export(Chain(10_000), (torch.ones(4),))


def chain_100k() -> ExportedProgram:
    """Ten times that."""
    return export(Chain(100_000), (torch.ones(4),))


def main() -> None:
    cases = {case.__name__: case for case in (resnet50, gpt2_large, llama_70b, chain_10k, chain_100k)}
    parser = argparse.ArgumentParser(description="Exports large programs for benchmarks.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(cases)} (default: all)")
    options = parser.parse_args()
    if unknown := sorted(set(options.names) - set(cases)):
        parser.error(f"no such program: {', '.join(unknown)}")
    for name in options.names or cases:
        save(cases[name](), options.folder / f"{name}.pt2")


if __name__ == "__main__":
    main()
