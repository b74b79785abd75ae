"""The calls that XNNPACK's partitioner leaves, restated from its configs.

Every recording tests these against the real partitioner. It leaves out one that the installed version does not have,
and fits a condition to whatever else is refused.
"""

from opcompat_recorder.stages import Limit, Refusal, refused_when

_FLOATS = "['float32', 'float16']"
_QUANTIZERS = ("quantize_per_tensor", "dequantize_per_tensor")
_HAS_RANK = "This call's input has {rank(self)}."

_DTYPE = refused_when(
    f"dtype(inputs) not in {_FLOATS} or dtype(output) not in {_FLOATS}",
    "XNNPACK computes in float32 and float16, and in int8 only within a quantized layer",
    "This call takes {dtype(inputs)} and gives {dtype(output)}.",
)
_QUANTIZED_DTYPE = refused_when(
    "dtype(input) not in ['float32', 'float16', 'int8'] or dtype(output) not in ['float32', 'float16', 'int8']",
    "XNNPACK quantizes to int8 only",
    "This call takes {dtype(input)} and gives {dtype(output)}.",
)
_OF_EVERY_CALL = (
    refused_when("mixed(dtypes(inputs))", "XNNPACK needs all its operands in one dtype"),
    refused_when("max(ranks([inputs, output])) > 6", "XNNPACK takes tensors of at most 6 dimensions"),
    refused_when(
        "0 in shape(inputs) or [0] in shapes(inputs) or min(shapes(inputs)) == 0", "XNNPACK takes no empty tensor"
    ),
    Limit(Refusal("dynamic-shape", "XNNPACK takes no tensor whose size depends on data"), "from_data(inputs)"),
)


def _weight(name: str) -> Limit:
    reason = f"XNNPACK needs its argument '{name}' to be a weight of the model, or a quantized one in a quantized layer"
    return refused_when(f"{name} != None and not constant({name})", reason)


def _static(when: str, reason: str) -> Limit:
    return Limit(Refusal("dynamic-shape", reason), when)


def _not_a_size(*names: str) -> Limit:
    return _static(
        " or ".join(f"dynamic({name})" for name in names), "XNNPACK takes no argument that is a dynamic size"
    )


_ALPHA = refused_when("alpha != 1", "XNNPACK does not scale the second operand by alpha")
_KEEPS_LAYOUT = refused_when(
    "memory_format == 'channels_last' and not channels_last(self)"
    " or memory_format == 'contiguous_format' and channels_last(self)",
    "XNNPACK does not change a tensor's memory format",
)

_OWN: dict[str, list[Limit]] = {
    "linear.default": [_weight("weight"), _weight("bias")],
    "addmm.default": [_weight("mat2"), _weight("self")],
    "mm.default": [_weight("mat2")],
    "prelu.default": [_weight("weight")],
    "convolution.default": [
        refused_when("rank(weight) > 4", "XNNPACK convolves in one or two dimensions, not in three"),
        _weight("weight"),
        _weight("bias"),
        _static(
            "rank(weight) == 3 and symbols(shape(input)) > 1",
            "XNNPACK takes a 1-D convolution only if at most one size of its input is dynamic",
        ),
        _not_a_size("groups"),
    ],
    "_native_batch_norm_legit_no_training.default": [
        refused_when("rank(input) not in [2, 3, 4]", "XNNPACK normalizes tensors of 2 to 4 dimensions"),
        _static("dynamic(size(input, 1))", "XNNPACK normalizes only a static number of channels"),
        *map(_weight, ("running_mean", "running_var", "weight", "bias")),
    ],
    "add.Tensor": [_ALPHA],
    "sub.Tensor": [_ALPHA],
    "cat.default": [refused_when("len(tensors) < 2 or repeated", "XNNPACK joins two different tensors or more")],
    "clone.default": [_KEEPS_LAYOUT],
    "_to_copy.default": [refused_when("dtype(self) != dtype(output)", "XNNPACK does not cast between dtypes")],
    "avg_pool2d.default": [
        refused_when("ceil_mode", "XNNPACK does not pool with ceil_mode"),
        refused_when(
            "count_include_pad and max(padding) > 0", "XNNPACK leaves the padding out of an average: count_include_pad"
        ),
    ],
    "max_pool2d.default": [
        refused_when(
            "stride[0] > kernel_size[0] or stride[-1] > kernel_size[-1]",
            "XNNPACK pools only with a stride of at most the kernel's size",
        ),
        _static("ceil_mode and dynamic(output)", "XNNPACK pools with ceil_mode only if all sizes are static"),
    ],
    "max.dim": [
        refused_when("rank(self) != 4", "XNNPACK takes a maximum only of a tensor of 4 dimensions", _HAS_RANK),
        refused_when("used(1)", "XNNPACK gives the maxima, and not their indices"),
    ],
    "mean.dim": [
        refused_when(
            "rank(self) != 4 or len(dim) != 2 or dim[0] % 4 + dim[1] % 4 != 5",
            "XNNPACK averages only the last two dimensions of a 4-D tensor",
            "This call averages the dimensions {dim} of a {rank(self)}-D one.",
        ),
        refused_when("not keepdim", "XNNPACK averages only with keepdim=True"),
        refused_when("dtype != None", "XNNPACK averages only in the input's own dtype"),
    ],
    "_softmax.default": [
        refused_when(
            "dim != -1 and dim != rank(self) - 1",
            "XNNPACK takes a softmax only along the last dimension",
            "This call's is along dimension {dim} of {rank(self)}.",
        )
    ],
    "elu.default": [
        refused_when("not alpha > 0 or scale != 1 or input_scale != 1", "XNNPACK takes ELU, and not SELU or CELU")
    ],
    "gelu.default": [refused_when("dtype(self) == 'float16'", "XNNPACK has no GELU for float16")],
    "silu.default": [refused_when("dtype(self) != 'float16'", "XNNPACK has a SiLU of its own only for float16")],
    "pow.Tensor_Scalar": [
        refused_when(
            "kind(exponent) != 'int' or exponent != 2",
            "XNNPACK raises only to the power 2, written as a whole number",
            "This call's exponent is {exponent}.",
        )
    ],
    "constant_pad_nd.default": [refused_when("min(pad) < 0", "XNNPACK does not crop with negative padding")],
    "slice.Tensor": [
        refused_when("step != 1", "XNNPACK slices only with a step of 1"),
        _static("dynamic(self) or dynamic(output)", "XNNPACK slices only tensors whose sizes are all static"),
        refused_when("numel(output) == 0", "XNNPACK makes no empty tensor"),
    ],
    "view.default": [_static("dynamic(size)", "XNNPACK reshapes to static sizes only, of which one may be -1")],
    "unsqueeze.default": [
        refused_when("dim != -1 and dim != rank(self)", "XNNPACK adds a dimension only at the end"),
        _static("symbols(shape(output)) > 1", "XNNPACK reshapes only if at most one size is dynamic"),
    ],
    "upsample_bilinear2d.vec": [_static("dynamic(output)", "XNNPACK resizes only to static sizes")],
}
_OWN |= {
    f"{name}_copy.{overload}": _OWN[f"{name}.{overload}"]
    for name, overload in (("slice", "Tensor"), ("view", "default"), ("unsqueeze", "default"))
}


def limits_of(operator: str) -> list[Limit]:
    """For an operator that the partitioner has a config for."""
    namespace, _, name = operator.partition(".")
    if namespace == "torchao":
        return [refused_when("", "XNNPACK takes it only within a layer whose activations and weights are quantized")]
    dtype = _QUANTIZED_DTYPE if name.startswith(_QUANTIZERS) else _DTYPE
    return [dtype, *_OF_EVERY_CALL, *_OWN.get(name, [])]
