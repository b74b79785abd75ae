package dev.opcompat.codegen.stubs;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.CatalogEntry;
import java.util.List;
import java.util.Map;

/**
 * A backend file after validation. Every name in it is safe to put into C++.
 *
 * @param includes extra headers, each with its quotes or angle brackets
 * @param tables the backend key's, and then the autograd key's if it has kernels; none if the file lists no operator
 */
record Backend(
        String key,
        String namespace,
        String className,
        List<String> includes,
        boolean deviceGuard,
        boolean outIsPrimary,
        List<Table> tables) {

    /** What is registered for one dispatch key, sorted by operator. */
    record Table(String key, Map<Operator, Kernel> kernels, Map<Operator, Derived> derived) {}

    /** An out, in-place or mutating variant that calls its functional variant and copies the results back. */
    record Derived(CatalogEntry entry, CatalogEntry functional) {}

    List<Kernel> kernels() {
        return tables.stream()
                .flatMap(table -> table.kernels().values().stream())
                .toList();
    }

    String headerName() {
        return key + "NativeFunctions.h";
    }
}
