build_features: []
custom_classes: []
et_kernel_metadata:
  aten::cos.out:
  - v1/6;0,1,2,3|6;0,1,2,3|6;0,1,2,3
  aten::cummax.out:
  - v1/6;0,1,2,3|6;0,1,2,3|4;0,1,2,3|6;0,1,2,3
include_all_non_op_selectives: false
include_all_operators: false
kernel_metadata: {}
operators:
  aten::cos.out:
    debug_info:
    - no_kernel.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::cummax.out:
    debug_info:
    - no_kernel.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
