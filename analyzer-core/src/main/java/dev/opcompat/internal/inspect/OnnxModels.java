package dev.opcompat.internal.inspect;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.facts.OnnxFacts;
import dev.opcompat.internal.graph.OnnxGraphs;
import dev.opcompat.internal.onnx.ExternalData;
import dev.opcompat.internal.onnx.OnnxModel;
import dev.opcompat.internal.onnx.OnnxReader;
import java.nio.file.Path;
import java.util.List;

/** The one model of an {@code .onnx}. */
final class OnnxModels implements ModelReader {
    @Override
    public List<Model> read(Path file, String label, String name) {
        OnnxModel model = OnnxReader.read(file);
        try {
            return List.of(new Model(
                    OnnxFacts.of(model, label, name), OnnxGraphs.of(model, ExternalData.faults(model, file))));
        } catch (ArithmeticException e) {
            throw new OpcompatException(
                    "its tensors claim more than 2^63 bytes, so the file is damaged. Export it again.", e);
        }
    }

    @Override
    public String unjudged() {
        return "only ONNX Runtime's profiles judge an .onnx, and none of them was chosen. Add the backend onnxruntime.";
    }
}
