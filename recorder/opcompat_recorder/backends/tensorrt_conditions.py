"""Torch-TensorRT's validators, restated as the conditions under which each operator is refused.

They hold for standard TensorRT at default settings. Every recording tests them against the real validators, on
each lowered call that it meets, and fails if a validator has no entry here.
"""

Refusals = list[tuple[str, str]]


def _each(names: str, *refusals: tuple[str, str]) -> dict[str, Refusals]:
    qualified = (
        name if name.count(".") == 2 or name.startswith(("operator.", "higher_order.")) else f"aten.{name}"
        for name in names.split()
    )
    return {name: list(refusals) for name in qualified}


_FIRST_RESULT_ONLY = ("not used(0) or used(1) or used(2) or used(3)", "only its first result may be used")
_INDEX_DTYPE = ("'uint8' in dtypes(indices)", "indices must be int32, int64 or bool")
_CASTS = "['float32', 'float16', 'bfloat16', 'int64', 'int32', 'int8', 'bool']"
_CEIL_MODE = ("ceil_mode", "ceil_mode is not supported")
_MOST_SORTED = 3840
_NOT_BOOL = "it takes bool operands only"
_KEY_VALUE = (
    "rank(query) != rank(key) or shape(key) != shape(value)",
    "key and value must have one shape, of the query's rank",
)
_SAME_BUT_LENGTH = "shape(query)[:-2] == shape(key)[:-2] and size(query, -1) == size(key, -1)"
_GROUPED = (
    "size(query, 0) == size(key, 0) and shape(query)[2:-2] == shape(key)[2:-2] and size(query, -1) == size(key, -1)"
    " and (size(query, 1) == size(key, 1) or size(query, 1) % size(key, 1) == 0)"
)
_QUERY_KEY = "query and key may differ only in length"
_DEBUG_MASK = ("return_debug_mask", "return_debug_mask is not supported")
_LOG_SUM_EXP = ("compute_log_sumexp", "compute_log_sumexp is not supported")
_PLAIN_RANDOM = ("dtype != None or layout != None", "dtype and layout must be left out")
_ADDS_LARGER_SIZE = " or ".join(
    f"{dim} not in broadcast_dimensions and shape[{dim}] not in [1, None]" for dim in range(8)
)

_IN_2_13 = {
    # Their validators refuse nothing on standard TensorRT, or the converters of one operator cover each other.
    **_each("cumsum.default convolution.default clone.default operator.getitem"),
    **_each(
        "native_batch_norm.default _native_batch_norm_legit_no_training.default _native_batch_norm_legit.no_stats"
        " native_group_norm.default max.dim min.dim",
        _FIRST_RESULT_ONLY,
    ),
    **_each(
        "cat.default",
        ("[0] in shapes(tensors) and mixed(ranks(tensors))", "an empty 1-d input stands beside others of higher rank"),
    ),
    **_each(
        "embedding_bag.default _embedding_bag.default",
        _FIRST_RESULT_ONLY,
        ("rank(indices) != 1", "indices must be 1-d"),
    ),
    **_each("index.Tensor index_put.default", _INDEX_DTYPE),
    **_each("split.Tensor split.sizes", ("kind(split_size) == 'symbolic'", "the split size must be static")),
    **_each("split_with_sizes.default"),
    **_each("as_strided.default", ("0 in size", "the result must not be empty")),
    **_each(
        "_to_copy.default",
        (f"dtype not in {_CASTS}", "it must cast, to float32, float16, bfloat16, int64, int32, int8 or bool"),
    ),
    **_each(
        "bitwise_and.Tensor bitwise_or.Tensor bitwise_xor.Tensor", ("dtypes(inputs) != ['bool', 'bool']", _NOT_BOOL)
    ),
    **_each(
        "bitwise_and.Scalar bitwise_or.Scalar bitwise_xor.Scalar",
        ("dtype(self) != 'bool' or kind(other) != 'bool'", _NOT_BOOL),
    ),
    **_each(
        "bitwise_and.Scalar_Tensor bitwise_or.Scalar_Tensor bitwise_xor.Scalar_Tensor",
        ("kind(self) != 'bool' or dtype(other) != 'bool'", _NOT_BOOL),
    ),
    **_each("bitwise_not.default", ("dtype(self) != 'bool'", _NOT_BOOL)),
    **_each(
        "avg_pool1d.default avg_pool2d.default avg_pool3d.default",
        _CEIL_MODE,
        ("divisor_override != None", "divisor_override is not supported"),
    ),
    **_each(
        "max_pool1d.default max_pool2d.default max_pool3d.default",
        _CEIL_MODE,
        ("max(dilation) != 1", "dilation is not supported"),
    ),
    **_each("topk.default", (f"not k <= {_MOST_SORTED}", f"k must be static and at most {_MOST_SORTED}")),
    **_each(
        "sort.default",
        (f"not size(self, dim) <= {_MOST_SORTED}", f"the sorted size must be static and at most {_MOST_SORTED}"),
    ),
    **_each("diagonal.default", ("numel(output) == 0", "the diagonal must not be empty")),
    **_each("native_dropout.default", ("train != False", "dropout must be off")),
    **_each(
        "scaled_dot_product_attention.default",
        _KEY_VALUE,
        (
            f"not ({_SAME_BUT_LENGTH}) and not (enable_gqa and {_GROUPED})",
            f"{_QUERY_KEY}, and with enable_gqa in heads",
        ),
    ),
    **_each(
        "_scaled_dot_product_flash_attention.default",
        _DEBUG_MASK,
        _KEY_VALUE,
        (f"not ({_SAME_BUT_LENGTH}) and not ({_GROUPED})", f"{_QUERY_KEY} and in heads"),
    ),
    **_each(
        "_scaled_dot_product_efficient_attention.default",
        _LOG_SUM_EXP,
        _KEY_VALUE,
        (f"not ({_SAME_BUT_LENGTH})", _QUERY_KEY),
    ),
    **_each(
        "_scaled_dot_product_cudnn_attention.default",
        _DEBUG_MASK,
        _LOG_SUM_EXP,
        _KEY_VALUE,
        (f"not ({_SAME_BUT_LENGTH})", _QUERY_KEY),
    ),
    **_each("rand.default randn.default", _PLAIN_RANDOM),
    **_each(
        "randperm.default",
        ("kind(n) != 'int'", "n must be static"),
        ("dtype != 'int64' or layout != None", _PLAIN_RANDOM[1]),
    ),
    **_each(
        "empty.memory_format",
        (
            "device != None or layout != None or memory_format != None",
            "device, layout and memory_format must be left out",
        ),
    ),
    **_each("prims.broadcast_in_dim.default", (_ADDS_LARGER_SIZE, "the sizes that it adds must be 1")),
}


def _more(names: str, *refusals: tuple[str, str]) -> dict[str, Refusals]:
    return {name: _IN_2_13[name] + added for name, added in _each(names, *refusals).items()}


_FLOAT64 = "float64 needs truncate_double"
_HALF_CONSTANT_KEY = (
    "constant(key) and dtype(key) in ['float16', 'bfloat16']",
    "a half-precision key must not be constant",
)
_ABSORBS = "a scalar that decides the result alone is not supported"

_IN_2_15 = {
    **_IN_2_13,
    **_each(
        "matmul.default dot.default mm.default mv.default bmm.default addmm.default linear.default nonzero.default"
        " _cdist_forward.default index_copy.default rand.default randn.default randperm.default higher_order.cond"
        " tensorrt.conv_asym_pad.default"
    ),
    **_each("cat.default", ("[0] in shapes(tensors) and dtype(output) == 'float64'", _FLOAT64)),
    **_each("glu.default", ("size(self, dim) % 2 != 0", "the halved size must be static")),
    **_each(
        "linalg_cross.default", ("size(self, dim) != 3 or size(other, dim) != 3", "the crossed size must be a static 3")
    ),
    **_each(
        "gather.default",
        ("0 in shape(index)", "the index must not be empty"),
        ("rank(index) != rank(self) and (rank(self) != 0 or rank(index) != 1)", "the index must have the input's rank"),
        ("dtype(self) == 'float64'", _FLOAT64),
    ),
    **_each("slice_scatter.default", ("dynamic(size(self, dim))", "the written dimension must be static")),
    **_each("select.int"),
    **_each("split_with_sizes.default", ("dynamic(split_sizes)", "the split sizes must be static")),
    **_each("copy_.default", ("True", "it is taken only as a plugin's write-back")),
    **_each(
        "higher_order.auto_functionalized higher_order.auto_functionalized_v2",
        ("True", "the operator inside it needs a converter of your own"),
    ),
    **_more(
        "index_put.default",
        (
            "accumulate and (indices[0] == None or None in indices[:-1] or 'bool' in dtypes(indices))",
            "accumulate needs leading integer indices",
        ),
        (
            "len(dtypes(indices)) > 1 and 'bool' in dtypes(indices) and 0 in ranks(indices)",
            "a 0-d mask must be the only index",
        ),
    ),
    **_each(
        "cumsum.default",
        (
            "dtype not in [None, 'float32', 'float16', 'bfloat16', 'int32', 'int64']",
            "it cannot accumulate in that dtype",
        ),
    ),
    **_each("repeat.default"),
    **_each("log1p.default", ("dtype(self) in ['int8', 'float64']", "int8 and float64 are not supported")),
    **_more("bitwise_and.Tensor bitwise_or.Tensor", ("rank(other) == 0", "the second operand must not be 0-d")),
    **_more("bitwise_and.Scalar", ("other == False", _ABSORBS)),
    **_more("bitwise_or.Scalar", ("other == True", _ABSORBS)),
    **_more("bitwise_and.Scalar_Tensor", ("self == False", _ABSORBS)),
    **_more("bitwise_or.Scalar_Tensor", ("self == True", _ABSORBS)),
    **_each(
        "adaptive_max_pool2d.default adaptive_max_pool3d.default",
        _FIRST_RESULT_ONLY,
        ("dtype(self) == 'float64'", _FLOAT64),
        ("dynamic(shape(self)[-len(output_size):])", "the pooled sizes must be static"),
    ),
    **_each(
        "_upsample_bilinear2d_aa.default _upsample_bicubic2d_aa.default",
        ("True", "it needs convert_antialiased_resize"),
    ),
    **_more("topk.default", ("k == 0 and rank(self) == 0", "k must not be 0 for a 0-d input")),
    **_each("histc.default", ("not min < max", "min must be below max")),
    **_each(
        "_grouped_mm.default",
        (
            "bias != None or offs == None or ranks([self, mat2]) != [2, 3]",
            "it needs offsets, no bias, and a 2-d by 3-d product",
        ),
    ),
    **_each("copy.default", ("dtype(output) == 'float64'", _FLOAT64)),
    **_more(
        "scaled_dot_product_attention.default",
        _HALF_CONSTANT_KEY,
        ("is_causal and attn_mask != None", "is_causal excludes a mask"),
    ),
    **_more(
        "_scaled_dot_product_flash_attention.default _scaled_dot_product_efficient_attention.default"
        " _scaled_dot_product_cudnn_attention.default",
        _HALF_CONSTANT_KEY,
    ),
}

_BY_VERSION = {"2.13": _IN_2_13, "2.15": _IN_2_15}

_COMPLEX = ("complex(inputs) or complex(outputs)", "TensorRT has no complex dtypes")
_RANK = ("max(ranks([inputs, outputs])) > 8", "TensorRT takes at most 8 dimensions")
_MAKES_UINT8 = ("'uint8' in dtypes(outputs)", "TensorRT cannot make a uint8 tensor inside an engine")
_MOVES_UINT8 = _each(
    "clone.default where.self permute.default _reshape_copy.default reshape.default view.default unsqueeze.default"
    " squeeze.dim squeeze.dims expand.default slice.Tensor cat.default split.Tensor split_with_sizes.default"
    " flip.default roll.default repeat.default constant_pad_nd.default index_select.default"
)


def refusals(version: str, operator: str, has_validator: bool) -> Refusals:
    if version not in _BY_VERSION:
        raise SystemExit(f"Restate the validators of Torch-TensorRT {version} in {__name__} first.")
    table = _BY_VERSION[version]
    if has_validator and operator not in table:
        raise SystemExit(f"{operator} has a validator in Torch-TensorRT {version} that {__name__} does not restate.")
    if operator == "operator.getitem":  # it follows the call that it reads from
        return []
    general = (
        [_COMPLEX] if table is _IN_2_13 else [_COMPLEX, _RANK, *([] if operator in _MOVES_UINT8 else [_MAKES_UINT8])]
    )
    return general + table.get(operator, [])
