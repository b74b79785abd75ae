package dev.opcompat.codegen.stubs;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The operators that each composite operator calls on an out-of-tree device, as {@code
 * opcompat_recorder.hostdevice.composites} saw them.
 */
final class CompositeCalls {
    /** One operator that a composite calls: whatever its arguments, or only for some. */
    record Callee(Operator operator, boolean always) {}

    private static final Map<String, String> RECORDED = load();

    private CompositeCalls() {}

    /** Empty if the operator was never seen to run. */
    static Optional<List<Callee>> of(CatalogEntry composite) {
        String words = RECORDED.get(composite.schema().torchgenName());
        if (words == null) {
            boolean generated =
                    composite.tags().contains("generated") && !composite.group().isEmpty();
            return generated ? Optional.of(ofGenerated(composite)) : Optional.empty();
        }
        List<Callee> callees = new ArrayList<>();
        for (String word : words.split(" ", -1)) {
            if (!word.isEmpty()) {
                callees.add(new Callee(Operator.aten(word.replace("?", "")), !word.endsWith("?")));
            }
        }
        return Optional.of(callees);
    }

    /** A generated out variant copies the functional one's result. A generated functional one mutates a clone. */
    private static List<Callee> ofGenerated(CatalogEntry generated) {
        List<Operator> group = generated.group();
        return generated.schema().kind() == Schema.Kind.OUT
                ? List.of(new Callee(group.get(0), true), new Callee(Operator.aten("copy_"), true))
                : List.of(new Callee(Operator.aten("clone"), true), new Callee(group.get(group.size() - 1), true));
    }

    private static Map<String, String> load() {
        try (InputStream in = Objects.requireNonNull(CompositeCalls.class.getResourceAsStream("composites.txt"))) {
            Map<String, String> recorded = new HashMap<>();
            new String(in.readAllBytes(), StandardCharsets.US_ASCII).lines().forEach(line -> {
                int colon = line.indexOf(':');
                recorded.put(line.substring(0, colon), line.substring(colon + 1));
            });
            return recorded;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
