"""Calls whose export succeeds and gives a model in which sizes do not fit, as checks of the saved program.

A profile has the operators and dtypes of an export and not its sizes, so nothing else would show these. They are stated
and not recorded, as this recorder runs without PyTorch. `programs.shipped` holds them against the real tools.
"""

from opcompat_recorder.stages import Json

_ALONG_A_DIMENSION = (
    "all amax amin aminmax any cosine_similarity flip linalg_norm linalg_vector_norm norm prod scatter scatter_add"
    " std std_mean topk var var_mean"
)


def _check(operators: str, when: str, reason: str, advice: str) -> Json:
    refused = [f"aten.{name}" for name in operators.split()]
    return {"name": "saved-calls", "operators": {"refused": refused}, "when": when, "reason": reason, "advice": advice}


CHECKS = [
    _check(
        "lstm",
        "size(hx[0], -1) != size(hx[1], -1)",
        "The exporter leaves out the projection of an LSTM with proj_size."
        " The sizes in the model then do not fit together, so it fails to load or to run.",
        "Write the layer as a loop over the time steps, with nn.Linear for the gates and the projection.",
    ),
    _check(
        _ALONG_A_DIMENSION,
        "rank(inputs) == 0 and (dim not in [None, []] or dims not in [None, []])",
        "Its input is a scalar, and it names a dimension. PyTorch allows that and ONNX does not,"
        " so the model fails to load or to run.",
        "Give the scalar a dimension first, as with x.reshape(1).",
    ),
    _check(
        "conv_transpose1d conv_transpose2d conv_transpose3d",
        " or ".join(f"output_padding[{at}] >= stride[{at}]" for at in (0, -2, -1)),
        "Its output_padding is not below its stride. PyTorch allows that with a larger dilation,"
        " and the model then loads and fails to run.",
        "Use a smaller output_padding, and make up the size with F.pad.",
    ),
]
