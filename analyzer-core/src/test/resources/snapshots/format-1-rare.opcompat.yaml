# An opcompat snapshot. Commit it, and renew it with `opcompat snapshot` or `mvn opcompat:snapshot`.
snapshotFormat: 1
backends:
  "Acme NPU":
    revision: "0badcafe"
    verdict: blocked
    findings:
      condition-not-met:aten.sort.default: {severity: blocked, calls: 1}
      constant-output:builtins.return: {severity: blocked, calls: 1}
      converter-fails:aten.sort.default: {severity: blocked, calls: 1}
      delegate-fails:aten.sort.default: {severity: blocked, calls: 1}
      depends-on-details:aten.sort.default: {severity: uncertain, calls: 1}
      dynamic-shape:aten.sort.default: {severity: blocked, calls: 1}
      edge-dtype:aten.sort.default: {severity: blocked, calls: 1}
      forbidden:aten.sort.default: {severity: blocked, calls: 1}
      kernel-refuses:aten.sort.default: {severity: blocked, calls: 1}
      lowering-fails:aten.sort.default: {severity: blocked, calls: 1}
      no-converter:aten.sort.default: {severity: blocked, calls: 1}
      no-delegate:delegate.VulkanBackend.default: {severity: blocked, calls: 1}
      no-kernel:aten.sort.default: {severity: blocked, calls: 1}
      no-out-variant:aten.sort.default: {severity: blocked, calls: 1}
      not-core-aten:aten.sort.default: {severity: blocked, calls: 1}
      unbounded-size:aten.sort.default: {severity: blocked, calls: 1}
      unrecorded:aten.sort.default: {severity: uncertain, calls: 1}
  onnx@2.13+opset23:
    revision: "12345678"
    verdict: uncertain
    findings:
      unrecorded:aten.sort.default: {severity: uncertain, calls: 1}
warnings:
  training-mode:aten.dropout.default: {severity: info, calls: 1}
inputs: []
outputs:
  - path: output.scale
    kind: symFloat
    shape: [u0]
  - path: output.done
    kind: symBool
    shape: ["u1 > 0"]
  - path: output.state
    kind: object
ranges:
  u0: {}
  "u1 > 0": {min: 0, max: 1}
operators: {}
