debug_info:
  - '{"asset_info": {"model": {"md5_hash": ["0"]}}, "is_new_style_rule": true}'
operators:
  aten::add.Tensor:
    is_root_operator: true
    is_used_for_training: false
    include_all_overloads: false
kernel_metadata:
  add_kernel:
    - Float
