package dev.opcompat.internal.inspect;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.facts.MethodFacts;
import dev.opcompat.internal.graph.MethodGraphs;
import dev.opcompat.internal.pte.PteReader;
import java.nio.file.Path;
import java.util.List;

/** The methods of an ExecuTorch {@code .pte} that compute something. */
final class PteModels implements ModelReader {
    @Override
    public List<Model> read(Path file, String label, String name) {
        try {
            MethodFacts facts = new MethodFacts(PteReader.read(file));
            return facts.programs().stream()
                    .map(method -> new Model(facts.of(method, label, name), MethodGraphs.of(method)))
                    .toList();
        } catch (ArithmeticException e) {
            throw new OpcompatException(
                    "its tensors claim more than 2^63 bytes, so the file is damaged. Export it again.", e);
        }
    }

    @Override
    public String unjudged() {
        return "only ExecuTorch's profiles judge a .pte, and none of them was chosen."
                + " Add the backend executorch or executorch-xnnpack.";
    }
}
