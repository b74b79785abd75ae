package dev.opcompat.site.internal.ci;

import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.CheckResult.Status;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/** Workflow commands that mark lines of a pull request. What is accepted or in the baseline gets no mark. */
public final class GitHubAnnotations {
    private GitHubAnnotations() {}

    public static String of(CheckResult result) {
        StringBuilder out = new StringBuilder();
        result.problems().forEach(problem -> out.append(command("error", "title=opcompat", problem.message())));
        List<Item> items = result.items().stream()
                .filter(item -> item.status() != Status.ACCEPTED && item.status() != Status.IN_BASELINE)
                .toList();
        Mark.of(items).forEach(mark -> out.append(annotation(mark)));
        result.notes().forEach(note -> out.append(command("warning", "title=opcompat", note)));
        return out.toString();
    }

    private static String annotation(Mark mark) {
        Item item = mark.item();
        SourceLine line = mark.line();
        String level = switch (item.status()) {
            case FAILED -> "error";
            case BY_PROFILE -> "notice";
            default -> "warning";
        };
        String properties = "file=" + property(line.file()) + ",line=" + line.line() + ",title=" + property(item.id());
        return command(level, properties, mark.message());
    }

    private static String command(String level, String properties, String message) {
        return "::" + level + " " + properties + "::" + escape(message) + "\n";
    }

    /** Line breaks are spelled out with the other control characters, so no name can start a command of its own. */
    private static String escape(String text) {
        return Line.of(text).plain().replace("%", "%25");
    }

    private static String property(String text) {
        return escape(text).replace(":", "%3A").replace(",", "%2C");
    }
}
