package dev.opcompat.internal.profile;

import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.report.FindingKind;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stage's entry in {@code profile.json}: all that holds for it whatever the operator.
 *
 * @param rules the file with its operators' lines, without the extension; empty if it has none
 * @param variant the variant whose lines it takes, whatever the profile's id says
 * @param onlyIn if not empty, the only variants of the profile that have this stage
 * @param dialect of the calls that it meets
 * @param gives the dialect of what it lowers them to, if that is another
 * @param unlisted the kind of refusal of an operator that has no line; empty if such an operator passes
 * @param takesNamespaces namespaces, such as {@code operator}, whose every member passes
 * @param only if not empty, the operators that it meets at all
 * @param sparesFor a later stage; what that would take is not lowered here
 * @param ignores a condition; such a call is neither taken nor refused
 * @param refuses limits for every operator, after that operator's own
 * @param converts whether this is the stage that decides which operators the backend has
 * @param fallsBack whether a call that merely lacks support runs elsewhere; otherwise it blocks the program
 * @param blocksOn kinds of refusal that block here, though they are warnings elsewhere
 * @param foldsConstants a condition; such a call on constants alone is computed before it is judged
 * @param tracksConstants whether what comes of constants and static sizes alone counts as constant, though it is judged
 * @param fixesSizes whether it gives each dynamic size the value that it has for the example inputs
 * @param keepsSideEffects whether what only an assertion or an unused random call reads stays in the graph
 * @param followsLayouts whether each result's memory format is worked out anew, by its operator's rule
 * @param promotion {@code cast} and {@code ofSizes}: the operators that cast an operand, and make a tensor of a size
 * @param writeBack the kernel that writes a changed input or buffer back
 * @param partition null unless what it takes goes to a delegate, which later stages leave alone
 * @param runtime the {@code kernels}, {@code primitives} and {@code delegates} of a stage that loads a program
 * @param dispatchKey such as {@code XLA}, if its lines are the kernels that a backend registers with PyTorch
 * @param outAsPrimary whether a functional kernel then serves only itself
 */
public record StageSettings(
        String name,
        String rules,
        String variant,
        List<String> onlyIn,
        String dialect,
        String gives,
        String unlisted,
        List<String> takesNamespaces,
        List<String> only,
        String sparesFor,
        String ignores,
        List<LimitJson> refuses,
        boolean converts,
        boolean fallsBack,
        List<String> blocksOn,
        String foldsConstants,
        boolean tracksConstants,
        boolean fixesSizes,
        boolean keepsSideEffects,
        boolean followsLayouts,
        Map<String, String> promotion,
        String writeBack,
        List<Pattern> patterns,
        List<Check> checks,
        @Nullable Partitioning partition,
        Map<String, List<String>> runtime,
        String dispatchKey,
        boolean outAsPrimary) {

    /**
     * Calls that a stage takes together, whatever it would say of each alone.
     *
     * @param refuses if not null, the stage fails on them instead
     */
    public record Pattern(Match match, @Nullable LimitJson refuses) {}

    /**
     * One call of a pattern.
     *
     * @param module if not empty, the class of the innermost module that makes the call
     * @param operands by argument, the call that must compute it
     * @param reader if not null, the one call that reads its result
     * @param leaves whether its result must go both ways: to a call that the stage takes by itself, and to one that it
     *     refuses or to the graph's outputs
     */
    public record Match(
            List<String> operators,
            String when,
            String module,
            Map<String, Match> operands,
            @Nullable Match reader,
            boolean leaves) {}

    /** A check of the whole graph, by the name under which the analyzer has it. Each says what its settings mean. */
    public record Check(
            String name,
            String kind,
            List<String> values,
            Map<String, List<String>> operators,
            Map<String, List<Calls>> calls,
            String when,
            String reason,
            String advice,
            boolean warns,
            boolean uncertain) {

        /** The kind of finding that it names, for a check that lets it choose. */
        public FindingKind kindOr(FindingKind usual) {
            return kind.isEmpty() ? usual : LimitJson.kindOf(kind);
        }
    }

    /** An operator's calls for which a condition holds, and those of their arguments that a check looks at. */
    public record Calls(String operator, String when, List<String> arguments) {}

    /**
     * How the calls that a stage takes are grouped into engines.
     *
     * @param partitioner {@code fast} or {@code global}
     * @param minBlockSize the fewest calls that it builds an engine for
     * @param engines how the backend's name of an engine starts
     * @param fallbacks how the name of a segment between engines starts
     */
    public record Partitioning(String partitioner, int minBlockSize, String engines, String fallbacks) {}

    /** For a stage that no recording describes. The text is its entry in {@code profile.json}. */
    static StageSettings parse(String json) {
        return OperatorLines.read(json.getBytes(StandardCharsets.UTF_8), 0, StageSettings.class);
    }
}
