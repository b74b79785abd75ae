package dev.opcompat.site.internal.ci;

import dev.opcompat.internal.json.JsonObject;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.CheckResult.Status;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.SourceLine;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A check as a SARIF 2.1.0 log: a rule for each id, and a result for each line that it marks. */
public final class Sarif {
    private Sarif() {}

    public static JsonObject of(CheckResult result) {
        List<String> rules =
                result.items().stream().map(Item::id).distinct().sorted().toList();
        List<JsonObject> results = new ArrayList<>();
        for (Item item : result.items()) {
            item.locations().forEach(line -> results.add(result(item, line, result.comparison() != null)));
        }
        JsonObject driver = new JsonObject().put("name", "opcompat").put("rules", rules, Sarif::rule);
        JsonObject run = new JsonObject()
                .put("tool", new JsonObject().put("driver", driver))
                .put("invocations", List.of(invocation(result)))
                .put("results", results);
        return new JsonObject()
                .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
                .put("version", "2.1.0")
                .put("runs", List.of(run));
    }

    private static JsonObject rule(String id) {
        String[] kindAndSubject = id.split(":", 2);
        String title = Stream.of(FindingKind.values())
                .filter(kind -> kind.id().equals(kindAndSubject[0]))
                .map(FindingKind::title)
                .findFirst()
                .orElse(kindAndSubject[0].equals("budget") ? "Over budget" : "Breaks callers");
        return new JsonObject()
                .put("id", id)
                .put("shortDescription", new JsonObject().put("text", title + ": " + kindAndSubject[1]));
    }

    private static JsonObject invocation(CheckResult result) {
        List<JsonObject> notifications = Stream.concat(
                        result.problems().stream().map(problem -> notification("error", problem.message())),
                        result.notes().stream().map(note -> notification("warning", note)))
                .toList();
        return new JsonObject()
                .put("executionSuccessful", result.problems().isEmpty())
                .put("toolExecutionNotifications", notifications);
    }

    private static JsonObject notification(String level, String text) {
        return new JsonObject().put("level", level).put("message", message(text));
    }

    private static JsonObject result(Item item, SourceLine line, boolean hasBaseline) {
        String level = switch (item.status()) {
            case FAILED -> "error";
            case BELOW_THRESHOLD, BY_PROFILE -> "warning";
            case ACCEPTED, IN_BASELINE -> "note";
        };
        JsonObject place = new JsonObject()
                .put(
                        "artifactLocation",
                        new JsonObject().put("uri", uri(line.file())).put("uriBaseId", "%SRCROOT%"))
                .put("region", new JsonObject().put("startLine", Math.max(1, line.line())));
        List<JsonObject> suppressions = Stream.ofNullable(item.acceptedBecause())
                .map(reason -> new JsonObject().put("kind", "external").put("justification", reason))
                .toList();
        String state = item.status() == Status.IN_BASELINE ? "unchanged" : "new";
        return new JsonObject()
                .put("ruleId", item.id())
                .put("level", level)
                .put("message", message(Messages.of(item)))
                .put("locations", List.of(new JsonObject().put("physicalLocation", place)))
                .put("suppressions", suppressions)
                .putIfPresent("baselineState", hasBaseline && item.status() != Status.ACCEPTED ? state : null);
    }

    /** In SARIF's plain text, {@code [a](b)} is a link and {@code {0}} a placeholder. */
    private static JsonObject message(String text) {
        String literal = text.replace("](", "] (").replaceAll("\\{(\\d+)}", "{{$1}}");
        return new JsonObject().put("text", literal);
    }

    private static String uri(String path) {
        StringBuilder uri = new StringBuilder();
        for (byte b : path.getBytes(StandardCharsets.UTF_8)) {
            if (b > 0 && (Character.isLetterOrDigit(b) || "/-._~".indexOf(b) >= 0)) {
                uri.append((char) b);
            } else {
                uri.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return uri.toString();
    }
}
