format: 1
name: Acme NPU
lowering: none
unsupported: falls-back
supported:
  - aten::batch_norm
  - torch.ops.aten.flatten.using_ints
  - acme::soft_clip
  - {operator: relu_, legacy: true}
  - {operator: sort.default, dynamic-shapes: false}
  - operator: aten.conv2d
    when: >-
      dtype(input) == 'float32' and 'float32' in dtypes(inputs) and rank(output) == 4 and numel(weight) > 0
      and size(input, 1) == shape(input)[1] and len(shape(input)[2:]) == 2 and len(shapes(outputs)) == 1
      and max(ranks(inputs)) <= 4 and min(stride) >= 1 and not mixed(stride) and floating(input)
      and not (complex(inputs) or dynamic(inputs) or channels_last(input) or written)
      and constant(weight) and trainable(weight) and kind(groups) in ['int', 'symbolic']
      and divides([2, 4], shape(input)) and used(0) and (groups * 2 + 1 - 2) % 2 != 0 and groups < 2
forbidden:
  - aten.lgamma
  - operator: max.dim
    when: keepdim == False
    reason: too slow
