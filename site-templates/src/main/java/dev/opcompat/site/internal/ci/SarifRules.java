package dev.opcompat.site.internal.ci;

import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.report.FindingKind;
import dev.opcompat.site.internal.ci.SarifLog.Message;
import dev.opcompat.site.internal.ci.SarifLog.Rule;

/** Describes the id of a check's item as a SARIF rule. A rule holds for every model, so the particulars are in its results. */
final class SarifRules {
    /** GitHub takes 1,024 characters of a description, and an id can hold a user's name of any length. */
    private static final int LONGEST_SUBJECT = 200;

    private SarifRules() {}

    static Rule of(String id) {
        String[] kindAndSubject = id.split(":", 2);
        String kind = kindAndSubject[0];
        String subject = shortened(kindAndSubject[kindAndSubject.length - 1]);
        for (FindingKind finding : FindingKind.values()) {
            if (finding.id().equals(kind)) {
                return rule(
                        id,
                        finding.title() + ": " + subject,
                        "An exported model calls " + subject
                                + ", and that call may fail, run slowly or give other results once the model is deployed.");
            }
        }
        return switch (kind) {
            case "input-changed", "output-changed", "input-renamed", "output-renamed" ->
                rule(
                        id,
                        "Breaks callers: " + subject,
                        "An input or output differs from the baseline's, so code that calls the earlier model may fail.");
            case "model-renamed", "model-removed", "model-unpaired" ->
                rule(id, "The models differ from the baseline's: " + subject, "A model was added, renamed or removed.");
            case "budget" ->
                rule(id, "Over budget: " + subject, "An exported model is past a limit that the check was given.");
            default ->
                rule(
                        id,
                        Character.toUpperCase(kind.charAt(0))
                                + kind.substring(1).replace('-', ' ') + ": " + subject,
                        "The check of the exported models found something that its policy does not allow.");
        };
    }

    private static Rule rule(String id, String title, String description) {
        String help = "Each alert's message names the model and the cause, with what to do where that is known."
                + " To accept it instead, add this entry to the file that opcompat check is given with --accepted:"
                + " - {finding: " + Yaml.flowScalar(id) + ", reason: TODO}";
        return new Rule(id, Message.literal(title), Message.literal(description), Message.literal(help));
    }

    private static String shortened(String subject) {
        return subject.codePointCount(0, subject.length()) <= LONGEST_SUBJECT
                ? subject
                : subject.substring(0, subject.offsetByCodePoints(0, LONGEST_SUBJECT)) + "...";
    }
}
