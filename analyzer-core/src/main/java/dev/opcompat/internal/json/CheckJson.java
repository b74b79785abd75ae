package dev.opcompat.internal.json;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_EMPTY;
import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.opcompat.report.CheckResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code check}. */
public record CheckJson(
        int formatVersion,
        boolean passed,
        String failOn,
        List<String> programs,
        List<String> backends,
        List<Item> items,
        List<String> notes,
        @JsonInclude(NON_NULL) @Nullable ComparisonJson diff,
        List<ProblemJson> problems) {

    public static CheckJson of(CheckResult result) {
        return new CheckJson(
                Json.FORMAT_VERSION,
                result.passed(),
                result.failOn().id(),
                result.programs(),
                result.backends(),
                Json.each(result.items(), Item::of),
                result.notes(),
                result.comparison() == null ? null : ComparisonJson.of(result.comparison()),
                ProblemJson.of(result.problems()));
    }

    record Item(
            String id,
            String status,
            String severity,
            String program,
            @JsonInclude(NON_EMPTY) String backend,
            String message,
            List<String> advice,
            List<FindingJson.Place> occurrences,
            List<Location> locations,
            @JsonInclude(NON_NULL) @Nullable String acceptedBecause) {

        static Item of(CheckResult.Item item) {
            return new Item(
                    item.id(),
                    item.status().id(),
                    item.severity().id(),
                    item.program(),
                    item.backend(),
                    item.message(),
                    item.advice(),
                    Json.each(item.occurrences(), FindingJson.Place::of),
                    Json.each(item.locations(), line -> new Location(line.file(), line.line())),
                    item.acceptedBecause());
        }
    }

    record Location(String file, int line) {}
}
