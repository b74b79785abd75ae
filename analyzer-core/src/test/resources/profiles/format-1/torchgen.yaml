backend: PrivateUse1
cpp_namespace: acme
class_name: AcmeKernels
extra_headers: "#include <acme.h>"
use_out_as_primary: true
device_guard: true
supported: [addmm.out, view]
full_codegen: [lgamma.out]
autograd: [max_pool2d]
symint: [view]
ir_gen: []
non_native: []
