backend: PrivateUse1
cpp_namespace: rehearsal
supported:
  - add.Tensor
  - cat
  - sum.dim_IntList
autograd:
  - max_pool2d
