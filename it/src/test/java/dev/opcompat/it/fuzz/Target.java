package dev.opcompat.it.fuzz;

import java.io.IOException;
import java.util.List;

/** The parsers that are fuzzed. */
enum Target {
    ARCHIVE,
    GRAPH,
    SIZE,
    SCHEMA,
    PTE,
    ONNX,
    SNAPSHOT,
    PROFILE,
    CONDITION;

    List<byte[]> seeds() throws IOException {
        return switch (this) {
            case ARCHIVE -> Seeds.files("programs", "cond.pt2");
            case GRAPH -> Seeds.edits();
            case SIZE -> Seeds.texts(Seeds.SIZES);
            case SCHEMA -> Seeds.texts(Seeds.schemas());
            case PTE -> Seeds.files("executorch", ".pte");
            case ONNX -> Seeds.files("onnx", ".onnx");
            case SNAPSHOT -> Seeds.files("snapshots", ".yaml");
            case PROFILE -> Seeds.texts(Seeds.PROFILES);
            case CONDITION -> Seeds.texts(Seeds.conditions());
        };
    }

    int longestInput() {
        return switch (this) {
            case GRAPH -> 1 + 6 * JsonEdits.BYTES_PER_EDIT;
            case ARCHIVE, PTE, ONNX -> 16_384;
            case SNAPSHOT, PROFILE -> 2048;
            case SIZE, SCHEMA, CONDITION -> 512;
        };
    }

    /** Says whether the input was taken or refused. Anything that is thrown is a fault. */
    boolean takes(byte[] input, Driver driver) throws IOException {
        return switch (this) {
            case ARCHIVE -> driver.program("model.pt2", input);
            case GRAPH -> driver.graph(input);
            case SIZE -> driver.size(input);
            case SCHEMA -> driver.schema(input);
            case PTE -> driver.program("model.pte", input);
            case ONNX -> driver.program("model.onnx", input);
            case SNAPSHOT -> driver.snapshot(input);
            case PROFILE -> driver.profile(input);
            case CONDITION -> driver.condition(input);
        };
    }
}
