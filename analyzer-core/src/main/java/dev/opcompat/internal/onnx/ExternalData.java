package dev.opcompat.internal.onnx;

import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.onnx.OnnxModel.Attribute;
import dev.opcompat.internal.onnx.OnnxModel.Graph;
import dev.opcompat.internal.onnx.OnnxModel.Tensor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The files beside a model that hold its weights. Only their lengths are looked at. */
public final class ExternalData {
    private ExternalData() {}

    /** By its path from the model's folder, the length that each must have. */
    public static SortedMap<String, Long> files(OnnxModel model) {
        SortedMap<String, Long> lengths = new TreeMap<>();
        for (Graph graph : model.graphs()) {
            List<Attribute> stored = new ArrayList<>(graph.initializers());
            graph.nodes().forEach(node -> stored.addAll(node.attributes().values()));
            for (Attribute each : stored) {
                if (each instanceof Tensor tensor && tensor.external() != null) {
                    lengths.merge(
                            tensor.external().location(), tensor.external().end(), Math::max);
                }
            }
        }
        return lengths;
    }

    /** For each file that a runtime could not read them from, its name and why, such as {@code a.data, which is missing}. */
    public static List<String> faults(OnnxModel model, Path file) {
        List<String> faults = new ArrayList<>();
        for (Map.Entry<String, Long> each : files(model).entrySet()) {
            String fault = faultOf(each.getKey(), each.getValue(), file);
            if (!fault.isEmpty()) {
                faults.add(each.getKey() + ", which " + fault);
            }
        }
        return faults;
    }

    private static String faultOf(String location, long length, Path model) {
        try {
            Path relative = FileNames.resolve(null, location).normalize();
            if (relative.getRoot() != null || relative.startsWith("..")) {
                return "lies outside the model's folder, where a runtime refuses to look";
            }
            Path data = model.resolveSibling(relative);
            long size = Files.size(data);
            if (!Files.isRegularFile(data)) {
                return "is not a file";
            }
            return size >= length ? "" : String.format(Locale.ROOT, "has %,d bytes where %,d are needed", size, length);
        } catch (NoSuchFileException | InvalidPathException e) {
            return "is missing";
        } catch (IOException e) {
            return "cannot be read: " + IoErrors.reason(e);
        }
    }
}
