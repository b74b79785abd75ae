# An opcompat snapshot. Commit it, and renew it with `opcompat snapshot` or `mvn opcompat:snapshot`.
snapshotFormat: 1
backends:
  executorch-xnnpack@1.6:
    revision: cea37aef
    verdict: runs
inputs:
  - path: input0
    position: 0
    dtype: float32
    shape: [2, 4]
outputs:
  - path: output
    position: 0
    dtype: float32
    shape: [2, 2]
constants:
  delegated: {bytes: 1416}
operators:
  higher_order.executorch_call_delegate: 1
