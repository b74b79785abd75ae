package dev.opcompat.site.internal.ci;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wire types of the part of SARIF 2.1.0 that {@link Sarif} writes, under the standard's names. */
record SarifLog(@JsonProperty("$schema") String schema, String version, List<Run> runs) {

    static SarifLog of(Run run) {
        return new SarifLog("https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", List.of(run));
    }

    record Run(Tool tool, List<Invocation> invocations, String columnKind, List<Result> results) {}

    record Tool(Driver driver) {}

    record Driver(String name, List<Rule> rules) {}

    record Rule(String id, Message shortDescription, Message fullDescription, Message help) {}

    record Invocation(boolean executionSuccessful, List<Notification> toolExecutionNotifications) {}

    record Notification(String level, Message message) {}

    record Result(
            String ruleId,
            String level,
            Message message,
            List<Location> locations,
            @JsonInclude(NON_NULL) @Nullable String baselineState) {}

    record Location(PhysicalLocation physicalLocation) {}

    record PhysicalLocation(ArtifactLocation artifactLocation, Region region) {}

    record ArtifactLocation(String uri, String uriBaseId) {}

    /** The end column is the first one after the region. */
    record Region(int startLine, int startColumn, int endLine, int endColumn) {}

    record Message(String text) {
        /** In SARIF's plain text, {@code [a](b)} is a link and {@code {0}} a placeholder. */
        static Message literal(String text) {
            return new Message(text.replace("](", "] (").replaceAll("\\{(\\d+)}", "{{$1}}"));
        }
    }
}
