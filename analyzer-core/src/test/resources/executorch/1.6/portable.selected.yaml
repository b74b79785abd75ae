build_features: []
custom_classes: []
et_kernel_metadata:
  aten::addmm.out:
  - v1/6;0|6;0,1|6;0,1|6;0,1|6;0,1
  aten::argmax.out:
  - v1/6;0,1|4;0|4;0
  aten::convolution.out:
  - v1/6;0,1,2,3|6;0,1,2,3|6;0|6;0,1,2,3|6;0,1,2,3
  aten::permute_copy.out:
  - v1/6;0,1|6;0,1|6;0,1
  aten::relu.out:
  - v1/6;0,1,2,3|6;0,1,2,3|6;0,1,2,3
  aten::sym_size.int:
  - v1/6;0,1,2,3
  aten::view_copy.out:
  - v1/6;0,1|6;0,1|6;0,1
  executorch_prim::et_view.default:
  - v1/6;0,1,2,3|6;0,1
  executorch_prim::mul.Scalar:
  - v1
include_all_non_op_selectives: false
include_all_operators: false
kernel_metadata: {}
operators:
  aten::addmm.out:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::argmax.out:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::convolution.out:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::permute_copy.out:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::relu.out:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::sym_size.int:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::view_copy.out:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  executorch_prim::et_view.default:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  executorch_prim::mul.Scalar:
    debug_info:
    - portable.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
