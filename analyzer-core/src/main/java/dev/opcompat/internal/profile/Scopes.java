package dev.opcompat.internal.profile;

import dev.opcompat.internal.io.OperatorLines;
import java.util.Objects;

/** What the verdicts of a backend leave out, where its name could suggest more. It holds for every version. */
final class Scopes {
    private static final OperatorLines BY_BACKEND = new OperatorLines(BundledProfiles.resource("scopes.json"));

    private Scopes() {}

    /** Sentences; empty if there is nothing to say. */
    static String of(String id) {
        return Objects.requireNonNullElse(BY_BACKEND.find(BundledProfiles.nameOf(id), String.class), "");
    }
}
