package dev.opcompat.codegen.stubs;

import dev.opcompat.codegen.internal.Cpp;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.catalog.Schema.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The body of the function that the dispatcher calls for a kernel: check devices, switch device, call the kernel. */
final class KernelWrapper {
    private KernelWrapper() {}

    static List<String> statements(Backend backend, Kernel kernel) {
        CatalogEntry entry = kernel.entry();
        List<String> statements = new ArrayList<>();
        if (backend.deviceGuard() && !entry.has(Trait.NO_DEVICE_CHECK)) {
            statements.addAll(deviceChecks(entry));
        }
        if (backend.deviceGuard() && !entry.has(Trait.NO_DEVICE_GUARD)) {
            guard(entry.schema()).ifPresent(statements::add);
        }
        StringJoiner arguments = new StringJoiner(", ", "(", ")");
        for (Argument argument : entry.schema().arguments()) {
            arguments.add(kernel.signature().pass(argument));
        }
        String function = "::" + backend.namespace() + "::" + backend.className() + "::" + kernel.name();
        statements.add("return " + function + arguments + ";");
        return statements;
    }

    private static List<String> deviceChecks(CatalogEntry entry) {
        List<String> checks = new ArrayList<>();
        String operator = Cpp.string(entry.operator().schemaName());
        for (Argument tensor : tensors(entry.schema())) {
            checks.add("c10::impl::check_and_update_common_device(common_device, " + tensor.name() + ", " + operator
                    + ", " + Cpp.string(tensor.name()) + ");");
        }
        if (!checks.isEmpty()) {
            checks.add(0, "::std::optional<at::Device> common_device;");
        }
        return checks;
    }

    /** A factory function runs on the device it is asked for; any other on that of {@code self} or its first tensor. */
    private static Optional<String> guard(Schema schema) {
        if (!schema.tensorOptions().isEmpty()) {
            return Optional.of("const c10::DeviceGuard device_guard(c10::device_or_default(device));");
        }
        List<Argument> tensors = tensors(schema);
        return Stream.concat(tensors.stream().filter(Argument::isSelf), tensors.stream())
                .findFirst()
                .map(tensor -> "const c10::OptionalDeviceGuard device_guard(at::device_of(" + tensor.name() + "));");
    }

    /** The out arguments, then the positional tensors. Other keyword-only tensors may be on any device. */
    private static List<Argument> tensors(Schema schema) {
        Stream<Argument> positional = schema.arguments().stream().filter(argument -> !argument.keywordOnly());
        return Stream.concat(schema.outArguments().stream(), positional)
                .filter(argument -> argument.type().holdsTensors())
                .toList();
    }
}
