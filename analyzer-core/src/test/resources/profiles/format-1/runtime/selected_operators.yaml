include_all_operators: false
et_kernel_metadata:
  aten::argmax.out:
  - v1/6;0,1|4;0|4;0
  aten::sort.values:
  - default
operators:
  acme::soft_clip.out: {include_all_overloads: false}
  aten::argmax.out: {include_all_overloads: false}
  aten::sort.values: {include_all_overloads: false}
