package dev.opcompat.site.internal.ci;

import dev.opcompat.internal.json.Json;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Status;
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
import dev.opcompat.site.internal.ci.SarifLog.Tool;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A check as a SARIF 2.1.0 log for GitHub code scanning: a rule for each id, and a result for each line that it marks.
 * What is accepted is left out. GitHub ignores SARIF's suppressions, and closes an alert only when its result is gone.
 */
public final class Sarif {
    /** GitHub refuses the whole file if it has more. */
    private static final int MOST_RESULTS = 25_000;

    private Sarif() {}

    public static String of(CheckResult result) {
        List<Mark> all = Mark.of(result.items().stream()
                .filter(item -> item.status() != Status.ACCEPTED)
                .toList());
        List<Mark> marks = all.subList(0, Math.min(all.size(), MOST_RESULTS));
        List<Rule> rules = marks.stream()
                .map(mark -> mark.item().id())
                .distinct()
                .sorted()
                .map(SarifRules::of)
                .toList();
        List<Result> results = marks.stream()
                .map(mark -> result(mark, result.comparison() != null))
                .toList();
        Tool tool = new Tool(new Driver("opcompat", rules));
        Invocation invocation = invocation(result, all.size() - marks.size());
        return Json.text(SarifLog.of(new Run(tool, List.of(invocation), "utf16CodeUnits", results)));
    }

    private static Invocation invocation(CheckResult result, int leftOut) {
        List<Notification> notifications = new ArrayList<>();
        result.problems()
                .forEach(problem -> notifications.add(new Notification("error", Message.literal(problem.message()))));
        result.notes().forEach(note -> notifications.add(new Notification("warning", Message.literal(note))));
        if (leftOut > 0) {
            notifications.add(new Notification(
                    "warning",
                    new Message("Code scanning takes " + MOST_RESULTS + " results, so " + leftOut
                            + " more are left out.")));
        }
        return new Invocation(result.problems().isEmpty(), notifications);
    }

    private static Result result(Mark mark, boolean hasBaseline) {
        Status status = mark.item().status();
        String level = switch (status) {
            case FAILED -> "error";
            case IN_BASELINE -> "note";
            default -> "warning";
        };
        String state = status == Status.IN_BASELINE ? "unchanged" : "new";
        return new Result(
                mark.item().id(),
                level,
                Message.literal(mark.message()),
                List.of(location(mark.line())),
                hasBaseline ? state : null);
    }

    /** The line's code, without its indentation. */
    private static Location location(SourceLine line) {
        int number = Math.max(1, line.line());
        int indentation = line.code().length() - line.code().stripLeading().length();
        Region region = new Region(number, indentation + 1, number, line.code().length() + 1);
        return new Location(new PhysicalLocation(new ArtifactLocation(uri(line.file()), "%SRCROOT%"), region));
    }

    /** The encoder is for forms, so it also escapes slashes, and writes a space as a plus. */
    private static String uri(String path) {
        return URLEncoder.encode(path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }
}
