# An opcompat snapshot. Commit it, and renew it with `opcompat snapshot` or `mvn opcompat:snapshot`.
snapshotFormat: 2
backends:
  onnx@2.16:
    revision: "1a2b3c4d"
    verdict: runs
inputs:
  - path: X
    name: x
    position: 0
    dtype: float32
    shape: [2, 4]
  - path: "batch['ids']"
    name: batch_ids
    dtype: int64
    shape: [2]
  - path: mode
    kind: constant
    value: "'fast'"
outputs:
  - path: "output['scores']"
    name: linear_1
    dtype: float32
    shape: [2, 2]
operators:
  aten.linear.default: 2
