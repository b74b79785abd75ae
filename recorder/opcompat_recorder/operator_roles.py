"""What PyTorch's operators do that their schemas do not say. `semantics` writes these into the catalog."""

import re


def _aten(names: str) -> frozenset[str]:
    return frozenset(f"aten.{name}" for name in names.split())


WRITE_BACKS = {
    "aten.as_strided.default": "aten.as_strided_scatter.default",
    "aten.diagonal.default": "aten.diagonal_scatter.default",
    "aten.narrow.default": "aten.slice_scatter.default",
    "aten.select.int": "aten.select_scatter.default",
    "aten.slice.Tensor": "aten.slice_scatter.default",
    "aten.split.Tensor": "aten.slice_scatter.default",
    "aten.split_with_sizes.default": "aten.slice_scatter.default",
    "aten.chunk.default": "aten.slice_scatter.default",
    "aten.unbind.int": "aten.select_scatter.default",
}
"""For a view of part of a tensor: the call that functionalization writes a change back with."""

UNDECLARED_VIEWS = _aten(
    "_unsafe_view alpha_dropout atleast_1d atleast_2d atleast_3d dropout feature_alpha_dropout feature_dropout"
    " type_as unsafe_chunk unsafe_split"
)
"""They may give back their first argument or a view of it."""

RUN_TIME_FLOAT_TAKERS = _aten("add add_ div div_ mul mul_ sub sub_")
"""Known to take a float that is computed at run time as their second operand, as in `x / math.sqrt(n)`."""

REGIONS = ("higher_order.wrap_with_set_grad_enabled", "higher_order.wrap_with_autocast")
"""Every backend puts their bodies in line."""

_OVERWRITERS = _aten("copy copy_ fill fill_ zero zero_")
_DROPS = "It drops values at random, so every run gives another result."
_EVAL = "Call model.eval() before you export."
_TRAINING_SIGNS = (
    ("dropout", "train and p > 0", _DROPS, f"{_EVAL} F.dropout also needs training=self.training."),
    ("attention", "dropout_p > 0", _DROPS, f"Pass dropout_p=0.0 unless self.training. {_EVAL}"),
    ("lstm|gru|rnn_", "train and dropout > 0 and num_layers > 1", _DROPS, _EVAL),
    ("rrelu", "training", "It draws its slope at random, so every run gives another result.", _EVAL),
    (
        "batch_norm",
        "training and running_mean != None",
        "It normalizes by each batch's own statistics, and changes its running ones on every call.",
        _EVAL,
    ),
)


def shape_only_arguments(packet: str, arguments: list[str]) -> list[str]:
    """The tensors of which the operator reads the shape or dtype, and no element."""
    if re.search(r"_like$|^aten\.(new_|sym_(size|numel|stride|storage))", packet) or packet in _OVERWRITERS:
        return arguments[:1]
    return ["other"] if packet.endswith("_as") or (packet == "aten.to" and "other" in arguments) else []


def detaches(packet: str) -> bool:
    """Whether its result requires no gradient, whatever it is given."""
    return bool(re.search(r"_like$|^aten\.(new_|detach)", packet))


def is_bookkeeping(packet: str) -> bool:
    """Whether it only asserts, reads a size or marks a region, and so is no work for any backend."""
    return packet in REGIONS or bool(re.match(r"aten\.(_assert|sym)_", packet))


def training_sign(packet: str) -> dict[str, str] | None:
    """When a call shows that its layer was exported in training mode, why that matters, and what to do."""
    signs = (sign for sign in _TRAINING_SIGNS if packet.startswith("aten.") and re.search(sign[0], packet))
    return next((dict(zip(("when", "reason", "advice"), sign[1:], strict=True)) for sign in signs), None)
