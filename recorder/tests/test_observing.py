"""Observing and attribution against real PyTorch. Run these in one of the recorder's environments."""

import pytest

torch = pytest.importorskip("torch")

from opcompat_recorder.backends.core_aten import CoreAten  # noqa: E402
from opcompat_recorder.observing.journal import Journal  # noqa: E402
from opcompat_recorder.observing.observation import FromArgument, FromStep, Nowhere  # noqa: E402
from opcompat_recorder.observing.observer import Observer  # noqa: E402
from opcompat_recorder.samples.sample import Dynamic, Sample  # noqa: E402
from opcompat_recorder.stages import FROZEN_SIZE, NO_CONVERTER  # noqa: E402

ROWS = torch.ones(3, 4)


def observed(tmp_path, *samples, backend=None):
    observer = Observer(backend or CoreAten(), Journal(tmp_path / "journal"))
    observer.observe(samples, "test")
    return observer.known(samples)


def test_each_lowered_call_goes_back_to_its_own_sample_and_argument(tmp_path):
    linear, digamma, maxima = observed(
        tmp_path,
        Sample("aten.linear.default", {"input": ROWS, "weight": torch.ones(5, 4)}, constant=("weight",)),
        Sample("aten.digamma.default", {"self": ROWS}),
        Sample("aten.max.dim", {"self": ROWS, "dim": 1}, used=(1,)),
    )

    assert linear.operators == ("aten.permute.default", "aten.mm.default")
    assert linear.steps[0].sources == {"self": (FromArgument("weight"),)}
    assert linear.steps[1].sources == {"self": (FromArgument("input"),), "mat2": (FromStep(0),)}
    assert linear.refusing_stages() == set()
    assert digamma.steps[0].fates["verify"].refusal == NO_CONVERTER
    assert maxima.results == (Nowhere.UNUSED, FromStep(0, 1))


def test_a_size_that_lowering_fixes_is_noticed(tmp_path):
    weights = [torch.ones(3, 4), torch.ones(3, 3), torch.ones(3), torch.ones(3)]
    settings = {"has_biases": True, "num_layers": 1, "dropout": 0.0, "train": False, "bidirectional": False}
    arguments = {"input": torch.ones(2, 5, 4), "hx": torch.ones(1, 2, 3), "params": weights, **settings}

    by_length, static = observed(
        tmp_path,
        Sample("aten.rnn_tanh.input", arguments | {"batch_first": True}, dynamic=Dynamic.SECOND),
        Sample("aten.rnn_tanh.input", arguments | {"batch_first": True}),
    )

    assert (by_length.refusal, static.refusal) == (FROZEN_SIZE, None)


def test_an_error_is_put_down_to_the_one_sample_that_causes_it(tmp_path):
    class Fussy(CoreAten):
        def lower(self, program, inputs):
            if any(node.target is torch.ops.aten.sin.default for node in program.graph.nodes):
                raise ValueError("no sines")
            return super().lower(program, inputs)

    samples = [Sample(f"aten.{name}.default", {"self": ROWS}) for name in ("cos", "sin", "tanh")]

    refusals = [each.refusal and each.refusal.reason for each in observed(tmp_path, *samples, backend=Fussy())]

    assert refusals == [None, "ValueError: no sines", None]
