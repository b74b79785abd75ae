package dev.opcompat.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a gate decided.
 *
 * @param failOn the threshold that was in force
 * @param programs the names of those checked
 * @param items everything that was weighed: what fails first, then by severity
 * @param notes sentences for the user, such as accepted entries that have gone stale
 * @param acceptedFile where findings are accepted; null if no such file was given
 * @param comparison null without a baseline
 * @param problems the files that could not be read
 */
public record CheckResult(
        Severity failOn,
        List<String> programs,
        List<String> backends,
        List<Item> items,
        List<String> notes,
        @Nullable String acceptedFile,
        @Nullable Comparison comparison,
        List<Problem> problems) {

    public CheckResult {
        programs = List.copyOf(programs);
        backends = List.copyOf(backends);
        items = List.copyOf(items);
        notes = List.copyOf(notes);
        problems = List.copyOf(problems);
    }

    /** Whether every file was read and nothing fails. */
    public boolean passed() {
        return problems.isEmpty() && items(Status.FAILED).isEmpty();
    }

    public List<Item> items(Status status) {
        return items.stream().filter(item -> item.status() == status).toList();
    }

    /** Why an item fails or does not. */
    public enum Status {
        FAILED("failed"),
        BELOW_THRESHOLD("belowThreshold"),
        /** It is new since the baseline only because the profile changed. */
        BY_PROFILE("byProfile"),
        ACCEPTED("accepted"),
        IN_BASELINE("inBaseline");

        private final String id;

        Status(String id) {
            this.id = id;
        }

        /** The spelling in JSON. */
        public String id() {
            return id;
        }
    }

    /**
     * A finding, a change that breaks callers, a model that came, went or was renamed, or a budget that is exceeded.
     *
     * @param id such as {@code no-converter:aten.lgamma.default}, {@code input-changed:x} or {@code budget:bytes}
     * @param severity after the policy's overrides
     * @param backend empty if it holds on every backend
     * @param locations where to mark it, relative to the repository: its source lines, or else the program's file. A
     *     line that was found there keeps its indentation.
     * @param acceptedBecause the user's reason; null unless it is accepted
     */
    public record Item(
            String id,
            Status status,
            Severity severity,
            String program,
            String backend,
            String message,
            List<String> advice,
            List<Occurrence> occurrences,
            List<SourceLine> locations,
            @Nullable String acceptedBecause) {

        public Item {
            advice = List.copyOf(advice);
            occurrences = List.copyOf(occurrences);
            locations = List.copyOf(locations);
        }
    }
}
