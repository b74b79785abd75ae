build_features: []
custom_classes: []
et_kernel_metadata:
  aten::add.out:
  - v1/6;0|6;0|6;0|6;0
  aten::cat.out:
  - v1/6;0,1,2,3|6;0,1,2,3|6;0,1,2,3
  aten::copy_:
  - v1/6;0|6;0|6;0
  aten::cos.out:
  - v1/6;0,1,2,3|6;0,1,2,3|6;0,1,2,3
  aten::gt.Scalar_out:
  - v1/6;|11;|11;
  aten::index.Tensor_out:
  - v1/6;0,1,2,3|4;0|6;0,1,2,3|6;0,1,2,3
  aten::mul.out:
  - v1/6;0|6;|6;0|6;0
  aten::select_copy.int_out:
  - v1/6;0,1,2,3|6;0,1,2|6;0,1,2
  - v1/6;0,1,2|6;0,1|6;0,1
  - v1/6;0,1|6;0|6;0
  aten::sin.out:
  - v1/6;0,1,2,3|6;0,1,2,3|6;0,1,2,3
  aten::slice_copy.Tensor_out:
  - v1/6;0|6;0|6;0
  aten::sum.IntList_out:
  - v1/6;0,1,2,3|6;|6;
  dim_order_ops::_to_dim_order_copy.out:
  - v1/4;|6;|6;
  - v1/6;0,1,2,3|5;0,1,2,3|5;0,1,2,3
  - v1/6;0|4;0|4;0
include_all_non_op_selectives: false
include_all_operators: false
kernel_metadata: {}
operators:
  aten::add.out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::cat.out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::copy_:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::cos.out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::gt.Scalar_out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::index.Tensor_out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::mul.out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::select_copy.int_out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::sin.out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::slice_copy.Tensor_out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  aten::sum.IntList_out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
  dim_order_ops::_to_dim_order_copy.out:
    debug_info:
    - methods.pte
    include_all_overloads: false
    is_root_operator: true
    is_used_for_training: true
