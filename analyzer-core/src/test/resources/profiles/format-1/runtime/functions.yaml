- func: acme::soft_clip.out(Tensor x, *, Tensor(a!) out) -> Tensor(a!)
  kernels:
    - arg_meta: null
      kernel_name: acme::soft_clip_out
- op: sort.values
