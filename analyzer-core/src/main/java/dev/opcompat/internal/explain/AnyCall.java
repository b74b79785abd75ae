package dev.opcompat.internal.explain;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.PythonNames;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.condition.UsualCalls;
import dev.opcompat.internal.condition.UsualCalls.Trait;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.MethodGraphs;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.profile.DeviceRuntime;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** What can be assumed of a call when only its operator is known. */
public final class AnyCall {
    private static final OperatorLines ABOUT_COMPLEX_NUMBERS =
            new OperatorLines(Objects.requireNonNull(OperatorLines.resource(Catalog.class, "complex.json")));

    /** What a lowering makes is read for its first result, unlike a saved call, of which any may be read. */
    private static final CallForm.Context OF_A_STEP = new CallForm.Context(1, -1, 0, false, false);

    private AnyCall() {}

    /** As it enters the profile. A backend with a runtime of kernels meets an {@code out} overload as one of those. */
    public static CallForm formOf(Operator operator, Profile profile) {
        DeviceRuntime runtime = profile.runtime();
        boolean isKernel = runtime != null
                && schemaOf(operator)
                        .map(schema -> !schema.outArguments().isEmpty())
                        .orElseGet(() -> runtime.has(operator));
        boolean isDelegate = operator.namespace().equals(MethodGraphs.DELEGATE);
        Dialect dialect = isKernel || isDelegate ? Dialect.KERNELS : Dialect.of(operator);
        return CallForm.partial(dialect, CallForm.Lineage.saved(operator), List.of(), List.of());
    }

    /** For conditions. The tensors that a lowering passes on from the saved call are unknown, and not absent. */
    public static Call callOf(CallForm form) {
        if (form.is(CallForm.Mark.PARTIAL)) {
            return form.in(CallForm.Context.PLAIN);
        }
        Object unknown = Unknown.ANYTHING;
        boolean knowsResults =
                !form.results().isEmpty() && form.results().stream().allMatch(TensorValue.class::isInstance);
        return form.in(OF_A_STEP)
                .with(
                        knowsResults
                                ? Map.of("inputs", unknown)
                                : Map.of("inputs", unknown, "outputs", unknown, "output", unknown));
    }

    /** Those that are not ruled out by what is known of the call, in order. */
    public static List<Lowering> possibleLowerings(Rule rule, Call call) {
        List<Lowering> possible = new ArrayList<>();
        for (Lowering lowering : rule.lowerings()) {
            boolean holds = lowering.condition().holds(call);
            if (holds || lowering.condition().isUndecided(call)) {
                possible.add(lowering);
            }
            if (holds) {
                break;
            }
        }
        return possible;
    }

    static UsualCalls usualFor(Operator operator) {
        Optional<Schema> schema = schemaOf(operator);
        List<String> arguments = schema.stream()
                .flatMap(each -> each.arguments().stream())
                .map(Schema.Argument::name)
                .toList();
        boolean isView = !Semantics.of(operator).views().isEmpty();
        // A view such as unsqueeze is how a single number gets a dimension.
        boolean worksAlongADimension = arguments.contains("self")
                && (arguments.contains("dims") || arguments.contains("dim0") || (arguments.contains("dim") && !isView));
        boolean isComplex = ABOUT_COMPLEX_NUMBERS.find(operator.packetName(), Boolean.class) != null;
        boolean isLayer = !isView && PythonNames.of(operator).stream().anyMatch(name -> name.startsWith("nn."));
        List<Schema.Argument> tensors = tensorsOf(operator);
        Map<Trait, Boolean> traits = Map.of(
                Trait.ANY_DTYPE,
                schema.isEmpty() && !operator.isPython(),
                Trait.COMPLEX,
                isComplex,
                Trait.FLOATING,
                isLayer,
                Trait.UNARY,
                tensors.size() == 1 && tensors.get(0).type().is("Tensor"),
                Trait.SCALARS,
                !worksAlongADimension && !isLayer,
                Trait.SIX_DIMENSIONS,
                isView);
        return new UsualCalls(traits.keySet().stream().filter(traits::get).collect(Collectors.toSet()));
    }

    /** The arguments that hold tensors; none if the operator's schema is not known. */
    static List<Schema.Argument> tensorsOf(Operator operator) {
        return schemaOf(operator).stream()
                .flatMap(schema -> schema.arguments().stream())
                .filter(argument -> argument.type().holdsTensors())
                .toList();
    }

    private static Optional<Schema> schemaOf(Operator operator) {
        return Catalog.bundled().find(operator).map(CatalogEntry::schema);
    }
}
