package dev.opcompat.internal.catalog;

import dev.opcompat.Operator;
import dev.opcompat.internal.io.OperatorLines;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What an operator is, on every backend. The lines of {@code semantics.json} cover the operators of every PyTorch that a
 * profile was recorded with.
 *
 * @param views the argument whose memory the result may share; empty if there is none
 * @param writeBack for a view of a part: the operator that writes a change back into the whole; otherwise empty
 * @param writeBackArguments that operator's further arguments, as terms on the view's call
 * @param mutates the arguments that it changes in place
 * @param random whether it draws random numbers
 * @param effect whether it returns nothing, like an assertion
 * @param shapeOnly the tensors of which it reads the shape or dtype, and no element
 * @param detaches whether its result requires no gradient, whatever it is given
 * @param bookkeeping whether it only asserts, reads a size or marks a region
 * @param region whether every backend puts its body in line
 * @param takesRunTimeFloat whether its second operand is known to take a float that is computed at run time
 * @param training how a call shows that its layer was exported in training mode: {@code when}, {@code reason} and
 *     {@code advice}; empty if none does
 * @param defaults a term for each argument whose default is not None
 */
public record Semantics(
        String views,
        String writeBack,
        Map<String, String> writeBackArguments,
        List<String> mutates,
        boolean random,
        boolean effect,
        List<String> shapeOnly,
        boolean detaches,
        boolean bookkeeping,
        boolean region,
        boolean takesRunTimeFloat,
        Map<String, String> training,
        Map<String, String> defaults) {

    /** Those whose operators the recorder lists: PyTorch's own, and its quantization and vision libraries. */
    private static final Set<String> NAMESPACES =
            Set.of("aten", "export", "prims", "quantized_decomposed", "torchao", "torchvision");

    private static final Semantics PLAIN = new Semantics(
            "", "", Map.of(), List.of(), false, false, List.of(), false, false, false, false, Map.of(), Map.of());
    private static final OperatorLines LINES =
            new OperatorLines(Objects.requireNonNull(OperatorLines.resource(Semantics.class, "semantics.json")));
    private static final int MOST_KEPT = 10_000;
    private static final Map<Operator, Semantics> KNOWN = new ConcurrentHashMap<>();

    public static Semantics of(Operator operator) {
        if (!NAMESPACES.contains(operator.namespace()) && !operator.isHigherOrder()) {
            return PLAIN;
        }
        Semantics known = KNOWN.get(operator);
        if (known == null) {
            Semantics recorded = LINES.find(operator.toString(), Semantics.class);
            known = Objects.requireNonNullElse(recorded, PLAIN);
            // Files may name any number of operators that do not exist.
            if (recorded != null || KNOWN.size() < MOST_KEPT) {
                KNOWN.put(operator, known);
            }
        }
        return known;
    }

    /** Whether it is a library's own. A file has no schema of it, and so does not tell what it writes into. */
    public static boolean isCustom(Operator operator) {
        return !operator.overload().isEmpty() && !NAMESPACES.contains(operator.namespace());
    }

    /** Whether a call does more than compute its result, so that FX never removes it. */
    public boolean impure() {
        return random || effect || !mutates.isEmpty();
    }
}
