build_features: []
custom_classes: []
et_kernel_metadata:
  aten::argmax.out:
  - v1/6;0,1|4;0|4;0
include_all_non_op_selectives: false
include_all_operators: false
kernel_metadata: {}
operators:
  aten::argmax.out:
    debug_info:
    - delegated_external.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
