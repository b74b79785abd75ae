package dev.opcompat.codegen.stubs;

import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.text.Location;

/**
 * A static member function that the backend defines for one operator.
 *
 * @param symbolic whether it takes {@code SymInt} sizes as they are, or as plain integers
 * @param handWritten false if the lazy-tensor generator defines it
 */
record Kernel(CatalogEntry entry, Location listedAt, boolean symbolic, boolean handWritten) {
    String operatorName() {
        return entry.schema().torchgenName();
    }

    /** The C++ name, which overloads share: {@code add}, {@code add_out}, {@code view_symint}. */
    String name() {
        Schema schema = entry.schema();
        return schema.name() + (schema.kind() == Schema.Kind.OUT ? "_out" : "") + (symbolic ? "_symint" : "");
    }

    CppSignature signature() {
        return new CppSignature(entry, symbolic);
    }
}
