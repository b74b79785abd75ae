"""Calls whose export succeeds and then fails in the runtime for its sizes or attributes, as checks of the saved calls.

A profile has only the operators and dtypes of an export, so nothing else would show these. They are stated and not
recorded, as this recorder runs without PyTorch. The programs of `programs.shipped` hold them against the real tools.
"""

from opcompat_recorder.stages import Json

_ALONG_A_DIMENSION = (
    "all amax amin aminmax any cosine_similarity flip linalg_norm linalg_vector_norm norm prod scatter scatter_add"
    " std std_mean topk var var_mean"
)


def _check(operators: str, when: str, reason: str, advice: str) -> Json:
    refused = {"refused": [f"aten.{name}" for name in operators.split()]}
    words = {"reason": reason, "advice": advice}
    return {"name": "saved-calls", "kind": "kernel-refuses", "operators": refused, "when": when, **words}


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
        "max(ranks(inputs)) == 0 and (dim not in [None, []] or dims not in [None, []])",
        "Its input is a scalar, and it names a dimension. PyTorch allows that and ONNX does not,"
        " so the model fails to load or to run.",
        "Give the scalar a dimension first, as with x.reshape(1).",
    ),
    _check(
        " ".join(f"{name} {name}_" for name in ("index_add", "index_put", "scatter_add", "scatter_reduce")),
        "dtype(self) == 'float16' and accumulate != False and reduce in [None, 'sum']",
        "The CPU's kernels for scattering do not add in float16, so the model loads and fails to run.",
        "Compute this call in float32, and cast the result back.",
    ),
    _check(
        "conv_transpose1d conv_transpose2d conv_transpose3d",
        " or ".join(f"output_padding[{at}] >= stride[{at}]" for at in (0, -2, -1)),
        "Its output_padding is not below its stride. PyTorch allows that with a larger dilation,"
        " and the model then loads and fails to run.",
        "Use a smaller output_padding, and make up the size with F.pad.",
    ),
]
