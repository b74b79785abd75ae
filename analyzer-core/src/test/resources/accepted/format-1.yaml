format: 1
accepted:
  - finding: no-converter:aten.cummax.default
    model: spotter
    backend: onnx
    reason: One model on any version.
  - finding: dynamic-shape:aten::sort
    model: [vision/detector.pt2, "both:encoder", spotter.pte]
    backend: [tensorrt@2.13, Acme NPU]
    reason: Lists, and every overload.
  - {finding: training-mode, reason: A whole kind.}
  - {finding: "forbidden:add.Tensor", reason: A ban.}
  - {finding: "budget:bytes", reason: A budget.}
  - {finding: "input-changed:batch['ids']", reason: An input.}
  - {finding: "output-changed:output[0]", reason: An output.}
