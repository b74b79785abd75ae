package dev.opcompat.site.internal.pages;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Explanation;
import dev.opcompat.site.internal.pages.OperatorFacts.Treatment;
import dev.opcompat.site.internal.parts.OperatorTable.Cell;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * {@link OperatorFacts} as text, a line each. Its fields are apart by tabs: the name, the anchor, the schema, the
 * backends, and then the details. The backends are apart by spaces; each is whether it has heard of the operator, its
 * cell, and the numbers of its details, as one character each.
 */
final class OperatorFactsFile {
    private static final int BACKENDS = 3;
    private static final int FIRST_DETAIL = 4;
    private static final char HEARD = '+';
    private static final char ZERO = '0';
    private static final List<Cell> CELLS = List.of(Cell.values());

    private OperatorFactsFile() {}

    /** Of every operator that one of these bundled backends has heard of. */
    static String write(List<String> ids) {
        List<Set<Operator>> heardOf = ids.stream()
                .map(id -> Opcompat.create().withBackends(List.of(id)).explainAll(List.of()).stream()
                        .map(Explanation::operator)
                        .collect(Collectors.toSet()))
                .toList();
        StringJoiner lines = new StringJoiner("\n");
        for (Explanation explanation : Opcompat.create().withBackends(ids).explainAll(List.of())) {
            List<Boolean> heard = heardOf.stream()
                    .map(known -> known.contains(explanation.operator()))
                    .toList();
            lines.add(line(OperatorFacts.of(explanation, ids), heard));
        }
        return lines.toString();
    }

    private static String line(OperatorFacts facts, List<Boolean> heard) {
        List<String> fields = new ArrayList<>(List.of(facts.name(), facts.anchor(), facts.schemaHtml()));
        List<String> details = facts.backends().stream()
                .flatMap(treatment -> treatment.detailsHtml().stream())
                .distinct()
                .toList();
        StringJoiner backends = new StringJoiner(" ");
        for (int column = 0; column < heard.size(); column++) {
            Treatment treatment = facts.backends().get(column);
            StringBuilder field = new StringBuilder().append(heard.get(column) ? HEARD : '-');
            field.append((char) (ZERO + CELLS.indexOf(treatment.cell())));
            treatment.detailsHtml().forEach(detail -> field.append((char) (ZERO + details.indexOf(detail))));
            backends.add(field);
        }
        fields.add(backends.toString());
        fields.addAll(details);
        return String.join("\t", fields);
    }

    /** Of the backends at these positions, and only the operators that one of them has heard of. */
    static List<OperatorFacts> read(String text, List<Integer> positions) {
        List<OperatorFacts> all = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            addIfHeardOf(line.split("\t", -1), positions, all);
        }
        return all;
    }

    private static void addIfHeardOf(String[] fields, List<Integer> positions, List<OperatorFacts> all) {
        String[] backends = fields[BACKENDS].split(" ", -1);
        List<Treatment> treatments = new ArrayList<>(positions.size());
        boolean heard = false;
        for (int position : positions) {
            String field = backends[position];
            heard |= field.charAt(0) == HEARD;
            List<String> details = new ArrayList<>(field.length() - 2);
            for (int at = 2; at < field.length(); at++) {
                details.add(fields[FIRST_DETAIL + field.charAt(at) - ZERO]);
            }
            treatments.add(new Treatment(CELLS.get(field.charAt(1) - ZERO), details));
        }
        if (heard) {
            all.add(new OperatorFacts(fields[0], fields[1], fields[2], treatments));
        }
    }
}
