extends: executorch-xnnpack@1.6
kernels: [runtime/functions.yaml, acme::named.out]
only-kernels:
  - runtime/selected_operators.yaml
  - aten::relu.out
  - acme::named.out
delegates: VulkanBackend
