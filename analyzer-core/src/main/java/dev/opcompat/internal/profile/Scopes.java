package dev.opcompat.internal.profile;

import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.report.Verdict;
import java.util.Objects;

/** What the verdicts of a backend leave out, where its name could suggest more. It holds for every version. */
public final class Scopes {
    private static final OperatorLines BY_BACKEND = new OperatorLines(BundledProfiles.resource("scopes.json"));

    /** {@code runs} is the word that stands for that verdict, if the backend was never run. Either may be empty. */
    private record Scope(String scope, String runs) {}

    private Scopes() {}

    /** Sentences; empty if there is nothing to say. */
    public static String of(String id) {
        return find(id).scope();
    }

    /** The verdict as people should read it on this backend. */
    public static String labelOf(Verdict verdict, String id) {
        String own = verdict == Verdict.RUNS ? find(id).runs() : "";
        return own.isEmpty() ? verdict.label() : own;
    }

    private static Scope find(String id) {
        return Objects.requireNonNullElse(BY_BACKEND.find(BundledProfiles.nameOf(id), Scope.class), new Scope("", ""));
    }
}
