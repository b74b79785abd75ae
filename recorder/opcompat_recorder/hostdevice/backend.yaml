backend: PrivateUse1
cpp_namespace: host_device
class_name: Kernels
device_guard: true
supported:
  - empty.memory_format
  - empty_strided
  - as_strided
  - view
  - _reshape_alias
  - unfold
  - view_as_real
  - view_as_complex
  - resize_
  - convolution_overrideable
  - add.Tensor
  - _foreach_neg
  - _native_batch_norm_legit_functional
symint:
  - view
autograd:
  - special_psi
