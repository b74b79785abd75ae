"""Writes small programs as teams ship them, for the tests. Usage: python -m opcompat_recorder.programs.shipped

It needs ExecuTorch and torchao. The differential command's `answer` then adds the real backends' answers beside them.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
import torchvision
from executorch.backends.xnnpack.quantizer import xnnpack_quantizer
from torch import Tensor, nn
from torch.export import Dim, ExportedProgram, export
from torchao import quantization
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
from torchao.utils import unwrap_tensor_subclass

from opcompat_recorder.backends import registry
from opcompat_recorder.programs.saving import REPOSITORY, save_deflated, zeroed

FOLDER = REPOSITORY / "analyzer-core/src/test/resources/shipped"
_ROWS, _IMAGE = (2, 32), (1, 4, 6, 6)


class Net(nn.Module):
    def __init__(self, code: Callable[[Any, Tensor], Any], **parts: Any) -> None:
        super().__init__()
        self.code = code
        for name, part in parts.items():
            setattr(self, name, part)

    def forward(self, x: Tensor) -> Any:
        return self.code(self, x)


def _mlp() -> nn.Module:
    return zeroed(Net(lambda net, x: net.down(net.up(x).relu()), up=nn.Linear(32, 32), down=nn.Linear(32, 4)))


def _convolution(then: Callable[[Tensor], Tensor] = torch.relu) -> nn.Module:
    return zeroed(Net(lambda net, x: then(net.conv(x)), conv=nn.Conv2d(4, 4, 3)))


def _normalized() -> nn.Module:
    return zeroed(Net(lambda net, x: net.norm(net.conv(x)), conv=nn.Conv2d(4, 4, 3), norm=nn.BatchNorm2d(4)))


def _exported(model: nn.Module, shape: tuple[int, ...], dtype: torch.dtype = torch.float32) -> ExportedProgram:
    return export(model, (torch.ones(shape, dtype=dtype),))


def _pt2e(model: nn.Module, shape: tuple[int, ...], per_channel: bool, dynamic: bool) -> ExportedProgram:
    config = xnnpack_quantizer.get_symmetric_quantization_config(is_per_channel=per_channel, is_dynamic=dynamic)
    observed = prepare_pt2e(_exported(model, shape).module(), xnnpack_quantizer.XNNPACKQuantizer().set_global(config))
    observed(torch.ones(shape))
    return _exported(convert_pt2e(observed), shape)


def _torchao(config: Any, unwrapped: bool) -> ExportedProgram:
    model = _mlp()
    quantization.quantize_(model, config)
    return _exported(unwrap_tensor_subclass(model) if unwrapped else model, _ROWS)


def _channels_last(model: nn.Module, weights: bool) -> ExportedProgram:
    laid_out = model.to(memory_format=torch.channels_last) if weights else model
    return export(laid_out, (torch.ones(_IMAGE).to(memory_format=torch.channels_last),))


def _counting(total: Tensor) -> ExportedProgram:
    return _exported(Net(lambda net, x: x * net.total.add_(x[0]), total=total), _ROWS)


def _turned_down_after(before: Callable[[Tensor], Tensor]) -> ExportedProgram:
    model = zeroed(Net(lambda net, x: net.fc(before(x)), fc=nn.Linear(32, 4)))
    return _pt2e(model, (2, 3, 32), per_channel=False, dynamic=True)


def _attention(x: Tensor) -> Tensor:
    heads = x.view(2, 3, 4, 8).transpose(1, 2)
    return nn.functional.scaled_dot_product_attention(heads, heads, heads).transpose(1, 2).reshape(2, 3, 32)


def _cloned(x: Tensor) -> Tensor:
    return _attention(x).clone(memory_format=torch.contiguous_format)


def _recurrent(layer: type[nn.Module]) -> ExportedProgram:
    model = zeroed(Net(lambda net, x: net.recurrent(x)[0], recurrent=layer(4, 4, batch_first=True)))
    return export(model, (torch.ones(2, 3, 4),), dynamic_shapes=({0: Dim("batch", min=2, max=8)},))


def _branching(net: Any, x: Tensor) -> Any:
    return torch.cond(x.sum() > 0, lambda y: net.fc(y).relu(), lambda y: y.sigmoid(), (x,))


def _upscaler() -> nn.Module:
    return zeroed(Net(lambda net, x: nn.functional.pixel_shuffle(net.conv(x), 2) + 0.5, conv=nn.Conv2d(4, 8, 3)))


def _after_scaling(bias: bool) -> nn.Module:
    return zeroed(Net(lambda net, x: net.conv((x * 0.5).relu()), conv=nn.Conv2d(4, 8, 3, bias=bias))).half()


def _dynamic_pooling() -> ExportedProgram:
    return export(nn.AdaptiveMaxPool2d((1, 2)), (torch.ones(2, 4, 6, 6),), dynamic_shapes=({0: Dim("batch", max=4)},))


def _suppressed(_: Any, x: Tensor) -> Any:
    return torchvision.ops.nms(torch.stack([each.sigmoid() for each in x.unbind(1)], -1), x[:, 0], 0.5)


def _programs() -> dict[str, Callable[[], ExportedProgram]]:
    by_group = quantization.PerGroup(32)
    int4 = quantization.Int8DynamicActivationIntxWeightConfig(weight_dtype=torch.int4, weight_granularity=by_group)
    product = Net(lambda net, x: torch.addmm(net.bias, x, net.weight))
    product.bias, product.weight = nn.Parameter(torch.zeros(4)), nn.Parameter(torch.zeros(32, 4))
    return {
        "pt2e_static_per_channel": partial(_pt2e, _convolution(), _IMAGE, per_channel=True, dynamic=False),
        "pt2e_static_then_mish": partial(_pt2e, _convolution(nn.functional.mish), (1, 4, 7, 8), True, False),
        "pt2e_static_then_silu": partial(_pt2e, _convolution(nn.functional.silu), (1, 4, 7, 8), True, False),
        "pt2e_static_per_tensor": partial(_pt2e, _mlp(), _ROWS, per_channel=False, dynamic=False),
        "pt2e_dynamic_per_channel": partial(_pt2e, _mlp(), _ROWS, per_channel=True, dynamic=True),
        "pt2e_dynamic_per_tensor": partial(_pt2e, _mlp(), _ROWS, per_channel=False, dynamic=True),
        "int4_wrapped": partial(_torchao, int4, unwrapped=False),
        "int4_unwrapped": partial(_torchao, int4, unwrapped=True),
        "weight_only_affine": partial(_torchao, quantization.IntxWeightOnlyConfig(), unwrapped=True),
        "weight_only_int8": partial(_torchao, quantization.Int8WeightOnlyConfig(), unwrapped=False),
        "weight_only_int8_unwrapped": partial(_torchao, quantization.Int8WeightOnlyConfig(), unwrapped=True),
        "turned_down_after_a_transpose": partial(_turned_down_after, lambda x: x.transpose(0, 1)),
        "turned_down_after_attention": partial(_turned_down_after, _attention),
        "turned_down_after_a_clone": partial(_turned_down_after, _cloned),
        "lstm_dynamic_batch": partial(_recurrent, nn.LSTM),
        "bfloat16_convolution": partial(_exported, _convolution().bfloat16(), _IMAGE, torch.bfloat16),
        "float16_mlp": partial(_exported, _mlp().half(), _ROWS, torch.float16),
        "float64_mlp": partial(_exported, _mlp().double(), _ROWS, torch.float64),
        "state_in_a_buffer": partial(_counting, nn.Buffer(torch.ones(32))),
        "state_in_an_attribute": partial(_counting, torch.ones(32)),
        "gru_dynamic_batch": partial(_recurrent, nn.GRU),
        "lstm_both_ways": partial(_exported, zeroed(nn.LSTM(4, 6, 2, bidirectional=True, proj_size=3)), (5, 2, 4)),
        "channels_last_convolution": partial(_channels_last, _convolution(), weights=False),
        "channels_last_batch_norm": partial(_channels_last, _normalized(), weights=False),
        "channels_last_weights": partial(_channels_last, _normalized(), weights=True),
        "product_with_weights": partial(_exported, product, _ROWS),
        "whole_number_operand": partial(_exported, _convolution(lambda x: x / 255), _IMAGE),
        "layer_in_a_branch": partial(_exported, zeroed(Net(_branching, fc=nn.Linear(32, 32))), _ROWS),
        "channels_last_shuffle": partial(_channels_last, _upscaler(), weights=False),
        "scalar_along_a_dimension": partial(_exported, Net(lambda _, x: x.mean().amax(0)), _ROWS),
        "variance_of_a_scalar": partial(_exported, Net(lambda _, x: x.mean().std(0)), _ROWS),
        "float16_sums": partial(_exported, Net(lambda _, x: x.index_add(0, x.argmin(1), x)), (2, 2), torch.float16),
        "wide_output_padding": partial(_exported, zeroed(nn.ConvTranspose2d(4, 4, 3, 2, 0, 2, dilation=3)), _IMAGE),
        "float16_scaled_input": partial(_exported, _after_scaling(bias=True), _IMAGE, torch.float16),
        "float16_scaled_input_no_bias": partial(_exported, _after_scaling(bias=False), _IMAGE, torch.float16),
        "signs_of_positions": partial(_exported, Net(lambda _, x: x * torch.arange(-2, 2).sign()), (6, 4)),
        "dynamic_max_pooling": _dynamic_pooling,
        "stacked_boxes": partial(_exported, Net(_suppressed), (6, 4)),
    }


def main() -> None:
    registry.prepare_torch()
    for name, make in _programs().items():
        with torch.no_grad():
            save_deflated(make(), FOLDER / f"{name}.pt2")


if __name__ == "__main__":
    main()
