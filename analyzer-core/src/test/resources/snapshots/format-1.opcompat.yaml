# An opcompat snapshot. Commit it, and renew it with `opcompat snapshot` or `mvn opcompat:snapshot`.
snapshotFormat: 1
backends:
  onnx@2.13:
    revision: "1a2b3c4d"
    verdict: blocked
    findings:
      no-converter:aten.cummax.default: {severity: blocked, calls: 2}
  tensorrt@2.13:
    revision: "00112233"
    verdict: fallsBack
    engines: 2
    supportedCalls: 17
    totalCalls: 20
    findings:
      no-converter:aten.cummax.default: {severity: fallback, calls: 2}
warnings:
  training-mode:aten.dropout.default: {severity: warning, calls: 1}
inputs:
  - path: x
    position: 0
    dtype: float32
    shape: [s0, 40, "2*s1"]
    mutated: true
  - path: "batch['n']"
    kind: symInt
    shape: [s1]
  - path: mode
    kind: constant
    value: "'fast'"
outputs:
  - path: "output[0]"
    dtype: int64
    shape: [u0]
  - path: "output[1]"
    dtype: float32
    shape: []
ranges:
  "2*s1": {min: 4, max: 200}
  s0: {min: 1, max: 64}
  s1: {min: 2, max: 100}
  u0: {min: 0}
parameters:
  float16: {elements: 100, bytes: 200}
  float32: {elements: 9996, bytes: 39984}
buffers:
  int64: {elements: 1, bytes: 8}
constants:
  bool: {elements: 16, bytes: 16}
operators:
  acme.soft_clip.default: 1
  aten.add.Tensor: 3
  aten.cummax.default: 2
  aten.dropout.default: 1
  higher_order.cond: 1
  "mylib.helper()": 1
  operator.getitem: 2
