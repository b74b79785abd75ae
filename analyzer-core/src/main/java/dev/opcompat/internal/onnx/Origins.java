package dev.opcompat.internal.onnx;

import dev.opcompat.internal.program.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a node's module and source line in what PyTorch's exporters leave on it. */
final class Origins {
    private static final String TRACE = "pkg.torch.onnx.stack_trace";
    private static final String SCOPES = "pkg.torch.onnx.name_scopes";

    static final Set<String> KEYS = Set.of(TRACE, SCOPES);

    private final Map<List<String>, Location> known = new HashMap<>();

    Location of(String nodeName, Map<String, String> metadata) {
        String scopes = metadata.get(SCOPES);
        String module = scopes == null ? moduleInName(nodeName) : moduleInScopes(scopes);
        String trace = metadata.getOrDefault(TRACE, "");
        return known.computeIfAbsent(
                List.of(module, trace),
                unused -> new Location(module.isEmpty() ? "" : module + "," + module + ",", trace));
    }

    /** In {@code ['', 'layer1', 'layer1.0', 'conv2d']}, the last is the call's own name. */
    private static String moduleInScopes(String scopes) {
        String[] names = scopes.split("', '", -1);
        return names.length < 3 ? "" : names[names.length - 2];
    }

    /** The TorchScript exporter has no metadata, but names a node like {@code /layer1/layer1.0/conv1/Conv}. */
    private static String moduleInName(String name) {
        String[] parts = name.startsWith("/") ? name.split("/", -1) : new String[0];
        List<String> path = new ArrayList<>();
        for (int at = 1; at < parts.length - 1; at++) {
            if (!parts[at + 1].startsWith(parts[at] + ".")) {
                path.add(parts[at]);
            }
        }
        return String.join(".", path);
    }
}
