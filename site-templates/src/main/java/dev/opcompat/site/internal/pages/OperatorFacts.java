package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.FindingKind;
import dev.opcompat.site.internal.content.ProfileContent;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.OperatorTable.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What the operator table says of one operator, whatever the models.
 *
 * @param backends in the order of the table's columns
 */
record OperatorFacts(String name, String anchor, String schemaHtml, List<Treatment> backends) {
    private static final int MOST_LOWERED = 6;
    private static final int MOST_LIMITS = 2;

    /** One backend's cell; and what it lowers the operator to, and which calls it refuses. */
    record Treatment(Cell cell, List<String> detailsHtml) {}

    static OperatorFacts of(Explanation explanation, List<String> backendIds) {
        Operator operator = explanation.operator();
        List<Treatment> treatments = new ArrayList<>();
        for (String id : backendIds) {
            for (OnBackend on : explanation.backends()) {
                if (on.backend().equals(id)) {
                    treatments.add(new Treatment(Cell.of(on), details(operator, on)));
                }
            }
        }
        return new OperatorFacts(
                operator.toString(), Links.operatorAnchor(operator), Html.escape(explanation.schema()), treatments);
    }

    private static List<String> details(Operator operator, OnBackend on) {
        List<String> details = new ArrayList<>();
        if (!on.lowersTo().isEmpty()) {
            details.add(HtmlWriter.inline(ProfileContent.lowering(on, MOST_LOWERED)));
        }
        if (on.support() == Support.CONDITIONAL || on.support() == Support.UNSUPPORTED) {
            on.limits().stream()
                    .filter(limit -> !isPlainLack(operator, limit))
                    .map(limit -> HtmlWriter.inline(describe(operator, limit)))
                    .distinct()
                    .limit(MOST_LIMITS)
                    .forEach(details::add);
        }
        return details;
    }

    private static Line describe(Operator operator, Explanation.Limit limit) {
        Line line = Line.of(limit.kind().title().toLowerCase(Locale.ROOT));
        line = limit.operator().equals(operator) ? line : line.text(" at ").code(limit.operator());
        return limit.when().isEmpty() ? line : line.text(" when ").code(limit.when());
    }

    /** The cell says as much. */
    private static boolean isPlainLack(Operator operator, Explanation.Limit limit) {
        return limit.kind() == FindingKind.NO_CONVERTER
                && limit.when().isEmpty()
                && limit.operator().equals(operator);
    }
}
