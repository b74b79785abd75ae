# An opcompat snapshot. Commit it, and renew it with `opcompat snapshot` or `mvn opcompat:snapshot`.
snapshotFormat: 2
backends:
  executorch-xnnpack@1.6:
    revision: "1a2b3c4d"
    verdict: runs
    engines: 2
    supportedCalls: 2
    totalCalls: 5
    findings:
      not-delegated:aten.argmax.out: {severity: fallback, calls: 3}
inputs:
  - path: input0
    position: 0
    dtype: float32
    shape: [2, 4]
outputs:
  - path: output
    position: 0
    dtype: int64
    shape: [2]
constants:
  delegated: {bytes: 1844}
operators:
  aten.argmax.out: 3
  higher_order.executorch_call_delegate: 2
