package dev.opcompat.codegen.stubs;

import dev.opcompat.codegen.internal.Cpp;
import dev.opcompat.codegen.stubs.Backend.Derived;
import dev.opcompat.codegen.stubs.Backend.Table;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import dev.opcompat.internal.catalog.Schema;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Writes the source file that registers one dispatch key's kernels, each through a wrapper function. */
final class RegistrationFile {
    // Headers for single operators compile several times faster, but not every build of PyTorch has them.
    private static final String INCLUDES = """
            #include <ATen/DeviceGuard.h>
            #include <ATen/core/op_registration/adaption.h>
            #include <c10/core/DeviceGuard.h>
            #include <torch/library.h>

            #if __has_include(<ATen/ops/_copy_from.h>)
            #include <ATen/ops/_copy_from.h>
            #include <ATen/ops/_copy_from_and_resize.h>
            #else
            #include <ATen/Functions.h>
            #endif
            """;

    private final StringBuilder wrappers = new StringBuilder();
    private final SortedMap<String, String> wrapperByOperator = new TreeMap<>();

    private RegistrationFile() {}

    static String of(Backend backend, Table table) {
        RegistrationFile file = new RegistrationFile();
        for (Kernel kernel : table.kernels().values()) {
            file.add(kernel.entry(), KernelWrapper.statements(backend, kernel));
        }
        for (Derived derived : table.derived().values()) {
            file.add(derived.entry(), DerivedWrapper.statements(derived, wrapperName(derived.functional())));
        }
        StringBuilder out = new StringBuilder();
        out.append("#include \"" + backend.headerName() + "\"\n\n" + INCLUDES + "\nnamespace {\n\n");
        out.append(file.wrappers).append("TORCH_LIBRARY_IMPL(aten, " + table.key() + ", m) {\n");
        // A plain pointer instantiates PyTorch's templates once per signature; TORCH_FN would, once per function.
        file.wrapperByOperator.forEach(
                (operator, wrapper) -> out.append("  m.impl(" + Cpp.string(operator) + ", &" + wrapper + ");\n"));
        if (file.wrapperByOperator.isEmpty()) {
            out.append("  (void)m;\n");
        }
        return out + "}\n\n} // namespace\n";
    }

    private void add(CatalogEntry entry, List<String> statements) {
        if (entry.has(Trait.MANUAL_REGISTRATION)) {
            return;
        }
        String name = wrapperName(entry);
        wrapperByOperator.put(entry.schema().torchgenName(), name);
        wrappers.append(CppSignature.dispatched(entry).declare(name)).append(" {\n");
        for (String statement : statements) {
            wrappers.append("  ").append(statement).append('\n');
        }
        wrappers.append("}\n\n");
    }

    // Unique, because PyTorch names its own at::_ops structs the same way.
    private static String wrapperName(CatalogEntry entry) {
        Schema schema = entry.schema();
        return "wrap_" + schema.name() + (schema.overload().isEmpty() ? "" : "_" + schema.overload());
    }
}
