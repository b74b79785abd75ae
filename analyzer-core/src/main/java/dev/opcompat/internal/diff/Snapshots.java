package dev.opcompat.internal.diff;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.ExecutionPlan;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Mutation;
import dev.opcompat.report.Partition;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.ValueSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces a report to what stays the same when a model is retrained, or its nodes and symbols are renamed. */
public final class Snapshots {
    private final Map<String, String> symbols = new HashMap<>();
    private final Map<String, Integer> symbolsByPrefix = new HashMap<>();
    private final Map<String, Dimension> sizes = new HashMap<>();

    private final boolean keepsNames;

    private Snapshots(CallSignature signature, boolean keepsNames) {
        this.keepsNames = keepsNames;
        List<String> expressions = Stream.concat(signature.inputs().stream(), signature.outputs().stream())
                .flatMap(value -> sizesOf(value).stream())
                .filter(size -> size instanceof Dimension.Dynamic dynamic && !dynamic.isBareBound())
                .map(Dimension::toString)
                .toList();
        // Within an expression, the order of symbols follows their old names. Where one stands alone, it does not.
        Stream.concat(
                        expressions.stream().map(Symbols::in).filter(each -> each.size() == 1),
                        expressions.stream().map(Symbols::in))
                .flatMap(List::stream)
                .forEach(this::number);
    }

    public static Snapshot of(ProgramReport program) {
        return of(program, UnaryOperator.identity(), BackendTraits.BUNDLED);
    }

    /** Passes each finding through a function first. */
    static Snapshot of(ProgramReport program, UnaryOperator<Finding> adjust, BackendTraits traits) {
        CallSignature signature = program.signature();
        Snapshots values =
                new Snapshots(signature, program.backends().stream().anyMatch(on -> traits.feedsByName(on.backend())));
        Map<String, Integer> positions = new HashMap<>();
        List<String> arguments = arguments(signature.inputStructure());
        IntStream.range(0, arguments.size()).forEach(at -> positions.putIfAbsent(arguments.get(at), at));
        Set<Mutation> mutations = new HashSet<>(signature.mutations());
        // An app hands a .pte one flat list and gets one back, however the values nested in Python.
        boolean flat = program.plan() != null;
        List<Snapshot.Value> inputs = new ArrayList<>();
        for (ValueSpec input : signature.inputs()) {
            Integer position = flat ? Integer.valueOf(inputs.size()) : positions.get(input.path());
            inputs.add(
                    values.value(input, position, mutations.contains(new Mutation(Mutation.Kind.INPUT, input.name()))));
        }
        List<Snapshot.Value> outputs = new ArrayList<>();
        for (ValueSpec output : signature.outputs()) {
            outputs.add(values.value(output, flat ? outputs.size() : null, false));
        }
        return new Snapshot(
                program.file(),
                program.name(),
                inputs,
                outputs,
                program.weights().parameters(),
                program.weights().buffers(),
                program.weights().constants(),
                program.graph().operators(),
                entries(program.warnings(), adjust),
                program.backends().stream()
                        .map(assessment -> onBackend(assessment, adjust))
                        .map(backend -> withDelegation(backend, program, traits))
                        .toList());
    }

    private static Snapshot.OnBackend withDelegation(
            Snapshot.OnBackend backend, ProgramReport program, BackendTraits traits) {
        ExecutionPlan plan = program.plan();
        return plan != null && (!plan.delegates().isEmpty() || traits.buildsEngines(backend.backend()))
                ? Delegation.addedTo(backend, program.graph().operators())
                : backend;
    }

    private static Snapshot.OnBackend onBackend(Assessment assessment, UnaryOperator<Finding> adjust) {
        Partition partition = assessment.partition();
        Snapshot.Split split = partition == null
                ? null
                : new Snapshot.Split(
                        partition.engines().size(), partition.supportedOperators(), partition.totalOperators());
        return new Snapshot.OnBackend(
                assessment.backend(),
                assessment.revision(),
                assessment.verdict(),
                entries(assessment.findings(), adjust),
                split);
    }

    private static List<Snapshot.Entry> entries(List<Finding> findings, UnaryOperator<Finding> adjust) {
        return findings.stream()
                .map(adjust)
                .map(each -> new Snapshot.Entry(each.kind(), each.operator(), each.severity(), each.calls(), each))
                .sorted(Comparator.comparing(Snapshot.Entry::id))
                .toList();
    }

    /** The items of {@code (x, batch={'a': a}, scale=scale)}. Only a value passed by position is its bare name. */
    private static List<String> arguments(String structure) {
        String flat = structure.replaceAll("'(?:[^'\\\\]++|\\\\.)*+'", "").replaceAll("^\\(|\\)$", "");
        List<String> arguments = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i <= flat.length(); i++) {
            char c = i < flat.length() ? flat.charAt(i) : ',';
            depth += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
            if (c == ',' && depth == 0) {
                arguments.add(flat.substring(start, i).strip());
                start = i + 1;
            }
        }
        return arguments;
    }

    /** PyTorch's u stands for a size that depends on data, which is worth keeping. */
    private void number(String symbol) {
        if (!symbols.containsKey(symbol)) {
            String prefix = symbol.startsWith("u") || symbol.startsWith("zuf") ? "u" : "s";
            symbols.put(symbol, prefix + (symbolsByPrefix.merge(prefix, 1, Integer::sum) - 1));
        }
    }

    private Snapshot.Value value(ValueSpec spec, @Nullable Integer position, boolean mutated) {
        List<Dimension> shape = sizesOf(spec).stream().map(this::renamed).toList();
        String name = keepsNames && spec.value() == null ? spec.name() : null;
        return new Snapshot.Value(spec.path(), position, spec.kind(), spec.dtype(), shape, spec.value(), mutated, name);
    }

    /** A snapshot file gives each expression one range, so the first holds. */
    private Dimension renamed(Dimension size) {
        if (!(size instanceof Dimension.Dynamic dynamic) || dynamic.isBareBound()) {
            return size;
        }
        String expression = Symbols.renamed(dynamic.expression(), old -> Objects.requireNonNull(symbols.get(old)));
        return sizes.computeIfAbsent(expression, text -> new Dimension.Dynamic(text, dynamic.min(), dynamic.max()));
    }

    private static List<Dimension> sizesOf(ValueSpec value) {
        return value.symbol() == null ? value.shape() : List.of(value.symbol());
    }
}
