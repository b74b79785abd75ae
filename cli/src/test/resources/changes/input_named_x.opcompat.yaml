# An opcompat snapshot. Commit it, and renew it with `opcompat snapshot` or `mvn opcompat:snapshot`.
snapshotFormat: 1
backends:
  onnx@2.16:
    revision: "57093fbd"
    verdict: runs
inputs:
  - path: x
    position: 0
    dtype: float32
    shape: [2, 4]
outputs:
  - path: output
    dtype: float32
    shape: [2, 2]
parameters:
  float32: {elements: 58, bytes: 232}
operators:
  aten.linear.default: 2
  aten.relu.default: 1
