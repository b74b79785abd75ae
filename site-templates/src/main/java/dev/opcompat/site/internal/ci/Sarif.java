package dev.opcompat.site.internal.ci;

import dev.opcompat.internal.json.Json;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.CheckResult.Status;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.ci.SarifLog.ArtifactLocation;
import dev.opcompat.site.internal.ci.SarifLog.Driver;
import dev.opcompat.site.internal.ci.SarifLog.Invocation;
import dev.opcompat.site.internal.ci.SarifLog.Location;
import dev.opcompat.site.internal.ci.SarifLog.Message;
import dev.opcompat.site.internal.ci.SarifLog.Notification;
import dev.opcompat.site.internal.ci.SarifLog.PhysicalLocation;
import dev.opcompat.site.internal.ci.SarifLog.Region;
import dev.opcompat.site.internal.ci.SarifLog.Result;
import dev.opcompat.site.internal.ci.SarifLog.Rule;
import dev.opcompat.site.internal.ci.SarifLog.Run;
import dev.opcompat.site.internal.ci.SarifLog.Suppression;
import dev.opcompat.site.internal.ci.SarifLog.Tool;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A check as a SARIF 2.1.0 log: a rule for each id, and a result for each line that it marks. */
public final class Sarif {
    private Sarif() {}

    public static String of(CheckResult result) {
        List<Rule> rules = result.items().stream()
                .map(Item::id)
                .distinct()
                .sorted()
                .map(Sarif::rule)
                .toList();
        List<Result> results = new ArrayList<>();
        for (Item item : result.items()) {
            item.locations().forEach(line -> results.add(result(item, line, result.comparison() != null)));
        }
        Tool tool = new Tool(new Driver("opcompat", rules));
        return Json.text(SarifLog.of(new Run(tool, List.of(invocation(result)), results)));
    }

    private static Rule rule(String id) {
        String[] kindAndSubject = id.split(":", 2);
        String title = Stream.of(FindingKind.values())
                .filter(kind -> kind.id().equals(kindAndSubject[0]))
                .map(FindingKind::title)
                .findFirst()
                .orElse(kindAndSubject[0].equals("budget") ? "Over budget" : "Breaks callers");
        return new Rule(id, new Message(title + ": " + kindAndSubject[1]));
    }

    private static Invocation invocation(CheckResult result) {
        List<Notification> notifications = Stream.concat(
                        result.problems().stream()
                                .map(problem -> new Notification("error", message(problem.message()))),
                        result.notes().stream().map(note -> new Notification("warning", message(note))))
                .toList();
        return new Invocation(result.problems().isEmpty(), notifications);
    }

    private static Result result(Item item, SourceLine line, boolean hasBaseline) {
        String level = switch (item.status()) {
            case FAILED -> "error";
            case BELOW_THRESHOLD, BY_PROFILE -> "warning";
            case ACCEPTED, IN_BASELINE -> "note";
        };
        List<Suppression> suppressions = Stream.ofNullable(item.acceptedBecause())
                .map(reason -> new Suppression("external", reason))
                .toList();
        String state = item.status() == Status.IN_BASELINE ? "unchanged" : "new";
        return new Result(
                item.id(),
                level,
                message(Messages.of(item)),
                List.of(location(line)),
                suppressions,
                hasBaseline && item.status() != Status.ACCEPTED ? state : null);
    }

    private static Location location(SourceLine line) {
        return new Location(new PhysicalLocation(
                new ArtifactLocation(uri(line.file()), "%SRCROOT%"), new Region(Math.max(1, line.line()))));
    }

    /** In SARIF's plain text, {@code [a](b)} is a link and {@code {0}} a placeholder. */
    private static Message message(String text) {
        return new Message(text.replace("](", "] (").replaceAll("\\{(\\d+)}", "{{$1}}"));
    }

    /** The encoder is for forms, so it also escapes slashes, and writes a space as a plus. */
    private static String uri(String path) {
        return URLEncoder.encode(path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }
}
