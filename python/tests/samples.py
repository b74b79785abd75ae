"""The repository's files that the tests use."""

import sysconfig
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
RESOURCES = CHECKOUT / "analyzer-core/src/test/resources"
OPCOMPAT = Path(sysconfig.get_path("scripts"), "opcompat")

BLOCKED = CHECKOUT / "examples/src/main/models/keyword_spotter.pt2"
BLOCKING_LINE = "level = torch.cummax(energy, dim=-1).values"
BLOCKER = "no-converter:aten.cummax.default"
RUNS = RESOURCES / "programs/torch-2.13/convnet.pt2"
IN_TRAINING_MODE = RESOURCES / "verdicts/training_mode.pt2"
