package dev.opcompat.internal.assess;

import dev.opcompat.internal.profile.Traits;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says in words why a backend refuses a call. */
public final class Reasons {
    private static final int MAX_SENTENCES = 4;

    private Reasons() {}

    /** A sentence for each operator that fails. */
    static String of(List<Refusal> refusals, Traits traits) {
        Map<String, String> byCause = new LinkedHashMap<>();
        for (Refusal refusal : refusals) {
            byCause.putIfAbsent(refusal.operator() + refusal.reason(), of(refusal, traits));
        }
        List<String> sentences = new ArrayList<>(byCause.values());
        int more = sentences.size() - MAX_SENTENCES;
        return more <= 1
                ? String.join(" ", sentences)
                : String.join(" ", sentences.subList(0, MAX_SENTENCES)) + " There are " + more + " more such causes.";
    }

    /** One sentence, such as {@code It is lowered to prims.lgamma.default, which has no converter.} */
    public static String of(Refusal refusal, Traits traits) {
        if (refusal.kind() == FindingKind.UNRECORDED) {
            return "What becomes of it is not known: " + refusal.reason() + ".";
        }
        boolean lowered = refusal.chain().size() > 1;
        String subject = lowered ? "it is lowered to " + refusal.operator() + ", which " : "it ";
        String sentence = subject + predicate(refusal, traits);
        if (refusal.uncertain()) {
            String calls = refusal.when().isEmpty() ? "such calls" : "calls where " + refusal.when();
            sentence = "for some " + calls + ", " + sentence;
        } else if (!refusal.when().isEmpty()) {
            sentence = "when " + refusal.when() + ", " + sentence;
        }
        return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1) + (sentence.endsWith(".") ? "" : ".");
    }

    /** What is wrong with the failing operator, such as {@code has no converter}. */
    static String predicate(Refusal refusal, Traits traits) {
        String detail = refusal.reason().isEmpty() ? "" : ": " + refusal.reason();
        return switch (refusal.kind()) {
            case NO_CONVERTER -> traits.noConverter() + detail;
            case CONVERTER_FAILS -> "makes its converter raise " + refusal.reason();
            case LOWERING_FAILS -> "makes the backend raise " + refusal.reason();
            case NOT_CORE_ATEN -> "is not in the Core ATen set, so lowering to the edge dialect fails";
            case EDGE_DTYPE -> "has dtypes that the edge dialect refuses, so lowering fails";
            case NO_OUT_VARIANT -> "has no out variant, so to_executorch fails";
            case UNBOUNDED_SIZE -> "gives a size with no upper bound, so to_executorch fails";
            case NO_KERNEL ->
                "has no kernel in the runtime, so the export succeeds and the app fails to load it" + detail;
            case KERNEL_REFUSES -> "is refused by its kernel, so the app loads it and fails to run it" + detail;
            case DELEGATE_FAILS -> "is taken by the delegate, which then fails" + detail;
            case FORBIDDEN -> "is forbidden by the profile" + detail;
            case UNRECORDED -> "was not recorded" + detail;
            default -> "is refused" + detail;
        };
    }
}
